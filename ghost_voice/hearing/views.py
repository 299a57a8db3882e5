"""Two ways of presenting a burst to the model. Their mistakes differ, so together they are surer."""

from collections.abc import Callable

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples, resampled
from ghost_voice.hearing import tuning

View = Callable[[Samples], Samples]


def bright(samples: Samples) -> Samples:
    """With the consonants lifted that distance and a room have dulled, and a little slower."""
    lifted = samples - np.float32(tuning.BRIGHTNESS) * np.concatenate([samples[:1], samples[:-1]])
    gain = np.float32(samples.std() / (lifted.std() + 1e-9))
    return resampled(lifted * gain, RATE * tuning.SLOWING, RATE)


def plain(samples: Samples) -> Samples:
    return samples
