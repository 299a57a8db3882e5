"""Chooses which columns of a table hold its words."""

import re
from collections import Counter
from dataclasses import dataclass

from ghost_voice.lexicon.entries import HEADERS, SAMPLE_LINES, TITLE_LINES, split
from ghost_voice.problem import Problem
from ghost_voice.rules import plain_text

Rows = list[list[str]]
ALL = "all"
_CURE = "To choose, add --column with a column's name or number, or --column all."
_LABELS = frozenset(
    "noun verb adjective adverb adj adv easy medium hard yes no true false "  # noqa: SIM905
    "monday tuesday wednesday thursday friday saturday sunday".split()
)
_BESIDE_WORDS = frozenset(
    "meaning definition level day week count frequency category group type notes translation example "  # noqa: SIM905
    "synonym english french spanish german rank id date name".split()
)
_NAMES_WORDS = re.compile(
    rf"(\w+[ _])?({'|'.join(HEADERS)}|spellings?|vocab(ulary)?)([ _]?\d+|[ _]list|\(s\))?:?"
)


def names_words(heading: str) -> bool:
    return bool(_NAMES_WORDS.fullmatch(heading.strip("*_ ").lower()))


@dataclass(frozen=True)
class Chosen:
    cells: list[str]
    doubt: str = ""  # why another choice might have been meant, and how to make it


def choose(rows: Rows, wanted: str | None, left_out: Counter[str]) -> Chosen:
    rows = [row for row in rows if any(cell.strip("-: ") for cell in row)]
    width = max(map(len, rows), default=0)
    place = _heading_place(rows, wanted)
    headings, body = rows[place] if place >= 0 else [], rows[place + 1 :]
    if _filled(body[:SAMPLE_LINES]) > 1:  # a cell alone at the top, or ending in a colon, is a title
        start = next(start for start, row in enumerate(body) if _filled([row]) > 1)
        body = body[start if place < 0 and start < TITLE_LINES else 0 :]
    left_out["comments or titles"] += len(rows) - len(body)
    columns = [
        [row[number] for row in body[:SAMPLE_LINES] if row[number : number + 1] not in ([], [""])]
        for number in range(width)
    ]
    numbers, doubt = (_asked_for(wanted, headings, width), "") if wanted else _likeliest(headings, columns)
    cells = [row[number] for number in numbers for row in body if row[number : number + 1] not in ([], [""])]
    left_out["cells in other columns"] += sum(
        bool(split(cell).entry or cell.isdecimal()) for row in body for cell in row
    ) - sum(bool(split(cell).entry or cell.isdecimal()) for cell in cells)
    return Chosen(cells, doubt)


def _filled(rows: Rows) -> int:
    return max((sum(map(bool, row)) for row in rows), default=0)


def _heading_place(rows: Rows, wanted: str | None) -> int:
    """The row that names the columns, or -1."""
    top, wide = rows[:TITLE_LINES], _filled(rows[:SAMPLE_LINES]) > 1
    for place, row in enumerate(top):
        if wanted and wanted.casefold() != ALL and wanted.casefold() in map(str.casefold, row):
            return place
    place, row = next(((place, row) for place, row in enumerate(top) if _filled([row]) > wide), (-1, []))
    below = [cell for each in rows[place + 1 :][:50] for cell in each if cell]
    cells = [cell for cell in row if cell]
    if not below:
        return -1
    named = [names_words(cell) or cell.lower() in _BESIDE_WORDS for cell in cells]
    other_shapes = not any(map(_is_word, cells)) and sum(map(_is_word, below)) > len(below) * 0.8
    other_case = all(cell[0].isupper() for cell in cells) and sum(map(str.islower, below)) > len(below) * 0.8
    over_numbers = any(
        not cell.isdecimal()
        and all("".join(each[number : number + 1]).isdecimal() for each in rows[place + 1 :][:50])
        for number, cell in enumerate(row)
    )
    if not wide:
        return place if names_words(cells[0]) else -1
    # In a grid of words, WORD may be just one of them.
    grid = all(map(_is_word, (*cells, *below))) and len(set(below)) > len(below) * 0.9 and len(cells) > 2
    headed = sum(named) > len(named) / 2 or (any(map(names_words, cells)) and not grid)
    return place if headed or other_shapes or other_case or over_numbers else -1


def _is_word(cell: str) -> bool:
    line = split(cell)
    return line.entry.isalpha() and not line.rest


def _asked_for(wanted: str, headings: list[str], width: int) -> list[int]:
    if wanted.casefold() == ALL:
        return list(range(width))
    numbers = [number for number, each in enumerate(headings) if each.casefold() == wanted.casefold()]
    if numbers or (wanted in map(str, range(1, width + 1))):
        return numbers or [int(wanted) - 1]
    names = "".join(f"{plain_text(each)}, " for each in headings if each)
    raise Problem(
        f"There is no column {plain_text(wanted)}. "
        f"Give --column one of: {names}a number from 1 to {width}, or all."
    )


def _likeliest(headings: list[str], columns: list[list[str]]) -> tuple[list[int], str]:
    if named := [number for number, each in enumerate(headings) if names_words(each)]:
        exact = [number for number in named if " " not in headings[number].strip()]
        return exact or named, ""
    wordy = [number for number, cells in enumerate(columns) if sum(map(_is_word, cells)) > len(cells) / 2]
    varied = [
        number
        for number in wordy
        if len(set(columns[number])) > len(columns[number]) * 0.7
        and not _LABELS.issuperset(map(str.lower, columns[number]))
    ]
    if len(varied) < 2:
        first = next(
            (number for number, cells in enumerate(columns) if any(split(each).entry for each in cells)), 0
        )
        return varied or wordy[:1] or [first], ""
    # Two columns may as well be words and their translations.
    chosen = [columns[number] for number in varied]
    down, across = (
        [cell.lower() for cells in chosen for cell in cells],
        [cell.lower() for row in zip(*chosen, strict=False) for cell in row],
    )
    one_list = sorted(down) == down or sorted(across) == across or len(chosen[0]) != len(chosen[1])
    glossed = any(each.lower() in _BESIDE_WORDS for each in headings)
    if one_list or any(char.isdecimal() for each in headings for char in each):
        return varied, ""
    if len(varied) > 2 and not glossed:
        return varied, f"It has {len(varied)} columns of words, and all were read. {_CURE}"
    return varied[
        :1
    ], f"It has {len(varied)} columns that could be its words, and only the first was read. {_CURE}"
