"""What can be played, and how a round ends."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ghost_voice.rules.house import End
from ghost_voice.rules.names import Name

# Of the rules. A play is replayed under the edition that it was made in, so an old game stays as it was.
# 3: a game of fixed rounds is not won by sitting out, and one person alone gets hints at once.
EDITION = 3


class Kind(StrEnum):
    ADD = "add"  # text: the new fragment
    CALL_WORD = "call_word"  # the fragment is a completed word
    CHALLENGE = "challenge"
    DEFEND = "defend"  # text: the defence; allowed: whether it is a word
    CONCEDE = "concede"
    SURRENDER = "surrender"
    DISCARD = "discard"
    PLAY_AGAIN = "play_again"
    RULING = "ruling"  # text: a disputed word; allowed: what the table decided
    FORGET = "forget"  # text: the word whose ruling is dropped, or nothing for all of them
    TAKE_BACK = "take_back"  # forget the play before
    ARRANGE = "arrange"


class Change(StrEnum):
    JOIN = "join"  # value: a computer's level; other: whom they sit after
    LEAVE = "leave"
    SKIP = "skip"
    RETURN = "return"  # from being skipped, or from having left
    SWAP = "swap"
    RENAME = "rename"
    TEAM = "team"  # name: who now shares the seat; other: a seat that is given up to it
    SPLIT = "split"  # asked for, but played as a TEAM and a JOIN
    AUDIENCE = "audience"
    # These hold for a whole game, so they wait for the next once a letter has been played.
    VARIANT = "variant"
    FINISH = "finish"
    DICTIONARY = "dictionary"
    LEVEL = "level"
    HANDICAP = "handicap"
    HINTS = "hints"
    MIN_LENGTH = "min_length"
    LIMIT = "limit"

    @property
    def for_a_whole_game(self) -> bool:
        return list(Change).index(self) >= list(Change).index(Change.VARIANT)


@dataclass(frozen=True)
class Arrangement:
    """A change to who plays, or how."""

    change: Change
    seat: int | None = None
    other: int | None = None
    value: str = ""
    name: str = ""  # of someone who joins, or is renamed

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", Name(self.name))


@dataclass(frozen=True)
class Play:
    kind: Kind
    text: str = ""
    allowed: bool = False
    seat: int | None = None  # who made it; None for what the referee or the whole table does
    end: End | None = None  # where a letter went
    arrangement: Arrangement | None = None
    lasting: bool = False  # a ruling, or its forgetting, that holds for later games too
    edition: int = EDITION


class Reason(StrEnum):
    COMPLETED = "completed"
    DEFENDED = "defended"
    NOT_A_WORD = "not_a_word"
    LACKS_FRAGMENT = "lacks_fragment"
    TOO_SHORT = "too_short"
    CONCEDED = "conceded"
    SURRENDERED = "surrendered"


class Move(NamedTuple):
    seat: int
    fragment: str
    end: End


@dataclass(frozen=True)
class Outcome:
    """How a round ended."""

    loser: int
    reason: Reason
    word: str  # the completed word or the defence, if there was one
    moves: tuple[Move, ...]
    seats: tuple[int, ...]  # who played in it

    @property
    def fragment(self) -> str:
        return self.moves[-1].fragment if self.moves else ""
