"""What a table agrees before the first letter."""

import string
from dataclasses import dataclass
from enum import StrEnum

from ghost_voice.rules.names import Name
from ghost_voice.rules.refusals import EmptyName, RepeatedName, WrongNumberOfPlayers

ALPHABET = string.ascii_uppercase
GHOST = "GHOST"
MIN_LENGTH = 4
MIN_PLAYERS, MAX_PLAYERS = 2, 8
HANDICAPS, HINTS = range(len(GHOST)), range(100)
MIN_LENGTHS, LIMITS = range(3, 7), range(1, 11)
CHILDRENS_HINTS = 3


class End(StrEnum):
    FRONT = "front"
    BACK = "back"

    def add(self, fragment: str, letter: str) -> str:
        return letter + fragment if self is End.FRONT else fragment + letter


class Variant(StrEnum):
    GHOST = "ghost"
    SUPERGHOST = "superghost"

    @property
    def ends(self) -> tuple[End, ...]:
        return (End.BACK,) if self is Variant.GHOST else (End.BACK, End.FRONT)

    def fits(self, word: str, fragment: str) -> bool:
        """Whether play could go on from the fragment to the word."""
        return word.startswith(fragment) if self is Variant.GHOST else fragment in word

    def extensions(self, fragment: str) -> list[str]:
        """Every fragment that one move can make."""
        return sorted({end.add(fragment, letter) for end in self.ends for letter in ALPHABET})


class Finish(StrEnum):
    ELIMINATION = "elimination"
    FIXED = "fixed"


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Audience(StrEnum):
    FAMILY = "family"
    CHILDREN = "children"
    ADULTS = "adults"


@dataclass(frozen=True)
class HouseRules:
    players: tuple[str, ...]  # who first sat down: clockwise, first player first
    variant: Variant = Variant.GHOST
    finish: Finish = Finish.ELIMINATION
    table_calls: bool = False  # the table, not the referee, points out completed words
    min_length: int = MIN_LENGTH  # of a word that counts
    limit: int = len(GHOST)  # losses that put a player out, unless the rounds are fixed
    audience: Audience = Audience.FAMILY

    def __post_init__(self) -> None:
        players = tuple(map(Name, self.players))
        object.__setattr__(self, "players", players)
        if not MIN_PLAYERS <= len(self.players) <= MAX_PLAYERS:
            raise WrongNumberOfPlayers
        if not all(self.players):
            raise EmptyName
        keys = [name.key for name in players]
        for name in players:
            if keys.count(name.key) > 1:
                raise RepeatedName(name)
