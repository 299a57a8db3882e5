"""What training the letter head and the lone word's network have in common."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ghost_voice.audio.chunks import Samples
from training.head_examples import Example

WIDTH, _BATCH, _DROPOUT = 128, 32, 0.15


class Trainer:
    """Has a tower for each layer of Whisper's that the typical examples hold."""

    def __init__(self, towers: tuple[str, ...], reaches: tuple[int, ...], typical: list[Example]) -> None:
        import torch

        torch.manual_seed(0)
        torch.set_num_threads(1)
        sample = np.concatenate([each.steps for each in typical]).astype(np.float32)
        self._towers, self._mean, self._spread = towers, sample.mean(axis=0), sample.std(axis=0) + 1e-6
        self.weights: dict[str, Any] = {}
        for tower in towers:
            self.add(f"{tower} in", sample.shape[2], WIDTH)
            for layer in range(len(reaches)):
                self.add(f"{tower} {layer}", 3 * WIDTH, WIDTH)

    def add(self, layer: str, inputs: int, outputs: int) -> None:
        import torch

        self.weights[layer] = torch.randn(inputs, outputs) * 0.6 / inputs**0.5
        self.weights[f"{layer} bias"] = torch.zeros(outputs)

    def inputs(self, batch: list[Example]) -> dict[str, Any]:
        """By tower. Short examples have only the last's."""
        import torch

        places = np.arange(max(len(each.steps) for each in batch))
        states = torch.from_numpy(np.array([each.steps.take(places, axis=0, mode="clip") for each in batch]))
        mean, spread = torch.from_numpy(self._mean), torch.from_numpy(self._spread)
        return {
            self._towers[place]: (states[:, :, place] - mean[place]) / spread[place]
            for place in range(-states.shape[2], 0)
        }

    def train(
        self, batches: list[list[Example]], loss: Callable[[list[Example]], Any], decay: float, rng: Generator
    ) -> dict[str, Samples]:
        import torch

        parameters = [each.requires_grad_() for each in self.weights.values()]
        optimizer = torch.optim.AdamW(parameters, weight_decay=decay, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, len(batches) + 10, pct_start=0.15)
        for place in rng.permutation(len(batches)):
            optimizer.zero_grad()
            loss(batches[place]).backward()
            torch.nn.utils.clip_grad_norm_(parameters, 2.0)
            optimizer.step()
            schedule.step()
        trained = {name: each.detach().numpy() for name, each in self.weights.items()}
        for tower, mean, spread in zip(self._towers, self._mean, self._spread, strict=True):
            trained[f"{tower} in"] /= spread[:, None]
            trained[f"{tower} in bias"] -= mean @ trained[f"{tower} in"]
        return trained


def batches(examples: list[Example], epochs: int, rng: Generator) -> Iterator[list[Example]]:
    """Each is of about one length, so that little of it is padding."""
    for _ in range(epochs):
        order = np.argsort([len(each.steps) + rng.uniform(0, 1.5) for each in examples])
        for start in range(0, len(order), _BATCH):
            yield [examples[place] for place in order[start : start + _BATCH]]


def dropout(values: Any) -> Any:
    """Of whole channels at a time, which is cheaper, and as good over so few steps."""
    import torch

    return values * (torch.rand(len(values), 1, values.shape[2]) > _DROPOUT) / (1 - _DROPOUT)
