"""Finds the entry on each line of a word list, past any title, comment, count or definition."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

SAMPLE_LINES = 2000  # enough to tell a file's shape
TITLE_LINES = 6
COMMENT = ("#", "//", ";", "%", "--", "==", "```", "sep=")
HEADERS = ("word", "words", "wordlist", "entry", "entries", "term", "terms", "headword", "lemma")
_TITLES = "comments or titles"
# Word's bullets are in the private-use area, and its second level is a letter o.
_NUMBER = r""""?\(?\d+"?(?:[.):]?[\s,;|]+|[.):]|$)|\(?(?:[a-zA-Z]|[ivx]+)(?:\)\s*|\.\s+)"""
_BULLET = rf"(?:{_NUMBER}|[-*+>–—]\s+|o\t|[•·‣⁃∙■-◿☐-☒✓-➿\ue000-\uf8ff]\s*)"
# Any bullet, then the entry, then whatever follows a separator.
_LINE = re.compile(rf"""({_BULLET}?(?:\[[ xX]] )?)["'“*`]*([^\s,;:|/="”(\[*`]*)["”*`]*(.*)""")
_SEVERAL = re.compile(r"\w+(?:[,;] *\w+){2,}[,;.]?|\w+(?:, *\w+)+,?")


class Line(NamedTuple):
    entry: str
    rest: str
    counted: bool  # whether there is a number on the line
    bullet: bool

    @property
    def phrase(self) -> bool:
        """Whether only a space parts the entry from more words, as in "ice cream" or a title."""
        return self.rest[:1] == " " and self.rest[1:2].isalpha()


def entries_of(text: str, left_out: Counter[str]) -> Iterator[str]:
    top = list(islice(lines_of(text), SAMPLE_LINES))
    sample = {number: split(line) for number, line in enumerate(top) if line and not line.startswith(COMMENT)}
    # Where most lines go on after a space, the rest is a definition. Elsewhere it makes a phrase.
    defined = sum(bool(line.rest) for line in sample.values()) > len(sample) / 2
    titles = _headings(top, sample)
    for number, line in islice(sample.items(), TITLE_LINES):
        if number in titles or _is_title(number, sample):
            titles.add(number)
        elif line.entry.isalpha() and not (line.phrase and not defined):
            break
    for number, text_line in enumerate(lines_of(text)):
        if text_line.isalpha() and number not in titles:
            yield text_line
        elif number in titles or text_line.startswith(COMMENT):
            left_out[_TITLES] += 1
        elif not defined and _SEVERAL.fullmatch(text_line):
            yield from re.findall(r"\w+", text_line)
        elif (line := split(text_line)).phrase and not defined:
            left_out["phrases"] += 1
        elif line.entry:
            left_out["notes after a word"] += line.rest[:1] not in ("", "/")
            yield line.entry
        elif text_line:
            left_out["lines with no word"] += 1


def entries_in_cells(cells: list[str], left_out: Counter[str]) -> Iterator[str]:
    for cell in cells:
        if cell.isalpha():
            yield cell
        elif cell.endswith(":"):
            left_out[_TITLES] += 1
        elif _SEVERAL.fullmatch(cell):
            yield from re.findall(r"\w+", cell)
        elif (line := split(cell)).phrase or re.match(r" \d", line.rest):
            left_out["phrases"] += 1
        elif line.entry:
            left_out["notes after a word"] += bool(line.rest)
            yield line.entry
        else:
            left_out["cells with no word"] += 1


def are_stems(text: str) -> bool:
    """As in a Hunspell dictionary, where flags after a slash stand for a word's other forms."""
    top = list(islice(lines_of(text), SAMPLE_LINES))
    return sum(bool(re.match(r"\w+/[^\W_][\w,]*(\s|$)", line)) for line in top) > len(top) / 5


def lines_of(text: str) -> Iterator[str]:
    return map(str.strip, io.StringIO(text, newline=None))


def split(line: str) -> Line:
    found = _LINE.match(line)
    assert found  # every part of the pattern is optional
    entry = found[2].removesuffix("'") if line.startswith("'") else found[2]
    entry = entry[:-1] if entry.endswith(".") and entry[:-1].isalpha() and found[1] else entry
    return Line(entry, found[3].rstrip(',;" \t'), bool(re.search(r"\d", line)), bool(found[1]))


def _headings(top: list[str], sample: dict[int, Line]) -> set[int]:
    """Lines that stand between groups of words, and are unlike them."""
    lines, most = sample.values(), len(sample) / 2
    bulleted, counted = (
        sum(each) > most
        for each in zip(*((line.bullet, line.counted) for line in lines), (0, 0), strict=True)
    )
    colons = sum(top[number].endswith(":") for number in sample) > most
    title_case = sum(line.entry.istitle() for line in lines) > most
    return {
        number
        for number, line in sample.items()
        if (top[number].endswith(":") and not colons)
        or (bulleted and not line.bullet and "".join(top[number - 1 : number]) == "")
        or (not counted and re.fullmatch(r"[^\W\d]+ \d+", top[number]))
        or (title_case and line.entry.isupper() and "".join(top[number - 1 : number]) == "")
        or (
            re.fullmatch("[-=]{3,}", "".join(top[number + 1 : number + 2]))
            and "".join(top[number - 1 : number]) == ""
        )
    }


def _is_title(number: int, sample: dict[int, Line]) -> bool:
    """A title looks like a heading, and also breaks the order, the case or the columns of the lines below."""
    line = sample[number]
    below = [each for place, each in sample.items() if place > number and each.entry.isalpha()]
    body = below[TITLE_LINES:] if len(below) > 2 * TITLE_LINES else below
    if not body:
        return False
    order = [each.entry.lower() for each in body[:20]]
    odd_order = line.entry.lower() > order[0] and order == sorted(order)
    odd_case = not line.entry.isupper() and all(each.entry.isupper() for each in body)
    odd_case |= not line.entry.islower() and not any(each.entry[0].isupper() for each in body)
    odd_columns = bool(line.rest) and not line.counted and all(each.counted for each in body[1:] or body)
    if odd_columns and line.rest[0] in ",;\t":
        return True
    if line.entry.lower() in HEADERS:
        return odd_order or odd_case or odd_columns or order != sorted(order)
    set_apart = number + 1 not in sample and len(sample) > max(sample) / 2 + 1
    return (set_apart or line.phrase) and (odd_order or odd_case or odd_columns)
