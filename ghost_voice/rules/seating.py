"""Who is at the table, and in what order.

A player is known by a seat: a number that stays theirs, whatever they are called and wherever they sit.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ghost_voice.rules.house import HANDICAPS, HINTS, MAX_PLAYERS, Level
from ghost_voice.rules.names import Name
from ghost_voice.rules.plays import Arrangement, Change
from ghost_voice.rules.refusals import IllegalMove, Refusal


@dataclass(frozen=True)
class Player:
    name: str
    level: Level | None = None  # if the laptop plays this seat
    handicap: int = 0  # losses to begin each game with
    hints: int | None = None  # allowed in each game, if that was agreed for this player

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", Name(self.name))


@dataclass(frozen=True)
class Seating:
    players: tuple[Player, ...]  # by seat, with everyone who has left
    order: tuple[int, ...]  # clockwise, in this round
    next_order: tuple[int, ...]  # and from the next
    places: tuple[int, ...]  # as that, with an empty chair for each who has left
    skipped: frozenset[int] = frozenset()

    @classmethod
    def of(cls, players: Iterable[Player]) -> Seating:
        everyone = tuple(players)
        return cls(everyone, order := tuple(range(len(everyone))), order, order)

    def seat_of(self, name: str) -> int | None:
        """By the whole name. Someone at the table comes before anyone who has left."""
        key = Name(name).key
        return next(
            (seat for seat in self.next_order + self.places if Name(self.players[seat].name).key == key), None
        )

    def next_after(self, seat: int, among: Container[int]) -> int:
        place = self.order.index(seat) + 1
        for other in self.order[place:] + self.order[:place]:
            if other in among:
                return other
        return seat

    def arranged(self, arrangement: Arrangement) -> Seating:
        seat, other, value = arrangement.seat, arrangement.other, arrangement.value
        if (
            arrangement.change is Change.RETURN
            and seat is not None
            and seat in self.places
            and seat not in self.next_order
        ):
            return self._returned(seat)
        for each in (seat, other):
            if each is not None and each not in self.next_order:
                raise IllegalMove(Refusal.NO_SUCH_PLAYER, self.players[each].name)
        if arrangement.change is Change.JOIN:
            return self._joined(Player(arrangement.name, Level(value) if value else None), other)
        if seat is None:
            raise IllegalMove(Refusal.NO_SUCH_PLAYER)
        name = self.players[seat].name
        match arrangement.change:
            case Change.LEAVE:
                return self._without(seat)
            case Change.TEAM if arrangement.name and other != seat:
                return (self if other is None else self._without(other))._with(seat, name=arrangement.name)
            case Change.SKIP:
                return replace(self, skipped=self.skipped | {seat})
            case Change.RETURN if seat not in self.skipped:
                raise IllegalMove(Refusal.NOT_SKIPPED, name)
            case Change.RETURN:
                return replace(self, skipped=self.skipped - {seat})
            case Change.SWAP if other is not None and other != seat:
                swapped = {seat: other, other: seat}
                return self._placed([swapped.get(each, each) for each in self.places])
            case Change.RENAME if self.seat_of(arrangement.name) not in (None, seat):
                raise IllegalMove(Refusal.NAME_TAKEN, arrangement.name)
            case Change.RENAME if arrangement.name:
                return self._with(seat, name=arrangement.name)
            case Change.LEVEL if self.players[seat].level is None:
                raise IllegalMove(Refusal.NOT_A_COMPUTER, name)
            case Change.LEVEL:
                return self._with(seat, level=Level(value))
            case Change.HANDICAP if int(value) not in HANDICAPS:
                raise IllegalMove(Refusal.HANDICAP_TOO_LARGE)
            case Change.HANDICAP:
                return self._with(seat, handicap=int(value))
            case Change.HINTS if int(value) not in HINTS:
                raise IllegalMove(Refusal.TOO_MANY_HINTS)
            case Change.HINTS:
                return self._with(seat, hints=int(value))
        raise IllegalMove(Refusal.SAME_PLAYER)

    def _joined(self, player: Player, after: int | None) -> Seating:
        seat, order, players = self.seat_of(player.name), self.next_order, self.players
        if seat in order:
            raise IllegalMove(Refusal.NAME_TAKEN, player.name)
        if seat is None:
            seat, players = len(players), (*players, player)
        places = [each for each in self.places if each != seat]
        places.insert(len(places) if after is None else places.index(after) + 1, seat)
        joined = replace(self, players=players)._placed(places, seat)
        return joined._with(seat, level=player.level) if player.level else joined

    def _returned(self, seat: int) -> Seating:
        if self.seat_of(name := self.players[seat].name) in self.next_order:
            raise IllegalMove(Refusal.NAME_TAKEN, name)
        return self._placed(self.places, seat)

    def _placed(self, places: Sequence[int], *newcomers: int) -> Seating:
        order = tuple(seat for seat in places if seat in self.next_order or seat in newcomers)
        if len(order) > MAX_PLAYERS:
            raise IllegalMove(Refusal.TABLE_IS_FULL)
        return replace(self, next_order=order, places=tuple(places))

    def _without(self, seat: int) -> Seating:
        order, later = (tuple(each for each in row if each != seat) for row in (self.order, self.next_order))
        return replace(self, order=order, next_order=later, skipped=self.skipped - {seat})

    def _with(self, seat: int, **changes: Any) -> Seating:
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))
