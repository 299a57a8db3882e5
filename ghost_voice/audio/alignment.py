"""Pairs each chunk that the microphone gives with the one that the speaker was given at that moment.

Echo can be cancelled only if its source is not later than it. The two devices start at different times, and
either may stall, so whatever the speaker's side has in hand for long is out of date, and is dropped.

CoreAudio calls each side back with three blocks at once. When the two calls nearly coincide, either may come
first, so that a whole burst is spare at one moment and needed at the next. That much is never dropped.
"""

import statistics
from collections import deque

from ghost_voice.audio.chunks import CHUNK_SECONDS, Chunk, Samples, chunks_in, decibels, silence

_FAR_BEHIND, _AT_ONCE = 3, chunks_in(0.2)  # so many spare, for so long, are dropped even in mid-word
_DRIFT = chunks_in(2.0)  # more than one spare for so long is drift, and is dropped in a silence
_MOST = chunks_in(3.0)
_BURSTS_COUNTED, _LONGEST_BURST = 50, 3  # a longer run is a device catching up


class Aligner:
    def __init__(self) -> None:
        self._played: deque[Samples] = deque(maxlen=_MOST)
        self._spare: deque[int] = deque(maxlen=_DRIFT)  # after each pairing; devices deliver in bursts
        self._runs = deque([0], _BURSTS_COUNTED)  # how many were played with no pairing between them

    def play(self, samples: Samples) -> None:
        self._played.append(samples)
        self._runs[-1] += 1

    def pair(self, heard: Samples) -> Chunk:
        if self._runs[-1]:
            self._runs.append(0)
        taken = [self._played.popleft() for _ in range(min(1 + self._surplus(), len(self._played)))]
        self._spare.append(len(self._played))
        if len(taken) > 1:
            self._spare = deque([0], _DRIFT)
        # The loudest stands for those dropped, whose echo is still to come.
        return Chunk(heard, max(taken[-_AT_ONCE:], key=decibels, default=silence(CHUNK_SECONDS)))

    def _surplus(self) -> int:
        if not self._spare:  # the microphone has only now started
            return len(self._played)
        burst = min(max(statistics.median_low(self._runs), 1), _LONGEST_BURST)
        lately = min(list(self._spare)[-_AT_ONCE:])
        if lately >= _FAR_BEHIND + burst - 1:
            return lately
        # One burst stays, or it would come and go as the devices' turns slide past each other.
        return 0 if any(each.any() for each in self._played) else max(min(self._spare) - burst, 0)
