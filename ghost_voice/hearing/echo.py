"""Keeps the referee's own voice out of what it hears.

It measures, at every readback, how much of that voice reaches the microphone and how much the canceller
leaves. It listens through a readback only while the recent ones came out clean.
"""

from collections import deque
from enum import Enum, auto

import numpy as np
from pywebrtc_audio import EchoCanceller

from ghost_voice.audio.chunks import CHUNK_SECONDS, RATE, Chunk, Samples, chunks_in, decibels, silence
from ghost_voice.hearing.echo_path import EchoPath

_SUBTRACTED_DB = 12.0  # with less removed, the path is unsteady, and what is left would spoil a letter
_SLIP_DB, _LOUD_PART_DB = 0.5, 10.0  # with a player speaking, subtracting adds less than this by chance
_USUAL_DELAY_SECONDS = 0.2  # from the speaker's buffer to the microphone's, until it is measured
_LONGEST_DELAY_SECONDS = 0.6  # a Bluetooth speaker
_DELAY_MATCH = 0.3  # a weaker correlation is chance
_READBACK_DB = -30.0  # the loud parts of a readback, which are the test of the canceller
_ECHO_TRIAL_SECONDS = 2.0  # of those, so that one letter said over them does not sway the verdict
_ECHO_PERCENTILE = 70
_ECHO_OVER_NOISE_DB = 4.0  # an echo nearer the room's noise than this starts no burst
_CANCELLED_DB = 30.0  # in a very quiet room, this much removed is enough
_ECHO_RISE_DB = 6.0  # a fading echo wobbles by less
_ECHO_TAIL_SECONDS = 0.8  # the longest that a home's room rings
_SILENT_DB = -70.0
_HISTORY = chunks_in(4.0)
_LONGEST_ECHO = chunks_in(_LONGEST_DELAY_SECONDS + _ECHO_TAIL_SECONDS) + 1
_ROOM_CHUNKS = chunks_in(0.5)


class Echo(Enum):
    ABSENT = auto()  # headphones: the microphone is used as it is
    CANCELLED = auto()
    LEAKING = auto()  # so it does not listen while it speaks


class EchoGuard:
    def __init__(self) -> None:
        self.echo = Echo.LEAKING  # until shown otherwise
        self.sounding = False  # whether the readback is in the room at this moment
        self.only_echo = False  # whether all that is left in this chunk may be the readback
        self._canceller, self._path = EchoCanceller(RATE), EchoPath()
        self._played: deque[float] = deque([-120.0] * _HISTORY, _HISTORY)
        self._heard: deque[float] = deque([-120.0] * _HISTORY, _HISTORY)
        self._left: deque[float] = deque([-120.0] * _HISTORY, _HISTORY)  # after subtracting
        self._quiet: deque[tuple[float, Samples]] = deque(maxlen=_HISTORY)
        self._trials: deque[tuple[float, float, float]] = deque(maxlen=chunks_in(_ECHO_TRIAL_SECONDS))
        self._tried_at: deque[int] = deque(maxlen=self._trials.maxlen)
        self._room: deque[Samples] = deque()
        self._noise = _SILENT_DB
        self._delay = chunks_in(_USUAL_DELAY_SECONDS)
        self._since_played = _HISTORY
        self._faintest = 0.0
        self._now = 0  # in chunks

    def clean(self, chunk: Chunk) -> Samples:
        if chunk.played is None:
            return chunk.heard
        self._now += 1
        self.only_echo = False
        heard, played = decibels(chunk.heard), decibels(chunk.played)
        self._heard.append(heard)
        self._played.append(played)
        self._since_played = 0 if played > _SILENT_DB else self._since_played + 1
        cancelled = subtracted = chunk.heard
        if self._since_played < _LONGEST_ECHO:  # between readbacks, the cancellers rest
            cancelled = self._canceller.process(chunk.heard, chunk.played)
            subtracted = self._path.subtract(chunk.heard, chunk.played)
        was_sounding, self.sounding = self.sounding, self._still_sounding(heard)
        self._left.append(decibels(subtracted) if self.sounding and self.echo is Echo.CANCELLED else heard)
        if not self.sounding:
            self._quiet.append((heard, chunk.heard))
            return chunk.heard
        if not was_sounding:
            self._take_room_tone()
        self._judge(heard, decibels(cancelled), decibels(subtracted))
        if self.echo is Echo.LEAKING:
            return self.room_tone()
        if self.echo is Echo.ABSENT:
            return chunk.heard
        # One canceller tells whether anyone is speaking, and the other what they say.
        self.only_echo = decibels(cancelled) < self._noise + _ECHO_OVER_NOISE_DB
        return subtracted

    def room_tone(self) -> Samples:
        """The room's own noise stands in for a readback, as digital silence would upset the later stages."""
        self._room.rotate()
        return self._room[0] if self._room else silence(CHUNK_SECONDS)

    def slipped(self, seconds: float) -> bool:
        """Whether the latest sound was the echo, out of step. Subtracting it then makes it louder."""
        left, heard = (np.array(each)[-chunks_in(seconds) :] for each in (self._left, self._heard))
        loud = left > left.max() - _LOUD_PART_DB
        after, before = (np.sum(10 ** (each[loud] / 10)) for each in (left, heard))
        return bool(after > before * 10 ** (_SLIP_DB / 10))

    def excuse(self, seconds: float) -> None:
        """That much of the latest readback had a player talking over it, so it was no test."""
        while self._trials and self._tried_at[-1] > self._now - chunks_in(seconds):
            self._trials.pop()
            self._tried_at.pop()

    def _still_sounding(self, heard: float) -> bool:
        """After the last word, the echo lasts while it keeps fading. A rise is a player starting."""
        if self._since_played <= self._delay:
            self._faintest = heard
            return True
        self._faintest = min(self._faintest, heard)
        fading = self._noise + _ECHO_OVER_NOISE_DB < heard < self._faintest + _ECHO_RISE_DB
        return self.sounding and fading and self._since_played < self._delay + chunks_in(_ECHO_TAIL_SECONDS)

    def _take_room_tone(self) -> None:
        if self._quiet:
            ordered = sorted(self._quiet, key=lambda each: each[0])
            quietest = ordered[len(ordered) // 10 :][:_ROOM_CHUNKS]
            self._noise = max(quietest[len(quietest) // 2][0], _SILENT_DB)
            self._room = deque(samples for _, samples in quietest)

    def _judge(self, heard: float, cancelled: float, subtracted: float) -> None:
        if self._played[-1 - self._delay] > _READBACK_DB:
            self._trials.append((heard, cancelled, subtracted))
            self._tried_at.append(self._now)
        if self._now % 5:
            return
        if self.echo is not Echo.ABSENT:  # or a player could pass for a late echo
            self._find_delay()
        if len(self._trials) < chunks_in(_ECHO_TRIAL_SECONDS) // 2:
            return
        # Not the loudest, which may be a player talking over it.
        before, after, rest = np.percentile(self._trials, _ECHO_PERCENTILE, axis=0)
        quiet = max(self._noise + _ECHO_OVER_NOISE_DB, before - _CANCELLED_DB)
        if before < self._noise + _ECHO_OVER_NOISE_DB:
            self.echo = Echo.ABSENT
        elif after < quiet and rest < max(quiet, before - _SUBTRACTED_DB):
            self.echo = Echo.CANCELLED
        else:
            self.echo = Echo.LEAKING

    def _find_delay(self) -> None:
        """The lag at which the microphone's loudness rises with the speaker's."""
        longest = chunks_in(_LONGEST_DELAY_SECONDS)
        heard, played = (np.diff(10 ** (np.array(levels) / 40)) for levels in (self._heard, self._played))
        match = np.correlate(played, heard[longest:])[::-1] / (
            np.linalg.norm(heard) * np.linalg.norm(played) + 1e-9
        )
        if match.max() > _DELAY_MATCH:
            self._delay = int(match.argmax()) + 1
