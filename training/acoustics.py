"""Other voices, rooms, microphones and noises, made from the few that there are."""

import io
import subprocess
from dataclasses import dataclass, replace

import numpy as np
import soundfile
from numpy.random import Generator

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.hearing.pitch import pitch_of
from training.material import Material

_RAW = ["-t", "f32", "-r", str(RATE), "-c", "1", "-"]
_HERTZ = np.linspace(0, RATE / 2, 81)


@dataclass(frozen=True)
class Throat:
    """Makes another person of a recorded voice."""

    pitch: float  # which moves the formants too, as a smaller throat does
    tempo: float

    @classmethod
    def drawn(cls, rng: Generator, children: float) -> "Throat":
        if rng.random() < children:
            return cls(rng.uniform(1.15, 1.55), rng.uniform(0.65, 1.0))
        return cls(rng.uniform(0.88, 1.12), rng.uniform(0.8, 1.1 if rng.random() < 0.8 else 1.6))

    @classmethod
    def of_a_small_child(cls, voice: Sound, rng: Generator) -> "Throat":
        """A low voice is raised further."""
        raised = rng.uniform(280, 400) / max(pitch_of(voice.astype(np.float32)), 1)
        return cls(float(np.clip(raised, 1.1, rng.uniform(1.5, 1.8))), rng.uniform(0.6, 1.0))

    def voiced(self, speech: Sound) -> Sound:
        effects = f"speed {self.pitch:.3f} rate {RATE} tempo -s {self.tempo / self.pitch:.3f}".split()
        quiet_enough = np.r_[speech * (0.3 / np.abs(speech).max()), room.quiet(0.02)].astype("<f4").tobytes()
        made = subprocess.check_output(["sox", "-R", "-V1", *_RAW, *_RAW, *effects], input=quiet_enough)
        return room.at_level(np.frombuffer(made, "<f4").astype(np.float64))


@dataclass(frozen=True)
class Place:
    """A room and its microphone, which everyone at a table shares."""

    response: Sound
    reverberation: float  # decibels, against the direct sound
    noise: Sound
    noise_decibels: float  # under the speech
    colour: Sound  # the microphone's gain in decibels, at each of `_HERTZ`
    television: Sound | None
    gate_lag: float  # seconds that a noise gate takes to open, if there is one

    @classmethod
    def drawn(cls, material: Material, rng: Generator, noisiest: float) -> "Place":
        colour = rng.normal(0, 2.5, 17) + np.linspace(0, rng.normal(-1, 5), 17)
        colour, band = np.interp(_HERTZ, _HERTZ[::5], colour), rng.random()
        if band < 0.08:  # a telephone's
            colour[(rng.uniform(200, 350) > _HERTZ) | (rng.uniform(3300, 3900) < _HERTZ)] = -45
        elif band < 0.2:
            colour[rng.uniform(3800, 7500) < _HERTZ] = -50
        measured = material.rooms[rng.integers(len(material.rooms))]
        return cls(
            measured if rng.random() < 0.8 else room.made_up_response(rng.uniform(0.2, 0.7), rng),
            rng.uniform(-4, 3) if rng.random() < 0.75 else rng.uniform(-25, -4),
            _noise(material, rng),
            rng.uniform(noisiest, 25) if rng.random() < 0.75 else rng.uniform(25, 50),
            colour,
            _television(material, rng) if rng.random() < 0.1 else None,
            rng.uniform(0.03, 0.11) if rng.random() < 0.09 else 0.0,
        )

    def from_another_chair(self, rng: Generator) -> "Place":
        return replace(self, reverberation=self.reverberation + rng.uniform(-2, 2))

    def recorded(self, sound: Sound, rng: Generator, decibels: float = 0) -> Sound:
        sound = room.at_level(room.reverberant(sound, self.response, self.reverberation))
        sound = room.at_level(self._coloured(sound), decibels + rng.uniform(-3, 3))
        heard = sound + self._coloured(room.looped(self.noise, len(sound), self.noise_decibels, rng))
        if self.television is not None:
            heard += self._coloured(room.looped(self.television, len(sound), rng.uniform(13, 22), rng))
        return heard * _gate(sound, self.gate_lag, rng) if self.gate_lag else heard

    def _coloured(self, sound: Sound) -> Sound:
        size = 1 << len(sound).bit_length()
        gains = np.interp(np.linspace(0, RATE / 2, size // 2 + 1), _HERTZ, self.colour)
        return np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (gains / 20))[: len(sound)]


def whispered(speech: Sound, rng: Generator) -> Sound:
    """Noise in the shape of each moment's formants, with the harmonics smoothed away."""
    size, hop = 512, 128
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(speech, size), size)[::hop] * np.hanning(size)
    cepstra = np.fft.irfft(np.log(np.abs(np.fft.rfft(frames)) + 1e-6))
    cepstra[:, 26:-25] = 0
    breath = np.minimum(np.fft.rfftfreq(size, 1 / RATE) / rng.uniform(900, 2500), 1) ** 1.5
    puffs = np.fft.irfft(
        np.exp(np.fft.rfft(cepstra).real) * breath * np.fft.rfft(rng.normal(size=frames.shape))
    )
    made = np.zeros(len(speech) + 2 * size)
    for number, puff in enumerate(puffs * np.hanning(size)):
        made[number * hop :][:size] += puff
    return room.at_level(made[size:-size])


def false_start(speech: Sound, rng: Generator) -> Sound:
    """The first sound of a word, broken off."""
    begins = room.loud_frames(speech)[0] * room.FRAME
    piece = speech[begins:][: min(round(rng.uniform(0.09, 0.2) * RATE), (len(speech) - begins) // 2)]
    return np.asarray(piece * np.minimum(np.linspace(rng.uniform(3, 12), 0, len(piece)), 1))


def stammered(speech: Sound, rng: Generator) -> Sound:
    starts = (
        np.r_[false_start(speech, rng), room.quiet(rng.uniform(0.03, 0.2))] for _ in range(rng.integers(1, 4))
    )
    return np.concatenate([*starts, speech])


def compressed(speech: Sound) -> Sound:
    """Some of the talk was kept as Vorbis, so some of everything is, or a network would learn the codec."""
    file = io.BytesIO()
    soundfile.write(file, speech, RATE, format="OGG")
    return np.asarray(soundfile.read(io.BytesIO(file.getvalue()))[0])


def _gate(speech: Sound, lag: float, rng: Generator) -> Sound:
    loud = (power := room.frame_power(speech)) > power.max() / 300
    opens = np.r_[np.zeros(round(lag * 100)), np.ones(rng.integers(15, 60))]
    is_open = np.convolve(loud, opens)[: len(loud)] > 0
    return np.interp(np.arange(len(speech)) / room.FRAME, np.arange(len(loud)), is_open)


def _television(material: Material, rng: Generator) -> Sound:
    talk = material.speech["chatter"]
    lines = [room.at_level(talk[place].sound[: 4 * RATE]) for place in rng.integers(len(talk), size=2)]
    return room.reverberant(np.concatenate(lines), material.rooms[rng.integers(len(material.rooms))], 4)


def _noise(material: Material, rng: Generator) -> Sound:
    if rng.random() < 0.6:
        whole = material.noises[rng.integers(len(material.noises))]
        noise = room.looped(whole, 6 * RATE, 0, rng)
    else:
        noise = _coloured(6 * RATE, rng.uniform(0, 1), rng)
    noise /= noise.std()
    if rng.random() < 0.35:  # crockery
        for start in rng.integers(len(noise), size=rng.integers(3, 12)):
            piece = noise[start : start + RATE // 4]
            piece += _ring(rng)[: len(piece)] * rng.uniform(1, 8)
    return noise


def _coloured(length: int, slope: float, rng: Generator) -> Sound:
    spectrum = np.fft.rfft(rng.normal(size=length))
    return np.fft.irfft(spectrum / (np.linspace(0, 8000, len(spectrum)) + 60) ** slope, length)


def _ring(rng: Generator) -> Sound:
    times = np.arange(RATE // 4) / RATE
    tones = np.sin(2 * np.pi * np.outer(rng.uniform(500, 6000, 5), times)).sum(axis=0) / 2
    return np.asarray(
        (tones + rng.normal(size=len(times)) * np.exp(-times * 150)) * np.exp(-times * rng.uniform(15, 60))
    )


def _breathy(seconds: float, pitch: float, voicing: float, rng: Generator) -> Sound:
    """One puff through a mouth's resonances: a cough, a bark, or a syllable of a laugh."""
    times = np.arange(round(seconds * RATE)) / RATE
    phase = np.cumsum(pitch * (1 + rng.uniform(-0.4, 0.1) * times / seconds)) / RATE
    source = voicing * (phase % 1 - 0.5) * 6 + (1 - voicing) * rng.normal(size=len(times))
    hertz = np.fft.rfftfreq(len(times), 1 / RATE)
    formants = rng.uniform((450, 1100, 2300), (950, 1900, 3300))
    mouth = sum(1 / (1 + ((hertz - each) / rng.uniform(80, 300)) ** 2) for each in formants) + 0.02
    puff = np.fft.irfft(np.fft.rfft(source) * mouth, len(times))
    return np.asarray(puff * np.minimum(times / rng.uniform(0.005, 0.04), 1) * np.exp(-3 * times / seconds))


def _music(rng: Generator) -> Sound:
    notes = []
    for _ in range(rng.integers(1, 8)):
        times = np.arange(round(rng.uniform(0.15, 0.7) * RATE)) / RATE
        pitch = 110 * 2 ** (rng.integers(40) / 12) * (1 + rng.uniform(0, 0.004) * np.sin(36 * times))
        harmonics = np.arange(1, rng.integers(2, 9))
        tone = (np.sin(2 * np.pi * np.outer(harmonics, np.cumsum(pitch)) / RATE).T / harmonics).sum(axis=1)
        notes.append(tone * np.minimum(times / 0.02, 1) * np.exp(-times * rng.uniform(0, 8)))
    return np.concatenate(notes)


def wordless(rng: Generator) -> Sound:
    """A laugh, a cough, a knock or a tune."""
    sort, pitch = rng.integers(4), rng.uniform(120, 500)
    if sort == 0:
        seed, syllables = rng.integers(2**32), rng.integers(2, 7)
        puffs = [
            _breathy(rng.uniform(0.12, 0.2), pitch * 0.95**count, 0.7, np.random.default_rng(seed))
            for count in range(syllables)
        ]
    elif sort == 1:
        puffs = [
            _breathy(rng.uniform(0.2, 0.5), pitch, rng.uniform(0, 0.5), rng)
            for _ in range(rng.integers(1, 3))
        ]
    elif sort == 2:
        puffs = [
            _ring(rng) + _coloured(RATE // 4, 1, rng) * np.geomspace(rng.uniform(0, 4000) + 1, 1, RATE // 4)
        ]
    else:
        puffs = [_music(rng)]
    return room.at_level(np.concatenate([np.r_[puff, room.quiet(rng.uniform(0, 0.08))] for puff in puffs]))
