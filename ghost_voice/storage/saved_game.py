"""The format of a saved game: a header line, then one line for each change."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from ghost_voice.problem import Problem, cause
from ghost_voice.referee.lineup import Level, Lineup
from ghost_voice.rules import (
    End,
    Finish,
    Game,
    HouseRules,
    IllegalMove,
    Kind,
    Play,
    Record,
    Step,
    UndoOrRedo,
    Variant,
)

FORMAT = 1
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Header:
    lineup: Lineup
    started: datetime
    dictionary: str  # the list's name
    digest: str = ""  # names the kept copy of a table's own list


@dataclass(frozen=True)
class SavedGame:
    path: Path
    header: Header
    record: Record
    sound_bytes: int  # how much of the file was read
    damaged: bool  # whether whole lines after that were not

    @property
    def unfinished(self) -> bool:
        game = self.record.game
        return not game.over and bool(game.moves or game.outcomes or self.record.future)

    @property
    def next_lineup(self) -> Lineup:
        """The same table, with the first seat moved on, unless "play again" has done that already."""
        game = self.record.game
        unplayed = game.last is not None and game.last.kind is Kind.PLAY_AGAIN
        return self.header.lineup.starting_from(game.first_seat + (0 if unplayed else 1))

    def games(self) -> list[Game]:
        """Each game of the sitting, as it last stood."""
        games, game = [self.record.game], self.record.game
        while game.before and game.last:
            if game.last.kind is Kind.PLAY_AGAIN:
                games.append(game.before)
            game = game.before
        return games[::-1]


def header_line(header: Header) -> bytes:
    house = header.lineup.house
    return _line(
        {
            "format": FORMAT,
            "started": header.started.isoformat(timespec="seconds"),
            "players": house.players,
            "computers": dict(header.lineup.computers),
            "variant": house.variant,
            "finish": house.finish,
            "table_calls": house.table_calls,
            "dictionary": header.dictionary,
            "digest": header.digest,
        }
    )


def change_line(change: Step | UndoOrRedo) -> bytes:
    if isinstance(change, UndoOrRedo):
        return _line({"travel": change})
    return _line(
        {
            "plays": [[play.kind, play.text, play.allowed] for play in change.plays],
            "reply": change.reply,
            "by": [[play.seat, play.end] for play in change.plays],
        }
    )


def read(path: Path) -> SavedGame:
    try:
        # What follows the last line end is a write that was cut short.
        first, *lines = path.read_bytes().split(b"\n")[:-1]
        header = _header(json.loads(first), path)
    except OSError as error:
        raise Problem(f"Cannot read the saved game {path}: {cause(error)}.") from None
    except _MALFORMED:
        raise Problem(
            f"{path} is not a saved game, or its first line is damaged. Move it elsewhere."
        ) from None
    record, size = Record(Game(header.lineup.house)), len(first) + 1
    for line in lines:
        try:
            record = record.after(_change(json.loads(line), len(header.lineup.house.players)))
        except (*_MALFORMED, IllegalMove):
            return SavedGame(path, header, record, size, damaged=True)
        size += len(line) + 1
    return SavedGame(path, header, record, size, damaged=False)


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _header(saved: dict[str, Any], path: Path) -> Header:
    if saved["format"] != FORMAT:
        raise Problem(f"{path} was saved by a newer Ghost Voice. Upgrade to open it.")
    house = HouseRules(
        tuple(saved["players"]), Variant(saved["variant"]), Finish(saved["finish"]), saved["table_calls"]
    )
    computers = {name: Level(level) for name, level in saved["computers"].items()}
    started = datetime.fromisoformat(saved["started"])
    return Header(Lineup(house, computers), started, saved["dictionary"], saved["digest"])


def _change(saved: dict[str, Any], players: int) -> Step | UndoOrRedo:
    if "travel" in saved:
        return UndoOrRedo(saved["travel"])
    makers = saved.get("by") or [(None, None)] * len(saved["plays"])  # the rules infer what is not said
    plays = (
        Play(Kind(kind), text, allowed, None if seat is None else range(players)[seat], end and End(end))
        for (kind, text, allowed), (seat, end) in zip(saved["plays"], makers, strict=True)
    )
    return Step(tuple(plays), saved["reply"])
