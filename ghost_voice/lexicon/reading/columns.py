"""Decides what each column of a table holds, from its heading and its cells."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading import heading_row as row
from ghost_voice.lexicon.reading.findings import has_letters
from ghost_voice.lexicon.reading.headings import most
from ghost_voice.problem import Problem
from ghost_voice.rules import plain_text

ALL = "all"
_CURE = "To choose, add --column with a column's name or number, or --column all."
_MOST_NAMED = 12  # columns, in a message
_VALUES = english.LABELS | english.PARTS_OF_SPEECH | {"yes", "no", "true", "false", "y"}
_GROUPINGS = ("topic", "theme", "group", "set", "unit", "level", "day", "week", "term")


class Holds(Enum):
    WORDS = auto()
    MEANINGS = auto()
    SENTENCES = auto()
    PROSE = auto()  # either of those
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Column:
    number: int  # from 0
    heading: str
    cells: list[str]  # the first of them

    @property
    def title(self) -> str:
        return plain_text(self.heading) or str(self.number + 1)

    @cached_property
    def name(self) -> str:
        return row.name_of(self.heading)

    @cached_property
    def wordy(self) -> bool:
        """Whether its cells are words, and not numbers, prose or the same few labels."""
        cells = list(filter(has_letters, self.cells))
        labels = all(cell.lower() in _VALUES for cell in cells) and (
            len(cells) > 2 or "".join(cells).istitle()
        )
        varied = len(set(cells)) > len(cells) * 0.7 and len(cells) > len(self.cells) / 2
        explains = self.besides_words in (Holds.MEANINGS, Holds.SENTENCES)
        return varied and not (labels or explains) and most(map(row.holds_words, cells))

    @cached_property
    def besides_words(self) -> Holds:
        if row.OF_SENTENCES.search(self.name) and not row.names_words(self.heading):
            return Holds.SENTENCES
        if row.OF_MEANINGS.search(self.name) and not row.names_words(self.heading):
            return Holds.MEANINGS
        phrases = (
            english.is_prose(cell) or not english.sounds_like_a_heading(cell) if " " in cell else False
            for cell in self.cells
        )
        return Holds.PROSE if most(phrases) and not row.OF_OTHER_THINGS.search(self.name) else Holds.OTHER

    def share(self, test: Callable[[str], bool]) -> float:
        """Of its lone words. One word shows nothing."""
        words = list(filter(str.isalpha, self.cells[:50]))
        return sum(map(test, words)) / len(words) if len(words) > 1 else 0.5


def likeliest(columns: list[Column]) -> tuple[list[Column], str]:
    """Those that hold its words, and the doubt if another choice might have been meant."""
    wordy = [each for each in columns if each.wordy]
    named = [each for each in columns if row.names_words(each.heading) and any(map(has_letters, each.cells))]
    # "Term" may be the school's.
    named = [each for each in named if each.wordy or not (wordy and "term" in each.name)]
    named = [each for each in named if each.wordy] or named
    plausible = [each for each in wordy if not _is_something_else(each, named or wordy)]
    chosen = {*named, *(each for each in plausible if not named or _continues(each))}
    if not chosen:
        chosen = {max(wordy[:1] or columns, key=lambda each: len(set(filter(row.holds_words, each.cells))))}
    doubt = ""
    if passed := [each.title for each in wordy if each not in chosen]:
        names = ", ".join(passed[:_MOST_NAMED])
        doubt = f"Other columns could hold words too, and were not read: {names}. {_CURE}"
    elif len(chosen) > 1 and not all(
        english.sounds_like_a_heading(each.name) or row.names_words(each.heading) for each in chosen
    ):
        doubt = f"It has {len(chosen):,} columns of words, and all were read. {_CURE}"
    return [each for each in columns if each in chosen], doubt


def as_asked(wanted: str, columns: list[Column]) -> list[Column]:
    if wanted.casefold() == ALL:
        return columns
    by_name = [each for each in columns if each.heading.casefold() == wanted.casefold()]
    if found := by_name or [each for each in columns if str(each.number + 1) == wanted]:
        return found
    names = "".join(f"{each.title}, " for each in columns[:_MOST_NAMED] if each.heading)
    raise Problem(
        f"There is no column {plain_text(wanted)}. "
        f"Give --column one of: {names}a number from 1 to {columns[-1].number + 1}, or all."
    )


def _is_something_else(column: Column, beside: list[Column]) -> bool:
    """By its heading, by its language, or by its capitals, as labels for the rows have."""
    if row.OF_OTHER_THINGS.search(column.name) and not row.names_words(column.heading):
        return True
    others = [each for each in beside[:_MOST_NAMED] if each is not column]
    if len(beside) == 2 and column.share(english.is_english) < 0.4:
        return any(each.share(english.is_english) > 0.8 for each in others)
    first = column is beside[0] and not column.heading and column.share(str.islower) == 0
    return first and bool(others) and all(each.share(str.islower) > 0.8 for each in others)


def _continues(column: Column) -> bool:
    """Whether it goes on from a column that is headed as the words."""
    more = english.sounds_like_a_heading(column.name) and column.name not in _GROUPINGS
    return not column.heading or more or bool(row.OF_MORE_WORDS.search(column.name))
