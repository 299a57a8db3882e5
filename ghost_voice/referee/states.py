"""What the referee can be waiting for. `transitions.py` has every way from one to another."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.referee.intents import Intent, Letter, Rearranging
from ghost_voice.referee.lineup import Lineup
from ghost_voice.rules import GHOST, MIN_LENGTH, Arrangement, Audience, Finish, Level, Variant

# At rest. These wait for as long as it takes, and say nothing meanwhile.


@dataclass(frozen=True)
class AwaitingMove:
    just_heard: bool = False  # the last letter was spoken, so a bare "no" objects to it
    runner_up: Letter | None = None


@dataclass(frozen=True)
class AwaitingDefence:
    named: str = ""  # its word, said and not yet spelled


@dataclass(frozen=True)
class GameOver:
    pass


# Questions that lapse, silently and at no cost, if nobody answers.


@dataclass(frozen=True)
class WhichLetter:
    options: tuple[Letter, ...]  # none for "which letter was it?"
    mend: bool = False  # the answer replaces the last letter
    tries: int = 1


@dataclass(frozen=True)
class WhichEnd:
    letter: str
    tries: int = 1


@dataclass(frozen=True)
class DidYouMean:
    intent: Intent  # carried out on a yes, with no second question
    then: State  # what it was heard in
    undoes_a_loss: bool = False
    tries: int = 1


@dataclass(frozen=True)
class WhatName:
    wanted: Rearranging  # a joining or a renaming, which lacks only the name


class Stake(Enum):
    """What a spoken command would cost if it were misheard."""

    CONCEDE = auto()
    SURRENDER = auto()
    DISCARD = auto()
    NEW_GAME = auto()
    UNDO_LOSS = auto()
    CORRECT_LOSS = auto()
    ALLOW_WORD = auto()
    REJECT_WORD = auto()
    ALWAYS_ALLOW = auto()
    NEVER_ALLOW = auto()
    FORGET_RULING = auto()
    FORGET_RULINGS = auto()
    QUIT = auto()
    ARRANGE = auto()


@dataclass(frozen=True)
class Confirming:
    intent: Intent  # carried out on a yes, or on being said again
    stake: Stake
    word: str = ""  # that the table would rule on
    arrangement: Arrangement | None = None


# Questions that cannot be dropped. Unanswered, each is asked once more, and then waits.


@dataclass(frozen=True)
class CheckingDefence:
    letters: str
    reminded: bool = False


@dataclass(frozen=True)
class Answers:
    """What the table has said so far at set-up."""

    count: int = 0
    names: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    levels: tuple[Level, ...] = ()
    variant: Variant | None = None
    finish: Finish = Finish.ELIMINATION
    min_length: int = MIN_LENGTH
    limit: int = len(GHOST)
    audience: Audience = Audience.FAMILY
    dictionary: str = ""  # a shipped list, if one was asked for
    in_teams: bool = False  # too many for the seats, so the count is of teams


@dataclass(frozen=True)
class SetupQuestion:
    answers: Answers
    before: SetupQuestion | None = None  # where "no" goes back to
    misses: int = 0  # answers that were not understood; each gets other words
    reminded: bool = False

    @property
    def last_name(self) -> str:
        """The answer before this question, if it was one name."""
        if not isinstance(self.before, AskingName):
            return ""
        *earlier, last = self.answers.names or ("",)
        return last if tuple(earlier) == self.before.answers.names else ""


@dataclass(frozen=True)
class OfferingResume(SetupQuestion):
    pass


@dataclass(frozen=True)
class AskingCount(SetupQuestion):
    pass


@dataclass(frozen=True)
class AskingName(SetupQuestion):
    pass


@dataclass(frozen=True)
class AskingLevel(SetupQuestion):
    pass


@dataclass(frozen=True)
class AskingVariant(SetupQuestion):
    pass


@dataclass(frozen=True)
class SetUp:
    """Set-up is over."""

    lineup: Lineup | None  # None to carry on the unfinished game
    same_as_last: bool = False
    dictionary: str = ""


@dataclass(frozen=True)
class Paused:
    then: State


Resting = AwaitingMove | AwaitingDefence | GameOver
Lapsing = WhichLetter | WhichEnd | DidYouMean | WhatName | Confirming
Question = Lapsing | CheckingDefence | SetupQuestion
State = Resting | Question | SetUp | Paused
