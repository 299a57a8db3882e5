"""How a list is laid out. A line can be read in several ways, and the lines around it say which is meant."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading.entries import entry, is_form_of
from ghost_voice.lexicon.reading.headings import headings, most
from ghost_voice.lexicon.reading.parts import COMMENT, Parts, items, parts, share_of_entries

SAMPLE_LINES = 2000  # enough to tell a file's shape
_LONGEST_LOOK = 2000  # characters of each
_MANY_GROUPS = 5  # with more "big: large, huge, vast" lines than this, they are a glossary
_RUN = re.compile(r"[^\s,;:.]+(\s[^\s,;:.]+)+\.?")
_COUNTED = re.compile(r"\S+\s[\d.,%]+")
_FLAGGED = re.compile(r"\w+/([^\W_][\w,]*)(\s|$)")


@dataclass(frozen=True)
class Layout:
    spaced: bool  # only spaces part the words
    defined: bool  # only a space parts each word from its meaning
    counted: bool  # a number follows each word
    colons: bool  # a colon follows each word
    labelled: bool  # what comes before a colon or a dash is a label, if it sounds like one
    glossary: bool  # it is a word, even where a list follows
    paired: bool  # what comes after it is another form of the word
    explained_below: bool  # each word has its meaning on the next line
    stems: bool  # as in a Hunspell dictionary, where flags after a slash stand for a word's other forms
    headings: frozenset[int]


def layout(numbered: Iterable[tuple[int, str]], headed: bool = True) -> Layout:
    """Of the first lines, each with its number. If not `headed`, a lone word is never a heading."""
    texts = {number: text[:_LONGEST_LOOK] for number, text in numbered if text}
    every = {number: parts(text) for number, text in texts.items() if not text.startswith(COMMENT)}
    lines = {number: line for number, line in every.items() if line.body}
    content = [line for line in lines.values() if not _is_plain_heading(line)] or list(lines.values())
    parted = [line for line in lines.values() if line.tail]
    lone = {number for number, line in lines.items() if entry(line.body)}
    next_lines = (lines[number + 1].body for number in lone if number + 1 in lines and number + 1 not in lone)
    flags = [found[1] for text in texts.values() if (found := _FLAGGED.match(text))]
    spaced = _are_spaced(content)
    return Layout(
        spaced=spaced,
        defined=not spaced and len(content) > 1 and most(map(_defines_after_a_space, content)),
        counted=len(lines) > 2 and most(bool(_COUNTED.fullmatch(line.body)) for line in lines.values()),
        colons=most(line.body.endswith(":") for line in lines.values()),
        labelled=most(english.sounds_like_a_heading(line.head) for line in parted),
        glossary=_is_glossary(parted),
        paired=most(all(is_form_of(line.head, each) for each in items(line.tail)) for line in parted),
        explained_below=sum(map(english.is_prose, next_lines)) > max(len(lone) / 2, 1),
        stems=len(flags) > len(texts) / 5
        and most(not (english.is_english(each) or each.islower()) for each in flags),
        headings=headings(texts, lines) if headed else frozenset(),
    )


def _is_plain_heading(line: Parts) -> bool:
    return not line.tail and " " in line.body and english.sounds_like_a_heading(line.body)


def _are_spaced(lines: list[Parts]) -> bool:
    runs = [line.body for line in lines if not line.parted and _RUN.fullmatch(line.body)]
    words = [word for run in runs for word in english.tokens(run) if word.isalpha()]
    if (
        len(runs) < len(lines) / 2
        or len(words) <= len(runs)
        or any(line.body.count(",") > 2 for line in lines)
    ):
        return False
    # A beginner's list is made of the same small words as prose, but has none twice.
    never_twice = len(set(words)) == len(words) > 11 and len({run.count(" ") for run in runs[:-1]}) < 2
    return never_twice or not most(map(english.is_prose, runs))


def _defines_after_a_space(line: Parts) -> bool:
    first, _, rest = line.body.replace("\t", " ").partition(" ")
    # "Cabin A small house." has a second beginning, and "Learn them at home." has not.
    a_sentence = first.istitle() and not re.match(r"(an?|to) |[A-Z(]", rest)
    return not (line.parted or a_sentence or english.is_glue(first)) and english.is_prose(rest)


def _is_glossary(parted: list[Parts]) -> bool:
    """As against a few groups, each with its name and its words."""
    tails = (items(line.tail) for line in parted)
    lengths = [len(found) for found in tails if share_of_entries(found) > 0.5 and entry(found[0])]
    if len(lengths) <= len(parted) / 2:
        return len(parted) > 2
    plurals = most(line.head.endswith("s") for line in parted)
    named = plurals or most(line.head[:1].isupper() != line.tail[:1].isupper() for line in parted)
    usual = sum(lengths) / len(lengths)
    if usual > 1.5 and not most(english.is_english(line.head.strip("*_")) for line in parted):
        return False  # they are named by a spelling, as in "igh: light, night"
    return usual < (1.5 if named or len(lengths) < 4 else 2.5) or (
        len(lengths) > _MANY_GROUPS and usual < 4 and not plurals
    )
