"""Speaks announcements in order, from a thread, so that the game never waits for a voice."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ghost_voice.audio.chunks import SPEECH_RATE, Samples, silence
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Announcement, Line, Topic, Verbosity
from ghost_voice.speaking import script
from ghost_voice.speaking.chimes import chime
from ghost_voice.speaking.clips import Clips


@dataclass(frozen=True)
class Delivery:
    rate: int  # words a minute
    volume: float
    verbosity: Verbosity
    nato: Mapping[str, str]
    sounds: bool = True

    def pieces(self, line: Line) -> Iterator[script.Piece]:
        return script.pieces(line, self.nato, self.verbosity, self.sounds)

    def sound(self, piece: script.Piece, clips: Clips) -> Samples:
        samples = (
            chime(piece.chime)
            if piece.chime
            else clips.get(piece.text, self.rate)
            if piece.text
            else silence(0)
        )
        samples = samples * np.float32(self.volume)
        return np.concatenate([silence(piece.gap, SPEECH_RATE), samples.clip(-1, 1)])

    def render(self, line: Line, clips: Clips) -> Samples:
        return np.concatenate([silence(0), *(self.sound(piece, clips) for piece in self.pieces(line))])


class Output(Protocol):
    @property
    def speaking(self) -> bool: ...
    @property
    def broken(self) -> bool: ...
    def play(self, samples: Samples, keep: bool) -> None: ...
    def hush(self) -> None: ...


class Speaker:
    def __init__(
        self, clips: Clips, delivery: Delivery, output: Output, report: Callable[[str], None]
    ) -> None:
        """`report` is told what is wrong with the voice, and then nothing once it works again."""
        self.delivery = delivery
        self._clips, self._output, self._report = clips, output, report
        self._waiting: deque[tuple[script.Piece, bool]] = deque()
        self._stock: list[str] = []
        self._to_stock: deque[str] = deque()
        self._trouble, self._closed = "", False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        return bool(self._waiting) or self._output.speaking

    @property
    def broken(self) -> bool:
        return self._output.broken

    def say(self, announcement: Announcement) -> None:
        keep = announcement.topic is Topic.VERDICT
        with self._changed:
            if self.speaking:
                self._waiting.append((script.Piece("", 0.25), keep))
            self._waiting.extend((piece, keep) for piece in self.delivery.pieces(announcement.line))
            self._changed.notify()

    def hush(self) -> None:
        """Drop all but a verdict."""
        with self._changed:
            self._waiting = deque(entry for entry in self._waiting if entry[1])
            self._output.hush()

    def prepare(self, lines: Iterable[Line]) -> None:
        """Synthesize these while there is nothing to say."""
        with self._changed:
            texts = [piece.text for line in lines for piece in self.delivery.pieces(line)]
            self._stock += texts
            self._to_stock.extendleft(reversed(texts))
            self._changed.notify()

    def set_delivery(self, delivery: Delivery) -> None:
        with self._changed:
            self.delivery, self._to_stock = delivery, deque(self._stock)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(1)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._to_stock or self._closed)
                if self._closed:
                    return
                entry = self._waiting[0] if self._waiting else None
                text = "" if entry else self._to_stock.popleft()
            try:
                if self._output.broken:
                    with self._changed:
                        self._waiting.clear()
                elif entry:
                    self._speak(entry)
                else:
                    self._clips.stock(text, self.delivery.rate)
            except (Problem, OSError) as problem:
                with self._changed:
                    self._waiting.clear()
                    self._to_stock.clear()
                self._note(str(problem))

    def _speak(self, entry: tuple[script.Piece, bool]) -> None:
        piece, keep = entry
        made = self._clips.made
        samples = self.delivery.sound(piece, self._clips)
        if self._clips.made > made:
            self._note("")
        with self._changed:
            if self._waiting and self._waiting[0] is entry:  # or it was hushed meanwhile
                self._output.play(samples, keep)
                self._waiting.popleft()

    def _note(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._report(trouble)
