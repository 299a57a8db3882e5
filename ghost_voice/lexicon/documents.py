"""Opens a word file as sheets of rows, if it is a spreadsheet, JSON or a table, and otherwise as text."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ghost_voice.lexicon.columns import Rows, names_words
from ghost_voice.lexicon.entries import COMMENT, SAMPLE_LINES, lines_of, split
from ghost_voice.problem import Problem, cause

MAX_BYTES = 256 * 2**20
MAX_LINES = 10_000_000
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ZIP, _OTHER_FORMATS = b"PK\x03\x04", (b"%PDF-", b"\x1f\x8b", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_CURE = "Save it as a .txt, .csv or .xlsx file."
_GAPS = re.compile(" {2,}")
_ONLY_IN_PROSE = frozenset("a an the of to or and in on is for with that by as".split())  # noqa: SIM905
_GROUP_LABEL = re.compile(r"[^,;:]*\d\s*:\s+(?=\w+[,;])")  # "Week 1: cabin, card"


def open_document(path: Path, left_out: Counter[str]) -> str | list[Rows]:
    data = _read(path) or b"\n"
    if data.startswith(_ZIP):
        return _spreadsheet(data, path)
    from charset_normalizer import from_bytes  # most games use no file

    # A list is no prose, so no encoding is ruled out for looking unlike it. UTF-8 is likeliest.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10)
    found = min(
        readings,
        key=lambda each: ("\0" in str(each)[:99], min(_ENCODINGS.index(each.encoding), 2)),
        default=None,
    )
    text = str(found).rstrip("\0\x1a").lstrip("\ufeff")
    if found is None or data.startswith(_OTHER_FORMATS) or "\0" in text[:4096]:
        raise Problem(f"{path} is not plain text. {_CURE}")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise _too_long(path)
    return _json(text, left_out) or _table(text, left_out) or text


def _read(path: Path) -> bytes:
    try:
        too_large = path.stat().st_size > MAX_BYTES
        with path.open("rb") as file:
            data = b"" if too_large else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read the word list {path}: {cause(error)}. Check the path.") from None
    if too_large or len(data) > MAX_BYTES:
        raise Problem(f"{path} is larger than {MAX_BYTES // 2**20} MB. Use a shorter word list.")
    return data


def _too_long(path: Path) -> Problem:
    return Problem(f"{path} has more than {MAX_LINES:,} lines. Use a shorter word list.")


def _spreadsheet(data: bytes, path: Path) -> list[Rows]:
    import openpyxl

    sheets, room = [], MAX_LINES
    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise Problem(f"{path} is larger than {MAX_BYTES // 2**20} MB unpacked. Use a shorter word list.")
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                sheets.append([list(map(_cell, row)) for row in islice(sheet.values, room + 1)])
                if (room := room - len(sheets[-1])) < 0:
                    raise _too_long(path)
    except Problem:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise Problem(f"{path} is not plain text, nor a sound .xlsx spreadsheet. {_CURE}") from None
    return sheets


def _cell(value: Any) -> str:
    if isinstance(value, bool):  # a spreadsheet makes these of the words as they are typed
        return str(value).lower()
    return "" if value is None else " ".join(str(value).split())


def _json(text: str, left_out: Counter[str]) -> list[Rows]:
    if text.lstrip()[:1] not in ("[", "{"):
        return []
    for whole in (text, f"[{','.join(filter(None, lines_of(text)))}]"):  # or a record on each line
        try:
            return list(_sheets_of(json.loads(whole), left_out))
        except (ValueError, RecursionError):
            continue
    return []


def _sheets_of(value: Any, left_out: Counter[str]) -> Iterator[Rows]:
    if isinstance(value, dict):
        lists = {key: each for key, each in value.items() if isinstance(each, list | dict)}
        named = [key for key in lists if names_words(key)]
        if named or _holds_groups(value):
            left_out["other fields"] += len(value) - len(named or lists)
            for key in named or lists:
                yield from _sheets_of(lists[key], left_out)
        elif (
            value and all(isinstance(each, dict) and any(map(names_words, each)) for each in value.values())
        ) or all(key.isdecimal() for key in value):
            yield from _sheets_of(list(value.values()), left_out)
        else:  # each word, with its meaning or its count
            yield [["word", "meaning"], *([key, "-"] for key in value)]
    elif all(isinstance(each, dict) for each in value):
        keys = list({key: None for each in value for key in each})
        if not any(names_words(key) and isinstance(each.get(key), list) for key in keys for each in value):
            yield [keys, *([_cell(each.get(key)) for key in keys] for each in value)]
            return
        for each in value:
            yield from _sheets_of(each, left_out)
    elif any(isinstance(each, list) for each in value):
        yield [list(map(_cell, each if isinstance(each, list) else [each])) for each in value]
    else:
        yield [["word"], *([_cell(each)] for each in value)]


def _holds_groups(value: dict[str, Any]) -> bool:
    """Such as {"easy": ["cabin", "card"]}, and not a word with its meanings."""
    items = [item for each in value.values() if isinstance(each, list) for item in each]
    return (
        len(items) > len(value)
        and sum(isinstance(item, dict) or " " not in str(item) for item in items) > len(items) / 2
    )


def _table(text: str, left_out: Counter[str]) -> list[Rows]:
    top = [line for line in islice(lines_of(text), SAMPLE_LINES) if line and not line.startswith(COMMENT)]
    top = [_GROUP_LABEL.sub("", line, 1) for line in top if not line.endswith(":")]
    for mark in ("\t", "|", ";", ",", "  ", " "):
        rows = [cells for cells in _rows(top, mark) if len(cells) > 1]
        if rows and len(rows) >= len(top) / 2 and _are_columns(rows, mark):
            lines = [line for line in io.StringIO(text, newline=None) if line.strip()]
            kept = [_GROUP_LABEL.sub("", line, 1) for line in lines if not line.lstrip().startswith(COMMENT)]
            if (
                mark == " " and len(kept) > 2 and re.match(r"\s*[^\r\n]+(\r?\n){2}", text)
            ):  # a title, set apart
                kept = kept[1:]
            left_out["comments or titles"] += len(lines) - len(kept)
            return [_rows(kept, mark)]
    return []


def _rows(lines: list[str], mark: str) -> Rows:
    if mark == "|":
        return [[cell.strip() for cell in line.strip().strip("|").split("|")] for line in lines]
    if mark.startswith(" "):
        return [line.split() if mark == " " else _GAPS.split(line.strip()) for line in lines]
    try:
        return [
            [" ".join(cell.split()) for cell in row]
            for row in csv.reader(lines, delimiter=mark, skipinitialspace=True)
        ]
    except csv.Error:  # a quotation mark that is never closed
        return [[cell.strip() for cell in line.split(mark)] for line in lines]


def _are_columns(rows: Rows, mark: str) -> bool:
    """And not a word with its definition, which may hold any of these marks."""
    if mark == " ":
        even = len({len(row) for row in rows[1:-1]}) <= 1 or min(map(len, rows[1:-1])) > 5
        plain = all(cell.isalpha() or split(cell).entry == "" for row in rows[1:] or rows for cell in row)
        return (
            even
            and plain
            and _ONLY_IN_PROSE.isdisjoint(cell.lower() for row in rows[1:] or rows for cell in row)
        )
    defined = sum(bool(re.search(r"[^\W\d].*(:| [-–—=(])", row[0])) or row[0].count(" ") > 2 for row in rows)
    return defined <= len(rows) / 2 or any(names_words(cell) for row in rows[:6] for cell in row[1:])
