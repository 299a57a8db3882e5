"""What has been learned of each player in this sitting, from their moves. None of it is ever saved."""

from collections import Counter, defaultdict, deque
from statistics import median

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import Memory, Observation
from ghost_voice.hearing.recognize.voice_print import unit

_KEPT, _ENOUGH_TO_JUDGE = 8, 3  # moves


class TableVoices:
    def __init__(self) -> None:
        self._moves: defaultdict[str, deque[tuple[float, Samples]]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._slips: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._last: tuple[Observation | None, str] = None, ""

    def learn(self, player: str, move: Observation) -> None:
        if move.voice_print is not None:
            self._moves[player].append((move.decibels, move.voice_print))

    def learn_slip(self, player: str, sounded_like: str, letter: str) -> None:
        self._slips[player][sounded_like, letter] += 1

    def note_last(self, move: Observation | None, letter: str = "") -> None:
        self._last = move, letter

    def memory(self, player: str) -> Memory:
        moves = self._moves[player]
        return Memory(
            self._slips[player],
            median(level for level, _ in moves) if len(moves) >= _ENOUGH_TO_JUDGE else None,
            self._print_of(player) if moves else None,
            len(moves),
            tuple(self._print_of(other) for other, made in self._moves.items() if made and other != player),
            *self._last,
        )

    def _print_of(self, player: str) -> Samples:
        return unit(np.sum([each for _, each in self._moves[player]], axis=0))
