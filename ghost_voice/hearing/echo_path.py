"""Learns the path from the speaker to the microphone, and subtracts what came along it.

WebRTC's canceller silences an echo well, but mangles a player who talks over it. This one leaves more of the
echo, and all of the player. It is a Kalman filter for each frequency, over the latest chunks played.
"""

import numpy as np

from ghost_voice.audio.chunks import CHUNK, CHUNK_SECONDS, Samples, chunks_in, silence

_ECHO_PATH_SECONDS = 0.8  # the devices' delay, and the loud part of a room's ring
_ECHO_PATH_DOUBT = 0.3  # about the power of a loud echo; less is slow to learn
_ECHO_SMOOTHING = 0.2  # how quickly a player's voice slows the learning
_ECHO_DRIFT = 0.0004  # how much the path may change in a chunk, as people move


class EchoPath:
    def __init__(self) -> None:
        shape = (chunks_in(_ECHO_PATH_SECONDS), CHUNK + 1)
        self._played = np.zeros(shape, np.complex64)  # spectra, the newest first
        self._path = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, _ECHO_PATH_DOUBT, np.float32)
        self._unexplained = np.zeros(CHUNK + 1, np.float32)
        self._previous = silence(CHUNK_SECONDS)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        if not (played.any() or self._played.any()):
            return heard
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0], self._previous = np.fft.rfft(np.concatenate([self._previous, played])), played
        rest = heard - np.fft.irfft((self._played * self._path).sum(axis=0))[CHUNK:].astype(np.float32)
        self._learn(rest)
        return rest

    def _learn(self, rest: Samples) -> None:
        """Quickly where the path is in doubt, and slowly while something else is making sound."""
        error = np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        self._unexplained += _ECHO_SMOOTHING * (np.abs(error) ** 2 - self._unexplained)
        power = self._played.real**2 + self._played.imag**2
        gain = self._doubt / ((power * self._doubt).sum(axis=0) + 2 * self._unexplained + 1e-9)
        self._path += gain * self._played.conj() * error
        self._doubt *= 1 - gain * power / 2
        strength = self._path.real**2 + self._path.imag**2
        self._doubt += _ECHO_DRIFT * (strength + strength.mean(axis=0))  # the delay may move too
        # Each chunk's share of the path must stay one chunk long.
        response = np.fft.irfft(self._path)
        response[:, CHUNK:] = 0
        self._path[:] = np.fft.rfft(response)
