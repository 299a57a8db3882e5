"""Puts a sitting on the page: starts its server when that is wanted, and does what the page asks."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from ghost_voice.cli import parts
from ghost_voice.cli.game_opener import GameOpener
from ghost_voice.cli.inputs import Inbox
from ghost_voice.game_loop import Errand, GameLoop
from ghost_voice.lexicon import OwnList
from ghost_voice.problem import Problem
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.form import Form
from ghost_voice.referee.intents import Command
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.view import PastRound
from ghost_voice.screen import Screen, Screens
from ghost_voice.storage.saved_games import SavedGames
from ghost_voice.web.laptop import Result, Unfinished
from ghost_voice.web.limits import Refused
from ghost_voice.web.showing import PageScreen

if TYPE_CHECKING:
    from ghost_voice.web.server import PageServer

_GAMES_LOOKED_AT = 20  # each has to be replayed


class Sharing:
    def __init__(
        self, loop: GameLoop, inbox: Inbox, opener: GameOpener, saved_games: SavedGames, port: int
    ) -> None:
        """Adds its screen to the loop's."""
        self.screen = PageScreen()
        self.server: PageServer | None = None
        self._loop, self._inbox, self._opener = loop, inbox, opener
        self._saved_games, self._port = saved_games, port
        self._starting = threading.Lock()
        loop.screen = Screens(loop.screen, self.screen)
        loop.requests[Command.PHONES] = self._show_on_phones

    def open(self, phones: bool) -> None:
        """Before the game begins. With no network, it goes on without the phones."""
        server = self.serve()
        parts.tell(self._where())
        if phones:
            self._invitation()()
        _open_in_browser(server.addresses.for_laptop)

    def _show_on_phones(self) -> None:
        """In the middle of a game, which must not wait while a server is imported."""
        self._inbox.tapping = True
        threading.Thread(target=lambda: self._inbox.put(Errand(self._invitation())), daemon=True).start()

    def show_addresses(self, screen: Screen) -> None:
        if self.server:
            screen.notice("", self._where())
            screen.invite(self.screen.showing.phones_address)
        for part, message in self.screen.picture.notices:
            screen.notice(part, message)

    def close(self) -> None:
        with self._starting:
            server, self.server = self.server, None
        if server:
            server.close()

    def serve(self) -> "PageServer":
        from ghost_voice.web.server import PageServer

        with self._starting:
            self.server = self.server or PageServer(self.screen, self, self._port)
        self._inbox.tapping = True
        return self.server

    def _where(self) -> str:
        assert self.server
        return f"The table view, for this laptop: {self.server.addresses.for_laptop}"

    def _invitation(self) -> Callable[[], None]:
        """Serves the phones, and gives what is left for the loop's thread to do."""
        try:
            return partial(self._loop.screen.invite, self.serve().serve_phones())
        except Problem as problem:
            self._inbox.tapping = self.server is not None
            return partial(self._loop.screen.notice, "", str(problem))

    # What the page may ask.

    def soon(self, errand: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(errand())
                except (Problem, Refused) as refusal:
                    future.set_exception(refusal)

        self._inbox.put(Errand(run))
        return future

    def unfinished_games(self) -> Sequence[Unfinished]:
        return [
            Unfinished(
                self._saved_games.number_of(saved.path),
                saved.header.started.isoformat(),
                saved.record.game.house.variant,
                saved.record.game.names,
                len(saved.record.game.outcomes),
            )
            for saved in islice(self._saved_games.latest_first(), _GAMES_LOOKED_AT)
            if saved.unfinished
        ]

    def deliver(self, heard: Heard) -> None:
        assert self._loop.conversation
        self._loop.deliver(heard, self._loop.conversation)

    def evening(self) -> Sequence[PastRound]:
        return self._loop.conversation.evening() if isinstance(self._loop.conversation, Referee) else ()

    def start(self, form: Form, own: OwnList | None, as_extra: bool) -> None:
        self._opener.open_form(form, own, as_extra)
        self._loop.leave()

    def resume(self, number: int) -> None:
        self._opener.open_saved(number)
        self._loop.leave()


def _open_in_browser(address: str) -> None:
    # With no desktop, the browser found would be one that takes over the terminal.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    # From another process, as a browser may print to standard output, or not return until it is closed.
    opening = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", address],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=opening.wait, daemon=True).start()
