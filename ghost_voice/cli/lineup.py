"""Who is playing, from the flags."""

import argparse
from collections.abc import Callable
from dataclasses import replace

from ghost_voice.problem import Problem
from ghost_voice.referee.lineup import Lineup, laptop_name, listed_names
from ghost_voice.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Audience,
    EmptyName,
    Finish,
    HouseRules,
    Level,
    Name,
    RepeatedName,
    Variant,
    WrongNumberOfPlayers,
    find_name,
)


def audience(args: argparse.Namespace) -> Audience:
    return Audience.CHILDREN if args.children else Audience.ADULTS if args.adults else Audience.FAMILY


def computer_flags(args: argparse.Namespace) -> list[tuple[str, Level]]:
    """Each computer seat's name, if it was given one, and level."""
    seats: list[tuple[str, Level]] = []
    for flag in args.computer:
        name, _, level = flag.rpartition("=")
        if level.lower() not in list(Level):
            raise Problem(f"--computer takes easy, medium or hard, or a seat such as Hal=hard, not {flag!r}.")
        seats.append((Name(name), Level(level.lower())))
    if args.players is None and any(name for name, _ in seats):
        raise Problem("A named computer seat needs --players, such as: --players Ann,Hal --computer Hal=hard")
    if len(seats) >= MAX_PLAYERS:
        raise Problem(
            f"At most {MAX_PLAYERS} can play, and one must be a person. Use fewer --computer seats."
        )
    return seats


def lineup_from(args: argparse.Namespace) -> Lineup:
    players, computers = listed_names(args.players, pair=not args.computer), {}
    for wanted, level in computer_flags(args):
        name = (
            next((each for each in players if each.casefold() == wanted.casefold()), None) if wanted else None
        )
        if name is None:
            name = wanted or laptop_name(players)
            players.append(name)
        computers[name] = level
    variant, finish = Variant(args.variant or Variant.GHOST), Finish(args.finish or Finish.ELIMINATION)
    try:
        house = HouseRules(tuple(players), variant, finish, args.table_calls, audience=audience(args))
    except WrongNumberOfPlayers:
        cure = "To play alone, add --computer easy."
        if len(players) > MAX_PLAYERS:
            cure = "More can play in teams, like --players Ann+Ben,Cy+Di."
        raise Problem(
            f"Ghost needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}. "
            f"Name them clockwise, like --players Ann,Ben,Cy. {cure}"
        ) from None
    except EmptyName:
        raise Problem("A player's name is empty. Put one comma between names, like Ann,Ben,Cy.") from None
    except RepeatedName as name:
        raise Problem(f"Two players have the same name, {name}. Give one a nickname or an initial.") from None
    if len(computers) == len(players):
        raise Problem("Every seat is the laptop's. Name at least one person in --players.")
    return levelled(Lineup(house, computers), args, _refuse)


def levelled(lineup: Lineup, args: argparse.Namespace, complain: Callable[[str], None]) -> Lineup:
    """With the handicaps and hints that the flags give."""
    players, tables = lineup.house.players, []
    for flag, table in (("handicap", dict(lineup.handicaps)), ("hints", dict(lineup.hints))):
        for name, count in getattr(args, flag):
            if found := find_name(name, players):
                table[
                    found
                    if found in players
                    else next(each for each in players if found in Name(each).members)
                ] = count
            else:
                complain(f"--{flag} names {name}, who is not playing. Choose from: {', '.join(players)}.")
        tables.append(table)
    return replace(lineup, handicaps=tables[0], hints=tables[1])


def _refuse(message: str) -> None:
    raise Problem(message)
