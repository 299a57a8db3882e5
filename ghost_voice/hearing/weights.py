"""What `python -m training` writes: the two networks, and the weights that score each candidate."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import Candidate, Features
from ghost_voice.hearing.interpret.features import Sort, declared
from ghost_voice.hearing.recognize import VOSK, WHISPER

FOLDER, FILE = Path(__file__).with_name("fitted"), "weights.json"
RECOGNIZERS = ((VOSK, WHISPER), (VOSK,), (WHISPER,))  # each choice has its own weights


class Scorer:
    """For one sort of candidate. A feature counts directly, and one of the sound through any units too.

    A row is a feature's direct weight, then its weight in each unit.
    """

    def __init__(self, rows: Mapping[str, Sequence[float]], units: Sequence[float]) -> None:
        self._places = {name: place for place, name in enumerate(rows)}
        self.arrays = np.zeros((len(rows), 1 + len(units)), np.float32), np.array(units, np.float32)
        for padded, row in zip(self.arrays[0], rows.values(), strict=True):
            padded[: len(row)] = row

    def scores(self, candidates: Sequence[Features]) -> Samples:
        scored: Samples = score(table(candidates, self._places), *self.arrays)
        return scored


class Weights:
    def __init__(self, sorts: Mapping[str, Mapping[str, Any]]) -> None:
        self.scorers = {Sort(sort): Scorer(**each) for sort, each in sorts.items()}

    def scores(self, candidates: Sequence[Candidate]) -> Samples:
        """Log odds against talk, which is of no sort."""
        scores = np.zeros(len(candidates), np.float32)
        for sort in {each.sort for each in candidates if each.sort}:
            places = [place for place, each in enumerate(candidates) if each.sort is sort]
            scores[places] = self.scorers[sort].scores([candidates[place].features for place in places])
        return scores


def table(candidates: Sequence[Features], places: Mapping[str, int]) -> Samples:
    """Raises `KeyError` for a feature that has no place."""
    values = np.zeros((len(candidates), len(places)), np.float32)
    for row, features in zip(values, candidates, strict=True):
        row[[places[name] for name in features]] = list(features.values())
    return values


def score(values: Any, rows: Any, units: Any) -> Any:
    """For arrays or, in the fit, tensors."""
    sums = values @ rows
    return sums[:, 0] + sums[:, 1:].clip(0) @ units


def key(recognizers: Iterable[str]) -> str:
    return " and ".join(sorted(recognizers))


def features_of(sort: Sort, recognizers: Sequence[str]) -> list[str]:
    return declared(sort, recognizers, WHISPER in recognizers)


@cache
def fitted(folder: Path = FOLDER) -> dict[str, Weights]:
    """By `key`."""
    stored = json.loads((folder / FILE).read_bytes())
    for recognizers in RECOGNIZERS:
        for sort in Sort:
            weighed = stored[key(recognizers)][sort]["rows"]
            if odd := weighed.keys() ^ features_of(sort, recognizers):
                raise ValueError(f"The features and the weights differ in {sorted(odd)}. Run the training.")
    return {name: Weights(sorts) for name, sorts in stored.items()}


def network(name: str, folder: Path = FOLDER) -> dict[str, Samples]:
    with np.load(folder / name) as stored:
        return {layer: stored[layer].astype(np.float32) for layer in stored.files}
