"""Puts a word's senses in order, the everyday one first.

WordNet's own order comes from a small sample of old newspapers and novels. `scripts/rank_senses.py`
scores the senses of the standard list's words, and `everyday.txt` has its first choices where they differ.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ghost_voice.lexicon.meanings.synsets import Sense, Synsets

TABLE = Path(__file__).with_name("everyday.txt")


def ordered(word: str, senses: Iterable[Sense], synsets: Synsets) -> list[Sense]:
    usual = by_use(word, senses, synsets)
    # A mere inflection has no line of its own, and follows its base.
    keys = _first_choices(usual[0].word) if usual else []
    places = {key: place for place, key in enumerate(keys)}
    return sorted(usual, key=lambda sense: places.get(synsets.key(sense.word, sense.synset), len(keys)))


def by_use(word: str, senses: Iterable[Sense], synsets: Synsets) -> list[Sense]:
    """The word's own come first: GLASSES are for seeing with, though GLASS is the commoner word."""
    return sorted(senses, key=lambda sense: (sense.word != word, -synsets.uses(sense), sense.number))


def _first_choices(word: str) -> list[str]:
    """The table leaves the word itself off the front of a key."""
    return [key if "%" in key else f"{word}%{key}" for key in _table().get(word, "").split()]


@cache
def _table() -> dict[str, str]:
    lines = TABLE.read_text(encoding="ascii").splitlines()
    return {word: keys for word, _, keys in (line.partition(" ") for line in lines)}
