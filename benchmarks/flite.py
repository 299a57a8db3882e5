"""Flite's voices, which training never hears."""

import io
import subprocess

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE, resampled

VOICES = ("rms", "slt", "awb", "kal16")


def spoken(text: str, voice: str = VOICES[0]) -> Sound:
    wav = subprocess.check_output(["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"])
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return room.trimmed(resampled(samples, rate, RATE).astype(np.float64))
