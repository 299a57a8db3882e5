"""The fitted weights, which turn a candidate's features into its score. `python -m training` writes them."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import PHRASE, TOO_SHORT, Candidate, Features
from ghost_voice.hearing.recognize import VOSK, WHISPER

FILE = Path(__file__).with_name("fitted") / "weights.json"
_GARBLED = 0.3  # Vosk's say in a command, which Whisper may garble in a voice unlike training's
_BRISK = 0.75  # and in a letter that is shorter than any that the head has learned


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
    def __init__(self, sorts: Mapping[str, Mapping[str, Any]]) -> None:
        self._scorers = {sort: Scorer(**each) for sort, each in sorts.items()}

    def scores(self, candidates: Sequence[Candidate]) -> Samples:
        """Log odds against talk, which is of no sort."""
        scores = np.zeros(len(candidates), np.float32)
        for sort, scorer in self._scorers.items():
            places = [place for place, each in enumerate(candidates) if each.sort == sort]
            scores[places] = scorer.scores([candidates[place].features for place in places])
        return scores


class Hedged(Weights):
    """For both recognizers. It leans on Vosk's own weights where training flatters Whisper."""

    def __init__(self, sorts: Mapping[str, Mapping[str, Any]], vosk: Weights) -> None:
        super().__init__(sorts)
        self._vosk = vosk

    def scores(self, candidates: Sequence[Candidate]) -> Samples:
        both, vosk = super().scores(candidates), self._vosk.scores(candidates)
        either = np.logaddexp(both + math.log(1 - _GARBLED), vosk + math.log(_GARBLED))
        brisk = np.array([each.features.get(TOO_SHORT, 0) for each in candidates], np.float32)
        blended = both + (vosk - both) * np.minimum(brisk * 3, _BRISK)
        hedged: Samples = np.where([each.sort == PHRASE for each in candidates], either, blended)
        return hedged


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
    if recognizers == key((VOSK, WHISPER)):
        return Hedged(stored[recognizers], fitted(VOSK))
    return Weights(stored[recognizers])
