"""One open device, or the reason that there is none."""

import sys
import time
from typing import Any

from ghost_voice.audio import devices
from ghost_voice.problem import Problem

_BLOCK_SECONDS = 0.02
_LATENCY_SECONDS = 0.06
_STALL_SECONDS = 2.0
_OPENING_SECONDS = 6.0
_HOST_ERROR = -9999  # all that PortAudio says when Windows' privacy setting blocks a microphone


class Stream:
    def __init__(self, direction: devices.Direction, name: str | None, callback: Any) -> None:
        self.rate, self.called, self._trouble = 0, time.monotonic(), ""
        self.opened = self.proven = False  # a device may open, and then deliver nothing
        self._direction, self._name, self._callback = direction, name, callback
        self._noun = devices.NOUNS[direction]

    def open(self) -> None:
        self.called = time.monotonic()
        try:
            self._open(devices.portaudio(), devices.choose(self._direction, self._name))
        except Problem as problem:
            self._trouble = str(problem)

    @property
    def trouble(self) -> str:
        waited = 0.0 if self._trouble else time.monotonic() - self.called
        if not self.opened and sys.platform == "darwin" and waited > _STALL_SECONDS:
            return devices.AWAITING_PERMISSION
        if waited > (_STALL_SECONDS if self.opened else _OPENING_SECONDS):
            self._trouble = f"The {self._noun} has stopped. Check that it is plugged in."
        return self._trouble

    def _open(self, sounddevice: Any, device: devices.Device) -> None:
        listening, self.rate = self._direction == "input", device.rate
        kind, block = (
            sounddevice.InputStream if listening else sounddevice.OutputStream,
            round(device.rate * _BLOCK_SECONDS),
        )
        cure = f"Close whatever else is using it, or choose another with --{self._direction}."
        # Asked for one channel, the system would add a microphone's two, and some are wired to cancel.
        for channels in dict.fromkeys((min(2, device.channels) if listening else 1, 1, device.channels)):
            try:
                self._stream = kind(
                    device.rate,
                    block,
                    device.number,
                    channels,
                    "float32",
                    _LATENCY_SECONDS,
                    callback=self._callback,
                )
                self._stream.start()
            except sounddevice.PortAudioError as error:
                if listening and sys.platform == "win32" and _HOST_ERROR in error.args[1:2]:
                    cure = f"Windows may be blocking it. {devices.UNMUTE}"
                continue
            self.called, self.opened = time.monotonic(), True
            return
        raise Problem(f'The {self._noun} "{device.name}" would not open. {cure}')
