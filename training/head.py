"""Trains the letter head."""

from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import letter_head
from ghost_voice.hearing.recognize.letter_head import REACHES, TOWERS
from training import towers
from training.cache import Cached
from training.head_examples import EXAMPLES, SHORT_EXAMPLES, Example, shards, short_shards
from training.material import load
from training.plan import Plan


def _without_fold(plan: Plan, fold: int) -> dict[str, Samples]:
    """The head past the last fold hears everyone."""
    import torch

    folds, rng = load(plan).folds, np.random.default_rng(0)
    examples, short = (
        [each for shard in numbers for each in stage.get(plan, shard) if folds.get(each.speaker) != fold]
        for stage, numbers in ((EXAMPLES, shards(plan)), (SHORT_EXAMPLES, short_shards(plan)))
    )
    trainer = towers.Trainer(TOWERS, REACHES, examples[:1000])
    for tower in TOWERS:
        trainer.add(f"{tower} out", towers.WIDTH, letter_head.CLASSES)
        trainer.weights[f"{tower} out bias"][0] = 5  # nearly every step is blank

    def loss(batch: list[Example]) -> Any:
        alone = [
            letter_head.tower(trainer.weights, tower, inputs, torch, towers.dropout)
            for tower, inputs in trainer.inputs(batch).items()
        ]
        # Each is made to stand alone, or the early one is left idle. Their mean keeps them in step.
        together = [sum(alone) / len(alone)] if len(alone) > 1 else []
        return sum(_loss(each, batch) for each in (*alone, *together))

    batches = [*towers.batches(examples, plan.size(11, 1), rng), *towers.batches(short, plan.size(4, 1), rng)]
    return trainer.train(batches, loss, 0.1, rng)


HEADS = Cached("head", _without_fold, ("training/head.py", "training/towers.py"), (EXAMPLES, SHORT_EXAMPLES))


def _loss(logits: Any, batch: list[Example]) -> Any:
    import torch

    return torch.nn.functional.ctc_loss(
        logits.log_softmax(-1).transpose(0, 1),
        torch.tensor([each for example in batch for each in example.classes], dtype=torch.long),
        [logits.shape[1]] * len(batch),
        [len(each.classes) for each in batch],
        zero_infinity=True,
    )
