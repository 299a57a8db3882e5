"""What the referee is ready to hear."""

from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.referee.intents import Intent, Letter, Source
from ghost_voice.rules import MIN_LENGTH, Rulings, Variant, WordList


class Stage(Enum):
    COUNT = auto()  # set-up: how many players
    NAME = auto()
    LEVEL = auto()
    VARIANT = auto()
    MOVE = auto()
    DEFENCE = auto()
    PAUSED = auto()
    OVER = auto()
    OFFER = auto()  # set-up: whether to carry on a saved game

    @property
    def setting_up(self) -> bool:
        return self not in (Stage.MOVE, Stage.DEFENCE, Stage.PAUSED, Stage.OVER)

    @property
    def seated(self) -> bool:
        """Whether a name means someone at the table. At the other questions it is an answer."""
        return self not in (Stage.COUNT, Stage.NAME, Stage.OFFER)


@dataclass(frozen=True, eq=False)
class Expectation:
    """Compared by identity: it has passed once the referee holds another."""

    stage: Stage
    fragment: str = ""
    variant: Variant = Variant.GHOST
    player: str = ""
    names: tuple[str, ...] = ()
    words: WordList | None = None
    answers: tuple[Intent, ...] = ()  # what would settle the open question
    lapses: bool = False  # whether that question is dropped if nobody answers
    mendable: str | None = None  # the fragment before the last letter, while that can be corrected
    after_loss: bool = False
    table_calls: bool = False
    just_heard: bool = False  # the last letter was spoken just now, so a bare "no" objects to it
    rejected: str = ""  # a letter that the table has just said was not the one
    named: str = ""  # the defence's word, if it has been said
    spelled: str = ""  # the defence so far, while it is being confirmed
    last_word: str = ""  # that the latest round ended on
    min_length: int = MIN_LENGTH
    rulings: Rulings = ()  # that overrule `words`
    yes_may_lose: bool = False  # the open question is about something that ends the round
    against_a_computer: bool = False
    last_name: str = ""  # that has just been read back, while it can be corrected

    def allows(self, word: str) -> bool:
        listed = bool(self.words and word in self.words)
        return len(word) >= self.min_length and dict(self.rulings).get(word, listed)


@dataclass(frozen=True)
class Heard:
    intent: Intent
    source: Source
    under: Expectation
    runner_up: Letter | None = None  # the next likeliest, for a spoken letter
    second_thought: bool = False  # a mend that is a change of mind, and so no mishearing


@dataclass(frozen=True)
class Lesson:
    """The table has settled which letter this player said on this fragment."""

    player: str
    fragment: str
    letter: str
