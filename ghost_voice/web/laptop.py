"""What the page may ask of the running game. The command line provides it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol, TypeVar

from ghost_voice.lexicon import OwnList
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.form import Form
from ghost_voice.referee.view import PastRound

Result = TypeVar("Result")


class Unfinished(NamedTuple):
    number: int
    started: str
    variant: str
    players: Sequence[str]
    rounds: int


class Laptop(Protocol):
    def soon(self, errand: Callable[[], Result]) -> Future[Result]:
        """Runs it on the loop's thread, between two events, unless it is cancelled first."""

    def unfinished_games(self) -> Sequence[Unfinished]:
        """The last played first. It reads files, so it is no errand."""

    # These are for errands alone.

    def deliver(self, heard: Heard) -> None: ...

    def evening(self) -> Sequence[PastRound]: ...

    def start(self, form: Form, own: OwnList | None, as_extra: bool) -> None: ...

    def resume(self, number: int) -> None: ...
