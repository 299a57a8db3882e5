"""The live microphone and speaker: watches their process, says what is wrong, and starts it afresh."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from ghost_voice.audio.chunks import CHUNK, RATE, Chunk, Samples
from ghost_voice.audio.devices import AWAITING_PERMISSION, MUTED, SOUND_SETTINGS
from ghost_voice.audio.messages import Clip, Hush, Order, Pace, Status, Wanted

_START_SECONDS = 8.0  # for a first sign of life
_HUNG_SECONDS = 3.0
_RETRY_SECONDS = 2.0
_ASLEEP_SECONDS = 2.0  # a longer gap in a watch kept twenty times a second
_MUTED_CHUNKS = 3 * RATE // CHUNK  # of exact zeros
_HUNG = f"The sound system is not answering. Check {SOUND_SETTINGS}."


@dataclass(frozen=True)
class Health:
    """What is wrong with each device, or nothing."""

    microphone: str = ""
    speaker: str = ""
    gated: bool = False  # the microphone has given sound, and now gives exact zeros


@dataclass(frozen=True)
class Woken:
    """The program was suspended, or the laptop slept. Nothing from that time was kept."""


class SoundCard:
    def __init__(self, wanted: Wanted, deliver: Callable[[Chunk | Health | Woken], None]) -> None:
        self.health: Health | None = None  # None until the devices have been tried
        self._wanted, self._deliver = wanted, deliver
        self._orders: queue.SimpleQueue[Order | None] = queue.SimpleQueue()
        self._status: Status | None = None
        self._sent = self._finished = self._zeros = 0
        self._deadline, self._had_sound, self._hurried = 0.0, False, True
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)
        self._thread.start()

    @property
    def broken(self) -> bool:
        """Whether the speaker is known not to work."""
        return bool(self.health and self.health.speaker)

    @property
    def speaking(self) -> bool:
        return self._finished < self._sent and not self.broken

    def play(self, samples: Samples, keep: bool = False) -> None:
        if not self.broken:
            self._sent += 1
            self._orders.put(Clip(self._sent, samples, keep))

    def hush(self) -> None:
        self._orders.put(Hush())

    def hurry(self, hurried: bool) -> None:
        if hurried != self._hurried:
            self._hurried = hurried
            self._orders.put(Pace(hurried))

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _supervise(self) -> None:
        while not self._closed.is_set():
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ghost_voice.audio.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is ours to handle
            )
            self._status, self._deadline = None, time.monotonic() + _START_SECONDS
            self._hurried = True  # as a new worker is
            helpers = [
                threading.Thread(target=job, args=(process,), daemon=True) for job in (self._send, self._read)
            ]
            for helper in helpers:
                helper.start()
            slept = self._watch()
            process.kill()
            self._orders.put(None)
            process.wait()
            for helper in helpers:
                helper.join()
            if slept:
                self._deliver(Woken())

    def _watch(self) -> bool:
        """Return when the process should end, with whether that is for having slept."""
        retry, seen = time.monotonic() + _RETRY_SECONDS, time.time()  # the monotonic clock stops in sleep
        while not self._closed.wait(0.05):
            now, status = time.monotonic(), self._status
            if time.time() - seen > _ASLEEP_SECONDS:
                return True
            seen = time.time()
            if now > self._deadline:
                self._publish(Health(_HUNG * self._wanted.listen, _HUNG * self._wanted.speak))
                break
            # Starting afresh would take the Mac's question off the screen.
            if (
                status is None
                or status.microphone == AWAITING_PERMISSION
                or not (status.microphone or status.speaker)
            ):
                retry = now + _RETRY_SECONDS
            elif now > retry and not self.speaking:
                break
        return False

    def _send(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        order: Wanted | Order | None = self._wanted
        latest = 0
        while order is not None:
            latest = order.number if isinstance(order, Clip) else latest
            with contextlib.suppress(OSError):
                process.stdin.write(pickle.dumps(order))
                process.stdin.flush()
            order = self._orders.get()
        self._finished = max(self._finished, latest)  # whatever it still held is gone with it
        with contextlib.suppress(OSError):
            process.stdin.close()

    def _read(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        with process.stdout, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                at, message = pickle.load(process.stdout)
                self._deadline = time.monotonic() + _HUNG_SECONDS
                if isinstance(message, Chunk):
                    self._zeros = 0 if message.heard.any() else self._zeros + 1
                    self._had_sound |= not self._zeros
                    if time.time() - at < _ASLEEP_SECONDS:  # old talk must not be played as moves
                        self._deliver(message)
                    continue
                self._status, self._finished = message, max(self._finished, message.finished)
                silent = self._zeros > _MUTED_CHUNKS
                muted = MUTED if silent and not self._had_sound else ""
                self._publish(
                    Health(message.microphone or muted, message.speaker, silent and self._had_sound)
                )

    def _publish(self, health: Health) -> None:
        if health != self.health:
            self.health = health
            self._deliver(health)
