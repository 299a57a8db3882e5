"""Lists sound devices, and chooses one by part of its name."""

import sys
from dataclasses import dataclass
from typing import Any, Literal

from ghost_voice.problem import Problem

Direction = Literal["input", "output"]
NOUNS: dict[Direction, str] = {"input": "microphone", "output": "speaker"}

UNMUTE = {
    "darwin": "If macOS is asking, choose Allow. "
    "Or allow your terminal under System Settings, Privacy & Security, Microphone, and unmute it.",
    "win32": "Allow desktop apps under Settings, Privacy & security, Microphone, and unmute it.",
}.get(sys.platform, "Unmute it in the sound settings, under Input, or with pavucontrol.")
MUTED = f"The microphone is silent: it is muted, or not allowed. {UNMUTE}"
AWAITING_PERMISSION = (
    "I am waiting for the microphone. When macOS asks whether your terminal may use it, choose Allow."
)
SOUND_SETTINGS = {
    "darwin": "System Settings, Sound",
    "win32": "Settings, System, Sound",
}.get(sys.platform, "the sound settings (or pavucontrol)")


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    rate: int
    channels: int
    default: bool


def portaudio() -> Any:
    """The sounddevice module, whose import fails where PortAudio is missing."""
    try:
        import sounddevice
    except OSError:
        raise Problem(
            "The PortAudio library is missing, so there is no microphone or speaker. "
            "On Debian or Ubuntu: sudo apt install libportaudio2. Elsewhere the package is portaudio."
        ) from None
    except Exception as error:  # its own error class cannot be named without the import
        raise Problem(f"The sound system did not start: {error}. Check {SOUND_SETTINGS}.") from None
    return sounddevice


def devices(direction: Direction) -> list[Device]:
    sounddevice = portaudio()
    default = sounddevice.default.device[direction]
    return [
        Device(
            each["index"], each["name"], int(each["default_samplerate"]), channels, each["index"] == default
        )
        for each in sounddevice.query_devices()
        if (channels := each[f"max_{direction}_channels"])
    ]


def choose(direction: Direction, part: str | None) -> Device:
    found, noun = devices(direction), NOUNS[direction]
    if not found:
        raise Problem(f"No {noun} was found. Plug one in, or turn it on in {SOUND_SETTINGS}.")
    if part is None:
        return max(found, key=lambda device: device.default)
    matching = [device for device in found if part.casefold() in device.name.casefold()]
    if not matching:
        names = "; ".join(dict.fromkeys(device.name for device in found))
        raise Problem(
            f'No {noun} has "{part}" in its name. Plug it in, or give --{direction} one of: {names}.'
        )
    # Windows lists each device once for each of its sound systems, and the first is the safest.
    return max(matching, key=lambda device: (device.name.casefold() == part.casefold(), device.default))
