"""Runs the microphone and the speaker, in a process of its own.

A dead device can hang PortAudio, its device list is frozen at start-up, and its callbacks stutter when
Python is busy. A process that does nothing else, and can be replaced, cures all three.
"""

import contextlib
import os
import pickle
import sys
import threading
import time
from collections import deque
from functools import cache
from typing import BinaryIO

import numpy as np

from ghost_voice.audio.alignment import Aligner
from ghost_voice.audio.chunks import SPEECH_RATE, Chunk, Chunker, Samples, resampled, silence
from ghost_voice.audio.downmix import Downmix
from ghost_voice.audio.drift import Drift
from ghost_voice.audio.messages import Clip, Pace, Status, Wanted
from ghost_voice.audio.stream import Stream

_BEAT_SECONDS = 0.25
_UNREAD_SECONDS = 2.5  # with its reports unread for so long, the game has been suspended
_MOST_BLOCKS = 500
_UNHURRIED_BLOCKS = 5  # a tenth of a second, which is less than any letter


class Worker:
    def __init__(self, wanted: Wanted) -> None:
        self._blocks: deque[tuple[float, float, bool, Samples]] = deque(maxlen=_MOST_BLOCKS)
        self._news, self._listening = threading.Event(), wanted.listen
        self._reported = time.monotonic()
        self._clips: deque[Clip] = deque()
        self._lock = threading.Lock()
        self._latest = self._unreported = 0
        self._batch = 1
        self._speaker = Stream("output", wanted.output, self._play) if wanted.speak else None
        self._microphone = Stream("input", wanted.input, self._capture) if wanted.listen else None
        if self._speaker:
            self._speaker.open()
        if self._microphone and sys.platform == "win32":
            # WASAPI needs COM, which PortAudio sets up only on the thread that starts it: this one.
            self._microphone.open()
        elif self._microphone:  # on a Mac it may wait for permission, and the speaker should say so
            threading.Thread(target=self._microphone.open, daemon=True).start()

    def _capture(self, block: Samples, *_: object) -> None:
        self._note(True, block.copy())

    def _note(self, heard: bool, block: Samples) -> None:
        if time.monotonic() - self._reported > _UNREAD_SECONDS and len(self._blocks) > _MOST_BLOCKS // 5:
            os._exit(0)  # which closes the microphone; another worker is started on waking
        self._blocks.append((time.time(), time.perf_counter(), heard, block))
        if heard or not self._listening:  # waking is dear, and what was played can wait for what is heard
            self._unreported += 1
            if self._unreported >= self._batch:
                self._unreported = 0
                self._news.set()

    def _play(self, block: Samples, *_: object) -> None:
        samples, filled = np.zeros(len(block), np.float32), 0
        with self._lock:
            while self._clips and filled < len(samples):
                clip = self._clips.popleft()
                part = clip.samples[: len(samples) - filled]
                samples[filled : filled + len(part)] = part
                filled += len(part)
                if len(part) < len(clip.samples):
                    self._clips.appendleft(Clip(clip.number, clip.samples[len(part) :], clip.keep))
        block[:] = samples[:, None]
        self._note(False, samples)

    def obey(self, orders: BinaryIO) -> None:
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                order = pickle.load(orders)
                if isinstance(order, Pace):
                    self._batch = 1 if order.hurried else _UNHURRIED_BLOCKS
                    continue
                if not isinstance(order, Clip):
                    with self._lock:
                        self._clips = deque(clip for clip in self._clips if clip.keep)
                    continue
                rate = self._speaker.rate if self._speaker and self._speaker.opened else 0
                samples = resampled(order.samples, SPEECH_RATE, rate) if rate else silence(0)
                with self._lock:
                    if len(samples):
                        self._clips.append(Clip(order.number, samples, order.keep))
                    self._latest = order.number
        os._exit(0)  # closing a stream may hang

    def report(self, reports: BinaryIO) -> None:
        streams = {True: self._microphone, False: self._speaker}
        chunker, downmix = cache(lambda _, rate: Chunker(rate)), cache(Downmix)
        aligner, drift, status, beat = Aligner(), Drift(), None, 0.0
        while True:
            messages: list[tuple[float, Chunk | Status]] = []
            self._reported = time.monotonic()
            self._news.wait(_BEAT_SECONDS)
            self._news.clear()
            while self._blocks:
                at, exactly, heard, block = self._blocks.popleft()
                stream = streams[heard]
                assert stream
                stream.called, stream.proven = time.monotonic(), True
                (drift.microphone if heard else drift.speaker).tick(len(block) / stream.rate, exactly)
                for piece in chunker(heard, stream.rate).cut(
                    downmix(stream.rate).mono(block) if heard else block
                ):
                    if not heard:
                        for retimed in drift.retimed(piece):
                            aligner.play(retimed)
                    else:
                        paired = self._speaker and self._speaker.opened
                        messages.append((at, aligner.pair(piece) if paired else Chunk(piece)))
            now = self._status()
            settled = all(stream.proven or stream.trouble for stream in streams.values() if stream)
            if settled and (now != status or time.monotonic() - beat > _BEAT_SECONDS):
                status, beat = now, time.monotonic()
                messages.insert(0, (time.time(), now))
            reports.write(b"".join(map(pickle.dumps, messages)))
            reports.flush()

    def _status(self) -> Status:
        with self._lock:
            finished = self._clips[0].number - 1 if self._clips else self._latest
        troubles = (stream.trouble if stream else "" for stream in (self._microphone, self._speaker))
        return Status(next(troubles), next(troubles), finished)


def main() -> None:
    # Sound libraries print, so the reports get a descriptor of their own.
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    worker = Worker(pickle.load(sys.stdin.buffer))
    threading.Thread(target=worker.obey, args=(sys.stdin.buffer,), daemon=True).start()
    with contextlib.suppress(OSError):
        worker.report(reports)
    os._exit(0)


if __name__ == "__main__":
    main()
