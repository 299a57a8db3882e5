"""A whole-game solve beside a plain memoised minimax, and a check against published results for ENABLE."""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ghost_voice import lexicon
from ghost_voice.rules import ALPHABET, Variant, WordList
from ghost_voice.solver import Result, Solver

Solution = tuple[int, str]  # how many fragments, and the winning openings
# The counts are in Peter Norvig's Ghost notebook. The full sets of openings are our own computation.
ENABLE = {
    (Variant.GHOST, 3): (387_878, ""),
    (Variant.GHOST, 4): (387_844, "HN"),
    (Variant.SUPERGHOST, 4): (1_076_431, "AISUY"),
}
_ENABLE_WORDS = 171_752


def ours(words: WordList, variant: Variant) -> Solution:
    solver = Solver(words, variant)
    return len(solver.fragments), "".join(
        move for move, result in solver.moves("").items() if result is Result.WINS
    )


def plain(words: WordList, variant: Variant) -> Solution:
    whole, both_ends = set(words.words), variant is Variant.SUPERGHOST
    fragments = {
        word[start:end]
        for word in whole
        for start in range(len(word) if both_ends else 1)
        for end in range(start, len(word) + 1)
    }

    @cache
    def mover_wins(fragment: str) -> bool:
        moves = [fragment + letter for letter in ALPHABET]
        if both_ends:
            moves += [letter + fragment for letter in ALPHABET]
        return fragment in whole or any(move in fragments and not mover_wins(move) for move in moves)

    return len(fragments), "".join(
        letter for letter in ALPHABET if letter in fragments and not mover_wins(letter)
    )


def measure(
    solve: Callable[[WordList, Variant], Solution], words: WordList, variant: Variant
) -> tuple[Solution, float, float]:
    """The best time of five, and the peak of the memory that one more run allocates."""
    times = []
    for _ in range(5):
        fresh, start = WordList("", words.words, 1), time.perf_counter()
        solution = solve(fresh, variant)
        times.append(time.perf_counter() - start)
    fresh = WordList("", words.words, 1)
    tracemalloc.start()
    solve(fresh, variant)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return solution, min(times), peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="enable1.txt, or any other list")
    path = str(parser.parse_args().words)
    is_enable = len(lexicon.load(path)[0]) == _ENABLE_WORDS
    for (variant, min_length), published in ENABLE.items():
        words = lexicon.load(path, min_length)[0]
        (solution, seconds, megabytes), (expected, slow, large) = (
            measure(each, words, variant) for each in (ours, plain)
        )
        if solution != expected or (is_enable and solution != published):
            raise SystemExit(f"{variant}: ours {solution}, minimax {expected}, published {published}")
        print(
            f"{variant}, minimum {min_length}: {solution[0]:,} fragments, openings {solution[1] or 'none'}",
            f"ours {seconds:.3f} s, {megabytes:.1f} MB",
            f"minimax {slow:.3f} s, {large:.1f} MB",
            f"{slow / seconds:.1f} times faster, in {100 * megabytes / large:.0f}% of the memory",
            sep=" | ",
        )


if __name__ == "__main__":
    main()
