"""How high a voice is, and whether it is one.

The recognizers know few children, so their doubt means less about a high voice.
"""

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples

_FRAME, _HOP = RATE // 25, RATE // 100
_LOWEST_HZ, _HIGHEST_HZ = 70, 600
_LOUDEST_FRAMES = 15
_NEARLY = 0.8  # two periods match as well as one, so the first good match is taken
_NOTE, _NOTE_HOP, _HELD_HOPS = 2048, RATE // 50, 5  # fine enough to part the harmonics, 0.1 s apart
_STEADY = 0.96  # of some 600 spoken letters, the steadiest came to 0.93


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


def rise_of(samples: Samples) -> float:
    """In octaves, from the first half of the sound's energy to the second."""
    energy = np.cumsum(samples**2)
    middle = int(np.searchsorted(energy, energy[-1] / 2)) if len(samples) else 0
    first, second = pitch_of(samples[:middle]), pitch_of(samples[middle:])
    return float(np.log2(second / first)) if first and second else 0.0


def is_a_tune(samples: Samples) -> bool:
    """An instrument holds its harmonics still, as no voice does. Vosk takes a note for an O."""
    if len(samples) < _NOTE + 2 * _HELD_HOPS * _NOTE_HOP:
        return False
    frames = np.lib.stride_tricks.sliding_window_view(samples, _NOTE)[::_NOTE_HOP]
    spectra = np.abs(np.fft.rfft(frames * np.hanning(_NOTE)))[:, _LOWEST_HZ * _NOTE // RATE : _NOTE // 4]
    levels = np.linalg.norm(spectra, axis=1) + 1e-9
    shapes, loud = spectra / levels[:, None], levels > levels.max() / 3
    likeness = (shapes[_HELD_HOPS:] * shapes[:-_HELD_HOPS]).sum(axis=1)[
        loud[_HELD_HOPS:] & loud[:-_HELD_HOPS]
    ]
    return len(likeness) >= _HELD_HOPS and float(np.median(likeness)) > _STEADY
