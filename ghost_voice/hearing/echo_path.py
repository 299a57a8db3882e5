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
_TURNS = 8  # the path's shares are trimmed in turn, as trimming all at once is half of the work


class EchoPath:
    def __init__(self) -> None:
        shape = (chunks_in(_ECHO_PATH_SECONDS), CHUNK + 1)
        self._played = np.zeros(shape, np.complex64)  # spectra, the newest first
        self._power = np.zeros(shape, np.float32)  # of those
        self._path = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, _ECHO_PATH_DOUBT, np.float32)
        self._unexplained = np.zeros(CHUNK + 1, np.float32)
        self._previous, self._turn = silence(CHUNK_SECONDS), 0

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        if not (played.any() or self._power.any()):
            return heard
        self._played[1:], self._power[1:] = self._played[:-1], self._power[:-1]
        self._played[0], self._previous = np.fft.rfft(np.concatenate([self._previous, played])), played
        self._power[0] = np.abs(self._played[0]) ** 2
        rest = heard - np.fft.irfft((self._played * self._path).sum(axis=0))[CHUNK:].astype(np.float32)
        self._learn(rest)
        return rest

    def _learn(self, rest: Samples) -> None:
        """Quickly where the path is in doubt, and slowly while something else is making sound."""
        error = np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        self._unexplained += _ECHO_SMOOTHING * (np.abs(error) ** 2 - self._unexplained)
        gain = self._doubt / ((self._power * self._doubt).sum(axis=0) + 2 * self._unexplained + 1e-9)
        self._path += gain * self._played.conj() * error
        self._doubt *= 1 - gain * self._power / 2
        self._turn = (self._turn + 1) % _TURNS
        if not self._turn:
            strength = np.abs(self._path) ** 2
            self._doubt += _TURNS * _ECHO_DRIFT * (strength + strength.mean(axis=0))  # the delay may move too
        # Each chunk's share of the path must stay one chunk long.
        shares = self._path[self._turn :: _TURNS]
        shares[:] = np.fft.rfft(np.fft.irfft(shares)[:, :CHUNK], 2 * CHUNK)
