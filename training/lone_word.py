"""Trains the network that says what one word a short utterance is."""

from dataclasses import replace
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import letter_head, lone_word
from ghost_voice.hearing.recognize.lone_word import REACHES, SEVERAL, TOWER, VIEWS
from ghost_voice.rules import ALPHABET
from training import towers
from training.cache import Cached
from training.head_examples import (
    EXAMPLES,
    LOOKALIKES,
    SHORT_EXAMPLES,
    Example,
    lookalike_shards,
    shards,
    short_shards,
)
from training.material import load
from training.plan import Plan

_STAGES = ((EXAMPLES, shards), (SHORT_EXAMPLES, short_shards), (LOOKALIKES, lookalike_shards))


def _without_fold(plan: Plan, fold: int) -> dict[str, Samples]:
    """The network past the last fold hears everyone."""
    import torch

    folds, rng = load(plan).folds, np.random.default_rng(0)
    examples = [
        replace(each, steps=each.steps[:, -1:])
        for stage, numbers in _STAGES
        for shard in numbers(plan)
        for each in stage.get(plan, shard)
        if folds.get(each.speaker) != fold and len(each.steps) <= lone_word.MOST_STEPS
    ]
    trainer = towers.Trainer((TOWER,), REACHES, examples[:1000])
    trainer.add(f"{TOWER} attention", towers.WIDTH, VIEWS)
    trainer.add(f"{TOWER} out", VIEWS * towers.WIDTH, SEVERAL + 1)

    def loss(batch: list[Example]) -> Any:
        scores = lone_word.logits(trainer.weights, trainer.inputs(batch)[TOWER], torch, towers.dropout)
        return torch.nn.functional.cross_entropy(scores, torch.tensor([_word(each) for each in batch]))

    return trainer.train(list(towers.batches(examples, plan.size(5, 1), rng)), loss, 0.3, rng)


LONE_WORDS = Cached(
    "lone-word",
    _without_fold,
    ("training/lone_word.py", "training/towers.py", "ghost_voice/hearing/recognize/lone_word.py"),
    tuple(stage for stage, _ in _STAGES),
)


def _word(example: Example) -> int:
    """In "B, B" and "B for bravo" there is one letter."""
    said = {each % len(ALPHABET) if each < letter_head.FIRST_KEYWORD else each for each in example.classes}
    return SEVERAL if len(said) > 1 else min(example.classes, default=0)
