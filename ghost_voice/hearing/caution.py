"""What each way of going wrong costs the table. With the fitted chances, that is the whole policy."""

from dataclasses import dataclass
from enum import StrEnum

_QUESTION_SECONDS = 4.0  # to ask one and hear its answer, which is what prices a wait


@dataclass(frozen=True)
class Costs:
    """Against ignoring a move, which costs 1. `meant` is the chance that the referee was spoken to at all."""

    wrong_move: float
    question: float

    def of_acting(self, right: float, meant: float) -> float:
        """A move made out of talk counts twice, as nobody is listening for it."""
        return self.wrong_move * (meant - right + 2 * (1 - meant))

    def of_replying(self, right: float, meant: float) -> float:
        """A reply that changes no game only interrupts talk, which counts half as much again."""
        return self.wrong_move * (meant - right + 1.5 * (1 - meant))

    def of_asking(self, meant: float, not_offered: float, options: int = 1) -> float:
        """It too counts twice in talk. It is worse for lacking the answer, and a little for its length."""
        return self.question * (1 + (1 - meant) + not_offered / 3 + (options - 1) / 60)

    def of_choosing(self, right: float, welcome: float) -> float:
        """A wrong answer at set-up takes a "no", and then its question again. It counts twice in talk."""
        return 2 * self.question * (1 - right + 1 - welcome)

    def of_waiting(self, seconds: float) -> float:
        return self.question * seconds / _QUESTION_SECONDS

    def of_cutting_in(self, read_back: bool) -> float:
        """On someone who has more to say. What is read back costs a question, and anything else a move."""
        return self.question if read_back else self.of_acting(0, 0)


class Caution(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"

    @property
    def costs(self) -> Costs:
        return Costs({"low": 0.85, "normal": 1.0, "high": 2.5}[self], question=0.4)
