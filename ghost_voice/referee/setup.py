"""Holds the dialogue state before a game, and runs each intent through `transitions`."""

from collections.abc import Sequence

from ghost_voice.referee.announcements import Announcement, Reply, Topic, as_text
from ghost_voice.referee.catalogue import Catalogue, Wording
from ghost_voice.referee.events import Asked, Event, Remark
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.intents import Command
from ghost_voice.referee.roster import Givens
from ghost_voice.referee.states import (
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    OfferingResume,
    Paused,
    SetUp,
    SetupQuestion,
    State,
)
from ghost_voice.referee.transitions import transition
from ghost_voice.referee.view import Seat, View

_STAGES = {
    OfferingResume: Stage.OFFER,
    AskingCount: Stage.COUNT,
    AskingName: Stage.NAME,
    AskingLevel: Stage.LEVEL,
    AskingVariant: Stage.VARIANT,
}


class Setup:
    def __init__(self, givens: Givens) -> None:
        self._givens = givens
        self._first = (OfferingResume if givens.unfinished else AskingCount)(givens.first_answers())
        self._enter(self._first)

    @property
    def result(self) -> SetUp | None:
        return self.state if isinstance(self.state, SetUp) else None

    def open(self) -> Announcement:
        return self._announce([Remark.WELCOME, Asked(self._first)])

    def hear(self, heard: Heard) -> Reply:
        if heard.under is not self.expectation or self.result:
            return Reply()
        done = transition(self.state, heard, self._givens)
        if done.state != self.state:
            self._enter(done.state)
        return Reply(self._announce(done.events) if done.events else None, request=done.request)

    def _enter(self, state: State) -> None:
        self.state = state
        self._catalogue = Catalogue(Wording(), Experience(), state, self._givens)
        asked = state.then if isinstance(state, Paused) else state
        self.view = View(
            title=self._catalogue.title(),
            seats=tuple(map(Seat, asked.answers.names)) if isinstance(asked, SetupQuestion) else (),
            question=as_text(self._catalogue.question(state)) if isinstance(state, SetupQuestion) else "",
            choices=self._catalogue.choices(),
            paused=isinstance(state, Paused),
        )
        self.expectation = Expectation(Stage.PAUSED)
        if isinstance(state, SetupQuestion):
            self.expectation = Expectation(
                _STAGES[type(state)],
                names=self._givens.last.house.players if self._givens.last else (),
                answers=(Command.YES, Command.NO) if isinstance(state, OfferingResume) else (Command.NO,),
                lapses=not state.reminded,
            )

    def _announce(self, events: Sequence[Event]) -> Announcement:
        topic = Topic.QUESTION if isinstance(events[-1], Asked) else Topic.NOTE
        return Announcement(self._catalogue.line(events), topic, self.view)
