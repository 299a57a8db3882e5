"""The arithmetic: embeddings, an LSTM each way, then scores for the kinds and for the slots."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghost_voice.language.model.marks import Slot

Weights = Mapping[str, NDArray[Any]]
Rows = NDArray[np.float32]
FILE = Path(__file__).with_name("wording.npz")


def load(path: Path = FILE) -> Weights:
    with np.load(path) as arrays:
        return dict(arrays)


class Network:
    def __init__(self, weights: Weights) -> None:
        self.features: dict[str, int] = {name: row for row, name in enumerate(weights["features"].tolist())}
        self.kinds: list[str] = weights["kinds"].tolist()
        self.slots = [Slot(name) for name in weights["slots"].tolist()]
        self.vocabulary = frozenset(name for name in self.features if not name.startswith("<"))
        self._numbers = {
            name: each.astype(np.float32) for name, each in weights.items() if each.dtype.kind == "f"
        }

    def run(self, tokens: Sequence[Sequence[str]]) -> tuple[dict[str, float], dict[Slot, list[float]]]:
        """The chance of each kind, and for each slot the score of each token."""
        numbers = self._numbers
        rows = ([self.features[name] for name in token] for token in tokens)
        embedded = np.stack([numbers["embeddings"][each].sum(axis=0) for each in rows])
        states = np.hstack([self._lstm("forward", embedded), self._lstm("backward", embedded[::-1])[::-1]])
        pooled = np.concatenate([states.max(axis=0), embedded.mean(axis=0), embedded.max(axis=0)])
        scores = (numbers["kind weights"] @ pooled + numbers["kind biases"]) / numbers["temperature"]
        odds = np.exp(scores - scores.max())
        pointers = numbers["slot weights"] @ states.T / numbers["temperature"]
        return (
            dict(zip(self.kinds, (odds / odds.sum()).tolist(), strict=True)),
            dict(zip(self.slots, pointers.tolist(), strict=True)),
        )

    def _lstm(self, way: str, embedded: Rows) -> Rows:
        recurrent = self._numbers[f"{way} recurrent"]
        state = memory = np.zeros(recurrent.shape[1], np.float32)
        states = []
        for row in embedded @ self._numbers[f"{way} input"].T + self._numbers[f"{way} biases"]:
            gates = (row + recurrent @ state).reshape(4, -1)
            admit, keep, _, emit = 0.5 + 0.5 * np.tanh(gates / 2)
            memory = keep * memory + admit * np.tanh(gates[2])
            state = emit * np.tanh(memory)
            states.append(state)
        return np.stack(states)
