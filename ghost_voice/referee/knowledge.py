"""What the referee may look up. Whoever runs it does the reading and the solving."""

from typing import Protocol

from ghost_voice.referee.events import Hinted, Meaning, Reviewed
from ghost_voice.rules import Game, WordList


class Knowledge(Protocol):
    def words(self, game: Game) -> WordList:
        """The list that the game is played with."""

    def smallest_list(self, word: str) -> str:
        """The name of the smallest shipped list that has it, if any has."""

    def class_words(self) -> tuple[str, ...]:
        """Those that were added to the list."""

    def unfit(self, word: str, adults: bool = False) -> bool:
        """Whether it is never to be said or shown."""

    def meaning(self, word: str, nth: int = 0, adults: bool = False) -> Meaning | None:
        """The everyday one is number 0. None if there is no dictionary of meanings to look in."""

    def sentence(self, word: str, nth: int = 0, adults: bool = False) -> str | None:
        """An example of that meaning if there is one, or else of another."""

    def review(self, game: Game) -> Reviewed: ...

    def hint(self, game: Game) -> Hinted: ...
