"""Trains the adapter, through Whisper's fixed decoder, to make it write what was said."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.corpus import whisper
from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import adapter, letter_head
from ghost_voice.hearing.recognize.adapter import CUES, REACHES, TOWER
from ghost_voice.hearing.recognize.whisper_model import START
from training import towers
from training.cache import Cached
from training.decoder import Decoder
from training.head import HEADS
from training.head_examples import Example
from training.material import load
from training.plan import FOLDS, Plan
from training.transcripts import TRANSCRIPTS, Transcript, shards

_CUES, _EPOCHS = 24, 3
_PACE = 10  # the cues have further to go than a weight has
_FEWEST_STEPS = 23  # with its margins, anything shorter is one word, which the adapter is not given
_COMMON_TOKENS = 8000  # the rest of them are scored only if some transcript has them


@dataclass(frozen=True)
class _Written(Example):
    """Its classes are the transcript's tokens."""

    states: Samples


def _without_fold(plan: Plan, fold: int) -> dict[str, Samples]:
    """The adapter past the last fold hears everyone."""
    import torch

    folds, rng, decoder = load(plan).folds, np.random.default_rng(0), Decoder(whisper().folder)
    heads = [HEADS.get(plan, each) for each in range(FOLDS)]
    examples: list[Any] = [
        # The head that never heard its speaker, or the adapter would trust the head too far.
        _Written(_inputs(each, heads[own]), decoder.tokens_of(each.text), each.speaker, each.states)
        for shard in shards(plan)
        for place, each in enumerate(TRANSCRIPTS.get(plan, shard))
        if (own := folds.get(each.speaker, place % FOLDS)) != fold and len(each.early) >= _FEWEST_STEPS
    ]
    trainer = towers.Trainer((TOWER,), REACHES, examples[:1000])
    quiet = whisper().silence_after(0)
    trainer.add(f"{TOWER} out", towers.WIDTH, quiet.shape[1])
    trainer.weights[f"{TOWER} out"] *= 0  # so that it starts as Whisper alone
    trainer.weights[CUES] = torch.zeros(_CUES, quiet.shape[1])
    first_cues = torch.from_numpy(quiet[-_CUES:])
    scored = torch.tensor(
        sorted({*range(_COMMON_TOKENS), *(one for each in examples for one in each.classes)})
    )
    scoring = decoder.embeddings(scored)

    def loss(batch: list[Any]) -> Any:
        longest = max(len(each.states) for each in batch)
        states = np.array([each.states.take(range(longest), axis=0, mode="clip") for each in batch])
        heard, changes = torch.from_numpy(states).to(decoder.type), _changes(trainer, batch).to(decoder.type)
        heard[:, : changes.shape[1]] += changes[:, :longest]
        rest = torch.from_numpy(whisper().silence_after(longest + _CUES))
        rest = torch.cat([first_cues + _PACE * trainer.weights[CUES], rest]).to(decoder.type)
        heard = torch.cat([heard, rest.expand(len(batch), -1, -1)], 1)
        rows = [torch.tensor(each.classes) for each in batch]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        wanted = tokens[:, len(START) :]
        after = decoder.states(tokens[:, :-1].clip(0), heard)[:, len(START) - 1 :][wanted >= 0]
        surprise = torch.nn.functional.cross_entropy(
            (after @ scoring.T).float(), torch.searchsorted(scored, wanted[wanted >= 0]), reduction="sum"
        )
        return surprise / len(batch)

    trained = trainer.train(list(towers.batches(examples, plan.size(_EPOCHS, 1), rng)), loss, 0.1, rng)
    return trained | {CUES: first_cues.numpy() + _PACE * trained[CUES]}


ADAPTERS = Cached(
    "adapter",
    _without_fold,
    ("training/adapter.py", "training/decoder.py", "ghost_voice/hearing/recognize/adapter.py"),
    (TRANSCRIPTS, HEADS),
)


def _inputs(transcript: Transcript, head: dict[str, Samples]) -> Samples:
    early = transcript.early.astype(np.float32)
    late = transcript.states[: 2 * len(early)].astype(np.float32).reshape(len(early), 2, -1).mean(axis=1)
    by_late, by_early = letter_head.tower(head, "late", late), letter_head.tower(head, "early", early)
    return adapter.inputs_of(late, early, by_late, by_early)[:, None].astype(np.float16)


def _changes(trainer: towers.Trainer, batch: list[Example]) -> Any:
    import torch

    changes = adapter.changes(trainer.weights, trainer.inputs(batch)[TOWER], torch, towers.dropout)
    own = torch.arange(changes.shape[1]) < torch.tensor([[len(each.steps)] for each in batch])
    return (changes * own[..., None]).repeat_interleave(2, 1)
