"""Scores strings of letters against a row of slots, and makes such a row from a recognizer's readings."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import UNLISTED
from ghost_voice.hearing.recognize import Slots
from ghost_voice.language import Language
from ghost_voice.language.templates import Words
from ghost_voice.rules import ALPHABET

NONE = len(ALPHABET)  # the last column
_OTHER_WORD = "?"
_ACCENT = -1.0  # "and" may be an N, though it is likelier to be "and"


class Strings:
    """Held as numbers, so that thousands are scored at once."""

    def __init__(self, strings: Sequence[str]) -> None:
        self.strings = strings
        self.lengths = np.array([len(each) for each in strings], np.intp)
        width = int(self.lengths.max(initial=0))
        padded = "".join(each.ljust(width, "A") for each in strings).encode("ascii")
        self._codes = np.frombuffer(padded, np.uint8).reshape(len(strings), width) - ord("A")

    def scores(self, slots: Slots, chosen: Any = slice(None)) -> Samples:
        """Each one's best alignment, in which a slot may be empty and a letter may have gone unheard."""
        lengths = self.lengths[chosen]
        codes = self._codes[chosen, : lengths.max(initial=0)]
        unheard = np.arange(codes.shape[1] + 1, dtype=np.float32) * UNLISTED
        rows = np.tile(unheard, (len(codes), 1))
        for slot in slots.clip(UNLISTED):
            filled = rows[:, :-1] + slot[codes]
            rows += slot[NONE]
            np.maximum(rows[:, 1:], filled, out=rows[:, 1:])
            rows = np.maximum.accumulate(rows - unheard, axis=1) + unheard
        scores: Samples = rows[np.arange(len(codes)), lengths]
        return scores


def likeliest(slots: Slots) -> str:
    return "".join(ALPHABET[each] for each in slots.argmax(axis=1) if each != NONE)


def best_score(slots: Slots) -> float:
    return float(slots.max(axis=1).sum())


def slots_of(language: Language, readings: dict[Words, float]) -> Slots:
    """Lines every reading up with the best, so that each place has the letters that it may hold."""
    best = _marks(language, max(readings, key=readings.__getitem__))
    # Between each two of its words lies a slot for a letter that the best reading lacks.
    slots = np.full((2 * len(best) + 1, NONE + 1), UNLISTED, np.float32)
    slots[::2, NONE] = 0
    accented = (
        (tuple(language.accents.get(word, word).lower() for word in words), score + _ACCENT)
        for words, score in readings.items()
        if not language.accents.keys().isdisjoint(words)
    )
    for words, score in (*readings.items(), *accented):
        for place, mark in _lined_up(best, _marks(language, words)):
            column = ALPHABET.index(mark) if mark.isalpha() else NONE
            slots[place, column] = max(slots[place, column], score)
    kept: Slots = slots[slots[:, :NONE].max(axis=1) > UNLISTED]
    return kept


def _marks(known: Language, words: Words) -> str:
    """A letter for each word that is one, and a mark for each other."""
    marks, times = "", 1
    for word in " ".join(words).replace("x ray", "x").split():
        if word == "double":
            times = 2
            continue
        letter = known.by_name.get(word) or known.by_nato.get((word,)) or known.by_sound.get(word)
        marks, times = marks + (letter * times if letter else _OTHER_WORD), 1
    return marks


def _lined_up(best: str, other: str) -> list[tuple[int, str]]:
    if len(best) == len(other):
        return [(2 * place + 1, mark) for place, mark in enumerate(other)]
    places = []
    for _, start, end, other_start, other_end in SequenceMatcher(None, best, other, False).get_opcodes():
        marks = other[other_start:other_end]
        places += [(2 * place + 1, marks[place - start :][:1]) for place in range(start, end)]
        places += [(2 * end, mark) for mark in marks[end - start :][:1]]
    return places
