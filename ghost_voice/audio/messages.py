"""What `card` and its `worker` process send each other, beside chunks. The worker adds the time to each."""

from dataclasses import dataclass

from ghost_voice.audio.chunks import Samples


@dataclass(frozen=True)
class Wanted:
    listen: bool
    speak: bool
    input: str | None = None  # part of a device's name; None for the default
    output: str | None = None


@dataclass(frozen=True)
class Clip:
    number: int
    samples: Samples  # at SPEECH_RATE
    keep: bool  # played to its end even after a hush


@dataclass(frozen=True)
class Hush:
    pass


@dataclass(frozen=True)
class Pace:
    """While nobody is waiting for an answer, chunks can come a few at a time, which is far less work."""

    hurried: bool


Order = Clip | Hush | Pace


@dataclass(frozen=True)
class Status:
    """Sent whenever it changes, and a few times a second as a sign of life."""

    microphone: str  # what is wrong with it, or nothing
    speaker: str
    finished: int  # every clip up to this number is over
