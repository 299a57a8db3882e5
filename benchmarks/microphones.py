"""How often the doctor names each fault of a microphone, on real letters in simulated rooms."""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.corpus import NOISE_DECIBELS, read_table
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE, resampled
from ghost_voice.audio.quality import Fault, measured

_HOLD_FRAMES = 10


def gated(sound: Sound, closed: float) -> Sound:
    """Open only near the word, and for a moment after it."""
    power = room.frame_power(sound)
    is_open = np.convolve(power > power.max() / 10, np.ones(_HOLD_FRAMES))[: len(power)] > 0
    gain = np.repeat(np.where(is_open, 1, closed), room.FRAME)
    return np.asarray(sound[: len(gain)] * gain)


def telephoned(sound: Sound) -> Sound:
    return resampled(resampled(sound.astype(np.float32), RATE, 8000), 8000, RATE).astype(np.float64)


def overdriven(sound: Sound) -> Sound:
    return np.asarray((sound * 2.5 / np.abs(sound).max()).clip(-1, 1))


MICROPHONES: dict[str, tuple[Callable[[Sound], Sound], Fault | None]] = {
    "sound": (lambda sound: sound, None),
    "sound, 12 dB down": (lambda sound: sound / 4, None),
    "a hard gate": (lambda sound: gated(sound, 0), Fault.GATE),
    "a gate of 40 dB": (lambda sound: gated(sound, 0.01), Fault.GATE),
    "a telephone's band": (telephoned, Fault.TELEPHONE),
    "8 dB too loud": (overdriven, Fault.CLIPPING),
    "8 dB too loud, then turned down": (lambda sound: overdriven(sound) / 2, Fault.CLIPPING),
    "36 dB down": (lambda sound: sound / 63, Fault.FAINT),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with manifest.tsv")
    parser.add_argument("--use", choices=("train", "test"), default="test")
    args = parser.parse_args()
    rows = [row for row in read_table(args.corpus / "manifest.tsv") if row["use"] == args.use]
    letters, rooms, noises = (
        [
            soundfile.read(args.corpus / row["audio"])[0]
            for row in rows
            if row["kind"] == kind and row["source"] != "kokoro"
        ]
        for kind in ("letter", "room", "noise")
    )
    for where in ("table", "close"):
        rng, named, others = np.random.default_rng(0), Counter[str](), Counter[str]()
        for number, letter in enumerate(letters):
            sound = np.r_[room.quiet(1), letter, room.quiet(0.5)]
            sound = room.at_level(
                room.reverberant(sound, rooms[number % len(rooms)]) if where == "table" else sound
            )
            sound += room.looped(noises[number % len(noises)], len(sound), NOISE_DECIBELS[where], rng)
            for name, (microphone, fault) in MICROPHONES.items():
                faults = measured(room.pieces(microphone(sound))).faults
                named[name] += fault in faults
                others[name] += any(each is not fault for each in faults)
        print(f"{where}, of {len(letters)} letters: its fault named / a fault that it lacks")
        for name in MICROPHONES:
            print(f"  {name:<34}{named[name]:>4} / {others[name]}")


if __name__ == "__main__":
    main()
