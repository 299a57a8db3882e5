"""Joins the bursts of one utterance, such as "C ... A ... R", and weighs what it may mean."""

import math
from collections import defaultdict
from dataclasses import dataclass

from ghost_voice.hearing import tuning
from ghost_voice.hearing.priors import Guess, Priors
from ghost_voice.hearing.recognizer import Evidence
from ghost_voice.hearing.talk import against_talk
from ghost_voice.language.phrases import Words, phrases
from ghost_voice.referee.intents import Intent


@dataclass(frozen=True)
class Odds:
    chances: dict[Intent, float]  # what is left over is talk, or thinking aloud
    suspect: frozenset[Intent]
    unfinished: float  # the chance that more is coming
    talk: float

    @property
    def settled(self) -> bool:
        """Whether it is plainly one thing, or plainly nothing."""
        return max([self.talk, *self.chances.values()]) > tuning.CERTAIN


Paths = dict[Words, tuple[float, list[Guess]]]  # each run of words, with its odds against all talk


class Phrase:
    """Any burst may be part of the phrase or be talk, so every way of choosing is kept while it is likely."""

    def __init__(self, priors: Priors, paths: Paths | None = None) -> None:
        self._priors, self._paths = priors, paths or {}
        self.odds = self._odds()

    def then(self, views: list[Evidence], seconds: float, handicap: float) -> "Phrase":
        """With one more burst. `handicap` counts against a phrase that begins there."""
        evidence = {words: odds - _ill_timed(words, seconds) for words, odds in against_talk(views).items()}
        # "C, A... C, A, R": someone who was thinking aloud may start again.
        mused = (
            score - each.cost for score, guesses in self._paths.values() for each in guesses if each.musing
        )
        afresh = max([-handicap, *(score - tuning.RESTART_COST for score in mused)])
        starts = [((), afresh), *((words, score) for words, (score, _) in self._paths.items())]
        paths = {
            words: (score - tuning.INTERRUPTED_COST, each) for words, (score, each) in self._paths.items()
        }
        for start, so_far in starts:
            for more, odds in evidence.items():
                words, score = start + more, so_far + odds
                better = (
                    more and score > -tuning.HOPELESS_COST and (words not in paths or score > paths[words][0])
                )
                if better and (guesses := self._priors.guesses(words)):
                    paths[words] = score, guesses
        ranked = sorted(paths.items(), key=lambda path: min(each.cost for each in path[1][1]) - path[1][0])
        return Phrase(self._priors, dict(ranked[: tuning.PATHS]))

    def _odds(self) -> Odds:
        scored = [(score - guess.cost, guess) for score, guesses in self._paths.values() for guess in guesses]
        guesses = [guess for _, guess in scored]
        _, so_far = _shares([score for score, _ in scored])
        talk, if_over = _shares([score - guess.stall for score, guess in scored])
        chances: defaultdict[Intent, float] = defaultdict(float)
        doubted: defaultdict[Intent, float] = defaultdict(float)
        for guess, chance in zip(guesses, if_over, strict=True):
            if guess.intent is not None:
                chances[guess.intent] += chance
                doubted[guess.intent] += chance * guess.suspect
        suspect = frozenset(intent for intent, chance in chances.items() if doubted[intent] > chance / 2)
        unfinished = sum(chance for guess, chance in zip(guesses, so_far, strict=True) if guess.unfinished)
        return Odds(dict(chances), suspect, unfinished, talk)


def _shares(scores: list[float]) -> tuple[float, list[float]]:
    """The chance of talk, whose score is 0, and of each of these."""
    top = max([0.0, *scores])
    weights = [math.exp(score - top) for score in (0.0, *scores)]
    total = sum(weights)
    return weights[0] / total, [weight / total for weight in weights[1:]]


def _ill_timed(words: Words, seconds: float) -> float:
    """The cost of a burst that is too long for these words, or too short."""
    spare = seconds - tuning.RING_SECONDS - tuning.SECONDS_PER_LETTER * len(words)
    letters = sum(word in phrases().by_name for word in words)
    lacking = tuning.QUICKEST_SECONDS * letters - seconds if letters > 1 else 0
    return tuning.DRAWN_OUT_COST * max(spare, 0) + tuning.RUSHED_COST * max(lacking, 0)
