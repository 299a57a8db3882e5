"""What has been learned of each player's voice and seat, from their accepted moves alone."""

from collections import defaultdict, deque
from statistics import median

from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing import tuning
from ghost_voice.hearing.bursts import Burst

_KEPT = 8
_ENOUGH_TO_JUDGE = 3


class Voices:
    def __init__(self) -> None:
        self._moves: defaultdict[str, deque[Burst]] = defaultdict(lambda: deque(maxlen=_KEPT))

    def learn(self, player: str, bursts: list[Burst]) -> None:
        self._moves[player].extend(bursts)

    def sample(self, player: str) -> list[Samples]:
        """The player's latest moves, to adapt a recognizer with."""
        room, sample = round(tuning.VOICE_SECONDS * RATE), []
        for burst in reversed(self._moves[player]):
            if room < RATE // 2:
                break
            sample.append(burst.samples[:room])
            room -= len(burst.samples)
        return sample[::-1]

    def faintness(self, player: str, burst: Burst) -> float:
        """How many decibels a burst lies under this player's usual move."""
        moves = self._moves[player]
        return (
            median(move.decibels for move in moves) - burst.decibels
            if len(moves) >= _ENOUGH_TO_JUDGE
            else 0.0
        )
