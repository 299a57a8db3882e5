"""The referee's three soft sounds."""

from functools import cache

import numpy as np

from ghost_voice.audio.chunks import SPEECH_RATE, Samples
from ghost_voice.referee.announcements import Chime

_PEAK = 0.16  # about 10 dB under the voice
# Each note's hertz and seconds: a tick, a rise like a question, and a fall.
_NOTES = {
    Chime.HEARD: ((880, 0.04),),
    Chime.UNCLEAR: ((392, 0.1), (523, 0.16)),
    Chime.LOST: ((440, 0.06), (330, 0.1)),
}


@cache
def chime(which: Chime) -> Samples:
    notes = []
    for hertz, seconds in _NOTES[which]:
        times = np.arange(round(seconds * SPEECH_RATE)) / SPEECH_RATE
        swell = np.sin(np.pi * np.sqrt(times / seconds)) ** 2  # no click at either end
        notes.append(_PEAK * swell * np.sin(2 * np.pi * hertz * times))
    return np.concatenate(notes).astype(np.float32)
