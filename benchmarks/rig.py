"""A virtual microphone and speaker on a private PulseAudio server, and a game running on them. Linux only."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from ghost_voice.audio.chunks import CHUNK, RATE, Samples, silence

COMMAND = str(Path(sys.executable).with_name("ghost-voice"))
_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
_TAP = ["parec", *_RAW, "--latency-msec=20"]
# With a short buffer, a busy machine puts gaps in the middle of words.
_INTO_ROOM = ["pacat", "-d", "room", *_RAW, "--latency-msec=2000"]
_MODULES = (
    "module-null-sink sink_name=spk rate=48000 channels=1 norewinds=1",  # with rewinds, input starts late
    "module-null-sink sink_name=room rate=48000 channels=1 norewinds=1",
    "module-remap-source source_name=mic master=room.monitor",
)
_ECHO = "module-loopback source=spk.monitor sink=room latency_msec=30 adjust_time=0"
PATIENCE_SECONDS = 30.0


def wait_until(done: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.01)


class Tap:
    """Records a source, noting when each chunk arrived."""

    def __init__(self, source: str, env: dict[str, str]) -> None:
        self.chunks: list[tuple[float, Samples]] = []
        self.last_sound = 0.0
        self.process = subprocess.Popen([*_TAP, "-d", source], stdout=subprocess.PIPE, env=env)
        threading.Thread(target=self._read, daemon=True).start()

    def since(self, start: float) -> Samples:
        return np.concatenate([silence(0), *(samples for at, samples in self.chunks if at > start)])

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            while len(data := stream.read(2 * CHUNK)) == 2 * CHUNK:
                self.chunks.append((time.monotonic(), np.frombuffer(data, "<f4")))
                if np.abs(self.chunks[-1][1]).max() > 0.003:
                    self.last_sound = time.monotonic()


class Rig:
    def __init__(self, echo: bool = True) -> None:
        self._echo, self._scratch = echo, tempfile.TemporaryDirectory()  # a socket's path must be short
        folder = Path(self._scratch.name)
        (folder / "asound.conf").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        self._socket = folder / "socket"
        self.env = {
            **os.environ,
            "PULSE_RUNTIME_PATH": f"{folder}/run",
            "PULSE_STATE_PATH": f"{folder}/state",
            "PULSE_COOKIE": f"{folder}/cookie",
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SINK": "spk",
            "PULSE_SOURCE": "mic",
            "ALSA_CONFIG_PATH": f"{folder}/asound.conf",
        }
        self.plug_in()

    def plug_in(self) -> None:
        modules = [f"module-native-protocol-unix socket={self._socket} auth-anonymous=1", *_MODULES]
        self.server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
                *("--disable-shm=yes", "--realtime=no", "--high-priority=no"),
                *(f"--load={module}" for module in modules + [_ECHO] * self._echo),
            ],
            env={**self.env, "HOME": self._scratch.name}
            | dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), "disabled:"),
            stderr=subprocess.DEVNULL,
        )
        wait_until(lambda: self.pactl("get-source-mute", "mic"), "PulseAudio")
        # An idle virtual microphone gives exact zeros, which no real one does.
        self._noise = subprocess.Popen(_INTO_ROOM, stdin=subprocess.PIPE, env=self.env, bufsize=0)
        threading.Thread(target=self._hiss, args=(self._noise,), daemon=True).start()
        self.speaker = Tap("spk.monitor", self.env)

    def unplug(self) -> None:
        for process in (self._noise, self.speaker.process, self.server):
            process.kill()
            process.wait()

    def stall(self) -> None:
        self.server.send_signal(signal.SIGSTOP)

    def recover(self) -> None:
        self.server.send_signal(signal.SIGCONT)
        # The loopback would keep its backlog, and echo up to a second late, which no room does.
        if self._echo and not (
            self.pactl("unload-module", _ECHO.split()[0]) and self.pactl("load-module", *_ECHO.split())
        ):
            raise RuntimeError("The echo could not be looped back again.")

    def close(self) -> None:
        self.unplug()
        self._scratch.cleanup()

    def pactl(self, *arguments: str) -> bool:
        return subprocess.run(["pactl", *arguments], env=self.env, capture_output=True).returncode == 0

    def say(self, samples: Samples) -> None:
        """A player speaks. Returns when they have finished."""
        subprocess.run(_INTO_ROOM, input=samples.astype("<f4").tobytes(), env=self.env, check=True)

    def wait_for_speech(self, since: float, then_quiet: float = 0.4) -> None:
        """Until the referee has spoken, and stopped. Its own pauses are shorter than the default."""
        tap = self.speaker
        wait_until(
            lambda: since < tap.last_sound < time.monotonic() - then_quiet, "the referee to finish speaking"
        )

    @staticmethod
    def _hiss(process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        rng = np.random.default_rng(0)
        try:
            while True:
                process.stdin.write(rng.normal(0, 0.001, 1000).astype("<f4").tobytes())
        except OSError:
            process.stdin.close()


class LiveGame:
    """The installed `ghost-voice play --json`, on a rig."""

    def __init__(self, rig: Rig, *arguments: str) -> None:
        self.process = subprocess.Popen(
            [COMMAND, "play", "--json", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=rig.env,
        )
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.notices: deque[str] = deque()
        for stream, put in (
            (self.process.stdout, self._lines.put),
            (self.process.stderr, self.notices.append),
        ):
            threading.Thread(target=self._read, args=(stream, put), daemon=True).start()

    def next(self, seconds: float = PATIENCE_SECONDS) -> dict[str, Any] | None:
        try:
            state: dict[str, Any] = json.loads(self._lines.get(timeout=seconds))
        except queue.Empty:
            return None
        return state

    def type(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def wait_for_notice(self, words: str) -> None:
        """Each notice counts once."""

        def found() -> bool:
            while self.notices:
                if words in self.notices.popleft():
                    return True
            return False

        wait_until(found, f'the notice "{words}"')

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdin
        self.process.stdin.close()

    @staticmethod
    def _read(stream: TextIO, put: Callable[[str], None]) -> None:
        with stream:
            for line in stream:
                put(line)
