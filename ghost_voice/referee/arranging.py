"""Finds the players that a change to the table names, and gives the rules' own form of it."""

from ghost_voice.referee.intents import COMPUTER, ME, Rearranging, Teaming
from ghost_voice.referee.lineup import EVERYDAY_LIST, LARGER_LISTS, MOST_IN_A_TEAM, laptop_name
from ghost_voice.rules import (
    Arrangement,
    Audience,
    Change,
    Game,
    IllegalMove,
    Level,
    Name,
    Refusal,
    names_like,
)

Plan = tuple[Arrangement, list[Arrangement]]  # the change as it is told, and as it is played


def arranged(wanted: Rearranging | Teaming, game: Game, list_name: str) -> Plan:
    if isinstance(wanted, Teaming):
        return _team(wanted.names, game)
    change, name, value = wanted.change, wanted.player, wanted.value
    other = _found(wanted.other, game)[0] if wanted.other else None
    if change is Change.JOIN and (name.casefold() == COMPUTER or value):
        level = value or (Level.EASY if game.children else Level.MEDIUM)
        return _joining(_free_computer(game), other, game, level)
    if change is Change.JOIN:
        return _joining(Name(name), other, game)
    if change is Change.LEVEL and name in ("", COMPUTER):
        return _as_told(*(Arrangement(change, seat, value=value) for seat in _computers(game)))
    if (
        change is Change.AUDIENCE
        and value == Audience.CHILDREN
        and _switching_to(game, list_name) in LARGER_LISTS
    ):
        return _as_told(Arrangement(change, value=value), Arrangement(Change.DICTIONARY, value=EVERYDAY_LIST))
    if not name:
        return _as_told(Arrangement(change, None, other, value))
    seat, person = _found(name, game)
    if change is Change.RETURN and seat not in game.seating.next_order:
        return _joining(person, None, game)
    if change is Change.RENAME:
        _must_be_free(Name(value), game, but=person)
    if person != game.name(seat) and change in (Change.LEAVE, Change.RENAME, Change.SPLIT):
        return _of_a_member(change, seat, person, Name(value), game)
    if change is Change.SPLIT:
        return _broken_up(seat, game)
    if change is Change.RENAME:
        return _as_told(Arrangement(change, seat, name=value))
    return _as_told(Arrangement(change, seat, other, value))


def _as_told(*made: Arrangement) -> Plan:
    return made[0], list(made)


def _joining(name: Name, after: int | None, game: Game, level: str = "") -> Plan:
    """Someone who comes back has their own place again, unless they are given another."""
    _must_be_free(name, game)
    seat = game.seating.seat_of(name)
    if seat is None and not level:  # "soren joins" is Søren again, but José is not Jose
        alike = (
            each for each in _absent(game) if name.isascii() and _bare(game.name(each)) == _bare(name) != ""
        )
        seat = next(alike, None)
    joining = Arrangement(Change.JOIN, None, after, level, name if seat is None else game.name(seat))
    if seat is None or after is not None or level not in ("", game.players[seat].level):
        return _as_told(joining)
    return joining, [Arrangement(Change.RETURN, seat)]


def _team(said: tuple[str, ...], game: Game) -> Plan:
    seats: list[int] = []
    names: list[str] = []
    for each in said:
        known = each == ME or each.casefold() == COMPUTER or names_like(each, game.names)
        seat = _found(each, game)[0] if known else None
        if seat is not None and seat not in game.people:
            raise IllegalMove(Refusal.NOT_A_PERSON)
        seats += [] if seat is None or seat in seats else [seat]
        names.append(each if seat is None else game.name(seat))
    team = Name.of_team(filter(None, map(Name, names)))
    if len(team.members) < 2:
        raise IllegalMove(Refusal.SAME_PLAYER)
    if len(team.members) > MOST_IN_A_TEAM:
        raise IllegalMove(Refusal.TEAM_TOO_LARGE)
    told = Arrangement(Change.TEAM, name=team)
    if not seats:
        return told, _joining(team, None, game)[1]
    # Someone who is out, or away, moves to the seat of someone who is playing.
    kept, *given_up = sorted(seats, key=lambda seat: (seat not in game.active, seat not in game.playing))
    others: list[int | None] = [*given_up] or [None]
    return told, [Arrangement(Change.TEAM, kept, other, name=team) for other in others]


def _of_a_member(change: Change, seat: int, member: Name, new_name: Name, game: Game) -> Plan:
    """The rest of the team play on."""
    members = Name(game.name(seat)).members
    if change is Change.RENAME:
        if not new_name:
            raise IllegalMove(Refusal.SAME_PLAYER)
        renamed = Name.of_team(new_name if each == member else each for each in members)
        return Arrangement(change, seat, name=renamed), [Arrangement(Change.TEAM, seat, name=renamed)]
    made = [Arrangement(Change.TEAM, seat, name=Name.of_team(each for each in members if each != member))]
    if change is Change.SPLIT:
        made.append(Arrangement(Change.JOIN, other=seat, name=member))
    return Arrangement(change, name=member), made


def _broken_up(seat: int, game: Game) -> Plan:
    first, *others = Name(game.name(seat)).members
    if not others:
        raise IllegalMove(Refusal.NOT_IN_A_TEAM, first)
    joinings = (Arrangement(Change.JOIN, other=seat, name=each) for each in reversed(others))
    return Arrangement(Change.SPLIT, seat), [Arrangement(Change.TEAM, seat, name=first), *joinings]


def _found(said: str, game: Game) -> tuple[int, Name]:
    """The seat, and who is meant: all of it, or one member of its team."""
    present = game.seating.next_order
    if said == ME and game.people:
        if len(game.people) > 1 and (game.over or game.speaker not in game.people):
            raise IllegalMove(Refusal.SEVERAL_PLAYERS, "me")
        seat = game.people[0] if len(game.people) == 1 else game.speaker
        return seat, Name(game.name(seat))
    found = names_like(said, game.names)
    if not any(each.key == Name(said).key for each in found):
        if said.casefold() == COMPUTER:
            found = [Name(game.name(_computers(game)[-1]))]
        # Once Ann has left, "Ann" is still not Anna.
        gone = names_like(said, map(game.name, _absent(game)))
        found = [each for each in gone if _bare(each) == _bare(said) or not found] or found
    if len(found) != 1:
        raise IllegalMove(Refusal.SEVERAL_PLAYERS if found else Refusal.NO_SUCH_PLAYER, Name(said))
    seats = [
        seat
        for seat in (*present, *_absent(game))
        if found[0] in (game.name(seat), *Name(game.name(seat)).members)
    ]
    return min(seats, key=lambda seat: (seat not in present, game.name(seat) != found[0])), found[0]


def _must_be_free(name: Name, game: Game, but: str = "") -> None:
    taken = {each.key for seated in map(Name, game.names) for each in (seated, *seated.members)}
    if name.key in taken - {Name(but).key}:
        raise IllegalMove(Refusal.NAME_TAKEN, name)


def _absent(game: Game) -> list[int]:
    return [seat for seat in game.seating.places if seat not in game.seating.next_order]


def _bare(name: str) -> str:
    return "".join(Name(name).bare_words)


def _switching_to(game: Game, list_name: str) -> str:
    """The list that the next game would be played with."""
    return next(
        (each.value for each in reversed(game.deferred) if each.change is Change.DICTIONARY), list_name
    )


def _computers(game: Game) -> list[int]:
    seats = [seat for seat in game.seating.next_order if game.players[seat].level]
    if not seats:
        raise IllegalMove(Refusal.NO_COMPUTER)
    return seats


def _free_computer(game: Game) -> Name:
    """One that has left comes back, with its losses."""
    gone = (each.name for each in game.players if each.level and each.name not in game.names)
    return Name(next(gone, laptop_name([each.name for each in game.players])))
