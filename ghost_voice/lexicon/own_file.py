"""Reads a table's own word list, in the shapes that people save one."""

import codecs
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ghost_voice.problem import Problem, cause
from ghost_voice.rules import WordList, plain_name

MAX_BYTES = 256 * 2**20
MAX_LINES = 10_000_000
MAX_LETTERS = 64
_SAMPLE_LINES = 2000  # enough to tell a file's shape
_TITLE_LINES = 10
_COMMENT = ("#", "//", ";", "%", "--", "==")
_HEADERS = {"word", "words", "wordlist", "entry", "entries", "term", "terms", "headword", "lemma"}
# An optional number or bullet, then the entry, then whatever follows a separator.
_LINE = re.compile(r"""(?:\d+[.):]?[\s,;|]+|[-*•]\s+)?["'“]?([^\s,;:|/="”(\[]*)["”]?(.*)""")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "AE", "Œ": "OE"})
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"\x1f\x8b", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def read_own_file(path: Path, min_length: int) -> tuple[WordList, str]:
    text = _decode(_read(path), path)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Problem(f"{path} has more than {MAX_LINES:,} lines. Use a shorter word list.")
    left_out: Counter[str] = Counter()
    entries = list(_entries(text, path, left_out))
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


def _lines(text: str) -> Iterator[str]:
    return (line.strip() for line in io.StringIO(text, newline=None))


def _split(line: str) -> tuple[str, str]:
    """A line's entry, and the rest of it."""
    if line.isalpha():
        return line, ""
    found = _LINE.match(line)
    assert found  # every part of the pattern is optional
    entry = found[1].removesuffix("'") if line.startswith("'") else found[1]
    return entry, found[2].rstrip(",; \t")


def _is_phrase(rest: str) -> bool:
    """Whether only a space parts the entry from more words, as in "ice cream" or a title."""
    return rest[:1] == " " and rest[1:2].isalpha()


def _entries(text: str, path: Path, left_out: Counter[str]) -> Iterator[str]:
    sample = [line for line in islice(_lines(text), _SAMPLE_LINES) if line and not line.startswith(_COMMENT)]
    if sample and len(sample) < 3 and max(map(len, sample)) > 4 * MAX_LETTERS:
        raise Problem(f"{path} has its words run together on one line. Put one word on each line.")
    # Where most lines go on after a space, the rest is a definition. Elsewhere it makes a phrase.
    defined = sum(_is_phrase(_split(line)[1]) for line in sample) > len(sample) / 2
    titles = _title_lines(sample, defined)
    for line in _lines(text):
        if not line:
            continue
        if line.startswith(_COMMENT):
            left_out["comments or titles"] += 1
        elif titles:
            titles -= 1
            left_out["comments or titles"] += 1
        else:
            entry, rest = _split(line)
            if _is_phrase(rest) and not defined:
                left_out["phrases"] += 1
            elif entry:
                yield fold(entry)


def _title_lines(sample: list[str], defined: bool) -> int:
    """How many lines at the top are a title or a column's header."""
    entries = [_split(line) for line in sample]
    body = [entry for entry, _ in entries[1:] if entry.isalpha()]
    count = 0
    for place, (entry, rest) in enumerate(entries[: min(_TITLE_LINES, len(entries) - 1)]):
        following = [other for other, _ in entries[place + 1 : place + 4]]
        # WORD is also a word: it is a header when it breaks the order, the case or the counts of the rest.
        out_of_place = (
            entry.lower() > following[0].lower() and following == sorted(following, key=str.lower)
        ) or not (entry.islower() or all(map(str.isupper, body)))
        over_counts = bool(rest) and not re.search(r"\d", rest) and bool(re.search(r"\d", entries[-1][1]))
        if entry.lower() in _HEADERS and (out_of_place or over_counts):
            return place + 1
        if entry.isalpha() and not (_is_phrase(rest) and not defined) and not rest.startswith(":"):
            break
        if defined and entry.isalpha():
            break
        count = place + 1
    return count


_REFUSALS = _NAMES, _NOT_LETTERS, _SHORT, _LONG = (
    "capitalised (names and abbreviations)",
    "with characters other than A to Z",
    "too short",
    "too long",
)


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
