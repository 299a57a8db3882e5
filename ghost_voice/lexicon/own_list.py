"""What was read from a table's own word list, and what was left out of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ghost_voice.rules import WordList

ENOUGH_TO_PLAY_ON = 500
TOO_FEW = (
    "That is too few words to play on, as nearly every letter would be a bluff. "
    "To add them to a full list, give the file as --extra-words instead."
)


class LeftOut(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class OwnList:
    name: str
    file: str
    words: tuple[str, ...]
    word_list: WordList
    summary: str
    left_out: tuple[LeftOut, ...] = ()
    columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    definitions: dict[str, str] = field(default_factory=dict)
    sentences: dict[str, str] = field(default_factory=dict)

    @property
    def too_few(self) -> bool:
        return len(self.words) < ENOUGH_TO_PLAY_ON

    def as_json(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "left_out": [each._asdict() for each in self.left_out],
            "columns": self.columns,
            "notes": self.notes,
            "definitions": self.definitions,
            "sentences": self.sentences,
        }
