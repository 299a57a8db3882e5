"""Holds the dialogue state before a game, and runs each intent through `transitions`."""

from collections.abc import Sequence

from ghost_voice.referee.announcements import Announcement, Reply, Topic, as_text
from ghost_voice.referee.catalogue import Catalogue, Wording, guidance
from ghost_voice.referee.catalogue.offers import offers
from ghost_voice.referee.events import Asked, Event, Remark
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.intents import Command, Intent
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import (
    Answers,
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    DidYouMean,
    OfferingResume,
    Paused,
    Question,
    SetUp,
    SetupQuestion,
    State,
)
from ghost_voice.referee.transitions import transition
from ghost_voice.referee.turn import Turn
from ghost_voice.referee.view import Seat, View

_STAGES = {
    OfferingResume: Stage.OFFER,
    AskingCount: Stage.COUNT,
    AskingName: Stage.NAME,
    AskingLevel: Stage.LEVEL,
    AskingVariant: Stage.VARIANT,
}


class Setup:
    def __init__(self, presets: Presets) -> None:
        self._presets = presets
        self._first = (OfferingResume if presets.unfinished else AskingCount)(presets.first_answers())
        self._enter(self._first)

    @property
    def result(self) -> SetUp | None:
        return self.state if isinstance(self.state, SetUp) else None

    def open(self) -> Announcement:
        return self._announce([Remark.WELCOME, Asked(self._first)])

    def hear(self, heard: Heard) -> Reply:
        if heard.under is not self.expectation or self.result:
            return Reply()
        done = transition(Turn(self.state, heard, self._presets))
        if done.state != self.state:
            self._enter(done.state)
        return Reply(self._announce(done.events) if done.events else None, request=done.request)

    def caption(self, intent: Intent) -> str:
        return self._catalogue.caption(intent)

    def withholds(self, word: str) -> bool:
        return self._catalogue.withholds(word)

    def _enter(self, state: State) -> None:
        self.state = state
        presets = self._presets
        self._catalogue = Catalogue(Wording(), Experience(), state, presets, presets.unfit)
        asked = state.then if isinstance(state, Paused | DidYouMean) else state
        so_far = asked.answers if isinstance(asked, SetupQuestion) else Answers()
        self.view = View(
            title=self._catalogue.title(),
            seats=tuple(
                Seat(name, number=seat, computer=name in so_far.computers)
                for seat, name in enumerate(so_far.names)
            ),
            question=as_text(self._catalogue.question(state)) if isinstance(state, Question) else "",
            choices=guidance.choices(state, presets, {}),
            offers=offers(state, presets, {}),
            paused=isinstance(state, Paused),
        )
        self.expectation = Expectation(Stage.PAUSED)
        if isinstance(asked, SetupQuestion) and not isinstance(state, Paused):
            yes_or_no = isinstance(state, OfferingResume | DidYouMean)
            regulars = presets.last.house.players if presets.last else ()
            seated = so_far.names if isinstance(asked, AskingLevel | AskingVariant) else ()
            self.expectation = Expectation(
                _STAGES[type(asked)],
                names=tuple(dict.fromkeys((*seated, *regulars))),
                answers=(Command.YES, Command.NO) if yes_or_no else (Command.NO,),
                lapses=isinstance(state, DidYouMean) or not asked.reminded,
                last_name="" if yes_or_no else asked.last_name,
            )

    def _announce(self, events: Sequence[Event]) -> Announcement:
        asks = isinstance(events[-1], Asked) or events[-1] in (Remark.SPELL_OR_TYPE, Remark.NOT_UNDERSTOOD)
        return Announcement(self._catalogue.line(events), Topic.QUESTION if asks else Topic.NOTE, self.view)
