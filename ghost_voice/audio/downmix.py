"""Makes one clean channel of whatever a microphone or a recording gives."""

import numpy as np

from ghost_voice.audio.chunks import Samples

_MEMORY_SECONDS = 1.0


class Downmix:
    """Takes away any constant offset, and turns over a channel that would cancel the others."""

    def __init__(self, rate: float) -> None:
        self._memory = rate * _MEMORY_SECONDS
        self._offsets = self._likeness = np.zeros(1, np.float32)
        self._count = 0

    def mono(self, block: Samples) -> Samples:
        """From a row for each moment and a column for each channel."""
        if not block.any():  # exact zeros tell of a muted microphone, and must stay so
            return np.zeros(len(block), np.float32)
        self._count += len(block)
        share = min(len(block) / min(self._count, self._memory), 1)
        self._offsets = self._offsets + share * (block.mean(axis=0) - self._offsets)
        block = block - self._offsets
        self._likeness = self._likeness + share * (block.T @ block - self._likeness)
        loudest = self._likeness[self._likeness.diagonal().argmax()]
        # Channels that are merely unlike are left as they are.
        signs = np.where(loudest < -loudest.max() / 3, -1, 1)
        return np.asarray(block @ (signs * signs[0]) / len(signs), np.float32).clip(-1, 1)
