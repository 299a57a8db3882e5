"""The format of a saved game: a header line, then one line for each change."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from ghost_voice.problem import Problem, cause
from ghost_voice.referee.lineup import Lineup
from ghost_voice.rules import (
    HANDICAPS,
    HINTS,
    Arrangement,
    Change,
    End,
    Entry,
    Finish,
    Game,
    HintGiven,
    HouseRules,
    IllegalMove,
    Kind,
    Level,
    Play,
    Record,
    Step,
    UndoOrRedo,
    Variant,
    plain_name,
)

FORMAT = 2  # format 1 is the same, less the keys and lines that 2 added
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
_SHIPPED = ("common", "standard", "large")
Value = TypeVar("Value")


class TooNew(Problem):
    pass


@dataclass(frozen=True)
class Header:
    lineup: Lineup
    started: datetime
    dictionary: str  # the list's name
    digest: str = ""  # names the kept copy of a table's own list
    extra: str = ""  # and that of any words added to the list


@dataclass(frozen=True)
class SavedGame:
    path: Path
    header: Header
    record: Record
    changes: bytes  # the lines that were read, after the header
    damaged: bool  # whether whole lines after those were not

    @property
    def unfinished(self) -> bool:
        game = self.record.game
        return not game.over and bool(game.moves or game.outcomes or self.record.future)

    @property
    def next_game(self) -> Game | None:
        """The same table, with the first seat moved on, unless "play again" has done that already."""
        game = self.record.game
        try:
            again = game.after(Play(Kind.PLAY_AGAIN))
        except IllegalMove:  # too few stayed to the end
            return None
        return game if game.number and not (game.begun or game.over) else again

    def games(self) -> list[Game]:
        """Each game of the sitting, as it last stood."""
        games, game = [self.record.game], self.record.game
        while game.before and game.last:
            if game.last.kind is Kind.PLAY_AGAIN:
                games.append(game.before)
            game = game.before
        return games[::-1]


def header_line(header: Header) -> bytes:
    lineup, house = header.lineup, header.lineup.house
    return _line(
        {
            "format": FORMAT,
            "started": header.started.isoformat(timespec="seconds"),
            "players": house.players,
            "computers": dict(lineup.computers),
            "variant": house.variant,
            "finish": house.finish,
            "table_calls": house.table_calls,
            "dictionary": header.dictionary,
            "digest": header.digest,
            "extra": header.extra,
            "handicaps": dict(lineup.handicaps),
            "hints": dict(lineup.hints),
        }
    )


def change_line(change: Entry) -> bytes:
    if isinstance(change, UndoOrRedo):
        return _line({"travel": change})
    if isinstance(change, HintGiven):
        return _line({"hint": change.seat})
    plays = [
        [play.kind, play.text, play.allowed, *([asdict(play.arrangement)] if play.arrangement else [])]
        for play in change.plays
    ]
    return _line(
        {"plays": plays, "reply": change.reply, "by": [[play.seat, play.end] for play in change.plays]}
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
    start, sound = Record(header.lineup.first_game()), 0

    def changes() -> Iterator[Entry]:
        nonlocal sound
        for line in lines:
            yield _change(line)
            sound += 1

    try:
        record = start.replayed(changes())
    except (*_MALFORMED, IllegalMove):
        record = start.replayed(map(_change, lines[:sound]))
    return SavedGame(path, header, record, b"\n".join([*lines[:sound], b""]), sound < len(lines))


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _header(saved: dict[str, Any], path: Path) -> Header:
    if _checked(saved["format"], int) > FORMAT:
        raise TooNew(f"{path} was saved by a newer Ghost Voice. Upgrade to open it.")
    players = tuple(map(plain_name, _checked(saved["players"], list)))
    table_calls = _checked(saved["table_calls"], bool)
    lineup = Lineup(
        HouseRules(players, Variant(saved["variant"]), Finish(saved["finish"]), table_calls),
        {plain_name(name): Level(level) for name, level in saved["computers"].items()},
        {plain_name(name): HANDICAPS.index(count) for name, count in saved.get("handicaps", {}).items()},
        {plain_name(name): HINTS.index(count) for name, count in saved.get("hints", {}).items()},
    )
    digests = saved["digest"], saved.get("extra", "")
    if set(players) <= lineup.computers.keys() or not all(
        re.fullmatch("[0-9a-f]{0,64}", each) for each in digests
    ):
        raise ValueError
    return Header(lineup, datetime.fromisoformat(saved["started"]), plain_name(saved["dictionary"]), *digests)


@lru_cache(4096)  # most lines are in many games
def _change(line: bytes) -> Entry:
    saved = json.loads(line)
    if "travel" in saved:
        return UndoOrRedo(saved["travel"])
    if "hint" in saved:
        return HintGiven(_checked(saved["hint"], int))
    makers = saved.get("by") or [(None, None)] * len(saved["plays"])  # the rules infer what is not said
    plays = (
        _play(*play, seat=seat, end=end) for play, (seat, end) in zip(saved["plays"], makers, strict=True)
    )
    return Step(tuple(plays), _checked(saved["reply"], bool))


def _play(
    kind: str, text: str, allowed: bool, made: Any = None, *, seat: int | None, end: str | None
) -> Play:
    if (kind == Kind.ARRANGE) != (made is not None):
        raise ValueError
    text = text if text.isalpha() else plain_name(text)
    arrangement = None if made is None else _arrangement(made)
    return Play(
        Kind(kind), text, _checked(allowed, bool), _seat(seat), End(end) if end else None, arrangement
    )


def _arrangement(saved: dict[str, Any]) -> Arrangement:
    change, value = Change(saved["change"]), plain_name(saved["value"])
    if change is Change.DICTIONARY and value not in _SHIPPED:
        raise ValueError
    return Arrangement(change, _seat(saved["seat"]), _seat(saved["other"]), value, plain_name(saved["name"]))


def _seat(saved: Any) -> int | None:
    return None if saved is None else _checked(saved, int)


def _checked(value: Any, kind: type[Value]) -> Value:
    if type(value) is not kind:  # 1.0 and true both equal 1, and are no seat
        raise TypeError
    return value
