"""The fitted weights, which turn a candidate's features into its score. `python -m training` writes them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import PHRASE, Candidate, Features
from ghost_voice.hearing.recognize import VOSK, WHISPER

FILE = Path(__file__).with_name("fitted") / "weights.json"
# How far to trust a command that Vosk hears plainly and Whisper garbles, as it never does training's voices.
_DEAF = 0.3


class Scorer:
    """For one sort of candidate. A feature counts directly, and one of the sound through a few units too.

    A row is a feature's direct weight, then its weight in each unit.
    """

    def __init__(
        self, rows: Mapping[str, Sequence[float]], biases: Sequence[float], units: Sequence[float]
    ) -> None:
        self.places = {name: place for place, name in enumerate(rows)}
        self._rows = np.array(
            [[*row, *[0] * (1 + len(units) - len(row))] for row in rows.values()], np.float32
        )
        self._biases, self._units = np.array(biases, np.float32), np.array(units, np.float32)

    def scores(self, candidates: Sequence[Features]) -> Samples:
        scored: Samples = score(table(candidates, self.places), self._rows, self._biases, self._units)
        return scored


class Weights:
    def __init__(self, sorts: Mapping[str, Mapping[str, Any]], vosk_alone: Scorer | None = None) -> None:
        self._scorers = {sort: Scorer(**each) for sort, each in sorts.items()}
        self._vosk_alone = vosk_alone

    def scores(self, candidates: Sequence[Candidate]) -> Samples:
        """Log odds against talk, which is of no sort."""
        scores = np.zeros(len(candidates), np.float32)
        for sort, scorer in self._scorers.items():
            places = [place for place, each in enumerate(candidates) if each.sort == sort]
            features = [candidates[place].features for place in places]
            scores[places] = scorer.scores(features)
            if sort == PHRASE and self._vosk_alone:
                alone = self._vosk_alone.scores(features)
                scores[places] = np.logaddexp(scores[places] + np.log1p(-_DEAF), alone + np.log(_DEAF))
        return scores


def table(candidates: Sequence[Features], places: Mapping[str, int]) -> Samples:
    values = np.zeros((len(candidates), len(places)), np.float32)
    for row, features in zip(values, candidates, strict=True):
        for name, value in features.items():
            if name in places:
                row[places[name]] = value
    return values


def score(values: Any, rows: Any, biases: Any, units: Any) -> Any:
    """For arrays or, in the fit, tensors."""
    sums = values @ rows
    return sums[:, 0] + (sums[:, 1:] + biases).clip(0) @ units


def key(recognizers: Iterable[str]) -> str:
    return " and ".join(sorted(recognizers))


@cache
def fitted(recognizers: str) -> Weights:
    stored = json.loads(FILE.read_bytes())
    both = recognizers == key((VOSK, WHISPER))
    return Weights(stored[recognizers], Scorer(**stored[VOSK][PHRASE]) if both else None)
