"""Reads a table's own word list, in the shapes that people save one."""

import codecs
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ghost_voice.lexicon.entries import entries_of
from ghost_voice.problem import Problem, cause
from ghost_voice.rules import WordList, plain_name

MAX_BYTES = 256 * 2**20
MAX_LINES = 10_000_000
MAX_LETTERS = 64
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"})
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"\x1f\x8b", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_REFUSALS = _NAMES, _NOT_LETTERS, _SHORT, _LONG = (
    "capitalised (names and abbreviations)",
    "with characters other than A to Z",
    "too short",
    "too long",
)


def read_own_file(path: Path, min_length: int) -> tuple[WordList, str]:
    text = _decode(_read(path), path)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Problem(f"{path} has more than {MAX_LINES:,} lines. Use a shorter word list.")
    left_out: Counter[str] = Counter()
    entries = list(map(fold, entries_of(text, path, left_out)))
    words = WordList(plain_name(path.stem), _allowed(entries, min_length, left_out), min_length)
    left_out["repeated"] = len(entries) - len(words) - sum(left_out[why] for why in _REFUSALS)
    reasons = ", ".join(f"{count:,} {why}" for why, count in left_out.most_common() if count)
    report = f" Left out: {reasons}." if reasons else ""
    if not words:
        raise Problem(
            f"{path} has no word of {min_length} or more letters.{report} Put one word on each line."
        )
    return words, f"Kept {len(words):,} words from {path.name}.{report}"


def fold(entry: str) -> str:
    """Drop accents, which nobody says when spelling: café is CAFE."""
    if entry.isascii():
        return entry
    parts = unicodedata.normalize("NFKD", entry.translate(_LIGATURES))
    return "".join(each for each in parts if unicodedata.category(each) not in ("Mn", "Cf"))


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


def _decode(data: bytes, path: Path) -> str:
    head = data[:4096]
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif head.count(0) > len(head) / 3:
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    if head.startswith(_NOT_TEXT) or "\0" in text[:4096].rstrip("\0"):
        raise Problem(f"{path} is not plain text. Save it as a .txt or .csv file, one word on each line.")
    return text.rstrip("\0\x1a")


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
