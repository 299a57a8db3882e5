"""Trains the letter head."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import letter_head
from ghost_voice.hearing.recognize.letter_head import TOWERS
from training.cache import Cached
from training.head_examples import EXAMPLES, SHORT_EXAMPLES, Example, shards, short_shards
from training.material import load
from training.plan import Plan

_WIDTH, _BATCH, _DROPOUT = 128, 32, 0.15


def _without_fold(plan: Plan, fold: int) -> dict[str, Samples]:
    """The head past the last fold hears everyone."""
    folds, rng = load(plan).folds, np.random.default_rng(0)
    examples, short = (
        [each for shard in numbers for each in stage.get(plan, shard) if folds.get(each.speaker) != fold]
        for stage, numbers in ((EXAMPLES, shards(plan)), (SHORT_EXAMPLES, short_shards(plan)))
    )
    batches = [*_batches(examples, plan.size(11, 1), rng), *_batches(short, plan.size(4, 1), rng)]
    return _train([batches[place] for place in rng.permutation(len(batches))], examples[:1000])


HEADS = Cached("head", _without_fold, ("training/head.py",), (EXAMPLES, SHORT_EXAMPLES))


def _batches(examples: list[Example], epochs: int, rng: Generator) -> Iterator[list[Example]]:
    """Each is of about one length, so that little of it is padding."""
    for _ in range(epochs):
        order = np.argsort([len(each.steps) + rng.uniform(0, 1.5) for each in examples])
        for start in range(0, len(order), _BATCH):
            yield [examples[place] for place in order[start : start + _BATCH]]


def _train(batches: list[list[Example]], typical: list[Example]) -> dict[str, Samples]:
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(1)
    sample = np.concatenate([each.steps for each in typical]).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-6
    centre, scale = torch.from_numpy(mean), torch.from_numpy(spread)
    layers = {"in": (mean.shape[1], _WIDTH), "out": (_WIDTH, letter_head.CLASSES)}
    layers |= {f"{layer}": (3 * _WIDTH, _WIDTH) for layer in range(len(letter_head.REACHES))}
    shapes = {f"{tower} {layer}": shape for tower in TOWERS for layer, shape in layers.items()}
    weights = {name: torch.randn(shape) * 0.6 / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in shapes.items()}
    for tower in TOWERS:
        weights[f"{tower} out bias"][0] = 5  # nearly every step is blank
    optimizer = torch.optim.AdamW(
        [each.requires_grad_() for each in weights.values()], weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, len(batches) + 10, pct_start=0.15)

    def dropout(values: Any) -> Any:
        # Whole channels at a time, which is cheaper, and as good over so few steps.
        return values * (torch.rand(len(values), 1, values.shape[2]) > _DROPOUT) / (1 - _DROPOUT)

    for batch in batches:
        states = torch.from_numpy(_padded(batch))
        towers = [
            letter_head.tower(
                weights, TOWERS[place], (states[:, :, place] - centre[place]) / scale[place], torch, dropout
            )
            for place in range(-states.shape[2], 0)
        ]
        # Each is made to stand alone, or the early one is left idle. Their mean keeps them in step.
        together = [sum(towers) / len(towers)] if len(towers) > 1 else []
        loss: Any = sum(_loss(each, batch) for each in (*towers, *together))
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
        optimizer.step()
        schedule.step()
    trained = {name: each.detach().numpy() for name, each in weights.items()}
    for tower, its_mean, its_spread in zip(TOWERS, mean, spread, strict=True):
        trained[f"{tower} in"] /= its_spread[:, None]
        trained[f"{tower} in bias"] -= its_mean @ trained[f"{tower} in"]
    return trained


def _padded(batch: list[Example]) -> Samples:
    places = np.arange(max(len(each.steps) for each in batch))
    return np.array([each.steps.take(places, axis=0, mode="clip") for each in batch])


def _loss(logits: Any, batch: list[Example]) -> Any:
    import torch

    return torch.nn.functional.ctc_loss(
        logits.log_softmax(-1).transpose(0, 1),
        torch.tensor([each for example in batch for each in example.classes], dtype=torch.long),
        [logits.shape[1]] * len(batch),
        [len(each.classes) for each in batch],
        zero_infinity=True,
    )
