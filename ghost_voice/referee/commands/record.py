"""The form of a command's record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command
from ghost_voice.referee.turn import Transition, Turn

IN_PLAY = frozenset({Stage.MOVE, Stage.DEFENCE, Stage.OVER})
ANYWHERE = frozenset(Stage) - {Stage.PAUSED}
Handler = Callable[[Turn], Transition]


class Care(Enum):
    """What a wrong guess would cost."""

    HARMLESS = auto()  # it changes no game
    UNCONFIRMED = auto()  # it is acted on with no yes to come, so a doubtful one is asked about
    CONFIRMED = auto()  # the referee asks first, unless it was typed


@dataclass(frozen=True, kw_only=True)
class CommandRecord:
    command: Command
    does: str  # its help
    say: Sequence[str]  # templates, whose shared <parts> are in grammars/parts.toml
    reserved: Sequence[str] = ()  # words that stay the command even when typed where they would be a move
    matches: Sequence[str]  # lines that must be read as it; the first few are shown in the docs
    never: Sequence[str]  # lines that must not
    handle: Handler | None = None  # None for an answer, which means nothing unless a question is open
    stages: frozenset[Stage] = IN_PLAY
    care: Care = Care.HARMLESS
    may_lose: bool = False  # whether it can cost someone the round
    everyday: bool = False  # said in most games
    usual_when: Callable[[Expectation], bool] = lambda _: False  # where it is as likely as those
    looks_back: bool = False  # on the last round, so that only its own wordings are heard as it in the next
    after_a_loss: bool = False  # whether that is when it is usually said
    terse: bool = False  # often said as one word, which is too little sound to prove a rare command

    @property
    def usual_wording(self) -> str:
        """The first template, which has no brackets."""
        return self.say[0]

    @property
    def is_answer(self) -> bool:
        return self.handle is None

    @property
    def unconfirmed(self) -> bool:
        return self.care is Care.UNCONFIRMED

    def legal(self, expectation: Expectation) -> bool:
        """Whether it can be meant now. The rules may still refuse it, and will say why."""
        if self.command in expectation.answers or self.usual_when(expectation):
            return True
        return not self.is_answer and expectation.stage in self.stages

    def usual(self, expectation: Expectation) -> bool:
        terse = self.terse and expectation.stage is Stage.MOVE
        topical = self.after_a_loss and expectation.after_loss
        return self.legal(expectation) and (self.everyday or terse or topical or self.usual_when(expectation))
