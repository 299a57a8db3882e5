"""Fits the network. ghost_voice/language/model/network.py is the same arithmetic without torch."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ghost_voice.language.model import MOST_WORDS
from ghost_voice.language.model.kinds import KINDS
from ghost_voice.language.model.marks import Mark, Marker, Slot
from training.wording.examples import Example

_SLOTS, _KINDS = list(Slot), list(KINDS)
_BATCH, _RATE, _DECAY = 128, 0.012, 0.05
_FORGOTTEN_WORDS, _DROPOUT, _SMOOTHING = 0.1, 0.25, 0.01
_FEATURES_A_TOKEN = 6


@dataclass(frozen=True)
class Size:
    examples: int
    passes: int
    embedding: int
    state: int


@dataclass(frozen=True)
class Lines:
    """Examples of one length. The first feature of each token is its word, if it has one."""

    features: Any  # lines, tokens, features; 0 is none
    kinds: Any
    fillers: Any  # lines, tokens, slots: 0 cannot fill it, 1 could, 2 does

    def some(self, rows: Any) -> "Lines":
        return Lines(self.features[rows], self.kinds[rows], self.fillers[rows])


class Net(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, features: list[str], size: Size) -> None:
        super().__init__()
        self.features = features
        self.embeddings = torch.nn.EmbeddingBag(len(features) + 1, size.embedding, mode="sum", padding_idx=0)
        self.embeddings.weight.data *= 0.1
        self.lstm = torch.nn.LSTM(size.embedding, size.state, batch_first=True, bidirectional=True)
        self.kinds = torch.nn.Linear(2 * size.state + 2 * size.embedding, len(_KINDS))
        self.slots = torch.nn.Linear(2 * size.state, len(_SLOTS), bias=False)

    def loss(self, lines: Lines, temperature: float = 1.0) -> Any:
        features, drop = lines.features, torch.nn.functional.dropout
        if self.training and features.shape[1] > 3:  # so that a word it has never met does not throw it
            features = features.clone()
            words = features[:, :, 0]
            forgotten = (words > len(Mark)) & (torch.rand(words.shape) < _FORGOTTEN_WORDS)
            words[forgotten] = self.features.index(Mark.UNKNOWN) + 1
        embedded = self.embeddings(features.flatten(0, 1)).unflatten(0, features.shape[:2])
        states, _ = self.lstm(embedded)
        pooled = torch.cat(
            [states.max(dim=1).values, embedded.mean(dim=1), embedded.max(dim=1).values], dim=1
        )
        scores = self.kinds(drop(pooled, _DROPOUT, self.training)) / temperature
        smoothing = _SMOOTHING if self.training else 0.0
        loss = torch.nn.functional.cross_entropy(
            scores, lines.kinds, reduction="sum", label_smoothing=smoothing
        )
        pointers = self.slots(states) / temperature
        could, does = (pointers.masked_fill(lines.fillers < each, -1e4).logsumexp(dim=1) for each in (1, 2))
        return loss + ((could - does) * (lines.fillers == 2).any(dim=1)).sum()

    def weights(self) -> dict[str, NDArray[Any]]:
        numbers = {
            "embeddings": self.embeddings.weight[1:],
            "kind weights": self.kinds.weight,
            "kind biases": self.kinds.bias,
            "slot weights": self.slots.weight,
        }
        for way, suffix in (("forward", "l0"), ("backward", "l0_reverse")):
            own = {name.removesuffix(suffix): each for name, each in self.lstm.named_parameters()}
            numbers[f"{way} input"], numbers[f"{way} recurrent"] = own["weight_ih_"], own["weight_hh_"]
            numbers[f"{way} biases"] = own["bias_ih_"] + own["bias_hh_"]
        names: dict[str, Iterable[str]] = {"features": self.features, "kinds": _KINDS, "slots": _SLOTS}
        return {name: each.detach().numpy().astype(np.float16) for name, each in numbers.items()} | {
            name: np.array([str(one) for one in each]) for name, each in names.items()
        }


def features_of(vocabulary: Iterable[str]) -> list[str]:
    return [*Mark, *sorted(vocabulary)]


def encoded(examples: Iterable[Example], marker: Marker, features: list[str]) -> list[Lines]:
    """Without any whose slot was garbled past finding."""
    rows = {name: row + 1 for row, name in enumerate(features)}
    by_length: dict[int, list[tuple[list[list[int]], int, NDArray[np.int8]]]] = {}
    for example in examples:
        tokens = marker.mark(example.words[:MOST_WORDS], example.expectation, example.by_ear)
        fillers = np.zeros((len(tokens), len(_SLOTS)), np.int8)
        for slot in KINDS[example.kind].slots:
            wanted = example.slots[slot]
            marks = [bool(values := token.values(slot)) + (wanted in values) for token in tokens]
            fillers[:, _SLOTS.index(slot)] = marks
            if 2 not in marks:
                break
        else:
            numbered = [
                ([rows[name] for name in token.features] + [0] * _FEATURES_A_TOKEN)[:_FEATURES_A_TOKEN]
                for token in tokens
            ]
            by_length.setdefault(len(tokens), []).append((numbered, _KINDS.index(example.kind), fillers))
    return [
        Lines(*(torch.from_numpy(np.array(column)) for column in zip(*lines, strict=True)))
        for lines in by_length.values()
    ]


def fitted(lines: list[Lines], features: list[str], size: Size) -> Net:
    torch.set_num_threads(1)  # more gain little, and stall each other when the cores are shared
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # the moments of rare words dwindle, and would slow every step
    net, rng = Net(features, size), random.Random(0)
    steps = size.passes * sum(-(-len(each.kinds) // _BATCH) for each in lines)
    optimizer = torch.optim.AdamW(net.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, total_steps=steps, pct_start=0.15)
    for _ in range(size.passes):
        for batch in _batches(lines, rng):
            optimizer.zero_grad()
            (net.loss(batch) / _BATCH).backward()
            optimizer.step()
            schedule.step()
    torch.set_flush_denormal(False)
    net.eval()
    return net


def temperature_for(net: Net, lines: list[Lines]) -> float:
    """That makes its chances truest on wordings that it has not met."""
    with torch.no_grad():
        tried = (round(0.8 + 0.1 * step, 1) for step in range(13))
        return min(tried, key=lambda each: sum(float(net.loss(batch, each)) for batch in lines))


def _batches(lines: list[Lines], rng: random.Random) -> Iterator[Lines]:
    batches = [(each, rows) for each in lines for rows in torch.randperm(len(each.kinds)).split(_BATCH)]
    rng.shuffle(batches)
    return (each.some(rows) for each, rows in batches)
