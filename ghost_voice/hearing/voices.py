"""What has been learned of each player's voice and seat, from their accepted moves alone."""

from collections import defaultdict, deque
from collections.abc import Iterable
from statistics import median

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples, silence
from ghost_voice.hearing import tuning
from ghost_voice.hearing.bursts import Burst

_KEPT = 8
_ENOUGH_TO_JUDGE = 3
_LEAD, _TAIL = round((tuning.LEAD_SECONDS - 0.06) * RATE), round((tuning.GAP_SECONDS - 0.03) * RATE)


def _has_speech(burst: Burst) -> bool:
    return len(burst.samples) > _LEAD + _TAIL


class Voices:
    def __init__(self) -> None:
        self._moves: defaultdict[str, deque[Burst]] = defaultdict(lambda: deque(maxlen=_KEPT))

    def learn(self, player: str, bursts: list[Burst]) -> None:
        self._moves[player].extend(filter(_has_speech, bursts))

    def sample(self, player: str, also: Iterable[Burst] = ()) -> Samples:
        """The speech of the player's latest moves, and then some quiet, to adapt a recognizer with."""
        moves = [*self._moves[player], *filter(_has_speech, also)]
        if not moves:
            return silence(0)
        speech = np.concatenate([move.samples[_LEAD:-_TAIL] for move in moves])
        # A burst opens on the room's own noise. After digital silence, that would be heard as an H.
        room = moves[-1].samples[: _LEAD // 2]
        quiet = np.resize(np.concatenate([room, room[::-1]]), round(tuning.FLUSH_SECONDS * RATE))
        return np.concatenate([speech[-round(tuning.VOICE_SECONDS * RATE) :], quiet])

    def faintness(self, player: str, burst: Burst) -> float:
        """How many decibels a burst lies under this player's usual move."""
        moves = self._moves[player]
        return (
            median(move.decibels for move in moves) - burst.decibels
            if len(moves) >= _ENOUGH_TO_JUDGE
            else 0.0
        )
