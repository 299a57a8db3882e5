"""Simulates the referee's voice coming back into its microphone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice import lexicon
from ghost_voice.audio.alignment import Aligner
from ghost_voice.audio.chunks import CHUNK, CHUNK_SECONDS, RATE, SPEECH_RATE, Chunk, resampled
from ghost_voice.audio.drift import Drift
from ghost_voice.cli import parts
from ghost_voice.hearing.listener import Listener
from ghost_voice.referee.announcements import Line, Spelled
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Intent
from ghost_voice.speaking.clips import Clips
from ghost_voice.speaking.voices import SystemVoice
from ghost_voice.storage.preferences import Preferences

NAMES = ("Ann", "Ben", "Cy", "Dorothy")
OPENING: Line = ("Ghost, with the standard word list. Say help at any time. Ann, say the first letter.",)
_AFTER_SECONDS, _SKIP_SECONDS = 2.4, 0.2
_JITTER_SECONDS = 0.003  # how late a block comes, on average; on the virtual devices it is under 0.001
_clips = cache(lambda: Clips(SystemVoice()))
_words = cache(lambda: lexicon.shipped("common"))


def spoken(line: Line) -> Sound:
    samples = parts.delivery(Preferences()).render(line, _clips())
    return resampled(samples, SPEECH_RATE, RATE).astype(np.float64)


class Devices:
    """A speaker and a microphone with clocks of their own, which deliver in bursts to the real aligner."""

    def __init__(self, late: float, drift: float, rng: np.random.Generator) -> None:
        self._late, self._drift, self._rng = late, drift, rng
        self._aligner, self._clocks = Aligner(), Drift()
        self._now = self._next_played = 0.0

    def chunks(self, heard: Sound, played: Sound) -> Iterator[Chunk]:
        """Both are given by the microphone's clock."""
        stride, began = CHUNK / (1 + self._drift), self._now
        # Finely, or the interpolation's own error would spoil the cancelling.
        fine = resampled(played.astype(np.float32), RATE, 8 * RATE)
        for number, piece in enumerate(room.pieces(heard)):
            while self._next_played < (number + self._rng.integers(1, 3)) * CHUNK:
                moments = self._next_played + np.arange(CHUNK) * stride / CHUNK
                given = fine[np.rint(8 * moments).astype(int).clip(0, len(fine) - 1)]
                self._clocks.speaker.tick(CHUNK_SECONDS, self._arrival(began + self._next_played / RATE))
                for each in self._clocks.retimed(given if np.abs(given).max() > 1e-4 else 0 * given):
                    self._aligner.play(each)
                self._next_played += stride
            self._now += CHUNK_SECONDS
            if self._now > self._late:
                self._clocks.microphone.tick(CHUNK_SECONDS, self._arrival(self._now))
                yield self._aligner.pair(piece)
        self._next_played -= len(heard)

    def _arrival(self, due: float) -> float:
        return due + self._rng.exponential(_JITTER_SECONDS)


@dataclass
class Loop:
    listener: Listener
    response: Sound
    noise: Sound
    rng: np.random.Generator
    echo_decibels: float = 6.0  # over a player
    noise_decibels: float = 20.0  # under one
    delay: float = 0.14
    unsteady: bool = False  # the delay jumps and the speaker distorts, which no canceller can follow
    late: float | None = None  # seconds by which the microphone starts after the speaker
    drift: float = 0.0  # how much faster the speaker's clock runs, as a share
    skipping: bool = False  # a busy machine puts the two devices a chunk out of step, for a moment

    def __post_init__(self) -> None:
        self._gain = 0.0  # set by the first announcement, as a volume knob stays where it is
        self._devices = None if self.late is None else Devices(self.late, self.drift, self.rng)

    def fragment(self) -> str:
        return str(self.rng.choice(_words().words))[: self.rng.integers(1, 6)]

    def readback(self, fragment: str) -> Line:
        return (Spelled(fragment, len(fragment) - 1), f". {self.rng.choice(NAMES)}'s turn.")

    def turn(
        self, line: Line, fragment: str, player: Sound | None = None, before_end: float = 0
    ) -> list[Intent]:
        """What is heard of one announcement, and of a player who starts so long before its echo ends."""
        expectation = Expectation(Stage.MOVE, fragment, names=NAMES, words=_words(), mendable=fragment[:-1])
        heard = (
            self.listener.feed(chunk, expectation) for chunk in self._chunks(spoken(line), player, before_end)
        )
        return [each.intent for each in heard if each]

    def _chunks(self, speech: Sound, player: Sound | None, before_end: float) -> Iterator[Chunk]:
        after = _AFTER_SECONDS + (0 if player is None else len(player) / RATE)
        lead = room.quiet(0.4)
        played = np.r_[lead, speech, room.quiet(after)]
        played = played[: len(played) // CHUNK * CHUNK]
        lag = round((self.delay + self.unsteady * self.rng.uniform(0, 0.1)) * RATE)
        echo = np.roll(np.tanh(played * 8) if self.unsteady else played, lag)
        heard = room.reverberant(echo, self.response)
        self._gain = self._gain or room.loudness(room.at_level(heard, self.echo_decibels)) / room.loudness(
            heard
        )
        heard *= self._gain
        heard += room.looped(self.noise, len(heard), self.noise_decibels, self.rng)
        if player is not None:
            start = max(len(played) + lag - round((after + before_end) * RATE), 0)
            heard[start : start + len(player)] += player[: len(heard) - start]
        if self.skipping:
            first = CHUNK * self.rng.integers(len(lead) // CHUNK, (len(lead) + len(speech)) // CHUNK)
            skipped = slice(first, first + round(_SKIP_SECONDS * RATE))
            played[skipped] = np.roll(played, CHUNK)[skipped]
        return (
            self._devices.chunks(heard, played)
            if self._devices
            else map(Chunk, room.pieces(heard), room.pieces(played))
        )
