"""Finds bursts of speech between pauses, by their level over the room's own noise.

A neural detector (Silero) was no use here: after minutes of quiet it misses half of all lone letters
in a reverberant room. This one also passes bangs and barks, which the recognizer then rejects.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from ghost_voice.audio.chunks import CHUNK, RATE, Samples, silence
from ghost_voice.hearing import tuning

SECONDS = CHUNK / RATE
_WINDOW = np.hanning(2 * CHUNK).astype(np.float32)
_EDGES_HZ = (100, 300, 500, 750, 1000, 1400, 2000, 2800, 4000, 5600, 7600)
_EDGES = [hz * len(_WINDOW) // RATE for hz in _EDGES_HZ]
_VOICE_BANDS, _HISS_BANDS = slice(0, 6), slice(6, None)
_PEAK_FADE = 0.97  # 7 dB a second, far slower than a room
_QUIETEST = 1e-7  # a band's power at about 16-bit rounding noise


def chunks_in(seconds: float) -> int:
    return round(seconds / SECONDS)


def _db(ratios: Samples) -> float:
    return 10 * math.log10(float(ratios.sum()) / len(ratios) + 1e-9)


@dataclass(frozen=True)
class Burst:
    samples: Samples  # scaled to `tuning.LEVEL`; empty if it went on too long to be a move
    start: float
    end: float
    decibels: float


class BurstFinder:
    def __init__(self) -> None:
        self.now = 0.0
        self._count = 0
        self._previous = silence(SECONDS)
        self._bands: deque[Samples] = deque(maxlen=chunks_in(tuning.NOISE_SECONDS))
        self._noise = np.full(len(_EDGES) - 1, _QUIETEST, np.float32)
        self._lead: deque[Samples] = deque(maxlen=chunks_in(tuning.LEAD_SECONDS + tuning.START_SECONDS))
        self._chunks: list[Samples] = []
        self._powers: list[float] = []
        self._peaks = self._noise
        self._voiced_run = 0
        self.start = self._last_voiced = self._last_sound = 0.0

    @property
    def speaking(self) -> bool:
        return bool(self._powers)

    @property
    def briefly_speaking(self) -> bool:
        """Not yet for too long to be a move."""
        return bool(self._chunks)

    def forget(self) -> None:
        """Drop the burst under way."""
        self._chunks, self._powers, self._voiced_run = [], [], 0

    def feed(self, samples: Samples, longest: float, learn_noise: bool, only_echo: bool) -> Burst | None:
        self._count += 1
        self.now = self._count * SECONDS
        bands = self._measure(samples, learn_noise)
        over_noise = np.minimum(bands / self._noise, 1 if only_echo else np.inf)
        power = float(np.maximum(bands - self._noise, 0).sum())
        self._lead.append(samples)
        if not self.speaking:
            voiced = _db(over_noise[_VOICE_BANDS]) > tuning.START_DB
            self._voiced_run = self._voiced_run + 1 if voiced else 0
            if self._voiced_run >= chunks_in(tuning.START_SECONDS):
                self._chunks, self._powers = list(self._lead), [power]
                self._peaks = bands
                self.start = self.now - tuning.START_SECONDS
                self._last_voiced = self._last_sound = self.now
            return None
        if self.now - self.start <= longest + tuning.GAP_SECONDS:
            self._chunks.append(samples)
        else:
            self._chunks = []
            del self._powers[: -chunks_in(longest)]
        self._powers.append(power)
        # Each band dies away from its own peak, so a faint S still counts after a loud vowel.
        self._peaks = np.maximum(bands, self._peaks * _PEAK_FADE)
        fresh = np.where(
            bands > self._peaks * 10 ** (-tuning.TAIL_DB / 10), over_noise, np.minimum(over_noise, 1)
        )
        if _db(fresh[_VOICE_BANDS]) > tuning.GOING_DB:
            self._last_voiced = self._last_sound = self.now
        elif _db(fresh[_HISS_BANDS]) > tuning.HISS_DB and self.now - self._last_voiced < tuning.HISS_SECONDS:
            self._last_sound = self.now
        return self.finish() if self.now - self._last_sound > tuning.GAP_SECONDS - SECONDS / 2 else None

    def ending(self) -> Burst | None:
        """Once in each pause: the burst that this will be, if the quiet lasts."""
        if not self._chunks or chunks_in(self.now - self._last_sound) != chunks_in(tuning.ENDING_SECONDS):
            return None
        return self._burst(silence(tuning.GAP_SECONDS - tuning.ENDING_SECONDS))

    def finish(self) -> Burst:
        burst = self._burst(silence(0))
        self.forget()
        return burst

    def _burst(self, padding: Samples) -> Burst:
        powers = np.array(self._powers)
        # The window and the transform scale power by this much.
        level = (
            float(np.sqrt(powers[powers >= powers.max() / 30].mean() / (CHUNK * (_WINDOW**2).sum()))) + 1e-9
        )
        samples = np.concatenate([*self._chunks, padding]) * np.float32(tuning.LEVEL / level)
        return Burst(samples, self.start, self._last_sound, 20 * float(np.log10(level)))

    def _measure(self, samples: Samples, learn_noise: bool) -> Samples:
        spectrum = np.fft.rfft(np.concatenate([self._previous, samples]) * _WINDOW)
        bands: Samples = np.add.reduceat(spectrum.real**2 + spectrum.imag**2, _EDGES)[:-1].astype(np.float32)
        self._previous = samples
        if learn_noise:
            self._bands.append(bands)
            if self._count % 10 == 0 or len(self._bands) < 10:
                quiet = np.sort(np.array(self._bands), axis=0)[
                    len(self._bands) * tuning.NOISE_PERCENTILE // 100
                ]
                # Noise averages about half as much again as its quiet end.
                self._noise = np.maximum(1.5 * quiet, _QUIETEST * np.diff(_EDGES)).astype(np.float32)
        return bands
