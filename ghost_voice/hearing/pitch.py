"""How high a voice is. The recognizers know few children, so their doubt means less about a high one."""

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples

_FRAME, _HOP = RATE // 25, RATE // 100
_LOWEST_HZ, _HIGHEST_HZ = 70, 600
_LOUDEST_FRAMES = 15
_NEARLY = 0.8  # two periods match as well as one, so the first good match is taken


def pitch_of(samples: Samples) -> float:
    """In hertz, by the autocorrelation of the loudest frames."""
    if len(samples) < _FRAME:
        return 0.0
    frames = np.lib.stride_tricks.sliding_window_view(samples, _FRAME)[::_HOP]
    loudest = frames[np.argsort(-(frames**2).sum(axis=1))[:_LOUDEST_FRAMES]]
    # Flattened, or one loud harmonic would pass for the pitch.
    spectra = np.abs(np.fft.rfft(loudest * np.hanning(_FRAME), 2 * _FRAME))
    shortest = RATE // _HIGHEST_HZ
    matches = np.fft.irfft(spectra)[:, shortest : RATE // _LOWEST_HZ]
    periods = shortest + (matches >= _NEARLY * matches.max(axis=1, keepdims=True)).argmax(axis=1)
    return float(RATE / np.median(periods))
