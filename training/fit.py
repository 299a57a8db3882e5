"""Fits the weights: the chances that they give the right candidates are made as high as they can be."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ghost_voice.hearing import weights
from ghost_voice.hearing.interpret.features import BIAS, PRIOR, Sort
from training.moments import Moment

_DIRECT_DECAY = 1e-5
_IDLE = 0.05  # a unit that moves the scores by less is dropped
# How much commoner each kind is at a table than in the scripts.
COMMONER = {
    "chatter": 6.0, "read talk": 4.0, "aside": 4.0, "wordless": 1.5, "word": 2.5, "cry": 2.5, "misquote": 2.0,
    "command": 6.0, "nato": 4.0, "letter": 2.0, "phrase": 3.0,
    "defence": 2.0, "slow defence": 3.0, "going on": 3.0, "named": 3.0, "choice": 5.0, "correction": 3.0,
    "request": 3.0, "spelled": 3.0, "paused": 1.5, "amid": 2.0, "sound": 1.5, "rethink": 2.0,
    "twice": 2.0, "block": 2.0,
}  # fmt: skip
Fitted = dict[str, dict[str, Any]]  # as the weights file has it


@dataclass(frozen=True)
class Capacity:
    units: int
    decay: float = 0.0


# The development split chooses among these.
CAPACITIES = (Capacity(0), Capacity(4, 3e-4), Capacity(8, 1e-4), Capacity(8, 3e-4), Capacity(8, 1e-3))


class Tables:
    """Some moments, laid out so that all of their candidates are scored at once."""

    def __init__(self, moments: list[Moment], recognizers: tuple[str, ...]) -> None:
        import torch

        self.names = {sort: weights.features_of(sort, recognizers) for sort in Sort}
        self.values = {}
        for sort, names in self.names.items():
            rows = [each.values[sort] for each in moments if sort in each.values]
            self.values[sort] = torch.from_numpy(np.concatenate([np.zeros((0, len(names)), "f4"), *rows]))
        marks = [
            (n, ok)
            for sort in (*Sort, None)
            for n, each in enumerate(moments)
            for ok in each.right.get(sort, ())
        ]
        self._owner, self._right = torch.tensor(marks).T
        self._weight = torch.tensor([each.weight * COMMONER.get(each.kind, 1) for each in moments])

    def loss(self, parameters: dict[Sort, tuple[Any, Any]]) -> Any:
        """The mean surprise, in nats, at what was meant."""
        import torch

        scores = [weights.score(self.values[sort], *parameters[sort]) for sort in Sort]
        odds = torch.cat([*scores, torch.zeros(len(self._weight))]).double().clamp(-200, 200).exp()
        everything, wanted = (
            torch.zeros(len(self._weight)).double().index_add(0, self._owner, each)
            for each in (odds, odds * self._right)
        )
        return ((everything.log() - wanted.log()) * self._weight).sum() / self._weight.sum()

    def loss_of(self, fitted: Fitted) -> float:
        import torch

        scorers = weights.Weights(fitted).scorers
        return float(
            self.loss({sort: tuple(map(torch.from_numpy, each.arrays)) for sort, each in scorers.items()})
        )


def fit(tables: Tables, capacity: Capacity, steps: int) -> Fitted:
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(1)
    # The search is far quicker on features about their means. The bias takes up the difference.
    means = {sort: values.mean(0).nan_to_num() for sort, values in tables.values.items()}
    raw = {
        sort: (torch.randn(len(names), 1 + capacity.units) * 0.1, torch.randn(capacity.units) * 0.3)
        for sort, names in tables.names.items()
    }
    optimizer = torch.optim.LBFGS(
        [each.requires_grad_() for pair in raw.values() for each in pair],
        max_iter=steps,
        history_size=40,
        line_search_fn="strong_wolfe",
    )

    def parameters() -> dict[Sort, tuple[Any, Any]]:
        made = {}
        for sort, (rows, units) in raw.items():
            names = tables.names[sort]
            # A prior only ever adds its own weight, so that it means the same whatever was heard.
            allowed = torch.tensor([[1.0] + [not name.startswith(PRIOR)] * capacity.units for name in names])
            bias = torch.tensor([[float(name == BIAS)] for name in names]).reshape(-1, 1)
            kept = rows * allowed.reshape(rows.shape)
            made[sort] = kept - bias * (means[sort] @ (kept * (1 - bias))), units
        return made

    def loss() -> Any:
        optimizer.zero_grad()
        total = tables.loss(parameters())
        for rows, units in raw.values():
            total = total + _DIRECT_DECAY * rows[:, 0].square().sum()
            total = total + capacity.decay * (rows[:, 1:].square().sum() + units.square().sum())
        total.backward()
        return total

    optimizer.step(loss)
    with torch.no_grad():
        return {sort: _as_json(tables, sort, *pair) for sort, pair in parameters().items()}


def _as_json(tables: Tables, sort: Sort, rows: Any, units: Any) -> dict[str, Any]:
    pays = ((tables.values[sort] @ rows[:, 1:]).clip(0) * units).square().mean(0).sqrt() > _IDLE
    kept = np.round(np.c_[rows[:, 0].numpy(), rows[:, 1:][:, pays].numpy()].astype(float), 3).tolist()
    named = {
        name: row[:1] if name.startswith(PRIOR) else row
        for name, row in zip(tables.names[sort], kept, strict=True)
    }
    return {"rows": named, "units": np.round(units[pays].numpy().astype(float), 3).tolist()}
