"""Trains the letter head."""

from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import letter_head
from training.cache import Cached
from training.head_examples import EXAMPLES, Example, shards
from training.material import load
from training.plan import Plan

_WIDTH, _BATCH, _DROPOUT = 128, 32, 0.15


def _without_fold(plan: Plan, fold: int) -> dict[str, Samples]:
    """The head past the last fold hears everyone."""
    folds = load(plan).folds
    examples = (each for shard in shards(plan) for each in EXAMPLES.get(plan, shard))
    return _train([each for each in examples if folds.get(each.speaker) != fold], plan.size(14, 1))


HEADS = Cached("head", _without_fold, ("training/head.py",), (EXAMPLES,))


def _train(examples: list[Example], epochs: int) -> dict[str, Samples]:
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(1)
    sample = np.concatenate([each.steps for each in examples[:1000]]).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-6
    shapes = {"in": (len(mean), _WIDTH), "out": (_WIDTH, letter_head.CLASSES)}
    shapes |= {f"{layer}": (3 * _WIDTH, _WIDTH) for layer in range(len(letter_head.REACHES))}
    weights = {name: torch.randn(shape) * 0.6 / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in shapes.items()}
    weights["out bias"][0] = 5  # nearly every step is blank
    optimizer = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], weight_decay=0.1)
    rng, count = np.random.default_rng(0), -(-len(examples) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 2e-3, total_steps=epochs * count + 10, pct_start=0.15
    )

    def dropout(values: Any) -> Any:
        # Whole channels at a time, which is cheaper, and as good over so few steps.
        return values * (torch.rand(len(values), 1, values.shape[2]) > _DROPOUT) / (1 - _DROPOUT)

    for _ in range(epochs):
        order = np.argsort([len(each.steps) + rng.uniform(0, 1.5) for each in examples])
        for number in rng.permutation(count):
            batch = [examples[place] for place in order[number * _BATCH :][:_BATCH]]
            longest = max(len(each.steps) for each in batch)
            padded = [np.pad(each.steps, ((0, longest - len(each.steps)), (0, 0)), "edge") for each in batch]
            inputs = (torch.from_numpy(np.array(padded)).float() - torch.from_numpy(mean)) / torch.from_numpy(
                spread
            )
            chances = letter_head.logits(weights, dropout(inputs), torch, dropout).log_softmax(-1)
            loss = torch.nn.functional.ctc_loss(
                chances.transpose(0, 1),
                torch.tensor([each for example in batch for each in example.classes], dtype=torch.long),
                [longest] * len(batch),
                [len(each.classes) for each in batch],
                zero_infinity=True,
            )
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
            optimizer.step()
            schedule.step()
    trained = {name: each.detach().numpy() for name, each in weights.items()}
    trained["in"] = trained["in"] / spread[:, None]
    trained["in bias"] = trained["in bias"] - mean @ trained["in"]
    return trained
