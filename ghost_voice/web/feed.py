"""Sends each open page the latest state. Nothing is queued: a page that falls behind skips to the newest."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from ghost_voice.web import limits
from ghost_voice.web.limits import Refused
from ghost_voice.web.showing import PageScreen, Showing
from ghost_voice.web.state import state_of

BEAT_SECONDS = 3.0  # a page that hears nothing for three of these takes the laptop to have gone


@dataclass(eq=False)
class Watcher:
    laptop: bool
    page: str  # the name that it gave itself, if any
    news: asyncio.Event = field(default_factory=asyncio.Event)


class Feed:
    """Belongs to the server's thread."""

    def __init__(self, screen: PageScreen) -> None:
        self._screen = screen
        self._watchers: set[Watcher] = set()
        self._encoded: dict[bool, tuple[Showing, bytes]] = {}
        self._closed = False

    def wake(self) -> None:
        for watcher in self._watchers:
            watcher.news.set()

    def close(self) -> None:
        self._closed = True
        self.wake()

    def latest(self, laptop: bool) -> bytes:
        """Encoded once, however many pages there are."""
        showing = self._screen.showing
        if laptop not in self._encoded or self._encoded[laptop][0] is not showing:
            self._encoded[laptop] = showing, json.dumps(state_of(showing, laptop)).encode()
        return self._encoded[laptop][1]

    def join(self, laptop: bool, page: str) -> Watcher:
        # A phone that wakes has often left a dead connection behind, which would hold its place.
        for stale in [each for each in self._watchers if page and (each.laptop, each.page) == (laptop, page)]:
            self.leave(stale)
        if sum(each.laptop == laptop for each in self._watchers) >= limits.PAGES:
            raise Refused(503, f"{limits.PAGES} pages are open, which is the most. Close one, to make room.")
        self._watchers.add(watcher := Watcher(laptop, page))
        return watcher

    def leave(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)
        watcher.news.set()

    async def events(self, watcher: Watcher) -> AsyncIterator[bytes]:
        sent = b""
        while watcher in self._watchers:
            watcher.news.clear()
            closed, state = self._closed, self.latest(watcher.laptop)
            yield b"event: beat\ndata:\n\n" if state == sent else b"data: " + state + b"\n\n"
            sent = state
            if closed:
                yield b"event: closed\ndata:\n\n"
                return
            beat = asyncio.get_running_loop().call_later(BEAT_SECONDS, watcher.news.set)
            await watcher.news.wait()
            beat.cancel()
