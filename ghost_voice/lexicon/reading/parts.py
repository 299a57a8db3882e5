"""Takes a line apart by its punctuation. What the parts are is decided later, from the lines around it."""

import re
import unicodedata
from typing import NamedTuple

from ghost_voice.lexicon.reading.entries import DASHES, entry, is_ending

COMMENT = ("#", "//", ";", "%", "==", "```", "sep=", "<!--", "-- ")
# Word's bullets are in the private-use area, and its second level is a letter o.
_MARKER = re.compile(
    r"""(?:"?[(#\[]?\d{1,7}[a-z]?"?(?:[.):\]]+|(?=[\s,;|]|$))|\(?(?:[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})(?:\)|\.(?=\s))"""
    r"""|o(?=\t)|\[[ xX]]|\*(?=\s)|\*(?=[^*]*$)|[^\w("'“‘«*`\[{]+)\s*"""
)
_MOST_MARKERS = 4
_GAP = re.compile(r"\s{2,}|\t")
_BLANK = re.compile(r"_{2,}|\.{4,}|…{2,}")  # to write the word on
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff\ufe0f]")
_REMARK = re.compile(r"\s(?:#|//)\s")
_BRACKETED = r"\([^()]*\)"
_PARTING = re.compile(
    rf"{_BRACKETED}|(?P<mark>:(?!\d)|\s?(?:[-=]>|=|→|[–—]|--)|\s-\s|(?<=\w)-\s|\s-(?=\w+\s\w))"
)
_BETWEEN_ITEMS = re.compile(
    rf"{_BRACKETED}|(?P<mark>[,;|\t•●▪、，]|\s[·*–—-]\s|(?<=[^\W\d])[.!?]\s|\s\(?\d{{1,3}}[.)](?!\d))"
)
_JOINED = re.compile(r"(?:^|\s)(?:and|or|&)\s", re.IGNORECASE)


class Parts(NamedTuple):
    marked: bool  # with a bullet or a number
    body: str  # what follows that, up to any remark
    head: str  # the body before its first colon or dash
    tail: str  # and after it
    parted: bool  # whether there is one
    remark: str


def parts(line: str) -> Parts:
    text = line if line.isascii() else _INVISIBLE.sub("", unicodedata.normalize("NFC", line))
    if text.startswith("__") and text.endswith("__"):
        text = text.strip("_")
    text = re.sub(r"[^\S\t]", " ", _GAP.sub("\t", _BLANK.sub(" ", text))).strip()
    text, *remark = _REMARK.split(text, maxsplit=1)
    body = unmarked(text)
    found = next((each for each in _PARTING.finditer(body) if each["mark"]), None)
    head, tail = (body[: found.start()], body[found.end() :]) if found else (body, "")
    return Parts(body != text, body, head.strip(), tail.strip(" \t*"), bool(found), "".join(remark))


def unmarked(text: str) -> str:
    start = 0
    for _ in range(_MOST_MARKERS):
        if found := _MARKER.match(text, start):
            start = found.end()
    return text[start:]


def items(text: str) -> list[str]:
    """What lies between commas and the like, outside brackets."""
    found, start = [], 0
    for each in _BETWEEN_ITEMS.finditer(text):
        if each["mark"]:
            found.append(text[start : each.start()])
            start = each.end()
    pieces = (piece for item in (*found, text[start:]) for piece in _joined(item.strip()))
    bare = (each if each[:1] in DASHES and is_ending(each) else unmarked(each) for each in pieces)
    return [each for each in bare if each]


def share_of_entries(found: list[str]) -> float:
    return sum(entry(each) is not None for each in found) / len(found) if found else 0


def _joined(item: str) -> list[str]:
    """Such as "window and zebra", which ends a list."""
    if item.isalpha():
        return [item]
    pieces = [each.strip() for each in _JOINED.split(item) if each]
    return pieces if all(entry(each.partition(" for ")[0]) for each in pieces) else [item]
