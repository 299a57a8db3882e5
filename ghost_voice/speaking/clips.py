"""Synthesized pieces, trimmed, levelled and kept."""

import contextlib
import hashlib
import os
from functools import lru_cache
from pathlib import Path

import numpy as np

from ghost_voice.audio.chunks import SPEECH_RATE, Samples, silence
from ghost_voice.speaking.voices import Voice

PEAK = 0.5  # leaves room for "louder"
_IN_MEMORY = 200
_EDGE = SPEECH_RATE // 500


class Clips:
    def __init__(self, voice: Voice, folder: Path | None = None) -> None:
        self._voice, self._folder = voice, folder
        self.made = 0  # how many the engine has given, as against the caches
        self.get = lru_cache(_IN_MEMORY)(self._load)

    def stock(self, text: str, rate: int) -> None:
        """Make a piece ready, for this sitting and the next."""
        samples, file = self.get(text, rate), self._file(text, rate)
        if file and not file.exists():
            with contextlib.suppress(OSError):  # it is only a cache
                file.parent.mkdir(parents=True, exist_ok=True)
                partial = file.with_suffix(f".{os.getpid()}")
                partial.write_bytes(samples.astype("<f2").tobytes())
                partial.replace(file)

    def _file(self, text: str, rate: int) -> Path | None:
        key = hashlib.sha256(repr((self._voice.name, rate, text)).encode()).hexdigest()[:24]
        return self._folder and self._folder / f"{key}.raw"

    def _load(self, text: str, rate: int) -> Samples:
        if file := self._file(text, rate):
            with contextlib.suppress(OSError, ValueError):
                if data := file.read_bytes():
                    return np.frombuffer(data, "<f2").astype(np.float32)
        samples = self._voice.synthesize(text, rate)
        self.made += 1
        peak = float(np.abs(samples).max(initial=0))
        if peak < 0.01:
            return silence(0)
        loud = np.flatnonzero(np.abs(samples) > peak / 200)
        return samples[max(0, loud[0] - _EDGE) : loud[-1] + _EDGE] * np.float32(PEAK / peak)
