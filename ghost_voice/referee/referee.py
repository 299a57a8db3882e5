"""Holds a game's record and its dialogue state, and runs each intent through `transitions`.

Whenever either changes, the referee holds a new `Expectation`, and drops what was heard under the old one.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from ghost_voice.referee.announcements import Announcement, Reply, Topic, as_text
from ghost_voice.referee.catalogue import Catalogue, Wording
from ghost_voice.referee.events import Asked, Event, OftenMisheard, Opened, Remark, Reviewed
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Source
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
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.transitions import InPlay, Transition, resting, transition
from ghost_voice.referee.view import View, newest_place, seats_of
from ghost_voice.rules import End, Game, Record, WordList

_YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)


class Referee:
    def __init__(
        self,
        record: Record,
        words: WordList,
        wording: Wording,
        computers: Collection[str] = (),
        review: Callable[[Game], Reviewed] | None = None,
    ) -> None:
        self.record = record
        self.state: State = resting(record.game)
        self._words, self._wording, self._computers, self._review = words, wording, computers, review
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
        line = self._catalogue.line([Opened(self._words.name, resumed, first_ever)])
        return Announcement(line, Topic.NOTE, self.view)

    def hear(self, heard: Heard) -> Reply:
        if heard.under is not self.expectation:
            return Reply()
        done = transition(self.state, heard, InPlay(self._proposer, self._review))
        events = (*self._advice(heard, done), *done.events)
        if done.change or done.state != self.state:
            self.record = self.record.after(done.change) if done.change else self.record
            self.state = done.state
            self.expectation, self.view = self._expect(), self._view()
        if not events:
            return Reply()
        announcement = Announcement(self._catalogue.line(events), _topic(done), self.view)
        self._experience.note(self.game, events)
        return Reply(announcement, done.change, done.request, done.lesson)

    @property
    def _proposer(self) -> Proposer:
        return Proposer(self.record, self._words, self._computers)

    @property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._wording, self._experience, self.state, self.game)

    def _advice(self, heard: Heard, done: Transition) -> tuple[Event, ...]:
        if heard.source is not Source.VOICE:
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
            prompt=catalogue.prompt(),
            question=as_text(catalogue.question(self.state)) if isinstance(self.state, Question) else "",
            choices=catalogue.choices(),
            paused=isinstance(self.state, Paused),
        )

    def _expect(self) -> Expectation:
        game, state = self.game, self.state
        stage = Stage.OVER if game.over else Stage.DEFENCE if game.challenged else Stage.MOVE
        last = found[0] if (found := self._proposer.last_letter()) else None
        mending = isinstance(state, WhichLetter) and state.mend
        return Expectation(
            Stage.PAUSED if isinstance(state, Paused) else stage,
            game.fragment,
            game.house.variant,
            game.player or "",
            game.house.players,
            self._words,
            _answers(state),
            lapses=isinstance(state, Lapsing) or (isinstance(state, CheckingDefence) and not state.reminded),
            mendable=last.before.fragment if last and last.before else None,
            after_loss=bool(game.outcomes) and not game.moves,
            table_calls=game.house.table_calls,
            runner_up=isinstance(state, AwaitingMove) and state.just_heard,
            rejected=last.fragment[newest_place(last) or 0] if last and mending else "",
            named=state.named if isinstance(state, AwaitingDefence) else "",
            spelled=state.letters if isinstance(state, CheckingDefence) else "",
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
    return _YES_OR_NO if isinstance(state, Question) else ()


def _topic(done: Transition) -> Topic:
    if done.change:
        return Topic.VERDICT if Remark.ROUND_LOST in done.events else Topic.READBACK
    asks = any(isinstance(each, Asked) or each is Remark.UNCLEAR for each in done.events)
    return Topic.QUESTION if asks else Topic.NOTE
