"""A game with its undo history."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ghost_voice.rules.game import Game
from ghost_voice.rules.plays import Play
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
class HintGiven:
    """What has been heard cannot be taken back, so undo passes over this."""

    seat: int


Entry = Step | UndoOrRedo | HintGiven


@dataclass(frozen=True)
class Record:
    game: Game
    past: tuple[Game, ...] = ()
    future: tuple[Game, ...] = ()  # the nearest last
    hints: tuple[tuple[int, int], ...] = ()  # each one's game, by number, and seat

    def hints_left(self, seat: int) -> int:
        return max(self.game.hints(seat) - self.hints.count((self.game.number, seat)), 0)

    def after(self, *entries: Entry) -> Record:
        return self.replayed(entries)

    def replayed(self, entries: Iterable[Entry]) -> Record:
        game, past, future, hints = self.game, list(self.past), list(self.future), list(self.hints)
        for entry in entries:
            if isinstance(entry, Step):
                past += [] if entry.reply else [game]
                game, future = game.after(*entry.plays), []
                if (made := entry.plays[-1].arrangement) and game.grants_hints(entry.plays[-1]):
                    hints = [each for each in hints if each != (game.number, made.seat)]  # a fresh allowance
            elif isinstance(entry, HintGiven):
                hints.append((game.number, entry.seat))
            elif entry is UndoOrRedo.UNDO:
                if not past:
                    raise IllegalMove(Refusal.NOTHING_TO_UNDO)
                future.append(game)
                game = past.pop()
            else:
                if not future:
                    raise IllegalMove(Refusal.NOTHING_TO_REDO)
                past.append(game)
                game = future.pop()
        return Record(game, tuple(past), tuple(future), tuple(hints))
