"""Reads a table's rows: the words from some columns, and what is said of them from others."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain, islice

from ghost_voice.lexicon.reading.columns import ALL, Column, Holds, as_asked, likeliest
from ghost_voice.lexicon.reading.findings import Findings, Why
from ghost_voice.lexicon.reading.heading_row import heading_place, upright
from ghost_voice.lexicon.reading.layout import SAMPLE_LINES, Layout, layout
from ghost_voice.lexicon.reading.lines import LineReader
from ghost_voice.lexicon.reading.parts import items
from ghost_voice.lexicon.reading.tables import Row, Sheet
from ghost_voice.problem import Problem
from ghost_voice.rules import plain_text


def read_sheets(sheets: list[Sheet], wanted: str | None, findings: Findings) -> None:
    failures = []
    for sheet in sheets:
        prefix = f"{plain_text(sheet.name)}: " if len(sheets) > 1 and sheet.name else ""
        try:
            _read(sheet, wanted or "", findings, prefix)
        except Problem as problem:  # it lacks that column, which another sheet may have
            failures.append(problem)
            _leave(sheet.rows, Why.OTHER_COLUMN, findings)
    if failures and len(failures) == len(sheets):
        raise failures[0]


def _read(sheet: Sheet, wanted: str, findings: Findings, prefix: str) -> None:
    rows = upright(sheet.rows)
    place = 0 if sheet.headed else heading_place(rows, "" if wanted.isdecimal() or wanted == ALL else wanted)
    headings = rows[place].cells if place >= 0 else {}
    start = place + 1 if headings or not _has_a_title(rows) else 1
    body = [row for row in rows[start:] if row.cells != headings]  # they may be repeated on each page
    if columns := _columns(headings, body):
        chosen, doubt = (as_asked(wanted, columns), "") if wanted else likeliest(columns)
        if doubt:
            findings.note(prefix + doubt)
        findings.columns |= dict.fromkeys(prefix + each.title for each in chosen)
        holds = {each.number: each.besides_words for each in columns} | {
            each.number: Holds.WORDS for each in chosen
        }
        reader = LineReader(_layout(chosen, body, alone=len(columns) == 1 and not headings), findings)
        for row in body:
            _read_row(row, holds, reader, findings)
    if not sheet.headed:
        _leave(
            [*rows[:start], *(row for row in rows[start:] if row.cells == headings)], Why.HEADING, findings
        )
    _read_loose(sheet, rows[place].line if headings else 0, findings)


def _has_a_title(rows: list[Row]) -> bool:
    """A cell alone above full rows."""
    widths = [len(row.cells) for row in rows[:3]]
    return len(rows) > 2 and widths[0] == 1 < min(widths[1:]) and not min(rows[0].cells.values()).islower()


def _columns(headings: dict[int, str], body: list[Row]) -> list[Column]:
    cells: dict[int, list[str]] = defaultdict(list)
    for row in body:
        for number, cell in row.cells.items():
            if len(cells[number]) < SAMPLE_LINES:
                cells[number].append(cell)
    return [Column(number, headings.get(number, ""), cells[number]) for number in sorted(cells)]


def _layout(chosen: list[Column], body: list[Row], alone: bool) -> Layout:
    """A column alone is a list like any other, and may have headings down it."""
    if alone:
        down = ((row.line, cell) for row in body[:SAMPLE_LINES] for cell in row.cells.values())
        return layout((line, cell) for line, cell in down if "\n" not in cell)
    cells = islice(chain.from_iterable(each.cells for each in chosen), SAMPLE_LINES)
    return layout(enumerate(line for cell in cells for line in cell.splitlines()), headed=False)


def _read_row(row: Row, holds: dict[int, Holds], reader: LineReader, findings: Findings) -> None:
    """What is said in a cell is said of the word to its left, or else of the first in the row."""
    read = {
        number: [word for line in cell.splitlines() for word in reader.read(row.line, line.strip())]
        for number, cell in row.cells.items()
        if holds[number] is Holds.WORDS
    }
    words = next(iter(read.values()), [])
    for number, cell in row.cells.items():
        if number in read:
            words = read[number]
        elif holds[number] is Holds.OTHER:
            findings.leave(row.line, cell, Why.OTHER_COLUMN)
        else:
            example = None if holds[number] is Holds.PROSE else holds[number] is Holds.SENTENCES
            findings.explain(row.line, words, cell, example)


def _read_loose(sheet: Sheet, heading_line: int, findings: Findings) -> None:
    above = {number for number, text in sheet.loose if number < heading_line and len(items(text)) < 3}
    shape = layout(sheet.loose[:SAMPLE_LINES], headed=False)
    reader = LineReader(replace(shape, spaced=False, headings=sheet.titles | above), findings)
    for number, text in sheet.loose:
        reader.read(number, text)


def _leave(rows: list[Row], why: Why, findings: Findings) -> None:
    for row in rows:
        findings.leave(row.line, ", ".join(row.cells.values()), why)
