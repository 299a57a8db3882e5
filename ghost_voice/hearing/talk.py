"""The rival of every move: that a burst was only talk or noise."""

import numpy as np

from ghost_voice.hearing import tuning
from ghost_voice.hearing.recognizer import Evidence
from ghost_voice.language.phrases import Words, phrases


def talk_score(evidence: Evidence) -> float:
    return float(np.logaddexp.reduce([score - _cost(words) for words, score in evidence.items()]))


def against_talk(views: list[Evidence]) -> Evidence:
    """Each reading's odds against talk, as the mean of the views."""
    each_view = []
    for view in views:
        talk = talk_score(view)
        each_view.append({words: score - talk for words, score in with_accents(view).items()})
    floors = [min(view.values()) for view in each_view]
    odds = {}
    for words in {words: None for view in each_view for words in view}:
        # A reading that a view lacks was pruned there, so it did no better than that view's worst.
        best = max(view[words] for view in each_view if words in view)
        scores = (
            view.get(words, min(floor, best) - tuning.PRUNED_COST)
            for view, floor in zip(each_view, floors, strict=True)
        )
        odds[words] = sum(max(score, best - tuning.DISAGREEMENT) for score in scores) / len(views)
    return odds


def is_wordless(evidence: Evidence) -> bool:
    return evidence.get((), -np.inf) > -tuning.WORDLESS_COST


def with_accents(evidence: Evidence) -> Evidence:
    """Add the letters that some words may be in another accent: "ah" for R."""
    accents, widened = phrases().accents, dict(evidence)
    for words, score in evidence.items():
        if count := sum(word in accents for word in words):
            letters = tuple(accents.get(word, word) for word in words)
            widened[letters] = max(score - count * tuning.ACCENT_COST, widened.get(letters, -np.inf))
    return widened


def _cost(words: Words) -> float:
    if not words:
        return -tuning.SILENCE_ODDS
    known = phrases()
    first = tuning.SAID_ALONE_COST if words[0] in known.said_alone else tuning.TALK_COST
    if known.by_name.get(words[0]) in known.everyday_words:
        first = tuning.EVERYDAY_LETTER_COST
    letters = sum(word in known.by_name or (word,) in known.by_nato for word in words[1:])
    return first + tuning.TALK_LETTER_COST * letters
