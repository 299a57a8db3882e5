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
