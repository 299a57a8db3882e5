"""One intent in one state, and the few ways in which the dialogue can go on from it."""

from dataclasses import dataclass, replace

from ghost_voice.referee.events import Asked, ComputerPlayed, Event, Remark
from ghost_voice.referee.expectation import Heard, Lesson
from ghost_voice.referee.experience import Subject
from ghost_voice.referee.intents import Command, Intent, Letter, Source, Spelling
from ghost_voice.referee.knowledge import Knowledge
from ghost_voice.referee.proposals import Proposal, Proposer
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import (
    AwaitingDefence,
    AwaitingMove,
    Confirming,
    DidYouMean,
    GameOver,
    Lapsing,
    Question,
    Resting,
    State,
)
from ghost_voice.rules import Entry, Game, IllegalMove, Refusal, Step


@dataclass(frozen=True)
class InPlay:
    proposer: Proposer
    knowledge: Knowledge
    subject: Subject | None = None


@dataclass(frozen=True)
class Transition:
    state: State
    events: tuple[Event, ...] = ()
    change: Entry | None = None
    request: Command | None = None  # for whoever runs the referee
    lesson: Lesson | None = None
    subject: Subject | None = None


@dataclass(frozen=True)
class Turn:
    state: State
    heard: Heard
    setting: Presets | InPlay
    confirmed: bool = False  # the table has said yes to it

    @property
    def intent(self) -> Intent:
        return self.heard.intent

    @property
    def source(self) -> Source:
        return self.heard.source

    @property
    def setting_up(self) -> bool:
        return isinstance(self.setting, Presets)

    @property
    def play(self) -> InPlay:
        assert isinstance(self.setting, InPlay)
        return self.setting

    @property
    def proposer(self) -> Proposer:
        return self.play.proposer

    @property
    def game(self) -> Game:
        return self.proposer.game

    def meaning(self, intent: Intent) -> "Turn":
        """As if this had been said."""
        return replace(self, heard=replace(self.heard, intent=intent))

    def says(self, *events: Event, request: Command | None = None) -> Transition:
        """And nothing changes."""
        return Transition(self.state, events, request=request)

    def answers(self, *events: Event) -> Transition:
        """And then says what is waited for, unless that is only a round's first letter."""
        waiting = isinstance(self.state, Question) or self.game.moves
        return self.says(*events, self.restated) if waiting else self.says(*events)

    @property
    def restated(self) -> Event:
        return restated(self.state)

    @property
    def without_question(self) -> State:
        """If it is one that can be dropped."""
        state = self.state.then if isinstance(self.state, DidYouMean) else self.state
        return resting(self.game) if isinstance(state, Lapsing) else state

    def by_a_person(self) -> "Turn":
        """For a move, which is not theirs to make on a computer's turn."""
        if self.source is not Source.COMPUTER and self.game.computers_turn:
            raise IllegalMove(Refusal.COMPUTERS_TURN)
        return self

    def proposes(self, proposal: Proposal) -> Transition:
        if proposal.stake and self.source.fallible and not self.confirmed:
            return ask(Confirming(self.intent, proposal.stake, proposal.word, proposal.arrangement))
        change, events = proposal.change, proposal.events
        if self.source is Source.COMPUTER and isinstance(change, Step):
            change = replace(change, reply=True)
            if isinstance(self.intent, Letter | Spelling):
                defence = self.intent.letters if isinstance(self.intent, Spelling) else ""
                events = (ComputerPlayed(self.game.player or "", defence), *events)
        state: State = resting(self.proposer.record.after(change).game)
        if self.source is Source.VOICE:
            events = (Remark.HEARD, *events)
            if Remark.LETTER_ADDED in events:
                state = AwaitingMove(just_heard=True, runner_up=self.heard.runner_up)
        return Transition(state, events, change)


def resting(game: Game) -> Resting:
    return GameOver() if game.over else AwaitingDefence() if game.challenged else AwaitingMove()


def ask(question: Question, *lead: Event) -> Transition:
    return Transition(question, (*lead, Asked(question)))


def restated(state: State) -> Event:
    return Asked(state) if isinstance(state, Question) else Remark.POSITION
