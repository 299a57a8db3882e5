"""The streams of events that a sitting can run on."""

import queue
import sys
import threading
from collections.abc import Iterator
from enum import Enum, auto

from ghost_voice.audio.card import MUTED, Health
from ghost_voice.audio.chunks import RATE, Chunk, Chunker, silence
from ghost_voice.game_loop import Event, Typed

_TICK_SECONDS = 0.05
_AFTER_THE_END_SECONDS = 3.0
_LONGEST_LINE = 4096


class Signal(Enum):
    NO_MORE_TYPING = auto()
    LEAVE = auto()


class Inbox:
    """The one queue. Devices, the keyboard and the screen put things in, from their own threads."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Event | Signal] = queue.SimpleQueue()
        self.put = self._queue.put

    def read_keyboard(self) -> None:
        threading.Thread(target=self._read_lines, daemon=True).start()

    def events(self, listening: bool) -> Iterator[Event]:
        """Ends when nothing more can come: typing is over, and there has never been a microphone."""
        typing, had_microphone, tried = True, False, not listening
        while typing or had_microphone or not tried:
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
                    had_microphone or (listening and event.microphone in ("", MUTED)),
                )
            yield event

    def _read_lines(self) -> None:
        try:
            # Unbuffered, because Python cannot exit while a thread waits inside the buffered one.
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
                while line := keyboard.readline(_LONGEST_LINE):
                    self.put(Typed(line.decode("utf-8-sig", errors="replace")))
        except (OSError, AttributeError):
            pass  # no standard input at all
        self.put(Signal.NO_MORE_TYPING)


def then_quiet(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """A recording, and enough silence for its last words to be decided."""
    yield from chunks
    yield from map(Chunk, Chunker(RATE).cut(silence(_AFTER_THE_END_SECONDS)))
