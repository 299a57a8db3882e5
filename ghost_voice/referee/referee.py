"""Holds a game's record and its dialogue state, and runs each intent through `transitions`.

Whenever either changes, the referee holds a new `Expectation`, and drops what was heard under the old one.
"""

from dataclasses import replace

from ghost_voice.referee import lookups
from ghost_voice.referee.announcements import Announcement, Reply, Topic, as_text
from ghost_voice.referee.catalogue import Catalogue, Wording
from ghost_voice.referee.events import Asked, Event, Hinted, Meaning, OftenMisheard, Opened, Remark
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Source
from ghost_voice.referee.knowledge import Knowledge
from ghost_voice.referee.proposals import Proposer
from ghost_voice.referee.states import (
    AwaitingDefence,
    AwaitingMove,
    CheckingDefence,
    Lapsing,
    Paused,
    Question,
    State,
    WasItCommand,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.transitions import InPlay, Transition, resting, transition
from ghost_voice.referee.view import View, newest_place, seats_of
from ghost_voice.rules import End, Game, HintGiven, Record, Step

_YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)


class Referee:
    def __init__(self, record: Record, knowledge: Knowledge, wording: Wording) -> None:
        self.record = record
        self.state: State = resting(record.game)
        self._knowledge, self._wording = knowledge, wording
        self._looked_up: Meaning | Hinted | None = None  # the latest, while the game has not moved on
        self._experience = Experience()
        self._experience.note(record.game)
        self.expectation, self.view = self._expect(), self._view()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def asking(self) -> bool:
        return isinstance(self.state, Question)

    def open(self, resumed: bool = False, first_ever: bool = False) -> Announcement:
        line = self._catalogue.line([Opened(self._proposer.words.name, resumed, first_ever)])
        return Announcement(line, Topic.NOTE, self.view)

    def hear(self, heard: Heard) -> Reply:
        if heard.under is not self.expectation:
            return Reply()
        done = transition(self.state, heard, InPlay(self._proposer, self._knowledge))
        events = (*self._advice(heard, done), *done.events)
        earlier, moved_on = self.game, bool(done.change) or done.state != self.state
        self.record, self.state = self.record.after(done.change) if done.change else self.record, done.state
        events = self._with_lookups(events, heard, done, self.game is not earlier)
        if moved_on:
            self.expectation = self._expect()
        self.view = self._view()
        if not events:
            return Reply()
        announcement = Announcement(self._catalogue.line(events), _topic(done), self.view)
        self._experience.note(self.game, events)
        return Reply(announcement, done.change, done.request, done.lesson)

    @property
    def _proposer(self) -> Proposer:
        return Proposer(self.record, self._knowledge.words(self.game))

    @property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._wording, self._experience, self.state, self.game)

    def _with_lookups(
        self, events: tuple[Event, ...], heard: Heard, done: Transition, changed: bool
    ) -> tuple[Event, ...]:
        """A new verdict is followed by what is worth knowing of its word. "Repeat" repeats a hint."""
        if isinstance(done.change, Step) and Remark.ROUND_LOST in events:
            unasked = lookups.after_a_verdict(self.game, self._knowledge, self._experience)
            events = (*events[:-1], *unasked, events[-1])
        if (
            heard.intent is Command.REPEAT
            and isinstance(self._looked_up, Hinted)
            and Remark.POSITION in events
        ):
            events = (self._looked_up, *events)
        found = (each for each in events if isinstance(each, Meaning | Hinted))
        self._looked_up = next(found, None if changed else self._looked_up)
        return events

    def _advice(self, heard: Heard, done: Transition) -> tuple[Event, ...]:
        if heard.source is not Source.VOICE or not done.events:
            return ()
        player = self.game.player or ""
        if isinstance(heard.intent, Letter) and heard.intent.mend and done.lesson:
            player = done.lesson.player
        elif not (isinstance(heard.intent, Doubt) and isinstance(heard.intent.options[0], Letter)):
            if Remark.LETTER_ADDED in done.events:
                self._experience.heard_well(player)
            return ()
        return (OftenMisheard(player),) if self._experience.misheard(player) else ()

    def _view(self) -> View:
        game, catalogue = self.game, self._catalogue
        ended = game.outcomes[-1] if game.just_lost else None
        return View(
            title=catalogue.title(),
            seats=seats_of(game),
            setting_up=False,
            fragment=game.fragment,
            newest=newest_place(game),
            turn=game.player,
            challenged=game.challenged,
            winners=game.winners,
            losing_word=(ended.word or ended.fragment) if ended else "",
            verdict=as_text(catalogue.verdict()) if ended else "",
            looked_up=as_text(catalogue.line([self._looked_up])) if self._looked_up else "",
            prompt=catalogue.prompt(),
            question=as_text(catalogue.question(self.state)) if isinstance(self.state, Question) else "",
            choices=catalogue.choices(),
            paused=isinstance(self.state, Paused),
        )

    def _expect(self) -> Expectation:
        game, state = self.game, self.state
        stage = Stage.OVER if game.over else Stage.DEFENCE if game.challenged else Stage.MOVE
        stage = Stage.NAME if isinstance(state, WhatName) else stage
        last = found[0] if (found := self._proposer.last_letter()) else None
        mending = isinstance(state, WhichLetter) and state.mend
        return Expectation(
            Stage.PAUSED if isinstance(state, Paused) else stage,
            game.fragment,
            game.house.variant,
            game.player or "",
            game.names,
            self._knowledge.words(game),
            _answers(state),
            lapses=isinstance(state, Lapsing) or (isinstance(state, CheckingDefence) and not state.reminded),
            mendable=last.before.fragment if last and last.before else None,
            after_loss=bool(game.outcomes) and not game.moves,
            table_calls=game.house.table_calls,
            runner_up=isinstance(state, AwaitingMove) and state.just_heard,
            rejected=last.fragment[newest_place(last) or 0] if last and mending else "",
            named=state.named if isinstance(state, AwaitingDefence) else "",
            spelled=state.letters if isinstance(state, CheckingDefence) else "",
            last_word=game.last_word,
        )


def _answers(state: State) -> tuple[Intent, ...]:
    match state:
        case WhichLetter(options, mend):
            ends = (Command.FRONT, Command.BACK) if len({each.end for each in options}) > 1 else ()
            return (*(replace(each, mend=mend) for each in options), *_YES_OR_NO, *ends)
        case WhichEnd(letter):
            return (*(Letter(letter, end) for end in End), *_YES_OR_NO, Command.FRONT, Command.BACK)
        case WasItCommand(command):
            return (command, *_YES_OR_NO)
    if isinstance(state, WhatName):
        return (Command.NO,)
    return _YES_OR_NO if isinstance(state, Question) else ()


def _topic(done: Transition) -> Topic:
    if done.change and not isinstance(done.change, HintGiven):
        return Topic.VERDICT if Remark.NEXT_ROUND in done.events else Topic.READBACK
    asks = any(isinstance(each, Asked) or each is Remark.UNCLEAR for each in done.events)
    return Topic.QUESTION if asks else Topic.NOTE
