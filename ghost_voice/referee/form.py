"""Set-up in one step, from a form."""

from dataclasses import dataclass

from ghost_voice.problem import Problem
from ghost_voice.referee.lineup import MOST_IN_A_TEAM, Lineup, laptop_name
from ghost_voice.rules import MAX_PLAYERS, MIN_PLAYERS, Audience, Finish, HouseRules, Level, Name, Variant


@dataclass(frozen=True)
class Form:
    seats: tuple[tuple[str, ...], ...]  # names as they were written, clockwise; several make a team
    computers: tuple[Level, ...] = ()
    variant: Variant = Variant.GHOST
    finish: Finish = Finish.ELIMINATION
    children: bool = False
    dictionary: str = ""  # a shipped list, or nothing for the usual one

    def lineup(self, table_calls: bool = False, adults: bool = False) -> Lineup:
        """Raises `Problem` if the form will not do. A row that was left blank is passed over."""
        rows = [[member for name in row for member in Name(name).members if member] for row in self.seats]
        seen: set[str] = set()
        for person in (person for row in rows for person in row):
            if person.key in seen:
                raise Problem(f"Two players are called {person}. Give one a nickname or an initial.")
            seen.add(person.key)
        if any(len(row) > MOST_IN_A_TEAM for row in rows):
            raise Problem(f"A team can have {MOST_IN_A_TEAM} players at most. Make another team.")
        names: list[str] = [Name.of_team(row) for row in rows if row]
        if not names:
            raise Problem("Nobody is playing yet. Write at least one name.")
        if len(names) + len(self.computers) < MIN_PLAYERS:
            raise Problem("A game needs two sides. Add another player, or the computer.")
        if len(names) + len(self.computers) > MAX_PLAYERS:
            raise Problem(f"There are only {MAX_PLAYERS} seats. Put some of the players in teams.")
        computers = {}
        for level in self.computers:
            names.append(laptop_name(names))
            computers[names[-1]] = level
        audience = Audience.CHILDREN if self.children else Audience.ADULTS if adults else Audience.FAMILY
        return Lineup(
            HouseRules(tuple(names), self.variant, self.finish, table_calls, audience=audience), computers
        )
