"""The one view of the game, which the screen, the plain lines, the JSON and the page all show."""

from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.referee.intents import Intent
from ghost_voice.rules import GHOST, End, Game


@dataclass(frozen=True)
class Seat:
    name: str
    losses: int = 0
    out: bool = False
    skipped: bool = False
    number: int = 0  # which stays theirs, whatever their name or place
    computer: bool = False


class Use(Enum):
    MOVE = auto()  # only for whoever must speak
    ANSWER = auto()  # to the open question
    MEND = auto()  # puts something right
    TABLE = auto()  # for anybody


@dataclass(frozen=True)
class Offer:
    """A choice, with the intent that makes it. A blank letter, spelling or choice is the screen's to fill."""

    label: str
    intent: Intent
    use: Use
    laptop_only: bool = False


@dataclass(frozen=True)
class View:
    """Every text in it is fit to show."""

    title: str = ""
    seats: tuple[Seat, ...] = ()  # at set-up, the roster so far
    setting_up: bool = True
    fragment: str = ""
    newest: int | None = None  # the place of the last letter added
    turn: str | None = None  # who must speak
    challenged: bool = False
    winners: tuple[str, ...] = ()
    losing_word: str = ""  # what the last round ended on, until the next letter
    withheld: bool = False  # that is rude, and so is left blank
    verdict: str = ""  # what was said of it
    meaning: str = ""  # its word with the everyday meaning, even where that is not spoken
    looked_up: str = ""  # the latest meaning or hint, until the next move
    prompt: str = ""  # whose turn it is, or who has won
    question: str = ""
    choices: tuple[str, ...] = ()  # what can be said now
    offers: tuple[Offer, ...] = ()  # and what can be tapped
    paused: bool = False
    limit: int | None = len(GHOST)  # losses that put a player out; None if the rounds are fixed


@dataclass(frozen=True)
class PastRound:
    game: int  # of the sitting, from 1
    word: str  # or the fragment; empty if it is withheld
    loser: str
    told: str  # "Ben completed a word"
    meaning: str


def seats_of(game: Game) -> tuple[Seat, ...]:
    return tuple(
        Seat(
            game.name(seat),
            game.losses[seat],
            out=seat not in game.active,
            skipped=seat in game.seating.skipped,
            number=seat,
            computer=game.players[seat].level is not None,
        )
        for seat in game.seating.order
    )


def newest_place(game: Game) -> int | None:
    if not game.moves:
        return None
    return 0 if game.moves[-1].end is End.FRONT else len(game.fragment) - 1
