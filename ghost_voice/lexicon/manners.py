"""Which words a family's laptop never says first."""

import re
from functools import cache
from pathlib import Path

from ghost_voice import bundled


@cache
def _pattern(*files: str) -> re.Pattern[str]:
    entries = [entry for file in files for entry in bundled.entries(Path(__file__).with_name(file))]
    return re.compile("|".join(entry.upper().replace("*", ".*") for entry in entries))


def is_slur(word: str) -> bool:
    return bool(_pattern("slurs.txt").fullmatch(word))


def is_offensive(word: str) -> bool:
    return bool(_pattern("slurs.txt", "offensive.txt").fullmatch(word))


def is_unfit(word: str, adults: bool = False) -> bool:
    return is_slur(word) if adults else is_offensive(word)


def is_unfit_text(text: str, adults: bool = False) -> bool:
    return any(is_unfit(word, adults) for word in re.findall(r"[A-Z]+", text.upper()))
