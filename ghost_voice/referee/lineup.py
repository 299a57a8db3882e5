"""Who plays, under which rules, and which seats are the laptop's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ghost_voice.rules import MAX_PLAYERS, HouseRules, plain_name

LAPTOP = "Laptop"


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Lineup:
    house: HouseRules
    computers: Mapping[str, Level] = field(default_factory=dict)

    def starting_from(self, seat: int) -> "Lineup":
        players = self.house.players
        return replace(self, house=replace(self.house, players=(*players[seat:], *players[:seat])))

    def with_opponents(self, levels: Sequence[Level]) -> "Lineup":
        """The laptop's seats take these levels in order. Any left over get new seats, while there is room."""
        players, computers = (
            self.house.players,
            {**self.computers, **dict(zip(self.computers, levels, strict=False))},
        )
        for level in levels[len(self.computers) :][: MAX_PLAYERS - len(players)]:
            players = (*players, laptop_name(players))
            computers[players[-1]] = level
        return Lineup(replace(self.house, players=players), computers)


def laptop_name(taken: Sequence[str]) -> str:
    names = (LAPTOP, *(f"{LAPTOP} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


def listed_names(text: str, pair: bool) -> list[str]:
    """ "Ann, Ben and Cy" is three. "Kids,Mum and Dad" is two, and "Mum and Dad" is two only if `pair`."""
    *names, last = text.split(",")
    in_prose = last[:1].isspace() if names else pair
    ending = re.split(r"(?:^|\s)(?:and|&)\s", last, flags=re.IGNORECASE) if in_prose else [last]
    return [plain_name(name) for name in (*names, *(ending if ending[0].strip() else ending[1:] or ending))]
