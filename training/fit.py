"""Fits the weights: the chances that they give the right candidates are made as high as they can be."""

from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing import weights
from ghost_voice.hearing.interpret.candidates import PRIOR, SORTS
from training.moments import Moment

UNITS, _STEPS = 8, 250
DIRECT_DECAY, UNIT_DECAY = 3e-5, 2e-3
# How much commoner each kind is at a table than in the scripts.
COMMONER = {
    "chatter": 8.0, "aside": 3.5, "wordless": 1.5, "word": 2.0, "misquote": 2.0,
    "command": 8.0, "nato": 4.0, "letter": 2.0, "phrase": 2.0,
    "defence": 2.0, "slow defence": 3.0, "going on": 3.0, "named": 3.0, "choice": 5.0, "correction": 3.0,
    "request": 3.0, "spelled": 3.0, "paused": 1.3, "amid": 2.0,
}  # fmt: skip


def fit(moments: list[Moment]) -> dict[str, Any]:
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(1)
    tables = {sort: _table(moments, sort) for sort in SORTS}
    fitted = {
        sort: (torch.randn(len(names), 1 + UNITS) * 0.1, torch.zeros(UNITS), torch.randn(UNITS) * 0.3)
        for sort, (names, _) in tables.items()
    }
    # A prior only ever adds its own weight, so that it means the same whatever was heard.
    allowed = {
        sort: torch.tensor(
            [[1] + [not name.startswith(PRIOR)] * UNITS for name in names], dtype=torch.float32
        )
        for sort, (names, _) in tables.items()
    }
    sorts = np.array([sort for each in moments for sort in each.sorts])
    order = np.concatenate([np.flatnonzero(sorts == sort) for sort in (*SORTS, "")])
    owner = torch.from_numpy(np.repeat(np.arange(len(moments)), [len(each.sorts) for each in moments])[order])
    right = torch.from_numpy(np.array([each for moment in moments for each in moment.right])[order])
    weight = torch.tensor([each.weight * COMMONER.get(each.kind, 1) for each in moments])
    parameters = [each.requires_grad_() for group in fitted.values() for each in group]
    optimizer = torch.optim.LBFGS(parameters, max_iter=_STEPS, history_size=30, line_search_fn="strong_wolfe")

    def loss() -> Any:
        optimizer.zero_grad()
        scores = [
            weights.score(torch.from_numpy(tables[sort][1]), rows * allowed[sort], biases, units)
            for sort, (rows, biases, units) in fitted.items()
        ]
        odds = torch.cat([*scores, torch.zeros(len(moments))]).double().clamp(-200, 200).exp()
        everything, wanted = (
            torch.zeros(len(moments)).double().index_add(0, owner, each) for each in (odds, odds * right)
        )
        total = ((everything.log() - wanted.log()) * weight).sum() / weight.sum()
        for rows, _, units in fitted.values():
            total = total + DIRECT_DECAY * rows[:, 0].square().sum()
            total = total + UNIT_DECAY * (rows[:, 1:].square().sum() + units.square().sum())
        total.backward()
        return total

    optimizer.step(loss)
    return {sort: _as_json(tables[sort][0], *group) for sort, group in fitted.items()}


def _table(moments: list[Moment], sort: str) -> tuple[list[str], Samples]:
    """The features that this sort of candidate has, and a row for each candidate."""
    names = sorted({name for each in moments for name in each.names})
    places, blocks = {name: place for place, name in enumerate(names)}, []
    for moment in moments:
        own = moment.values[[each == sort for each in moment.sorts]]
        blocks.append(np.zeros((len(own), len(names)), np.float32))
        blocks[-1][:, [places[name] for name in moment.names]] = own
    values = np.concatenate(blocks)
    used = np.asarray(values.any(axis=0))
    return [name for name, each in zip(names, used, strict=True) if each], np.ascontiguousarray(
        values[:, used]
    )


def _as_json(names: list[str], *tensors: Any) -> dict[str, Any]:
    rows, biases, units = (np.round(each.detach().double().numpy(), 3).tolist() for each in tensors)
    named = {name: row[:1] if name.startswith(PRIOR) else row for name, row in zip(names, rows, strict=True)}
    return {"rows": named, "biases": biases, "units": units}
