"""Runs the microphone and the speaker, in a process of its own.

A dead device can hang PortAudio, its device list is frozen at start-up, and its callbacks stutter when
Python is busy. A process that does nothing else, and can be replaced, cures all three.
"""

import contextlib
import os
import pickle
import queue
import sys
import threading
import time
from collections import deque
from typing import Any, BinaryIO

import numpy as np

from ghost_voice.audio import devices
from ghost_voice.audio.chunks import CHUNK, SPEECH_RATE, Chunk, Chunker, Samples, resampled, silence
from ghost_voice.audio.messages import Clip, Status, Wanted
from ghost_voice.problem import Problem

_BLOCK_SECONDS = 0.02
_LATENCY_SECONDS = 0.06
_STALL_SECONDS = 2.0
_BEAT_SECONDS = 0.25
_MOST_BACKLOG = 10  # chunks by which what was played may trail what is heard, as two clocks drift


class Stream:
    """One open device, or the reason that there is none."""

    def __init__(self, direction: devices.Direction, name: str | None, callback: Any) -> None:
        self.rate, self.called, self._trouble = 0, time.monotonic(), ""
        self.proven = False  # a device may open, and then deliver nothing
        self._noun = devices.NOUNS[direction]
        try:
            sounddevice, device = devices.portaudio(), devices.choose(direction, name)
        except Problem as problem:
            self._trouble = str(problem)
            return
        kind = sounddevice.InputStream if direction == "input" else sounddevice.OutputStream
        for channels in (1, device.channels):
            try:
                self._stream = kind(
                    device.rate,
                    round(device.rate * _BLOCK_SECONDS),
                    device.number,
                    channels,
                    "float32",
                    _LATENCY_SECONDS,
                    callback=callback,
                )
                self._stream.start()
            except sounddevice.PortAudioError:
                continue
            self.rate, self.called = device.rate, time.monotonic()
            return
        self._trouble = (
            f'The {self._noun} "{device.name}" would not open. '
            f"Close whatever else is using it, or choose another with --{direction}."
        )

    @property
    def trouble(self) -> str:
        if not self._trouble and time.monotonic() - self.called > _STALL_SECONDS:
            self._trouble = f"The {self._noun} has stopped. Check that it is plugged in."
        return self._trouble


class Worker:
    def __init__(self, wanted: Wanted) -> None:
        self._blocks: queue.SimpleQueue[tuple[bool, Samples]] = queue.SimpleQueue()
        self._clips: deque[Clip] = deque()
        self._lock = threading.Lock()
        self._latest = 0
        self._speaker = Stream("output", wanted.output, self._play) if wanted.speak else None
        self._microphone = Stream("input", wanted.input, self._capture) if wanted.listen else None

    def _capture(self, block: Samples, *_: object) -> None:
        self._blocks.put((True, block.mean(axis=1)))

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
        self._blocks.put((False, samples))

    def obey(self, orders: BinaryIO) -> None:
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                order = pickle.load(orders)
                if not isinstance(order, Clip):
                    with self._lock:
                        self._clips = deque(clip for clip in self._clips if clip.keep)
                    continue
                rate = self._speaker.rate if self._speaker else 0
                samples = resampled(order.samples, SPEECH_RATE, rate) if rate else silence(0)
                with self._lock:
                    if len(samples):
                        self._clips.append(Clip(order.number, samples, order.keep))
                    self._latest = order.number
        os._exit(0)  # closing a stream may hang

    def report(self, reports: BinaryIO) -> None:
        streams = {True: self._microphone, False: self._speaker}
        chunkers = {
            heard: Chunker(stream.rate) for heard, stream in streams.items() if stream and stream.rate
        }
        played: deque[Samples] = deque(maxlen=_MOST_BACKLOG)
        status, beat = None, 0.0
        while True:
            messages: list[Chunk | Status] = []
            with contextlib.suppress(queue.Empty):
                heard, block = self._blocks.get(timeout=_BEAT_SECONDS)
                if stream := streams[heard]:
                    stream.called, stream.proven = time.monotonic(), True
                for piece in chunkers[heard].cut(block):
                    if not heard:
                        played.append(piece)
                    elif False in chunkers:
                        messages.append(
                            Chunk(piece, played.popleft() if played else np.zeros(CHUNK, np.float32))
                        )
                    else:
                        messages.append(Chunk(piece))
            now = self._status()
            settled = all(stream.proven or stream.trouble for stream in streams.values() if stream)
            if settled and (now != status or time.monotonic() - beat > _BEAT_SECONDS):
                status, beat = now, time.monotonic()
                messages.insert(0, now)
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
