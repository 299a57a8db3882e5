"""The one shape that all audio takes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import soxr

Samples = npt.NDArray[np.float32]  # mono, from -1 to 1

RATE = 16_000  # what is heard
SPEECH_RATE = 22_050  # what is spoken
CHUNK = RATE // 50  # 20 ms: the echo canceller works in tens of milliseconds
CHUNK_SECONDS = CHUNK / RATE


@dataclass(frozen=True)
class Chunk:
    heard: Samples
    played: Samples | None = None  # what the speaker was given at that moment, if there is one


def chunks_in(seconds: float) -> int:
    return round(seconds / CHUNK_SECONDS)


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def resampled(samples: Samples, rate: float, new_rate: float) -> Samples:
    return samples if rate == new_rate else np.asarray(soxr.resample(samples, rate, new_rate), np.float32)


def decibels(samples: Samples) -> float:
    """The level, against full scale."""
    return float(10 * np.log10(np.dot(samples, samples) / max(len(samples), 1) + 1e-12))


class Chunker:
    """Cuts a stream at any rate into pieces of `CHUNK` samples at `RATE`."""

    def __init__(self, rate: float) -> None:
        # The finer settings hold back tens of milliseconds, which every answer would wait for.
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._rest = silence(0)

    def cut(self, samples: Samples) -> Iterator[Samples]:
        if self._resampler:
            samples = self._resampler.resample_chunk(samples)
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % CHUNK
        self._rest = samples[whole:]
        return iter(samples[:whole].reshape(-1, CHUNK))
