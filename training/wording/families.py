"""Reads the wordings in said/, which are model-written and model-labelled.

    [kind]  or  [kind @ situation]     a heading: a class of the model, and perhaps where or how it is said
    prove it ; prove (that|it) [then]  a family: wordings that are alike, and so are held out together

`(a|b)` is a choice, `[a]` may be left out, `<part>` is in parts.txt, and examples.py lists the `{slots}`.
"""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

from ghost_voice.language import Language
from ghost_voice.language.model.lookalikes import uncontracted

FOLDER = Path(__file__).with_name("said")
_FILES = ("moves", "commands", "questions", "table", "talk")
_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_PART = re.compile(r"<(\w+)>")
_FROM_EACH_TEMPLATE = 12


class Split(Enum):
    TRAINING = "training"
    DEVELOPMENT = "development"  # chooses the capacity and the temperature
    TEST = "test"  # chooses nothing


@dataclass(frozen=True)
class Family:
    kind: str
    situation: str
    wordings: tuple[str, ...]
    split: Split


def written() -> list[Family]:
    found = []
    for heading, line in (each for file in _FILES for each in _lines(file)):
        kind, _, situation = heading.partition(" @ ")
        wordings = tuple(line.split(" ; "))
        # By the first wording alone, so that a family stays in its split as it grows.
        lot = zlib.crc32(wordings[0].encode()) % 8
        split = {0: Split.DEVELOPMENT, 1: Split.TEST}.get(lot, Split.TRAINING)
        found.append(Family(kind, situation, wordings, split))
    return found


def plain() -> list[Family]:
    """Single lines that are never trained on."""
    found = []
    for heading, line in _lines("plain"):
        kind, _, situation = heading.partition(" @ ")
        for wording in line.split(" ; "):
            split = Split.TEST if zlib.crc32(wording.encode()) % 2 else Split.DEVELOPMENT
            found.append(Family(kind, situation, (wording,), split))
    return found


def templated(language: Language) -> list[Family]:
    """The commands' templates, which are never held out, as they never reach the model alone."""
    rng, found = random.Random(0), []
    for command, wordings in language.wordings.items():
        some = rng.sample(wordings, min(len(wordings), _FROM_EACH_TEMPLATE))
        choice = "|".join(" ".join(words) for words in some)
        found.append(Family(command, "", (" ".join(wordings[0]), f"({choice})"), Split.TRAINING))
    return found


@cache
def parts() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for heading, line in _lines("parts"):
        found.setdefault(heading, []).extend(line.split(" ; "))
    return found


@cache
def mishearings() -> dict[str, list[str]]:
    pairs = (line.split(": ") for _, line in _lines("misheard"))
    return {word: others.split(" ; ") for word, others in pairs}


@cache
def synonyms() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for _, line in _lines("synonyms"):
        for word in (group := line.split(" ; ")):
            found.setdefault(word, []).extend(group)
    return found


def one_of(wording: str, rng: random.Random) -> str:
    """One way to say it, with its slots still to fill."""

    def chosen(found: re.Match[str]) -> str:
        if found[1] is None and rng.random() < 0.55:
            return ""
        return rng.choice((found[2] if found[1] is None else found[1]).split("|"))

    while True:
        changes = 1
        while changes:
            wording, changes = _INNERMOST.subn(chosen, wording)
        if "<" not in wording:
            return wording
        wording = _PART.sub(lambda found: rng.choice(parts()[found[1]]), wording)


def vocabulary(families: list[Family]) -> frozenset[str]:
    """The words that these are made of."""
    texts = [wording for family in families for wording in family.wordings]
    tables = (parts(), mishearings(), synonyms())
    texts += [each for table in tables for others in table.values() for each in others]
    words = re.findall(r"[a-z]+(?:'[a-z]+)?", re.sub(r"<\w+>|\{\w+\}", " ", " ".join(texts)))
    return frozenset(each for word in words for each in uncontracted(word))


def _lines(file: str) -> Iterator[tuple[str, str]]:
    """Each with the heading that it is under."""
    heading = ""
    for line in (FOLDER / f"{file}.txt").read_text(encoding="utf-8").splitlines():
        if found := re.fullmatch(r"\[([\w @]+)\]", line):
            heading = found[1]
        elif line and not line.startswith("#"):
            yield heading, line
