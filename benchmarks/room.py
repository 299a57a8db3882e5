"""A simulated room: reverberation, noise and level."""

import numpy as np
import numpy.typing as npt

from ghost_voice.audio.chunks import RATE, Chunk, Chunker, Samples

Sound = npt.NDArray[np.float64]
SPEECH_LEVEL = 0.04
FRAME = RATE // 100


def quiet(seconds: float) -> Sound:
    return np.zeros(int(seconds * RATE))


def frame_power(sound: Sound) -> Sound:
    return np.asarray((sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME) ** 2).mean(axis=1))


def loud_frames(sound: Sound) -> npt.NDArray[np.intp]:
    power = frame_power(sound)
    return np.flatnonzero(power > power.max() / 1000)


def trimmed(sound: Sound) -> Sound:
    loud = loud_frames(sound)
    return sound[max(0, loud[0] - 8) * FRAME : (loud[-1] + 8) * FRAME]


def loudness(sound: Sound) -> float:
    power = frame_power(sound)
    return float(np.sqrt(power[power > power.max() / 100].mean()))


def at_level(sound: Sound, decibels: float = 0) -> Sound:
    """Against a player's usual level."""
    return sound * (SPEECH_LEVEL / loudness(sound) * 10 ** (decibels / 20))


def reverberant(sound: Sound, response: Sound, tail_decibels: float = 0) -> Sound:
    """The direct sound, plus a room's reverberation. At equal energy, that is about a metre away."""
    tail = response[np.abs(response).argmax() :][:RATE].copy()
    tail[:40] = 0
    tail *= 10 ** (tail_decibels / 20) / np.linalg.norm(tail)
    tail[0] = 1
    size = 1 << (len(sound) + len(tail)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(tail, size))[: len(sound)]


def made_up_response(seconds: float, rng: np.random.Generator) -> Sound:
    """Noise that dies away by 60 dB in that time, for when there is no measured room to hand."""
    response = rng.normal(size=RATE) * 10 ** (-3 * np.arange(RATE) / RATE / seconds)
    response[0] = 10
    return response


def looped(noise: Sound, length: int, decibels_under_speech: float, rng: np.random.Generator) -> Sound:
    piece = noise.take(rng.integers(len(noise)) + np.arange(length), mode="wrap")
    return np.asarray(piece / piece.std() * SPEECH_LEVEL * 10 ** (-decibels_under_speech / 20))


def pieces(sound: Sound | Samples) -> list[Samples]:
    """As a 16-bit microphone would give it."""
    return list(Chunker(RATE).cut((np.floor(np.clip(sound, -1, 1) * 32768) / 32768).astype(np.float32)))


def chunks(sound: Sound | Samples) -> list[Chunk]:
    return [Chunk(piece) for piece in pieces(sound)]
