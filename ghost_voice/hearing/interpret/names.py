"""Tells which names are one to the ear, as a recognizer shares its chance among their spellings."""

import re

_BY_ACCENT = {"mum": "mom", "mumi": "momi"}


def as_it_sounds(name: str) -> str:
    """The same for Sara and Sarah."""
    plain = name.lower().replace("ph", "f").replace("c", "k").replace("h", "")
    return re.sub(r"(.)\1+", r"\1", re.sub("ie|ey|ee|y", "i", plain))


def would_do_for(read_back: str, said: str) -> bool:
    """Nobody objects to Mum for Mom."""
    one, other = (_BY_ACCENT.get(each, each) for each in map(as_it_sounds, (read_back, said)))
    return one == other
