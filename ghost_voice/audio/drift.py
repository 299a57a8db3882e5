"""Retimes what the speaker played to the microphone's clock.

Two devices may differ by 200 parts in a million. That slides the echo by three samples a second, which no
canceller can follow. Each device is timed against the computer's clock, by when its blocks arrive.
"""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from ghost_voice.audio.chunks import RATE, Chunker, Samples

_FEWEST_SECONDS, _MOST_SECONDS = 6, 300
_SLIP_SECONDS = 0.001  # a greater change within a second is lost sound, and not drift
_WANDER_SECONDS = 0.0015  # devices on one clock seem to part by less
_ERRORS = 4  # how far beyond its own error a drift must be
_REACH = 12  # samples to either side, in the interpolation


class Clock:
    def __init__(self) -> None:
        self.fast, self.error = 0.0, math.inf  # as shares
        self.timed = 0  # for so many seconds
        self._delivered = 0.0
        # Blocks come late but never early, so each second's promptest tells the time.
        self._promptest = math.inf
        self._lags: deque[float] = deque(maxlen=_MOST_SECONDS)

    def tick(self, seconds: float, at: float) -> None:
        before, self._delivered = self._delivered, self._delivered + seconds
        self._promptest = min(self._promptest, at - self._delivered)
        if int(self._delivered) > int(before):
            self._lags.append(self._promptest)
            self._promptest = math.inf
            if len(self._lags) >= _FEWEST_SECONDS:
                self._measure()

    def _measure(self) -> None:
        steps = np.diff(self._lags)
        steps = steps[np.abs(steps - np.median(steps)) < _SLIP_SECONDS]
        if len(steps) < max(_FEWEST_SECONDS - 1, len(self._lags) / 2):
            self.error = math.inf
            return
        lags = np.cumsum(np.r_[0, steps])
        times, lags = np.arange(len(lags)) - len(steps) / 2, lags - lags.mean()
        slope = times @ lags / (times @ times)
        self.timed = len(steps)
        self.fast, self.error = -slope, (lags - slope * times).std(ddof=2) / math.sqrt(times @ times)


class Drift:
    def __init__(self) -> None:
        self.microphone, self.speaker = Clock(), Clock()
        self._chunker, self._earlier = Chunker(RATE), np.zeros(2 * _REACH, np.float32)
        self._place = 0.0  # of the next sample to give, in the next that are played

    @property
    def share(self) -> float:
        """How much faster the speaker runs, or nothing until that is sure."""
        share = self.speaker.fast - self.microphone.fast
        doubt = _ERRORS * math.hypot(self.speaker.error, self.microphone.error)
        parted = abs(share) * min(self.speaker.timed, self.microphone.timed)
        return share if abs(share) > doubt and parted > _WANDER_SECONDS else 0.0

    def retimed(self, played: Samples) -> Iterator[Samples]:
        """In whole chunks, and always `_REACH` samples late, so that nothing is waited for."""
        stride, samples = 1 + self.share, np.concatenate([self._earlier, played])
        self._earlier = samples[len(played) :]
        if stride == 1 and not self._place:
            return self._chunker.cut(samples[_REACH:-_REACH])
        places = np.arange(self._place, len(played), stride)
        self._place = places[-1] + stride - len(played)
        if not samples.any():
            return self._chunker.cut(samples[places.astype(int) + _REACH])
        nearby = places.astype(int)[:, None] + np.arange(1, 2 * _REACH + 1)
        apart = (nearby - _REACH - places[:, None]).astype(np.float32)
        weights = np.sinc(apart) * np.cos(apart * (np.pi / 2 / _REACH)) ** 2
        return self._chunker.cut((samples[nearby] * weights).sum(axis=1))
