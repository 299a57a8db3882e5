"""Finds the players that a change to the table names, and gives the rules' own form of it."""

from ghost_voice.referee.intents import COMPUTER, Rearranging
from ghost_voice.referee.lineup import laptop_name
from ghost_voice.rules import Arrangement, Change, Game, IllegalMove, Level, Refusal


def arrangements(wanted: Rearranging, game: Game) -> list[Arrangement]:
    """Several only for a level, which goes to every computer unless one is named."""
    change, name, value = wanted.change, wanted.player, wanted.value
    other = _seat(wanted.other, game) if wanted.other else None
    known = game.seating.seat_of(name)
    has_left = known is not None and known not in game.seating.next_order
    if change is Change.JOIN and (name.casefold() == COMPUTER or value):
        return [Arrangement(change, None, other, value or Level.MEDIUM, _free_computer(game))]
    if change is Change.JOIN or (change is Change.RETURN and has_left):
        return [Arrangement(Change.JOIN, None, other, name=name if known is None else game.name(known))]
    if change is Change.LEVEL and name in ("", COMPUTER):
        return [Arrangement(change, seat, value=value) for seat in _computers(game)]
    if change is Change.RENAME:
        return [Arrangement(change, _seat(name, game), name=value)]
    return [Arrangement(change, _seat(name, game) if name else None, other, value)]


def _seat(name: str, game: Game) -> int:
    seat = game.seating.seat_of(name)
    if seat is None and name == COMPUTER:
        return _computers(game)[-1]
    if seat is None:
        raise IllegalMove(Refusal.NO_SUCH_PLAYER, name)
    return seat


def _computers(game: Game) -> list[int]:
    seats = [seat for seat in game.seating.next_order if game.players[seat].level]
    if not seats:
        raise IllegalMove(Refusal.NO_COMPUTER)
    return seats


def _free_computer(game: Game) -> str:
    """One that has left comes back, with its losses."""
    gone = (each.name for each in game.players if each.level and each.name not in game.names)
    return next(gone, laptop_name([each.name for each in game.players]))
