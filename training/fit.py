"""Fits the weights: the chances that they give the right candidates are made as high as they can be."""

from typing import Any

import numpy as np

from ghost_voice.hearing.interpret.features import BIAS, Sort, declared
from training.moments import Moment

DECAYS = (1e-5, 3e-5, 1e-4)  # the development split chooses among these
# How much commoner each kind is at a table than in the scripts.
COMMONER = {
    "chatter": 6.0, "read talk": 20.0, "aside": 4.0, "wordless": 1.5, "word": 2.5, "cry": 2.5,
    "misquote": 4.0, "command": 8.0, "nato": 4.0, "letter": 2.5, "phrase": 6.0,
    "defence": 2.0, "slow defence": 3.0, "going on": 3.0, "named": 3.0, "choice": 5.0, "correction": 3.0,
    "request": 3.0, "spelled": 4.0, "paused": 2.0, "amid": 2.0, "sound": 10.0, "rethink": 2.0,
    "twin": 2.5, "musing": 2.5, "twice": 3.0, "block": 2.0, "stammer": 3.0, "quick": 8.0,
    "pondered": 3.0, "letter cried": 0.5,
}  # fmt: skip
Fitted = dict[str, dict[str, float]]  # as the weights file has it


class Tables:
    """Some moments, laid out so that all of their candidates are scored at once."""

    def __init__(self, moments: list[Moment], recognizers: tuple[str, ...]) -> None:
        import torch

        self.names = {sort: declared(sort, recognizers) for sort in Sort}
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

    def loss(self, parameters: dict[Sort, Any]) -> Any:
        """The mean surprise, in nats, at what was meant."""
        import torch

        scores = [self.values[sort] @ parameters[sort] for sort in Sort]
        odds = torch.cat([*scores, torch.zeros(len(self._weight))]).double().clamp(-200, 200).exp()
        everything, wanted = (
            torch.zeros(len(self._weight)).double().index_add(0, self._owner, each)
            for each in (odds, odds * self._right)
        )
        return ((everything.log() - wanted.log()) * self._weight).sum() / self._weight.sum()

    def loss_of(self, fitted: Fitted) -> float:
        import torch

        return float(self.loss({sort: torch.tensor(list(fitted[sort].values())) for sort in Sort}))


def fit(tables: Tables, decay: float, steps: int) -> Fitted:
    import torch

    torch.set_num_threads(1)
    # The search is far quicker on features about their means. The bias takes up the difference.
    means = {sort: values.mean(0).nan_to_num() for sort, values in tables.values.items()}
    bias = {sort: torch.tensor([float(name == BIAS) for name in each]) for sort, each in tables.names.items()}
    raw = {sort: torch.zeros(len(names), requires_grad=True) for sort, names in tables.names.items()}
    optimizer = torch.optim.LBFGS(
        raw.values(), max_iter=steps, history_size=40, line_search_fn="strong_wolfe"
    )

    def parameters() -> dict[Sort, Any]:
        return {
            sort: each - bias[sort] * (means[sort] @ (each * (1 - bias[sort]))) for sort, each in raw.items()
        }

    def loss() -> Any:
        optimizer.zero_grad()
        sizes = sum((each * (1 - bias[sort])).square().sum() for sort, each in raw.items())
        (total := tables.loss(parameters()) + decay * sizes).backward()
        return total

    optimizer.step(loss)
    return {
        sort: {
            name: float(f"{value:.3g}") for name, value in zip(tables.names[sort], each.tolist(), strict=True)
        }
        for sort, each in parameters().items()
    }
