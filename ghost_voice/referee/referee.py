"""Holds a game's record and its dialogue state, and runs each intent through `transitions`.

Whenever either changes, the referee holds a new `Expectation`, and drops what was heard under the old one.
"""

from collections.abc import Callable
from dataclasses import replace

from ghost_voice.referee import lookups
from ghost_voice.referee.announcements import Announcement, Reply, Topic, as_text
from ghost_voice.referee.catalogue import Catalogue, Wording, guidance, rounds
from ghost_voice.referee.catalogue.offers import offers
from ghost_voice.referee.commands import risks_a_loss
from ghost_voice.referee.events import Asked, Event, Example, Hinted, Meaning, OftenMisheard, Opened, Remark
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Source
from ghost_voice.referee.knowledge import Knowledge
from ghost_voice.referee.proposals import Proposer
from ghost_voice.referee.states import (
    AwaitingDefence,
    AwaitingMove,
    CheckingDefence,
    Confirming,
    DidYouMean,
    Lapsing,
    Paused,
    Question,
    State,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.transitions import carrying_on, transition
from ghost_voice.referee.turn import InPlay, Transition, Turn, resting
from ghost_voice.referee.view import PastRound, View, newest_place, seats_of
from ghost_voice.rules import Change, End, Game, HintGiven, Record, Rulings, Step

_NOT_HEARD = (Remark.UNCLEAR, Remark.NOT_UNDERSTOOD, Remark.SPELL_OR_TYPE)
_YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)
# Given the standing rulings before a change and after it, keeps the difference and says whether it could.
Remember = Callable[[Rulings, Rulings], bool]


class Referee:
    def __init__(
        self,
        record: Record,
        knowledge: Knowledge,
        wording: Wording,
        remember: Remember = lambda before, after: True,
    ) -> None:
        self.record = record
        self.state: State = resting(record.game)
        self._knowledge, self._wording, self._remember = knowledge, wording, remember
        self._senses: dict[tuple[str, bool], str] = {}
        self._looked_up: Meaning | Example | Hinted | None = (
            None  # the latest, while the game has not moved on
        )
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
        done = transition(
            Turn(self.state, heard, InPlay(self._proposer, self._knowledge, self._experience.subject))
        )
        events = (*self._advice(heard, done), *done.events)
        earlier, moved_on = self.game, bool(done.change) or done.state != self.state
        self.record, self.state = self.record.after(done.change) if done.change else self.record, done.state
        events = self._with_lookups(events, heard, done, self.game is not earlier)
        if self.game.standing != earlier.standing and not self._remember(
            earlier.standing, self.game.standing
        ):
            events = (*events[:-1], Remark.NOT_REMEMBERED, events[-1])
        self._experience.subject = done.subject or (
            self._experience.subject if self.game is earlier else None
        )
        if moved_on:
            self.expectation = self._expect()
        self.view = self._view()
        if not events:
            return Reply()
        announcement = Announcement(self._catalogue.line(events), _topic(done), self.view)
        self._experience.note(self.game, events)
        return Reply(announcement, done.change, done.request, done.lesson)

    def caption(self, intent: Intent) -> str:
        return self._catalogue.caption(intent)

    def withholds(self, word: str) -> bool:
        return self._catalogue.withholds(word)

    def evening(self) -> list[PastRound]:
        """Every round of the sitting, oldest first."""
        told = []
        for game in self.game.sitting():
            for each in game.outcomes:
                word, loser = each.word or each.fragment, game.name(each.loser)
                word = "" if self.withholds(word) else word
                sense = self._sense(word) if word and each.reason in lookups.ON_A_REAL_WORD else ""
                told.append(
                    PastRound(game.number + 1, word, loser, f"{loser} {rounds.HOW_LOST[each.reason]}", sense)
                )
        return told

    def _sense(self, word: str) -> str:
        if (key := (word, self.game.adults)) not in self._senses:
            found = self._knowledge.meaning(word, 0, self.game.adults)
            self._senses[key] = rounds.sense(found) if found else ""
        return self._senses[key]

    @property
    def _proposer(self) -> Proposer:
        return Proposer(self.record, self._knowledge.words(self.game))

    @property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._wording, self._experience, self.state, self.game, self._knowledge.unfit)

    def _with_lookups(
        self, events: tuple[Event, ...], heard: Heard, done: Transition, changed: bool
    ) -> tuple[Event, ...]:
        """A new verdict is followed by what is worth knowing of its word. "Repeat" repeats a hint."""
        if isinstance(done.change, Step) and Remark.ROUND_LOST in events:
            unasked = lookups.after_a_verdict(self.game, self._knowledge, self._experience)
            events = (*events[:-1], *unasked, events[-1])
        if Remark.OVERRULED in events and not self._experience.knows_of_always:
            events = (*events[:-1], Remark.MAY_BE_REMEMBERED, events[-1])
        if self.game.over and Remark.NEXT_ROUND in events:
            events = (*events[:-1], *lookups.at_the_end(self.game, self._knowledge), events[-1])
        if (
            heard.intent is Command.REPEAT
            and isinstance(self._looked_up, Hinted)
            and Remark.POSITION in events
        ):
            events = (self._looked_up, *events)
        found = (each for each in events if isinstance(each, Meaning | Example | Hinted))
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
        ended_on = (ended.word or ended.fragment) if ended else ""
        withheld = catalogue.withholds(ended_on)
        real = ended and ended.reason in lookups.ON_A_REAL_WORD and not withheld
        sense = self._sense(ended_on) if real else ""
        return View(
            title=catalogue.title(),
            seats=seats_of(game),
            setting_up=False,
            fragment=game.fragment,
            newest=newest_place(game),
            turn=game.player,
            challenged=game.challenged,
            winners=game.winners,
            losing_word="" if withheld else ended_on,
            withheld=withheld,
            verdict=as_text(catalogue.verdict()) if ended else "",
            meaning=sense and f"{ended_on.capitalize()}: {sense}.",
            looked_up=as_text(catalogue.line([self._looked_up])) if self._looked_up else "",
            prompt=catalogue.prompt(),
            question=as_text(catalogue.question(self.state)) if isinstance(self.state, Question) else "",
            choices=guidance.choices(self.state, game, self._wording.nato),
            offers=offers(self.state, self._proposer, self._wording.nato),
            limit=None if game.rounds else game.house.limit,
            paused=isinstance(self.state, Paused),
        )

    def _expect(self) -> Expectation:
        game, state = self.game, self.state
        stage = Stage.OVER if game.over else Stage.DEFENCE if game.challenged else Stage.MOVE
        stage = (
            Stage.NAME
            if isinstance(state.then if isinstance(state, DidYouMean) else state, WhatName)
            else stage
        )
        last = found[0] if (found := self._proposer.last_letter()) else None
        mending = isinstance(state, WhichLetter) and state.mend
        expected = Expectation(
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
            just_heard=isinstance(state, AwaitingMove) and state.just_heard,
            rejected=last.fragment[newest_place(last) or 0] if last and mending else "",
            named=state.named if isinstance(state, AwaitingDefence) else "",
            spelled=state.letters if isinstance(state, CheckingDefence) else "",
            last_word=game.last_word,
            min_length=game.min_length,
            rulings=game.rulings,
            against_a_computer=any(player.level for player in game.players),
            last_name="" if isinstance(state, Question | Paused) else _just_named(game),
        )
        at_stake = state.options if isinstance(state, WhichLetter) else ()
        meant = (state.intent,) if isinstance(state, Confirming | DidYouMean) else at_stake
        return replace(expected, yes_may_lose=any(risks_a_loss(each, expected) for each in meant))


def _just_named(game: Game) -> str:
    made = game.last.arrangement if game.last else None
    return made.name if made and made.change in (Change.JOIN, Change.RENAME) and not made.value else ""


def _answers(state: State) -> tuple[Intent, ...]:
    match state:
        case WhichLetter(options, mend):
            ends = (Command.FRONT, Command.BACK) if len({each.end for each in options}) > 1 else ()
            undo = (Command.UNDO,) if mend else ()
            return (*(replace(each, mend=mend) for each in options), *_YES_OR_NO, *ends, *undo)
        case WhichEnd(letter):
            return (*(Letter(letter, end) for end in End), *_YES_OR_NO, Command.FRONT, Command.BACK)
        case DidYouMean(Letter(mend=True)) | Confirming(Command.UNDO | Letter(mend=True)):
            return (Command.UNDO, *_YES_OR_NO)
        case DidYouMean(Command() as command):
            return (command, *_YES_OR_NO, *carrying_on(state))
        case Confirming():
            return (*_YES_OR_NO, *carrying_on(state))
    if isinstance(state, WhatName):
        return (Command.NO,)
    return _YES_OR_NO if isinstance(state, Question) else ()


def _topic(done: Transition) -> Topic:
    if done.change and not isinstance(done.change, HintGiven):
        return Topic.VERDICT if Remark.NEXT_ROUND in done.events else Topic.READBACK
    asks = any(isinstance(each, Asked) or each in _NOT_HEARD for each in done.events)
    return Topic.QUESTION if asks else Topic.NOTE
