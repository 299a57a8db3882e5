"""Tells which letter a correction is about. The model takes every one to be about the last."""

from itertools import pairwise

from ghost_voice.language.corrections import is_earlier_letter
from ghost_voice.language.model.marks import Mark, Slot, Token
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.rules import Variant

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def is_too_late(tokens: list[Token], wanted: str, mend: bool, expected: Expectation) -> bool:
    """Such as "the first letter was K" or "change the C to K", on CAB."""
    others = _letters(tokens) - {wanted}
    changing = mend or any(token.said in (("change",), ("swap",)) for token in tokens)
    by_letter = changing and others and all(is_earlier_letter(each, expected) for each in others)
    return bool(by_letter or letters_back(tokens, expected))


def letters_back(tokens: list[Token], expected: Expectation) -> int | None:
    """How far before the last one "the second letter" is. None if no letter already played is meant."""
    if expected.stage is not Stage.MOVE or expected.variant is not Variant.GHOST or expected.mendable is None:
        return None
    if len(_letters(tokens)) > 1:  # "the first letter is C, so I'll say H"
        return None
    pairs, last = set(pairwise(word for token in tokens for word in token.said)), len(expected.mendable)
    played = enumerate(_ORDINALS[: last + 1])
    return next((last - place for place, ordinal in played if (ordinal, "letter") in pairs), None)


def _letters(tokens: list[Token]) -> set[str]:
    """A and I count only where they can be no word."""
    return {
        letter
        for before, token in pairwise(tokens)
        if Mark.LETTER in token.features or before.said in (("the",), ("not",))
        for letter in token.values(Slot.LETTER)
    }
