"""What the referee says."""

import re
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from ghost_voice.referee.expectation import Lesson
from ghost_voice.referee.intents import Command
from ghost_voice.referee.view import View
from ghost_voice.rules import Entry


class Verbosity(StrEnum):
    BRIEF = "brief"
    NORMAL = "normal"
    FULL = "full"


class Topic(Enum):
    READBACK = auto()
    QUESTION = auto()
    VERDICT = auto()  # always spoken to its end
    NOTE = auto()


class Chime(Enum):
    HEARD = auto()
    UNCLEAR = auto()
    LOST = auto()


@dataclass(frozen=True)
class Spelled:
    """Letters, each to be said as its name."""

    letters: str
    newest: int | None = None  # the place of the letter just added

    def __str__(self) -> str:
        return ", ".join(self.letters)


@dataclass(frozen=True)
class Cue:
    """A short sound."""

    chime: Chime
    words: str = ""  # that it stands for, where it cannot be played

    def __str__(self) -> str:
        return self.words


Line = tuple[str | Spelled | Cue, ...]


def as_spoken(text: str) -> str:
    """A voice spells out MUM or BEN, which would run on from the fragment's letters. JJ is meant to be."""
    return re.sub(
        r"\b[^\W\d_]{2,}\b", lambda word: word[0] if is_initials(word[0]) else _unshouted(word[0]), text
    )


def is_initials(name: str) -> bool:
    """JJ, A.J. and DJ, but not JO or CY."""
    return bool(re.fullmatch(r"(?:[A-Z]\. ?)+[A-Z]?|[B-DF-HJ-NP-TV-XZ]+|[AEO]J", name))


def _unshouted(word: str) -> str:
    return word.capitalize() if word.isupper() else word


def as_text(line: Line) -> str:
    return "".join(map(str, line)).strip()


@dataclass(frozen=True)
class Announcement:
    line: Line
    topic: Topic = Topic.NOTE
    view: View = field(default_factory=View)  # as things stand after it

    @property
    def say(self) -> str:
        return as_text(self.line)


@dataclass(frozen=True)
class Reply:
    announcement: Announcement | None = None
    change: Entry | None = None  # to be saved before anything is said
    request: Command | None = None  # for whoever runs the referee: quit, a change of voice, or the phones
    lesson: Lesson | None = None  # for the hearing
