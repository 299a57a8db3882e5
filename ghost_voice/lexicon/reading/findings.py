"""What reading a file finds: entries that may be words, what is said of them, and everything else."""

import re
import unicodedata
from array import array
from enum import StrEnum
from typing import NamedTuple

from ghost_voice.rules import plain_text

MOST_FOR_A_CLASS = 10_000  # entries; more make a dictionary
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"})
_LONGEST_QUOTE, _LONGEST_MEANING = 200, 500  # characters


class Why(StrEnum):
    HEADING = "a heading"
    LABEL = "a label for the words after it"
    COMMENT = "a comment"
    SENTENCE = "a sentence, not a list"
    PHRASE = "more than one word"
    NOTE = "a note beside a word"
    OTHER_COLUMN = "in a column that was not used"
    NAME = "capitalised, so a name or an abbreviation"
    NOT_LETTERS = "has characters other than A to Z"
    SHORT = "too short"
    LONG = "too long"
    REPEATED = "repeated"


class LeftOut(NamedTuple):
    line: int
    text: str
    reason: Why


class Said(NamedTuple):
    line: int
    text: str


class Findings:
    def __init__(self) -> None:
        self.entries: list[str] = []
        self.lines = array("L")  # of each entry
        self.left_out: list[LeftOut] = []
        self.definitions: dict[str, Said] = {}
        self.sentences: dict[str, Said] = {}
        self.columns: dict[str, None] = {}
        self.notes: dict[str, None] = {}

    def keep(self, line: int, entry: str) -> None:
        self.entries.append(entry)
        self.lines.append(line)

    def leave(self, line: int, text: str, why: Why) -> None:
        """Numbers and rules are passed over, as no word can be lost among them."""
        if has_letters(text):
            quote = text if text.isalpha() else plain_text(text[: _LONGEST_QUOTE + 1])
            cut = quote if len(text) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…"
            self.left_out.append(LeftOut(line, cut, why))

    def explain(self, line: int, entries: list[str], text: str, example: bool | None = None) -> None:
        """With a meaning or an example. Failing word of which, a sentence using the word is an example."""
        if len(self.entries) > MOST_FOR_A_CLASS:
            self.note(f"Meanings are kept only for the first {MOST_FOR_A_CLASS:,} words.")
            return
        if not entries or len(text) > _LONGEST_MEANING or not has_letters(text):
            self.leave(line, text, Why.NOTE)
            return
        word, said = fold(entries[0]).upper(), plain_text(text).strip('"“”*_ ')
        if example is None:
            example = said[:1].isupper() and word in fold(said).upper() and said.count(" ") > 1
        kept = self.sentences if example else self.definitions
        said = said if example else said.rstrip(" .,;")
        if kept.setdefault(word, Said(line, said)).text != said:
            self.leave(line, text, Why.NOTE)

    def note(self, text: str) -> None:
        self.notes[text] = None


def has_letters(text: str) -> bool:
    return re.search(r"[^\W\d_]", text) is not None


def fold(entry: str) -> str:
    """Drop accents, which nobody says when spelling: café is CAFE."""
    if entry.isascii():
        return entry
    parts = unicodedata.normalize("NFKD", entry.translate(_LIGATURES))
    return "".join(each for each in parts if unicodedata.category(each) not in ("Mn", "Cf"))
