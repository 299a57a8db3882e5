"""What has been learned of each player in this sitting, from moves that the table let stand."""

from collections import Counter, deque
from statistics import median

_KEPT, _ENOUGH_TO_JUDGE = 8, 3


class Voice:
    def __init__(self) -> None:
        self.levels: deque[float] = deque(maxlen=_KEPT)
        self.slips: Counter[tuple[str, str]] = Counter()  # what a letter sounded like, and what it was

    def under_usual(self, decibels: float) -> float:
        return median(self.levels) - decibels if len(self.levels) >= _ENOUGH_TO_JUDGE else 0.0
