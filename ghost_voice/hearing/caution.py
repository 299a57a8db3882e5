"""The one setting that trades questions against errors."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Costs:
    """Against ignoring a move, which costs 1."""

    wrong_move: float
    question: float

    def of_acting(self, right: float, meant: float) -> float:
        """From the chances that the act is right, and that the referee was spoken to at all.

        A move made out of talk counts twice, as nobody is listening for it.
        """
        return self.wrong_move * (meant - right + 2 * (1 - meant))

    def of_asking(self, meant: float, not_offered: float) -> float:
        """A question is worse for interrupting talk. One that misses still beats being ignored."""
        return self.question * (1 + (1 - meant) / 2) + not_offered * 3 / 4


class Caution(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"

    @property
    def costs(self) -> Costs:
        return Costs({"low": 0.65, "normal": 1.0, "high": 2.5}[self], question=0.4)
