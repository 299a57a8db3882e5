"""The format of a saved game: a header line, then one line for each change."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ghost_voice.problem import Problem, cause
from ghost_voice.referee.lineup import Lineup
from ghost_voice.rules import (
    EDITION,
    GHOST,
    HANDICAPS,
    HINTS,
    LIMITS,
    MIN_LENGTH,
    MIN_LENGTHS,
    Arrangement,
    Audience,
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
    Name,
    Play,
    Record,
    Rulings,
    Step,
    UndoOrRedo,
    Variant,
    plain_text,
)

FORMAT = 3  # the earlier ones are the same, less the keys and lines that were added since
_UNMARKED_EDITION = 2  # of the rules, for a line from before format 3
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
    definitions: Mapping[str, str] = field(default_factory=dict)  # the teacher's, by word
    sentences: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedGame:
    path: Path
    header: Header
    record: Record
    changes: bytes  # the lines that were read, after the header
    damaged: bool  # whether whole lines after those were not

    @property
    def unfinished(self) -> bool:
        """Whether there is anything to carry on, if only a table that is ready for its next game."""
        return not self.record.game.over and bool(self.record.past or self.record.future)

    @property
    def in_mid_game(self) -> bool:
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
        return self.record.game.sitting()

    def played_games(self) -> list[Game]:
        """Each game of the sitting in which anything happened, as it last stood."""
        return [game for game in self.games() if game.moves or game.outcomes or game.over]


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
            "min_length": house.min_length,
            "limit": house.limit,
            "audience": house.audience,
            "dictionary": header.dictionary,
            "digest": header.digest,
            "extra": header.extra,
            "handicaps": dict(lineup.handicaps),
            "hints": dict(lineup.hints),
            "definitions": dict(header.definitions),
            "sentences": dict(header.sentences),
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
    by = [[play.seat, play.end] for play in change.plays]
    return _line({"plays": plays, "reply": change.reply, "by": by, "edition": EDITION})


def read(path: Path, standing: Rulings = ()) -> SavedGame:
    """The standing rulings are today's. They are no part of a game's file, whose verdicts are all stored."""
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
    start = Record(header.lineup.first_game(standing))
    record, sound = _replayed(start, lines)
    if sound < len(lines):
        renamed = list(_with_distinct_names(lines, header.lineup.house.players))
        if (further := _replayed(start, renamed))[1] > sound:
            (record, sound), lines = further, renamed
    return SavedGame(path, header, record, b"\n".join([*lines[:sound], b""]), sound < len(lines))


def _replayed(start: Record, lines: list[bytes]) -> tuple[Record, int]:
    """As far as the lines are sound, and how many that is."""
    sound = 0

    def changes() -> Iterator[Entry]:
        nonlocal sound
        for line in lines:
            yield _change(line)
            sound += 1

    try:
        return start.replayed(changes()), sound
    except (*_MALFORMED, IllegalMove):
        return start.replayed(map(_change, lines[:sound])), sound


def _with_distinct_names(lines: Iterable[bytes], players: Iterable[str]) -> Iterator[bytes]:
    """Format 2 kept some names as typed. Any that are alike, or empty, once cleaned get a number."""
    given = {name.casefold(): Name(name) for name in players}
    for line in lines:
        with suppress(*_MALFORMED):
            saved = json.loads(line)
            for made in (play[3] for play in saved["plays"] if play[3:] and play[3]["name"]):
                clean, taken = Name(made["name"]) or "Player", {name.key for name in given.values()}
                names = (Name(f"{clean} {number}" if number > 1 else clean) for number in count(1))
                free = next(name for name in names if name.key not in taken)
                made["name"] = given.setdefault(made["name"].casefold(), free)
                line = json.dumps(saved).encode()
        yield line


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _header(saved: dict[str, Any], path: Path) -> Header:
    if _checked(saved["format"], int) > FORMAT:
        raise TooNew(f"{path} was saved by a newer Ghost Voice. Upgrade to open it.")
    players = tuple(map(Name, _checked(saved["players"], list)))
    table_calls = _checked(saved["table_calls"], bool)
    lineup = Lineup(
        HouseRules(
            players,
            Variant(saved["variant"]),
            Finish(saved["finish"]),
            table_calls,
            _within(saved.get("min_length", MIN_LENGTH), MIN_LENGTHS),
            _within(saved.get("limit", len(GHOST)), LIMITS),
            Audience(saved.get("audience", Audience.FAMILY)),
        ),
        {Name(name): Level(level) for name, level in saved["computers"].items()},
        {Name(name): _within(number, HANDICAPS) for name, number in saved.get("handicaps", {}).items()},
        {Name(name): _within(number, HINTS) for name, number in saved.get("hints", {}).items()},
    )
    digests = saved["digest"], saved.get("extra", "")
    if set(players) <= lineup.computers.keys() or not all(
        re.fullmatch("[0-9a-f]{0,64}", each) for each in digests
    ):
        raise ValueError
    definitions, sentences = (
        {word: plain_text(text) for word, text in saved.get(key, {}).items()}
        for key in ("definitions", "sentences")
    )
    started, name = datetime.fromisoformat(saved["started"]), plain_text(saved["dictionary"])
    return Header(lineup, started, name, *digests, definitions, sentences)


@lru_cache(4096)  # most lines are in many games
def _change(line: bytes) -> Entry:
    saved = json.loads(line)
    if "travel" in saved:
        return UndoOrRedo(saved["travel"])
    if "hint" in saved:
        return HintGiven(_checked(saved["hint"], int))
    makers = saved.get("by") or [(None, None)] * len(saved["plays"])  # the rules infer what is not said
    edition = _within(saved.get("edition", _UNMARKED_EDITION), range(EDITION + 1))
    plays = (
        _play(*play, seat=seat, end=end, edition=edition)
        for play, (seat, end) in zip(saved["plays"], makers, strict=True)
    )
    return Step(tuple(plays), _checked(saved["reply"], bool))


def _play(
    kind: str, text: str, allowed: bool, made: Any = None, *, seat: int | None, end: str | None, edition: int
) -> Play:
    if (kind == Kind.ARRANGE) != (made is not None):
        raise ValueError
    text = text if text.isalpha() else plain_text(text)
    arrangement = None if made is None else _arrangement(made)
    return Play(
        Kind(kind),
        text,
        _checked(allowed, bool),
        _seat(seat),
        End(end) if end else None,
        arrangement,
        edition=edition,
    )


def _arrangement(saved: dict[str, Any]) -> Arrangement:
    change, value = Change(saved["change"]), plain_text(saved["value"])
    if change is Change.DICTIONARY and value not in _SHIPPED:
        raise ValueError
    return Arrangement(change, _seat(saved["seat"]), _seat(saved["other"]), value, Name(saved["name"]))


def _seat(saved: Any) -> int | None:
    return None if saved is None else _checked(saved, int)


def _within(value: Any, allowed: range) -> int:
    return allowed[allowed.index(_checked(value, int))]


def _checked(value: Any, kind: type[Value]) -> Value:
    if type(value) is not kind:  # 1.0 and true both equal 1, and are no seat
        raise TypeError
    return value
