"""Works back from the longest fragments to find who can force a round's result."""

from enum import StrEnum

import numpy as np
import numpy.typing as npt

from ghost_voice.rules import Variant, WordList
from ghost_voice.solver.fragments import Fragments

# For each fragment of a layer, bit k is set if the player k seats after the mover can avoid losing,
# whatever all the others do. With two players, that is winning.
Safety = npt.NDArray[np.uint8]


class Result(StrEnum):
    WINS = "wins"
    LOSES = "loses"  # against best play
    COMPLETES = "completes"  # a word, so it loses at once


class Solver:
    def __init__(self, words: WordList, variant: Variant) -> None:
        self.variant = variant
        self.fragments = Fragments(words, variant)
        self._solved: dict[int, list[Safety]] = {}

    def moves(self, fragment: str, players: int = 2) -> dict[str, Result]:
        """Every fragment one letter longer that some word holds, with its result for whoever makes it."""
        safety, results = self._safety(players), {}
        for longer in self.variant.extensions(fragment):
            number = self.fragments.number(longer)
            if number is None:
                continue
            if self.fragments.layers[len(longer)].words[number]:
                results[longer] = Result.COMPLETES
            else:
                results[longer] = (
                    Result.WINS if safety[len(longer)][number] >> (players - 1) else Result.LOSES
                )
        return results

    def _safety(self, players: int) -> list[Safety]:
        if players not in self._solved:
            self._solved[players] = self._solve(players)
        return self._solved[players]

    def _solve(self, players: int) -> list[Safety]:
        layers = self.fragments.layers
        others = np.uint8(2**players - 2)  # a mover with no safe letter loses, and so nobody else does
        safety = [np.full(len(layer.keys), others) for layer in layers]
        for length in range(len(layers) - 1, 0, -1):
            playable = ~layers[length].words
            after, before = safety[length][playable], safety[length - 1]
            for parents in layers[length].parents():
                parents = parents[playable]
                # The others must be safe after every move, and the mover after just one.
                np.bitwise_and.at(before, parents, after << 1 | 1)
                before[parents[after >> (players - 1) == 1]] |= 1
        return safety
