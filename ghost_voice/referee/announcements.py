"""What the referee says."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from ghost_voice.referee.expectation import Lesson
from ghost_voice.referee.intents import Command
from ghost_voice.rules import Game, Step, Travel


class Verbosity(StrEnum):
    BRIEF = "brief"
    NORMAL = "normal"
    FULL = "full"


class Topic(Enum):
    READBACK = auto()
    QUESTION = auto()
    VERDICT = auto()  # always spoken to its end
    NOTE = auto()


@dataclass(frozen=True)
class Spelled:
    """Letters, each to be said as its name."""

    letters: str
    newest: int | None = None  # the place of the letter just added

    def __str__(self) -> str:
        return ", ".join(self.letters)


Line = tuple[str | Spelled, ...]


@dataclass(frozen=True)
class Announcement:
    line: Line
    topic: Topic = Topic.NOTE
    game: Game | None = None  # the state after it; None during set-up

    @property
    def say(self) -> str:
        return "".join(map(str, self.line))


@dataclass(frozen=True)
class Reply:
    announcement: Announcement | None = None
    change: Step | Travel | None = None  # to be saved before anything is said
    request: Command | None = None  # for whoever runs the referee: quit, or a change of voice
    lesson: Lesson | None = None  # for the hearing
