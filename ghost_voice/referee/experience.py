"""What the table has shown that it knows, so that it is not told again, and who is often misheard."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ghost_voice.referee.events import Event, Meaning, Remark
from ghost_voice.rules import Game, Reason

# Each question or correction adds to a player's trouble, and each letter that stands takes one away.
_MISHEARING, _LIMIT = 3, 7
_DEFENDED = set(Reason) - {Reason.COMPLETED, Reason.SURRENDERED}


class Subject(NamedTuple):
    """What "that" means in a question about a word."""

    word: str
    nth: int = 0  # of its meanings, the last that was given


@dataclass
class Experience:
    moved: set[str] = field(default_factory=set)  # players who have taken a turn
    lost_a_round: bool = False
    answered_a_challenge: bool = False
    knows_of_common_words: bool = False
    knows_of_always: bool = False
    subject: Subject | None = None  # until the game moves on
    defined: set[str] = field(default_factory=set)
    unclear: int = 0  # utterances in a row that were not understood
    _trouble: Counter[str] = field(default_factory=Counter)
    _advised: set[str] = field(default_factory=set)

    def note(self, game: Game, events: tuple[Event, ...] = ()) -> None:
        """Once an announcement has been worded."""
        moves = (*game.moves, *(move for outcome in game.outcomes for move in outcome.moves))
        self.moved |= {game.name(move.seat) for move in moves}
        self.lost_a_round |= bool(game.outcomes) and not game.just_lost  # so that "repeat" repeats
        self.answered_a_challenge |= any(outcome.reason in _DEFENDED for outcome in game.outcomes)
        self.knows_of_common_words |= Remark.TRY_COMMON_WORDS in events
        self.knows_of_always |= Remark.MAY_BE_REMEMBERED in events
        self.defined |= {event.word for event in events if isinstance(event, Meaning)}
        self.unclear = self.unclear + 1 if Remark.UNCLEAR in events else 0

    def heard_well(self, player: str) -> None:
        self._trouble[player] = max(self._trouble[player] - 1, 0)

    def misheard(self, player: str) -> bool:
        """Whether this is the moment to suggest NATO words, which comes once."""
        self._trouble[player] += _MISHEARING
        due = self._trouble[player] >= _LIMIT and player not in self._advised
        if due:
            self._advised.add(player)
        return due
