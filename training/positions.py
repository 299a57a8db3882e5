"""Positions in a game, drawn at random, for a recording to be heard in."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cache

from numpy.random import Generator

from ghost_voice import lexicon
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Letter
from ghost_voice.rules import ALPHABET

YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)
_ANY_LETTER = 0.3  # the share of moves that owe nothing to the everyday words
word_list = cache(lexicon.shipped)


@cache
def everyday_words() -> list[str]:
    return [word for word in word_list("common").words if len(word) <= 8]


@cache
def _fragments() -> dict[str, list[str]]:
    """By the letter that continues them, each as often as everyday words do."""
    fragments = defaultdict(list)
    for word in everyday_words():
        for place, letter in enumerate(word[:6]):
            fragments[letter].append(word[:place])
    return fragments


def fragment_before(letter: str, rng: Generator, shortest: int = 0, bluffs: float = 0.2) -> str:
    pool = _fragments()[any_letter(rng) if rng.random() < bluffs else letter]
    while len(fragment := pool[rng.integers(len(pool))]) < shortest:
        pass
    return fragment


@cache
def commonness(letter: str) -> float:
    """As a move, against an even share. It is only halfway to the words', as players seek awkward letters."""
    counts = {each: len(pool) for each, pool in _fragments().items()}
    return math.sqrt(_ANY_LETTER + (1 - _ANY_LETTER) * counts[letter] * len(counts) / sum(counts.values()))


def any_letter(rng: Generator) -> str:
    return ALPHABET[rng.integers(len(ALPHABET))]


def on(fragment: str, rng: Generator) -> Expectation:
    mendable = fragment[:-1] if fragment and rng.random() < 0.9 else None
    return Expectation(Stage.MOVE, fragment, mendable=mendable)


def challenged(letters: str, rng: Generator) -> Expectation:
    return Expectation(Stage.DEFENCE, letters[: rng.integers(min(2, len(letters) - 1), min(4, len(letters)))])


def anywhere(rng: Generator) -> Expectation:
    """Where talk may fall."""
    fragment, way = fragment_before(any_letter(rng), rng, 1), rng.random()
    if way < 0.08:
        return Expectation(Stage.DEFENCE, fragment)
    if way < 0.12:
        return Expectation(Stage.DEFENCE, fragment, answers=YES_OR_NO, spelled=any_word(rng, fragment))
    if way < 0.2:
        return Expectation(
            [Stage.COUNT, Stage.NAME, Stage.NAME, Stage.LEVEL, Stage.VARIANT][rng.integers(5)],
            answers=(Command.NO,),
        )
    if way < 0.26:
        return replace(
            on(fragment, rng), answers=(Letter(any_letter(rng)), Letter(any_letter(rng)), *YES_OR_NO)
        )
    return replace(on(fragment if way < 0.9 else "", rng), just_heard=way < 0.45)


def any_word(rng: Generator, beginning: str = "") -> str:
    words = (
        [word for word in everyday_words() if word.startswith(beginning)] if beginning else everyday_words()
    )
    return words[rng.integers(len(words))] if words else beginning
