"""Counts the people in a list such as "two adults and a child", or "me, my husband and our son"."""

from itertools import pairwise

from ghost_voice.language.model.marks import Slot, Token
from ghost_voice.language.names import TITLES

_ONE_PERSON = TITLES | frozenset(
    "me myself wife husband partner boyfriend girlfriend mum mom mother dad father son daughter "  # noqa: SIM905
    "brother sister grandson granddaughter niece nephew friend neighbour neighbor guest teacher adult "
    "child kid boy girl toddler teenager computer laptop".split()
)


def headcount(tokens: list[Token]) -> list[int]:
    """How many there are in each part of the list."""
    counts, numbered = [], False
    for before, token in pairwise(tokens):
        if numbers := token.values(Slot.NUMBER):
            counts.append(int(numbers[0]))
            numbered = numbers[0] == "1"
        elif token.said[0] in _ONE_PERSON or (*before.said, *token.said) == ("and", "i"):
            counts += [] if numbered else [1]  # "one little girl" is counted already
            numbered = False
        elif token.said == ("and",):
            numbered = False
    return counts
