"""Which words are unfit to say. The files in `unfit/` list them, and this finds their forms and compounds."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from ghost_voice import bundled
from ghost_voice.rules import Variant

WITHHELD = "(withheld)"  # shown where an unfit word would be
# What an insult is built with. COCKPIT and PEACOCK are made of other things.
_COMPOUND = re.compile(
    "(?:BAD|BIG|BULL|CANDY|DIP|DUMB|FAT|HALF|HARD|HORSE|KICK|KISS|LARD|LAZY|LIMP|PUNK|SMART|TIGHT|WISE|UN)?"
    "(.+?)"
    "(?:(?:BAG|BRAIN|BREATH|CLOWN|FACE|HAT|HEAD|HOLE|KISS|LESS|LICK|LOAD|MUNCH|SUCK|TEASE|WAD|WEED|WIPE)"
    "(?:E?[DRS]|ERS|ING)?)?"
)
_DOUBLES = re.compile("[^AEIOU]*[AEIOUY][^AEIOUWXY]")  # as GYP does in GYPPED


class _Listed:
    def __init__(self, name: str) -> None:
        entries = [each.upper() for each in bundled.entries(Path(__file__).with_name("unfit") / name)]
        self.roots = [entry.strip("*") for entry in entries]
        self._words = {form for entry in entries if "*" not in entry for form in _forms(entry)}
        self._pattern = re.compile("|".join(each.replace("*", ".*") for each in entries if "*" in each))

    def __contains__(self, word: str) -> bool:
        return word in self._words or self._pattern.fullmatch(word) is not None


_listed = cache(_Listed)


def is_slur(word: str) -> bool:
    """With no other meaning, so that no shipped list has it."""
    return _caught(word, "slurs.txt")


@lru_cache(2**16)
def is_unfit(word: str, adults: bool = False) -> bool:
    """Of an upper-case word. Adults may hear swearing and sexual words, but nobody hears a slur."""
    parts = {"".join(letters := re.findall("[A-Z]+", word)), *letters}  # a defence may have a hyphen
    return any(_caught(part, file) for part in parts for file in _files(adults))


def is_unfit_text(text: str, adults: bool = False) -> bool:
    return any(is_unfit(word, adults) for word in re.findall("[A-Z]+", text.upper()))


def suggests_unfit(fragment: str, variant: Variant, adults: bool = False) -> bool:
    """Whether it could be on its way to an unfit word, even one that the list in force lacks."""
    return any(variant.fits(root, fragment) for file in _files(adults) for root in _listed(file).roots)


def _files(adults: bool) -> tuple[str, ...]:
    return ("slurs.txt", "two-edged.txt") if adults else ("slurs.txt", "two-edged.txt", "rude.txt")


def _caught(word: str, file: str) -> bool:
    compound = _COMPOUND.fullmatch(word)
    readings = (word, compound[1]) if compound else ()
    return any(each in _listed(file) for each in readings) and not any(
        each in _listed("innocent.txt") for each in readings
    )


def _forms(word: str) -> Iterator[str]:
    yield word
    if re.search("[^AEIOU]Y$", word):
        yield from (word[:-1] + "IES", word[:-1] + "IED", word + "ING")
        return
    if word.endswith(("S", "X", "Z", "CH", "SH", "O")):
        yield word + "ES"
    if not word.endswith("S"):
        yield word + "S"
    stem = word + word[-1] if _DOUBLES.fullmatch(word) else word.removesuffix("E")
    yield from (stem + "ED", stem + "ING")
