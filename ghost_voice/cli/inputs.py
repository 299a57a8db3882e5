"""The streams of events that a sitting can run on."""

import queue
import threading
from collections.abc import Iterator
from enum import Enum, auto

from ghost_voice.audio.card import Health
from ghost_voice.audio.chunks import RATE, Chunk, Chunker, chunks_in, silence
from ghost_voice.audio.devices import AWAITING_PERMISSION, MUTED
from ghost_voice.game_loop import Event, Typed

_TICK_SECONDS = 0.05
_AFTER_THE_END_SECONDS = 3.0
_MOST_WAITING = chunks_in(10)


class Signal(Enum):
    NO_MORE_TYPING = auto()
    LEAVE = auto()


class Inbox:
    """The one queue. Devices, the keyboard and the screen put things in, from their own threads."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Event | Signal] = queue.SimpleQueue()
        self.tapping = False  # a page is being served

    def put(self, event: Event | Signal) -> None:
        if not (isinstance(event, Chunk) and self._queue.qsize() > _MOST_WAITING):
            self._queue.put(event)

    def read_lines(self, lines: Iterator[str]) -> None:
        def read() -> None:
            for line in lines:
                self.put(Typed(line))
            self.put(Signal.NO_MORE_TYPING)

        threading.Thread(target=read, daemon=True).start()

    def events(self, listening: bool) -> Iterator[Event]:
        """Ends when nothing more can come: typing is over, with no page and never a microphone."""
        typing, had_microphone, tried = True, False, not listening
        while typing or self.tapping or had_microphone or not tried:
            try:
                event = self._queue.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                event = None
            if event is Signal.LEAVE:
                return
            if event is Signal.NO_MORE_TYPING:
                typing = False
                continue
            if isinstance(event, Health):
                tried, had_microphone = (
                    True,
                    had_microphone or (listening and event.microphone in ("", MUTED, AWAITING_PERMISSION)),
                )
            yield event

    def among(self, chunks: Iterator[Chunk]) -> Iterator[Event]:
        """A recording, with whatever is put in while it plays."""
        for chunk in chunks:
            while not self._queue.empty():
                if not isinstance(event := self._queue.get(), Signal):
                    yield event
            yield chunk


def then_quiet(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """A recording, and enough silence for its last words to be decided."""
    yield from chunks
    yield from map(Chunk, Chunker(RATE).cut(silence(_AFTER_THE_END_SECONDS)))
