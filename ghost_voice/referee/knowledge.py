"""What the referee may look up. Whoever runs it does the reading and the solving."""

from typing import Protocol

from ghost_voice.referee.events import Hinted, Meaning, Reviewed
from ghost_voice.rules import Game, WordList


class Knowledge(Protocol):
    def words(self, game: Game) -> WordList:
        """The list that the game is played with."""

    def smallest_list(self, word: str) -> str:
        """The name of the smallest shipped list that has it, if any has."""

    def meaning(self, word: str) -> Meaning | None:
        """None if there is no dictionary of meanings to look in."""

    def review(self, game: Game) -> Reviewed: ...

    def hint(self, game: Game) -> Hinted: ...
