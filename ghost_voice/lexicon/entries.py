"""Finds the entry on each line of a word list, past any title, comment, count or definition."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ghost_voice.problem import Problem

_SAMPLE_LINES = 2000  # enough to tell a file's shape
_TITLE_LINES = 6
_COMMENT = ("#", "//", ";", "%", "--", "==", "```", "sep=")
_HEADERS = {"word", "words", "wordlist", "entry", "entries", "term", "terms", "headword", "lemma"}
# An optional number or bullet, then the entry, then whatever follows a separator.
_LINE = re.compile(r"""(?:"?\d+"?[.):]?[\s,;|]+|[-*•]\s+)?["'“]?([^\s,;:|/="”(\[]*)["”]?(.*)""")
_RUN_TOGETHER = re.compile(r"(?:\w+[,;] ?){3}\w|(?:\w+\W+){40}")


class _Line(NamedTuple):
    entry: str
    rest: str
    counted: bool  # whether there is a number on the line

    @property
    def phrase(self) -> bool:
        """Whether only a space parts the entry from more words, as in "ice cream" or a title."""
        return self.rest[:1] == " " and self.rest[1:2].isalpha()


def entries_of(text: str, path: Path, left_out: Counter[str]) -> Iterator[str]:
    top = list(islice(_lines(text), _SAMPLE_LINES))
    sample = {
        number: _split(line) for number, line in enumerate(top) if line and not line.startswith(_COMMENT)
    }
    if len(sample) < 3 and any(_RUN_TOGETHER.match(top[number]) for number in sample):
        raise Problem(f"{path} has its words run together on one line. Put one word on each line.")
    # Where most lines go on after a space, the rest is a definition. Elsewhere it makes a phrase.
    defined = sum(bool(line.rest) for line in sample.values()) > len(sample) / 2
    titles: set[int] = set()
    for number, line in islice(sample.items(), _TITLE_LINES):
        if _is_title(number, sample):
            titles.add(number)
        elif line.entry.isalpha() and not (line.phrase and not defined):
            break
    for number, text_line in enumerate(_lines(text)):
        if text_line.isalpha() and number not in titles:
            yield text_line
        elif number in titles or text_line.startswith(_COMMENT):
            left_out["comments or titles"] += 1
        elif (line := _split(text_line)).phrase and not defined:
            left_out["phrases"] += 1
        elif line.entry:
            yield line.entry


def _lines(text: str) -> Iterator[str]:
    return map(str.strip, io.StringIO(text, newline=None))


def _split(line: str) -> _Line:
    found = _LINE.match(line)
    assert found  # every part of the pattern is optional
    entry = found[1].removesuffix("'") if line.startswith("'") else found[1]
    return _Line(entry, found[2].rstrip(',;" \t'), bool(re.search(r"\d", line)))


def _is_title(number: int, sample: dict[int, _Line]) -> bool:
    """A title looks like a heading, and also breaks the order, the case or the columns of the lines below."""
    line = sample[number]
    below = [each for place, each in sample.items() if place > number and each.entry.isalpha()]
    body = below[_TITLE_LINES:] if len(below) > 2 * _TITLE_LINES else below
    if not body:
        return False
    order = [each.entry.lower() for each in body[:20]]
    odd_order = line.entry.lower() > order[0] and order == sorted(order)
    odd_case = not line.entry.isupper() and all(each.entry.isupper() for each in body)
    odd_case |= not line.entry.islower() and not any(each.entry[0].isupper() for each in body)
    odd_columns = bool(line.rest) and not line.counted and all(each.counted for each in body[1:] or body)
    if odd_columns and line.rest[0] in ",;\t":
        return True
    if line.entry.lower() in _HEADERS:
        return odd_order or odd_case or odd_columns or order != sorted(order)
    set_apart = number + 1 not in sample and len(sample) > max(sample) / 2 + 1
    return (set_apart or line.phrase) and (odd_order or odd_case or odd_columns)
