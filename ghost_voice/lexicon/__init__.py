"""Word lists: the shipped ones, and a table's own file."""

import tempfile
from pathlib import Path

from ghost_voice.lexicon.documents import MAX_BYTES
from ghost_voice.lexicon.own_file import read_own_file
from ghost_voice.lexicon.own_list import TOO_FEW, LeftOut, OwnList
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
    "read_own_file",
    "shipped",
]


def load(name_or_file: str, min_length: int = MIN_LENGTH, column: str | None = None) -> tuple[WordList, str]:
    """The list, and for a file a report of what was kept and left out."""
    if name_or_file.lower() in SIZES:
        return shipped(name_or_file.lower(), min_length), ""
    try:
        return read_own_file(Path(name_or_file).expanduser(), min_length, column)
    except Problem as problem:
        raise Problem(f"{problem} The shipped lists are {', '.join(SIZES)}.") from None


def read_file(path: Path, min_length: int = MIN_LENGTH, column: str | None = None) -> OwnList:
    words, summary = read_own_file(path, min_length, column)
    return OwnList(words.name, path.name, words.words, read_own_file(path, 3, column)[0], summary)


def read_bytes(data: bytes, file: str, min_length: int = MIN_LENGTH, column: str | None = None) -> OwnList:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / (Path(file).name or "list")
        path.write_bytes(data)
        return read_file(path, min_length, column)
