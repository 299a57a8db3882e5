"""The one view of the game, which the screen, the plain lines and the JSON all show."""

from dataclasses import dataclass

from ghost_voice.rules import End, Game


@dataclass(frozen=True)
class Seat:
    name: str
    losses: int = 0
    out: bool = False
    skipped: bool = False


@dataclass(frozen=True)
class View:
    title: str = ""
    seats: tuple[Seat, ...] = ()  # at set-up, the roster so far
    setting_up: bool = True
    fragment: str = ""
    newest: int | None = None  # the place of the last letter added
    turn: str | None = None  # who must speak
    challenged: bool = False
    winners: tuple[str, ...] = ()
    losing_word: str = ""  # what the last round ended on, until the next letter
    verdict: str = ""  # and what was said of it
    looked_up: str = ""  # the latest meaning or hint, until the next move
    prompt: str = ""  # whose turn it is, or who has won
    question: str = ""
    choices: tuple[str, ...] = ()  # what can be said now
    paused: bool = False


def seats_of(game: Game) -> tuple[Seat, ...]:
    return tuple(
        Seat(game.name(seat), game.losses[seat], seat not in game.active, seat in game.seating.skipped)
        for seat in game.seating.order
    )


def newest_place(game: Game) -> int | None:
    if not game.moves:
        return None
    return 0 if game.moves[-1].end is End.FRONT else len(game.fragment) - 1
