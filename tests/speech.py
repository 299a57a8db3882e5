"""Synthetic players, and a table that hears them through the real recognizers."""

import io
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
import soundfile
from numpy._core._multiarray_umath import __cpu_features__
from support import Table

from benchmarks import room
from ghost_voice.audio.chunks import RATE, SPEECH_RATE, resampled
from ghost_voice.speaking.voices import SystemVoice

# Flite's voices were built from real people, and none is the referee's own. Elsewhere, the system's speaks.
VOICES = ("rms", "kal16", "awb") if sys.platform == "linux" else ("",)


@cache
def said(text, voice=VOICES[0]):
    """A bar in the text is a pause of a third of a second."""
    if "|" in text:
        return np.concatenate([np.r_[said(part, voice), room.quiet(0.35)] for part in text.split("|")])
    text = text.strip().rstrip(".") + "."
    if voice:
        command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
        samples, rate = soundfile.read(io.BytesIO(subprocess.check_output(command)), dtype="float32")
    else:
        samples, rate = SystemVoice().synthesize(text, 160), SPEECH_RATE
    return room.at_level(room.trimmed(resampled(samples, rate, RATE).astype(np.float64)))


def in_a_room(speech, seed=0, after=2.5):
    """With a little reverberation, over faint noise."""
    rng = np.random.default_rng(seed)
    sound = np.r_[room.quiet(0.6), speech, room.quiet(after)]
    sound = room.reverberant(sound, room.made_up_response(0.3, np.random.default_rng(0)), -9)
    return sound + rng.normal(0, 0.001, len(sound))


def recording(lines, voice=VOICES[0]):
    """Lines are parted by semicolons."""
    return np.concatenate([in_a_room(said(line, voice), seed) for seed, line in enumerate(lines.split(";"))])


def unmet(reason, *values):
    """A case that the hearing should pass, and does not yet."""
    return pytest.param(*values, marks=pytest.mark.xfail(sys.platform == "linux", reason=reason, strict=True))


def close_call(*values, vnni):
    """Whisper's 8-bit sums round differently with AVX-512 VNNI. `vnni` is where this must pass."""
    other = bool(__cpu_features__.get("AVX512VNNI")) != vnni
    return pytest.param(*values, marks=pytest.mark.xfail(other, reason="a close call on this processor"))


class SpokenTable(Table):
    def __init__(self, listener, *arguments, **options):
        super().__init__(*arguments, **options)
        self.listener = listener

    def hear(self, sound):
        """Everything that the referee says to it."""
        replies = []
        for chunk in room.chunks(sound):
            if heard := self.listener.feed(chunk, self.referee.expectation):
                replies.append(self.referee.hear(heard))
                if replies[-1].lesson:
                    self.listener.learn(replies[-1].lesson)
        return " ".join(reply.announcement.say for reply in replies if reply.announcement)

    def aloud(self, lines, voice=VOICES[0]):
        return self.hear(recording(lines, voice))
