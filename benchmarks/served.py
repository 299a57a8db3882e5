"""A game that serves its page, and a browser to look at it with."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from playwright.sync_api import Browser, sync_playwright

from benchmarks.rig import PATIENCE_SECONDS, wait_until
from ghost_voice.cli.arguments import parse_arguments
from ghost_voice.cli.game_opener import GameOpener
from ghost_voice.cli.inputs import Inbox, Signal
from ghost_voice.cli.sharing import Sharing
from ghost_voice.game_loop import GameLoop, Typed
from ghost_voice.language import Language
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Intent, Source
from ghost_voice.screen import Screen
from ghost_voice.storage.home import data_folder
from ghost_voice.storage.saved_games import SavedGames
from ghost_voice.web.laptop import Result

if TYPE_CHECKING:
    from ghost_voice.hearing.listener import Listener

PHONE, TELEVISION = (360, 720), (1920, 1080)
# It stands for the laptop's address on the Wi-Fi. It is loopback too, so nothing is served to a real network.
STAND_IN_ADDRESS = "127.0.0.2"
_NO_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        raise RuntimeError("Install Chromium, and put it on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_NO_NETWORK)


class ServedGame:
    """`play --typed --mute --web lan`, in this process."""

    def __init__(self, *flags: str, listener: "Listener | None" = None, port: int = 0) -> None:
        os.environ["GHOST_VOICE_ADDRESS"] = STAND_IN_ADDRESS
        saved_games, self.inbox = SavedGames(data_folder()), Inbox()
        self._opener = GameOpener(parse_arguments(["play", *flags]), saved_games)
        self.loop = GameLoop(self.inbox.events(False), Screen(), listener, language=Language.load())
        self.sharing = Sharing(self.loop, self.inbox, self._opener, saved_games, port)
        self.server = self.sharing.serve()
        self.for_laptop, self.for_phones = self.server.addresses.for_laptop, self.server.serve_phones()
        self._thread = threading.Thread(
            target=self._opener.run, args=(self.loop, Verbosity.NORMAL), daemon=True
        )
        self._thread.start()
        wait_until(lambda: self.sharing.screen.showing.announcements, "the game to open")

    def do(self, errand: Callable[[], Result]) -> Result:
        return self.sharing.soon(errand).result(PATIENCE_SECONDS)

    def type(self, lines: str) -> None:
        """Lines are parted by semicolons. Returns when they have been played."""
        for line in lines.split(";"):
            self.inbox.put(Typed(line))
        self.do(lambda: None)

    def hear(self, intent: Intent) -> None:
        """As if the hearing had just decided on it."""

        def deliver() -> None:
            assert self.loop.conversation
            self.sharing.deliver(Heard(intent, Source.VOICE, self.loop.conversation.expectation))

        self.do(deliver)

    def close(self) -> None:
        self.inbox.put(Signal.LEAVE)
        self._thread.join()
        self.sharing.close()
        self._opener.close()
