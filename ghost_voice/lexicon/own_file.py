"""Reads a table's own word list, in the shapes that people save one."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ghost_voice.lexicon import columns
from ghost_voice.lexicon.documents import open_document
from ghost_voice.lexicon.entries import are_stems, entries_in_cells, entries_of
from ghost_voice.problem import Problem
from ghost_voice.rules import MIN_LENGTH, WordList, plain_text

MAX_LETTERS = 64
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"})
_REFUSALS = _NAMES, _NOT_LETTERS, _SHORT, _LONG = (
    "capitalised (names and abbreviations)",
    "with characters other than A to Z",
    "too short",
    "too long",
)
_STEMS = "These are stems, so plurals and other forms are missing. Use a full word list to have them."


def read_own_file(
    path: Path, min_length: int = MIN_LENGTH, column: str | None = None
) -> tuple[WordList, str]:
    """The list, and a report of what was kept and left out."""
    left_out: Counter[str] = Counter()
    found, notes = _entries(path, column, left_out)
    entries = list(map(fold, found))
    words = WordList(plain_text(path.stem), _allowed(entries, min_length, left_out), min_length)
    left_out["repeated"] = len(entries) - len(words) - sum(left_out[why] for why in _REFUSALS)
    reasons = ", ".join(f"{count:,} {why}" for why, count in left_out.most_common() if count)
    report = "".join(
        f" {each}" for each in (f"Left out: {reasons}." * bool(reasons), *dict.fromkeys(notes)) if each
    )
    if not words:
        raise Problem(
            f"{path} has no word of {min_length} or more letters.{report} Put one word on each line."
        )
    return words, f"Kept {len(words):,} words from {plain_text(path.name)}.{report}"


def fold(entry: str) -> str:
    """Drop accents, which nobody says when spelling: café is CAFE."""
    if entry.isascii():
        return entry
    parts = unicodedata.normalize("NFKD", entry.translate(_LIGATURES))
    return "".join(each for each in parts if unicodedata.category(each) not in ("Mn", "Cf"))


def _entries(path: Path, column: str | None, left_out: Counter[str]) -> tuple[Iterable[str], list[str]]:
    document = open_document(path, left_out)
    if isinstance(document, str):
        unused = (
            f"{plain_text(path.name)} has no columns, so --column was not used."
            if column not in (None, "1", columns.ALL)
            else ""
        )
        return entries_of(document, left_out), [_STEMS if are_stems(document) else "", unused]
    chosen, failures = [], []
    for rows in filter(None, document):
        try:
            chosen.append(columns.choose(rows, column, left_out))
        except Problem as problem:
            failures.append(problem)
            left_out["sheets without that column"] += 1
    if failures and not chosen:
        raise Problem(f"{path}: {failures[0]}")
    return [entry for each in chosen for entry in entries_in_cells(each.cells, left_out)], [
        each.doubt for each in chosen
    ]


def _allowed(entries: list[str], min_length: int, left_out: Counter[str]) -> Iterable[str]:
    # Capitals mark names only where lower case is usual: not in a tournament list or a column of Title Case.
    mixed_case = sum(map(str.islower, entries)) > len(entries) / 10
    for entry in entries:
        if not (entry.isascii() and entry.isalpha()):
            left_out[_NOT_LETTERS] += 1
        elif mixed_case and not entry.islower():
            left_out[_NAMES] += 1
        elif len(entry) < min_length:
            left_out[_SHORT] += 1
        elif len(entry) > MAX_LETTERS:
            left_out[_LONG] += 1
        else:
            yield entry.upper()
