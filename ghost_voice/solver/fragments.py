"""Numbers every fragment of a word list, without making a string of any.

All the words lie in one array of letters. A fragment is a starting place in it and a length. Each pass
lengthens every place's fragment by a letter, and gives equal fragments the same number.
"""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from ghost_voice.rules import ALPHABET, Variant, WordList

Numbers = npt.NDArray[np.int32]
_BASE = len(ALPHABET)
_LINE_END = 255  # in the array of letters, where A is 0
_CODES = bytes.maketrans(f"{ALPHABET}\n".encode(), bytes([*range(_BASE), _LINE_END]))
_BATCH = 2**16  # NumPy widens indices to 64 bits, so it is given a few at a time


@dataclass(frozen=True)
class Layer:
    """The fragments of one length. A fragment's number is its place in these arrays."""

    keys: Numbers  # ascending: the number of the fragment less its last letter, times 26, plus that letter
    tails: Numbers | None  # Superghost: the number of the fragment less its first letter
    words: npt.NDArray[np.bool_]

    def parents(self) -> list[Numbers]:
        """For each end of the fragment, what it was before a letter was added there."""
        return [self.keys // _BASE] + ([] if self.tails is None else [self.tails])


class Fragments:
    def __init__(self, words: WordList, variant: Variant) -> None:
        self.layers = [Layer(np.zeros(1, np.int32), None, np.zeros(1, bool))]
        letters = np.frombuffer(words.text.encode().translate(_CODES), np.uint8)
        starts = letters != _LINE_END
        if variant is Variant.GHOST:
            starts[1:] &= letters[:-1] == _LINE_END
        places = np.arange(len(letters), dtype=np.int32)[starts]
        del starts
        numbers = np.zeros(len(places), np.int32)
        # Superghost: the number of the fragment at every place, to find the one that starts a letter later.
        at_place = np.zeros(len(letters), np.int32) if variant is Variant.SUPERGHOST else None
        while len(places):
            places, numbers = self._lengthen(letters, places, numbers, at_place)

    def __len__(self) -> int:
        return sum(len(layer.keys) for layer in self.layers)

    def number(self, fragment: str) -> int | None:
        """None if no word holds the fragment."""
        if len(fragment) >= len(self.layers):
            return None
        number = 0
        for layer, letter in zip(self.layers[1:], fragment, strict=False):
            key = number * _BASE + ALPHABET.index(letter)
            number = int(layer.keys.searchsorted(np.int32(key)))
            if number == len(layer.keys) or layer.keys[number] != key:
                return None
        return number

    def _lengthen(
        self, letters: npt.NDArray[np.uint8], places: Numbers, numbers: Numbers, at_place: Numbers | None
    ) -> tuple[Numbers, Numbers]:
        """Add the next layer, and give the places that can be lengthened again, with their new numbers."""
        length = len(self.layers)
        batches = [slice(start, start + _BATCH) for start in range(0, len(places), _BATCH)]
        # Which letters follow each shorter fragment, a bit for each.
        followers = np.zeros(len(self.layers[-1].keys), np.int32)
        for batch in batches:
            np.bitwise_or.at(followers, numbers[batch], np.int32(1) << letters[length - 1 :][places[batch]])
        counts = np.bitwise_count(followers)
        firsts = np.cumsum(counts, dtype=np.int32) - counts
        size = int(counts.sum())
        layer = Layer(
            np.empty(size, np.int32),
            None if at_place is None else np.empty(size, np.int32),
            np.zeros(size, bool),
        )
        kept = 0
        for batch in batches:
            place, shorter = places[batch].astype(np.intp), numbers[batch].astype(np.intp)
            letter = letters[place + (length - 1)]
            number = firsts[shorter] + np.bitwise_count(followers[shorter] & ((np.int32(1) << letter) - 1))
            layer.keys[number] = shorter * _BASE + letter
            ends = letters[place + length] == _LINE_END
            layer.words[number[ends & (letters[place - 1] == _LINE_END)]] = True
            if at_place is not None and layer.tails is not None:
                layer.tails[number] = at_place[place + 1]
                at_place[place] = number
            going_on = np.flatnonzero(~ends)
            places[kept : kept + len(going_on)] = place[going_on]
            numbers[kept : kept + len(going_on)] = number[going_on]
            kept += len(going_on)
        self.layers.append(layer)
        return places[:kept], numbers[:kept]
