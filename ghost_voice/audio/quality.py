"""What is wrong with a microphone's sound, judged from a word and the quiet around it."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from ghost_voice.audio.chunks import CHUNK, RATE, Samples, decibels

_FAINT_DB = -50.0  # for the loudest moment of a word
_CLIPPED = 0.001  # the share of a word's samples at full scale
_FLAT_TOPS = 0.02  # or at its own peak, where the level was turned down after the clipping
_WORD_DB = 20.0  # a word is all that is so near its loudest moment
_DEAD_DB, _GATE_DEPTH_DB = -80.0, 60.0  # no room is both so quiet and so far under a voice
_TELEPHONE_TOP, _ABOVE_TELEPHONE = (2000, 3400), (4400, 7000)  # Hz
_CLIFF_DB = 44.0  # from the one band to the other


class Fault(Enum):
    CLIPPING = "It is clipping."
    FAINT = "That is faint."
    GATE = "It falls dead between words: a noise gate, which cuts the start off letters."
    TELEPHONE = "It has only a telephone's sound, as a Bluetooth headset gives, so letters blur together."


_INPUT = {
    "darwin": "System Settings, Sound, Input",
    "win32": "Settings, System, Sound, Input",
    "linux": "Settings, Sound, Input (or pavucontrol, Input Devices)",
}
_NO_GATE = {
    "darwin": "While this runs, choose the microphone in the menu bar or Control Centre, and set Mic Mode to "
    "Standard. Quit any noise-cancelling app.",
    "win32": "Under Settings, System, Sound, choose the microphone and set Audio enhancements to Off. "
    "Turn off noise cancelling in the laptop maker's sound app too.",
    "linux": "Turn off EasyEffects, NoiseTorch or the echo-cancel module, or choose the plain microphone "
    f"under {_INPUT['linux']}.",
}


@dataclass(frozen=True)
class Quality:
    loudest: float  # decibels against full scale
    room: float
    faults: tuple[Fault, ...]


def measured(chunks: Sequence[Samples]) -> Quality:
    frames, levels = np.stack(chunks), np.array([decibels(chunk) for chunk in chunks])
    loudest, room = float(levels.max()), float(np.percentile(levels, 20))
    word = np.abs(frames[levels > loudest - _WORD_DB])
    faint = loudest < _FAINT_DB
    found = {
        Fault.CLIPPING: not faint
        and (np.mean(word > 0.98) > _CLIPPED or np.mean(word > 0.98 * word.max()) > _FLAT_TOPS),
        Fault.FAINT: faint,
        Fault.GATE: not faint and room < min(_DEAD_DB, loudest - _GATE_DEPTH_DB),
        Fault.TELEPHONE: not faint and _cliff(frames) > _CLIFF_DB,
    }
    return Quality(loudest, room, tuple(fault for fault in Fault if found[fault]))


def advice(fault: Fault, system: str = sys.platform) -> str:
    system = system if system in _INPUT else "linux"
    cure = {
        Fault.CLIPPING: f"Lower the input volume under {_INPUT[system]}.",
        Fault.FAINT: f"If you spoke, raise the input volume under {_INPUT[system]}.",
        Fault.GATE: _NO_GATE[system],
        Fault.TELEPHONE: f"Choose the laptop's own microphone under {_INPUT[system]}, or with --input.",
    }
    return f"{fault.value} {cure[fault]}"


def _cliff(frames: Samples) -> float:
    """How many decibels the sound loses just above a telephone's band."""
    power = (np.abs(np.fft.rfft(frames * np.blackman(CHUNK))) ** 2).mean(axis=0) + 1e-20
    hertz = np.fft.rfftfreq(CHUNK, 1 / RATE)
    below, above = (
        power[(low <= hertz) & (hertz <= high)].mean() for low, high in (_TELEPHONE_TOP, _ABOVE_TELEPHONE)
    )
    return float(10 * np.log10(below / above))
