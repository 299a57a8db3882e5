"""A game with its undo history."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ghost_voice.rules.game import Game, Play
from ghost_voice.rules.refusals import IllegalMove, Refusal


@dataclass(frozen=True)
class Step:
    """The plays that one utterance made. They are undone together."""

    plays: tuple[Play, ...]
    reply: bool = False  # made by a computer seat, and undone with the step that it answered


class UndoOrRedo(StrEnum):
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True)
class Record:
    game: Game
    past: tuple[Game, ...] = ()
    future: tuple[Game, ...] = ()  # the nearest last

    def after(self, change: Step | UndoOrRedo) -> Record:
        if change is UndoOrRedo.UNDO:
            if not self.past:
                raise IllegalMove(Refusal.NOTHING_TO_UNDO)
            return Record(self.past[-1], self.past[:-1], (*self.future, self.game))
        if change is UndoOrRedo.REDO:
            if not self.future:
                raise IllegalMove(Refusal.NOTHING_TO_REDO)
            return Record(self.future[-1], (*self.past, self.game), self.future[:-1])
        past = self.past if change.reply else (*self.past, self.game)
        return Record(self.game.after(*change.plays), past)
