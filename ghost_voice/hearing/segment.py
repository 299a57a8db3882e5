"""Step one: finds utterances between pauses, by their level over the room's own noise.

A neural detector (Silero) was no use here: after minutes of quiet it misses half of all lone letters
in a reverberant room. This one also passes bangs and barks, which the later steps reject.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from ghost_voice.audio.chunks import CHUNK, CHUNK_SECONDS, RATE, Samples, chunks_in, silence

LEVEL = 0.1  # the RMS that every utterance is scaled to, as Vosk is sensitive to level
LEAD_SECONDS = 0.3  # kept from before the vowel, where C, F and Z are told apart
TAIL_SECONDS = 0.12  # and of the quiet after it, so that it can be recognized while the pause runs on
START_SECONDS = 0.06  # a click is shorter
_GAP_SECONDS = 0.24  # the quiet that ends an utterance: more than a stop inside a word
_PAUSE_SECONDS = 0.2  # will do after a clear letter. For every utterance, it would break up sentences.
_NOISE_SECONDS = 3.0  # long enough to hold a pause, short enough to follow a tap being turned on
_NOISE_PERCENTILE = 20  # the quiet end of that stretch is the room
_OPENING_SECONDS = 1.5  # until then, what was taken for the room may have been a voice
_START_DB = 10.0  # the voice bands over the room; steady noise wobbles by less
_GOING_DB = 6.0  # once someone is speaking, less will do
_HISS_DB = 3.5  # and less again in the high bands, which are wider and so steadier
_HISS_SECONDS = 0.3  # how long the unvoiced end of S, X or H may outlast the vowel
_ECHO_DB = 16.0  # this far under its peak, a sound is only echoing round the room
_STEADY_PERCENTILE, _LOUD_PERCENTILE = 60, 92  # a television, or talk, is still there at the first
_STEADY_DB = 3.5  # over the room
_FOREGROUND_DB = 8.0  # this far over all that came just before, it is someone else, and nearer
_ONSET_SECONDS, _SETTLED_SECONDS = 0.1, 0.5  # a voice takes so long to rise, and a word to reach its peak
_PEAK_FADE = 0.97  # 7 dB a second, far slower than a room

_WINDOW = np.hanning(2 * CHUNK).astype(np.float32)
_WINDOW_GAIN = CHUNK * float((_WINDOW**2).sum())
_EDGES_HZ = (100, 300, 500, 750, 1000, 1400, 2000, 2800, 4000, 5600, 7600)
_EDGES = [hz * len(_WINDOW) // RATE for hz in _EDGES_HZ]
_VOICE_BANDS, _HISS_BANDS = slice(0, 6), slice(6, None)
_QUIETEST = (1e-7 * np.diff(_EDGES)).astype(np.float32)  # about 16-bit rounding noise
_HUSH = np.random.default_rng(0).normal(0, LEVEL / 300, round(LEAD_SECONDS * RATE)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Utterance:
    samples: Samples  # scaled to `LEVEL`; empty if it went on too long to be for the referee
    start: float
    end: float
    decibels: float
    noise_decibels: float

    @property
    def gated(self) -> bool:
        """A noise gate leaves pure silence before a word, and may have clipped its start."""
        return len(self.samples) > 0 and bool(np.abs(self.samples[: RATE // 10]).max() < LEVEL / 1000)

    @property
    def seconds(self) -> float:
        return self.end - self.start


class Segmenter:
    def __init__(self) -> None:
        self.now = self.start = 0.0
        self._count = self._voiced_run = 0
        self._previous = silence(CHUNK_SECONDS)
        self._room: deque[Samples] = deque(maxlen=chunks_in(_NOISE_SECONDS))
        self._noise = self._peaks = _QUIETEST
        self._background: Samples | None = None  # the loud end of the talk that this utterance began over
        self._in_front = False
        self._lead: deque[Samples] = deque(maxlen=chunks_in(LEAD_SECONDS + START_SECONDS))
        self._opening: list[tuple[Samples, Samples]] | None = []
        self._chunks: list[Samples] = []
        self._bands: list[Samples] = []
        self._last_voiced = self._last_sound = 0.0
        self.ending: Utterance | None = None  # what the utterance under way will be, if the quiet lasts

    @property
    def speaking(self) -> bool:
        return bool(self._bands)

    @property
    def briefly_speaking(self) -> bool:
        """Not yet for too long to be meant for the referee."""
        return bool(self._chunks)

    @property
    def pausing(self) -> bool:
        """For long enough that `ending` may be taken as all of it."""
        return self.ending is not None and self._quiet_chunks >= chunks_in(_PAUSE_SECONDS)

    @property
    def _quiet_chunks(self) -> int:
        return chunks_in(self.now - self._last_sound)

    def forget(self) -> None:
        """Drop the utterance under way."""
        self._chunks, self._bands, self._voiced_run, self.ending = [], [], 0, None

    def feed(
        self, samples: Samples, longest: float, learn_noise: bool = True, only_echo: bool = False
    ) -> Utterance | None:
        self._count += 1
        self.now = self._count * CHUNK_SECONDS
        bands = self._measure(samples, learn_noise)
        over_noise = np.minimum(bands / self._noise, 1 if only_echo else np.inf)
        self._lead.append(samples)
        if self.speaking and learn_noise and self._spoken_over(bands):
            earlier = self._cut_short()
            self._begin(bands)
            return earlier
        if self.speaking:
            self._extend(samples, bands, longest)
            self._follow(bands, over_noise)
        elif not (learn_noise and self._look_back(samples, bands)):
            self._watch(bands, over_noise)
        if not self.speaking:
            return None
        if self._quiet_chunks < chunks_in(TAIL_SECONDS):
            self.ending = None
        elif self.ending is None:
            self.ending = self._utterance()
        return self.finish() if self._quiet_chunks >= chunks_in(_GAP_SECONDS) else None

    def finish(self) -> Utterance | None:
        """The utterance under way. A short recording with no quiet in it is all one."""
        if self._opening:
            self._noise = _QUIETEST
            self._reopen()
        utterance = (self.ending or self._utterance()) if self.speaking else None
        self.forget()
        return utterance

    def _watch(self, bands: Samples, over_noise: Samples) -> None:
        self._voiced_run = self._voiced_run + 1 if _db(over_noise[_VOICE_BANDS]) > _START_DB else 0
        if self._voiced_run >= chunks_in(START_SECONDS):
            self._begin(bands)

    def _begin(self, bands: Samples) -> None:
        self._chunks, self._bands, self._peaks, self._opening = list(self._lead), [bands], bands, None
        self.start, self.ending = self.now - START_SECONDS, None
        self._background, self._in_front = self._steady_talk(), False
        self._last_voiced = self._last_sound = self.now

    def _spoken_over(self, bands: Samples) -> bool:
        """Whether a nearer voice has broken in on a television, or on talk that is further off."""
        if self.now - self.start < _SETTLED_SECONDS or not _stands_out(bands, self._peaks_before()):
            return False
        return self._steady_talk() is not None

    def _peaks_before(self) -> Samples:
        earlier = np.array(self._room)[-chunks_in(_NOISE_SECONDS / 2) : -chunks_in(_ONSET_SECONDS)]
        loudest: Samples = earlier[earlier.sum(axis=1).argmax()] if len(earlier) else self._peaks
        return loudest

    def _steady_talk(self) -> Samples | None:
        """Its loud end, if there has been talk for most of the last few seconds."""
        if len(self._room) < chunks_in(_OPENING_SECONDS):
            return None
        earlier = np.array(self._room)[: -chunks_in(_ONSET_SECONDS)]
        usual, loud = np.percentile(earlier, (_STEADY_PERCENTILE, _LOUD_PERCENTILE), axis=0)
        return (
            np.maximum(loud, self._noise) if _db((usual / self._noise)[_VOICE_BANDS]) > _STEADY_DB else None
        )

    def _cut_short(self) -> Utterance:
        del self._chunks[-chunks_in(_ONSET_SECONDS) :], self._bands[-chunks_in(_ONSET_SECONDS) :]
        self._last_sound = min(self._last_sound, self.now - _ONSET_SECONDS)
        return self._utterance()

    def _look_back(self, samples: Samples, bands: Samples) -> bool:
        """A voice that was speaking from the first moment shows only once the room is heard without it."""
        if self._opening is None or self.now > _OPENING_SECONDS:
            self._opening = None
            return False
        self._opening.append((samples, bands))
        return self._reopen()

    def _reopen(self) -> bool:
        assert self._opening
        levels = [_db((bands / self._noise)[_VOICE_BANDS]) for _, bands in self._opening]
        first = levels[1 : 1 + 2 * chunks_in(START_SECONDS)]
        if len(first) < 2 * chunks_in(START_SECONDS) or min(first) <= _START_DB:
            return False
        self._chunks, self._bands = (list(each) for each in zip(*self._opening, strict=True))
        last = max(place for place, level in enumerate(levels, 1) if level > _GOING_DB)
        self._last_voiced = self._last_sound = last * CHUNK_SECONDS
        self.start, self._peaks, self._opening = 0.0, np.max(self._bands, axis=0), None
        return True

    def _extend(self, samples: Samples, bands: Samples, longest: float) -> None:
        if self.now - self.start <= longest + _GAP_SECONDS:
            self._chunks.append(samples)
        else:
            self._chunks = []
            del self._bands[: -chunks_in(longest)]
        self._bands.append(bands)

    def _follow(self, bands: Samples, over_noise: Samples) -> None:
        # Each band dies away from its own peak, so a faint S still counts after a loud vowel.
        self._peaks = np.maximum(bands, self._peaks * _PEAK_FADE)
        if self._background is not None:
            self._in_front |= _stands_out(bands, self._background)
            if self._in_front:  # it is over when only the background is left
                over_noise = np.minimum(over_noise, bands / self._background)
        fresh = np.where(bands > self._peaks * 10 ** (-_ECHO_DB / 10), over_noise, np.minimum(over_noise, 1))
        if _db(fresh[_VOICE_BANDS]) > _GOING_DB:
            self._last_voiced = self._last_sound = self.now
        elif _db(fresh[_HISS_BANDS]) > _HISS_DB and self.now - self._last_voiced < _HISS_SECONDS:
            self._last_sound = self.now

    def _utterance(self) -> Utterance:
        powers = np.maximum(np.array(self._bands) - self._noise, 0).sum(axis=1)
        level = math.sqrt(powers[powers >= powers.max() / 30].mean() / _WINDOW_GAIN) + 1e-9
        samples = np.concatenate([silence(0), *self._chunks]) * np.float32(LEVEL / level)
        if not self.start and len(samples):  # both recognizers expect some quiet around a word
            samples = np.concatenate([_HUSH, samples, _HUSH[: round(TAIL_SECONDS * RATE)]])
        noise = 10 * math.log10(self._noise.sum() / _WINDOW_GAIN)
        return Utterance(samples, self.start, self._last_sound, 20 * math.log10(level), noise)

    def _measure(self, samples: Samples, learn_noise: bool) -> Samples:
        spectrum = np.fft.rfft(np.concatenate([self._previous, samples]) * _WINDOW)
        bands: Samples = np.add.reduceat(spectrum.real**2 + spectrum.imag**2, _EDGES)[:-1].astype(np.float32)
        self._previous = samples
        if learn_noise:
            self._room.append(bands)
            if self._count % 10 == 0 or len(self._room) < 10:
                quiet = np.sort(np.array(self._room), axis=0)[len(self._room) * _NOISE_PERCENTILE // 100]
                # Noise averages about half as much again as its quiet end.
                self._noise = np.maximum(1.5 * quiet, _QUIETEST)
        return bands


def _stands_out(bands: Samples, behind: Samples) -> bool:
    return bool(bands.sum() > behind.sum() * 10 ** (_FOREGROUND_DB / 10))


def _db(ratios: Samples) -> float:
    return 10 * math.log10(float(ratios.sum()) / len(ratios) + 1e-9)
