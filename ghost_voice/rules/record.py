"""A game with its undo history."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ghost_voice.rules.game import Game, IllegalMove, Play


@dataclass(frozen=True)
class Step:
    """The plays that one utterance made. They are undone together."""

    plays: tuple[Play, ...]
    reply: bool = False  # made by a computer seat, and undone with the step that it answered


class Travel(StrEnum):
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True)
class Record:
    game: Game
    past: tuple[Game, ...] = ()
    future: tuple[Game, ...] = ()  # the nearest last

    def after(self, change: Step | Travel) -> Record:
        if change is Travel.UNDO:
            if not self.past:
                raise IllegalMove("There is nothing to undo.")
            return Record(self.past[-1], self.past[:-1], (*self.future, self.game))
        if change is Travel.REDO:
            if not self.future:
                raise IllegalMove("There is nothing to redo.")
            return Record(self.future[-1], (*self.past, self.game), self.future[:-1])
        past = self.past if change.reply else (*self.past, self.game)
        return Record(self.game.after(*change.plays), past)
