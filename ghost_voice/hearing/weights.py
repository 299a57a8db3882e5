"""What `python -m training` writes: the four networks, and the weights that score each candidate."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import Candidate
from ghost_voice.hearing.interpret.features import Sort, declared
from ghost_voice.hearing.recognize import GLANCE, VOSK, WHISPER

FOLDER, FILE = Path(__file__).with_name("fitted"), "weights.json"
RECOGNIZERS = ((VOSK, WHISPER), (VOSK,), (WHISPER,), (GLANCE,))  # each has its own weights


class Weights:
    """For each sort of candidate, a weight for each feature. Hidden units gained too little to keep."""

    def __init__(self, sorts: Mapping[str, Mapping[str, float]]) -> None:
        self._sorts = sorts

    def scores(self, candidates: Sequence[Candidate]) -> list[float]:
        """Log odds against talk, which is of no sort. Raises `KeyError` for a feature that has no weight."""
        return [
            sum(value * self._sorts[each.sort][name] for name, value in each.features.items() if value)
            if each.sort
            else 0.0
            for each in candidates
        ]


def key(recognizers: Iterable[str]) -> str:
    return " and ".join(sorted(recognizers))


@cache
def fitted(folder: Path = FOLDER) -> dict[str, Weights]:
    """By `key`."""
    stored = json.loads((folder / FILE).read_bytes())
    for recognizers in RECOGNIZERS:
        for sort in Sort:
            weighed = stored[key(recognizers)][sort]
            if odd := weighed.keys() ^ declared(sort, recognizers):
                raise ValueError(f"The features and the weights differ in {sorted(odd)}. Run the training.")
    return {name: Weights(sorts) for name, sorts in stored.items()}


def network(name: str, folder: Path = FOLDER) -> dict[str, Samples]:
    with np.load(folder / name) as stored:
        return {layer: stored[layer].astype(np.float32) for layer in stored.files}


def networks(names: Iterable[str], folder: Path = FOLDER) -> dict[str, Samples]:
    return {layer: values for name in names for layer, values in network(name, folder).items()}
