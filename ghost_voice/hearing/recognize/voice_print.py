"""A small network of our own, which gives a voice a direction: one person's utterances point much alike."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples

FILE = "voice_print.npz"
BANDS = 80
LAYERS = ((5, 2), (3, 1), (3, 1), (1, 1))  # how many frames each one spans, and how far it steps
_HOP, _WINDOW, _SPECTRUM = RATE // 100, np.hanning(512).astype(np.float32), 1024
_LOUD = 1 / 40  # of the loudest frame's power. Fainter ones tell of the room.
_FEWEST = 24  # frames. A shorter sound is looped.


def print_of(weights: Mapping[str, Samples], samples: Samples) -> Samples:
    return unit(directions(weights, centred(frames_of(samples))))


def unit(direction: Samples) -> Samples:
    return direction / np.float32(np.linalg.norm(direction) + 1e-9)


def frames_of(samples: Samples) -> Samples:
    """The log power in each mel band, for each of the loud frames."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, len(_WINDOW) // 2), len(_WINDOW))
    powers = (np.abs(np.fft.rfft(windows[::_HOP] * _WINDOW, _SPECTRUM)) ** 2) @ _mel_filters()
    totals = powers.sum(axis=1)
    loud = powers[totals >= totals.max() * _LOUD]
    logs: Samples = np.log(loud + loud.mean() * 1e-4 + 1e-12).astype(np.float32)
    return np.resize(logs, (max(len(logs), _FEWEST), BANDS))


def centred(frames: Samples) -> Samples:
    even: Samples = (frames - frames.mean(axis=(-2, -1), keepdims=True)) / 3
    return even


def directions(weights: Mapping[str, Any], hidden: Any, arrays: Any = np) -> Any:
    """Training passes torch for `arrays`."""
    for layer, (span, step) in enumerate(LAYERS):
        length = hidden.shape[-2] - span + 1
        around = arrays.concatenate([hidden[..., at : at + length : step, :] for at in range(span)], -1)
        hidden = (around @ weights[f"{layer}"] + weights[f"{layer} bias"]).clip(0)
    mean = hidden.mean(-2)
    spread = (((hidden - mean[..., None, :]) ** 2).mean(-2) + 1e-4) ** 0.5
    return arrays.concatenate([mean, spread], -1) @ weights["out"] + weights["out bias"]


@cache
def _mel_filters() -> Samples:
    mels = np.log1p(np.fft.rfftfreq(_SPECTRUM, 1 / RATE) / 700)
    centres, width = np.linspace(np.log1p(80 / 700), np.log1p(7400 / 700), BANDS, retstep=True)
    filters: Samples = (1 - np.abs(mels[:, None] - centres) / width).clip(0).astype(np.float32)
    return filters
