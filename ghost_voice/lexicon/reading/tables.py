"""Tells whether text is a table, and if so gives its rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading.entries import entry
from ghost_voice.lexicon.reading.headings import most
from ghost_voice.lexicon.reading.layout import SAMPLE_LINES, layout
from ghost_voice.lexicon.reading.parts import COMMENT, items, parts, share_of_entries

_MARKS = ("\t", "|", ";", ",", "  ")
_TITLE_ROWS = 6
_GAP = re.compile(r"\s{2,}|\t")


class Row(NamedTuple):
    line: int
    cells: dict[int, str]  # only those that are filled, by column from 0


@dataclass
class Sheet:
    rows: list[Row]
    name: str = ""
    headed: bool = False  # whether its first row is known to name the columns
    loose: list[tuple[int, str]] = field(default_factory=list)  # lines of text that are no part of the table
    titles: frozenset[int] = frozenset()  # which of those are headings


def table_in(text: str, wanted: bool) -> Sheet | None:
    """If a column is `wanted`, a list typed across the page is a table too."""
    top = list(islice(io.StringIO(text, newline=None), SAMPLE_LINES))
    content = [line for line in top if line.strip() and not _is_comment(line, ",;\t")]
    for mark in _MARKS:
        if not any(mark in line.strip(" \n") for line in content):
            continue
        rows = list(_rows(content, mark))
        wide = [
            (line, cells) for _, line, cells in rows if len(cells) > 1 and not _is_loose(line, cells, mark)
        ]
        headed = len(rows) > 1 and any(_names_columns(cells) for _, cells in wide[:_TITLE_ROWS])
        usual = sum(len(cells) > 2 or all(cells) for _, cells in wide) >= len(rows) / 2
        if not (headed or (usual and len(wide) > (not wanted)) or (mark == "|" and len(wide) > 2)):
            continue
        if not (headed or wanted) and _is_typed_list(wide, mark):
            return None
        sheet = Sheet([], titles=layout(enumerate(map(str.strip, top), 1)).headings)
        for number, line, cells in _rows(list(io.StringIO(text, newline=None)), mark):
            if _is_loose(line, cells, mark) or (len(cells) == 1 and (usual or mark == "|")):
                sheet.loose.append((number, line.strip()))
            elif filled := {place: cell for place, cell in enumerate(cells) if cell.strip("-: ")}:
                sheet.rows.append(Row(number, filled))
        return sheet
    return None


def _names_columns(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    named = any(cell.lower() in english.NAMES_FOR_WORDS for cell in filled)
    return named and not any(cell[0].islower() for cell in filled)


def _is_typed_list(wide: list[tuple[str, list[str]]], mark: str) -> bool:
    """With a space after each comma, and nothing but words, three or more to a line."""
    typed = mark in ",;" and most(f"{mark} " in line for line, _ in wide)
    return typed and most(len(cells) > 2 and all(map(entry, filter(None, cells))) for _, cells in wide)


def _rows(lines: list[str], mark: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each with the number and the text of its first line. A quoted cell may run over several."""
    if mark in ("|", "  "):
        for number, line in enumerate(lines, 1):
            inside = line.strip().removeprefix("|").removesuffix("|")
            yield (
                number,
                line,
                [cell.strip() for cell in (inside.split("|") if mark == "|" else _GAP.split(inside))],
            )
        return
    closed = sum(line.count('"') for line in lines) % 2 == 0  # or one cell would swallow the rest
    reader, start = (
        csv.reader(lines, delimiter=mark, skipinitialspace=True, quotechar='"' if closed else None),
        0,
    )
    while start < len(lines):
        try:
            cells = next(reader)
        except csv.Error:  # a cell longer than it will take
            cells = "".join(lines[start : reader.line_num]).split(mark)
        yield start + 1, lines[start], [cell.strip() for cell in cells]
        start = reader.line_num


def _is_comment(line: str, marks: str) -> bool:
    """And not a row that begins with an empty cell, or with the heading of a column of numbers."""
    text = line.strip(" \n")
    return text.startswith(COMMENT) and not re.match(rf"#?[{marks}](?! )", text)


def _is_loose(line: str, cells: list[str], mark: str) -> bool:
    """A comment, or a line whose marks belong to a list after a label, to a meaning or to brackets."""
    if _is_comment(line, mark):
        return True
    if len(cells) < 2 or line.lstrip().startswith(('"', "|")):
        return False
    if cells[0].isalpha():
        return any(cell.count("(") > cell.count(")") for cell in cells[1:]) and not english.is_prose(line)
    first = parts(cells[0])
    if mark in ("\t", "  "):
        bulleted = first.marked and not first.body and not re.search(r"[\d#]", cells[0]) and len(cells) == 2
        return bulleted or (mark == "  " and bool(first.tail))
    if mark == "|" and len(found := items(cells[0])) > 1 and share_of_entries(found) == 1:
        return True
    goes_on = any(cells[1:]) and (bool(first.tail) or (cells[0].count(" ") > 3 and f"{mark} " in line))
    return goes_on or cells[0].count("(") > cells[0].count(")")
