"""Word lists: the shipped ones, and a table's own file."""

from pathlib import Path

from ghost_voice.lexicon.own_list import TOO_FEW, OwnList, read_bytes, read_file
from ghost_voice.lexicon.reading.documents import MAX_BYTES
from ghost_voice.lexicon.reading.findings import LeftOut
from ghost_voice.lexicon.shipped import DEFAULT, SHORTEST, SIZES, Shipped, shipped
from ghost_voice.problem import Problem
from ghost_voice.rules import MIN_LENGTH, WordList

__all__ = [
    "DEFAULT",
    "MAX_BYTES",
    "SHORTEST",
    "SIZES",
    "TOO_FEW",
    "LeftOut",
    "OwnList",
    "Shipped",
    "load",
    "read_bytes",
    "read_file",
    "shipped",
]


def load(name_or_file: str, min_length: int = MIN_LENGTH, column: str | None = None) -> tuple[WordList, str]:
    """The list, and for a file a line on what was kept and left out."""
    if name_or_file.lower() in SIZES:
        return shipped(name_or_file.lower(), min_length), ""
    try:
        own = read_file(Path(name_or_file).expanduser(), min_length, column)
    except Problem as problem:
        raise Problem(f"{problem} The shipped lists are {', '.join(SIZES)}.") from None
    return WordList(own.name, own.words, min_length), own.summary
