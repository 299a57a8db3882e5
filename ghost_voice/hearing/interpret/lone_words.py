"""Features from the network that says what one word a short utterance is. A longer one has none."""

import math
from collections.abc import Mapping

from ghost_voice.hearing.interpret.candidates import UNLISTED, Features, Span, scaled
from ghost_voice.hearing.recognize import LoneWord
from ghost_voice.language import Language
from ghost_voice.language.letters import Way


def last_word(span: Span) -> LoneWord | None:
    """The last utterance is where a letter comes in "hmm... R" and "no... B"."""
    return span[-1].unprompted.lone_word if span[-1].unprompted else None


def whatever_was_meant(span: Span) -> Features:
    if not (word := last_word(span)):
        return {}
    return {
        "lone word score of another word": scaled(word.other),
        "lone word chance of another word": math.exp(word.other),
        "lone word chance of no other word": -math.expm1(word.other),
        "lone word score of several letters": scaled(word.several),
        "lone word chance of several letters": math.exp(word.several),
    }


def letters(language: Language, span: Span, way: Way = Way.NAME) -> Mapping[str, float]:
    """The log chance of each letter, put that way."""
    if not (word := last_word(span)):
        return {}
    if way is Way.SOUND:
        by_phonic = language.by_phonic
        return {letter: score for said, score in word.keywords.items() for letter in by_phonic.get(said, "")}
    return word.nato if way is Way.NATO else word.names


def of_one(scores: Mapping[str, float], meant: str, how: str = "") -> Features:
    if not scores:
        return {}
    score = scores.get(meant, UNLISTED)
    return {
        f"lone word score{how}": scaled(score),
        f"lone word chance{how}": math.exp(score),
        f"lone word against its rivals{how}": scaled(score - max(scores.values())),
    }
