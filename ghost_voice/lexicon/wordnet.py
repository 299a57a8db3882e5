"""One short meaning for a word, from the files of Princeton's WordNet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ghost_voice.lexicon.manners import is_offensive

DEBIAN = Path("/usr/share/wordnet")
_PARTS = {"noun": "1", "verb": "2", "adj": "[35]", "adv": "4"}  # with their marks in cntlist.rev
FILES = (
    "cntlist.rev",
    *(name for part in _PARTS for name in (f"index.{part}", f"data.{part}", f"{part}.exc")),
)
# Each regular ending, and what the base may have in its place.
_ENDINGS = {
    "noun": {"s": [""], "es": [""], "ies": ["y"], "men": ["man"]},
    "verb": {"s": [""], "es": [""], "ies": ["y"], "ed": ["e", ""], "ied": ["y"], "ing": ["e", ""]},
    "adj": {"er": ["e", ""], "est": ["e", ""], "ier": ["y"], "iest": ["y"]},
    "adv": {},
}
_RUDE_USES = {"obscenity", "ethnic_slur", "disparagement"}
_RUDE_GLOSS = re.compile(
    r"offensive (term|name|word)|derogatory|disparaging|obscene|vulgar|slur\b|sexual|genital"
)
_MOST_WORDS = 16  # longer than this, a meaning is cut at a clause


@dataclass(frozen=True)
class Definition:
    sense: str
    base: str = ""  # for an inflection
    form: str = ""  # which inflection, such as "plural"


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._text = cache(lambda name: "\n" + (folder / name).read_text(encoding="latin-1"))

    def define(self, word: str) -> Definition | None:
        """The most used sense that is fit for a family, and is not someone's name."""
        word, found = word.lower(), []
        for part in _PARTS:
            for base in (word, *self._bases(word, part)):
                if sense := next(self._senses(base, part), None):
                    number, gloss = sense
                    uses = self._uses(base, part, number)
                    inflection = () if base == word else (base.upper(), _form(word, part))
                    # GLASSES are first of all for seeing with, though GLASS is the commoner word.
                    found.append(
                        (uses if inflection else 8 * uses + 1, Definition(_short(gloss), *inflection))
                    )
        return max(found, key=lambda each: each[0])[1] if found else None

    def _bases(self, word: str, part: str) -> Iterator[str]:
        yield from self._line(f"{part}.exc", word)[1:]
        for ending, replacements in _ENDINGS[part].items():
            stem = word.removesuffix(ending)
            hisses = stem.endswith(("s", "x", "z", "ch", "sh"))
            fits = {"s": not stem.endswith("s"), "es": hisses or stem.endswith("o")}.get(ending, True)
            if stem != word and len(stem) > 1 and fits:
                yield from (stem + each for each in replacements)

    def _senses(self, word: str, part: str) -> Iterator[tuple[int, str]]:
        fields = self._line(f"index.{part}", word)
        for number, offset in enumerate(fields[-int(fields[2]) :] if fields else [], 1):
            words, pointers, gloss = self._synset(part, offset)
            uses = (pointers[place + 1] for place, mark in enumerate(pointers) if mark == ";u")
            rude = any(_RUDE_USES.intersection(self._synset("noun", each)[0]) for each in uses)
            rude = rude or _RUDE_GLOSS.search(gloss) is not None
            if word in words and not rude and not any(map(is_offensive, re.findall(r"\w+", gloss.upper()))):
                yield number, gloss

    def _synset(self, part: str, offset: str) -> tuple[list[str], list[str], str]:
        """Its words in their own case, its pointers, and its gloss less the examples."""
        with (self._folder / f"data.{part}").open("rb") as file:
            file.seek(int(offset))
            head, _, gloss = file.readline().decode("latin-1").partition(" | ")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        return [word.partition("(")[0] for word in fields[4:end:2]], fields[end:], gloss.partition('"')[0]

    def _line(self, name: str, word: str) -> list[str]:
        text = self._text(name)
        start = text.find(f"\n{word} ") if word.isalpha() else -1
        return text[start : text.index("\n", start + 1)].split() if start >= 0 else []

    def _uses(self, word: str, part: str, number: int) -> int:
        """How often the sense was met in the texts that WordNet's makers counted."""
        found = re.search(rf"\n{word}%{_PARTS[part]}\S* {number} (\d+)", self._text("cntlist.rev"))
        return int(found[1]) if found else 0


def _form(word: str, part: str) -> str:
    if part == "noun":
        return "plural"
    if part == "verb":
        return (
            "a form"
            if word.endswith(("s", "ing"))
            else "past tense"
            if word.endswith("ed")
            else "a past form"
        )
    return "superlative" if word.endswith("st") else "comparative"


def _short(gloss: str) -> str:
    plain = re.sub(r"\s*\([^)]*\)", "", gloss).strip(" ;:\n") or gloss.strip("();: \n")
    sense = " ".join(re.split("[;:]", plain)[0].replace("`", "'").split())
    clauses = [
        each.start()
        for each in re.finditer(r",| (that|which|with|and|having|used|usually|especially) ", sense)
    ]
    cuts = [place for place in clauses if 5 <= len(sense[:place].split()) <= _MOST_WORDS]
    return (sense[: cuts[-1]] if cuts and len(sense.split()) > _MOST_WORDS else sense).strip(" ,.")
