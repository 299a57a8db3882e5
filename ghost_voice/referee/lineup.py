"""Who plays, under which rules, and which seats are the laptop's."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ghost_voice.rules import MAX_PLAYERS, Game, HouseRules, Level, Name, Player, Rulings

LAPTOP = "Laptop"
EVERYDAY_LIST, LARGER_LISTS = "common", ("standard", "large")
MOST_IN_A_TEAM = 6
_ALSO_NAMES = frozenset(
    {
        "DICK",
        "DONG",
        "FANNY",
        "GAY",
        "JOHNSON",
        "KIKE",
        "MICK",
        "NANCE",
        "SISSY",
        "GYPSY",
        "HOOKER",
        "RANDY",
        "WANG",
        "WILLIE",
        "WILLY",
    }
)


@dataclass(frozen=True)
class Lineup:
    """How a sitting begins. The tables are by name."""

    house: HouseRules
    computers: Mapping[str, Level] = field(default_factory=dict)
    handicaps: Mapping[str, int] = field(default_factory=dict)
    hints: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game) -> "Lineup":
        """Those now at the table, from its first seat."""
        order = game.seating.next_order
        first = order.index(game.first_seat) if game.first_seat in order else 0
        players = [game.players[seat] for seat in order[first:] + order[:first]]
        return cls(
            replace(game.house, players=tuple(each.name for each in players)),
            {each.name: each.level for each in players if each.level},
            {each.name: each.handicap for each in players if each.handicap},
            {each.name: each.hints for each in players if each.hints is not None},
        )

    def first_game(self, standing: Rulings = ()) -> Game:
        players = (
            Player(name, self.computers.get(name), self.handicaps.get(name, 0), self.hints.get(name))
            for name in self.house.players
        )
        return Game.begin(self.house, players, standing)

    def made_gentle(self) -> "Lineup":
        return replace(self, computers=dict.fromkeys(self.computers, Level.EASY))

    def with_opponents(self, levels: Sequence[Level]) -> "Lineup":
        """The laptop's seats take these levels in order. Any left over get new seats, while there is room."""
        players = self.house.players
        computers = {**self.computers, **dict(zip(self.computers, levels, strict=False))}
        for level in levels[len(self.computers) :][: MAX_PLAYERS - len(players)]:
            players = (*players, laptop_name(players))
            computers[players[-1]] = level
        return replace(self, house=replace(self.house, players=players), computers=computers)


def laptop_name(taken: Sequence[str]) -> str:
    names = (LAPTOP, *(f"{LAPTOP} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


def is_rude_name(name: str, unfit: Callable[[str], bool]) -> bool:
    """The referee says a name at every turn, which a class left alone soon finds out."""
    return any(unfit(word) for word in map(str.upper, Name(name).bare_words) if word not in _ALSO_NAMES)


def listed_names(text: str, pair: bool) -> list[str]:
    """ "Ann, Ben and Cy" is three. "Kids,Mum and Dad" is two, and "Mum and Dad" is two only if `pair`."""
    *names, last = text.split(",")
    in_prose = last[:1].isspace() if names else pair
    ending = re.split(r"(?:^|\s)(?:and|&)\s", last, flags=re.IGNORECASE) if in_prose else [last]
    return [Name(name) for name in (*names, *(ending if ending[0].strip() else ending[1:] or ending))]
