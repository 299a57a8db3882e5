"""A folder of recordings with a manifest, as docs/hearing.md describes."""

import argparse
import csv
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.cli import recognizers
from ghost_voice.cli.recognizers import named_vosk, named_whisper, vosk_model, whisper_model
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.listener import Listener

NOISE_DECIBELS = {"close": 45, "table": 20, "noisy": 10}  # under the speech
MICROPHONE_DECIBELS = (3, -2, -7, -12)  # one for each table
LEAD_SECONDS, TAIL_SECONDS = 0.8, 2.5


@dataclass(frozen=True)
class Clip:
    audio: str
    text: str
    speaker: str
    source: str
    sound: Sound


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.clips: defaultdict[str, list[Clip]] = defaultdict(list)
        for row in read_table(folder / "manifest.tsv"):
            if row["use"] == "test":
                sound = soundfile.read(folder / row["audio"])[0]
                self.clips[row["kind"]].append(
                    Clip(row["audio"], row["text"], row["speaker"], row["source"], sound)
                )
        self.fragments: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for row in read_table(folder / "fragments.tsv"):
            self.fragments[row["kind"], row["letter"]].append(row["fragment"])
        self.alphabet = {(clip.speaker, clip.text): room.trimmed(clip.sound) for clip in self.clips["letter"]}
        self.speakers = list(dict.fromkeys(clip.speaker for clip in self.clips["letter"]))

    def spliced(self, speaker: str, letters: str, longest_gap: float, rng: np.random.Generator) -> Sound:
        parts = [self.alphabet[speaker, letter] for letter in letters.lower()]
        return np.concatenate([np.r_[room.quiet(rng.uniform(0, longest_gap)), part] for part in parts])

    def response(self, speaker: str) -> Sound:
        return self.clips["room"][zlib.crc32(speaker.encode()) % len(self.clips["room"])].sound

    def noise(self, table: int) -> Sound:
        return self.clips["noise"][table % len(self.clips["noise"])].sound

    def recorded(
        self, speech: Sound, speaker: str, where: str, table: int, rng: np.random.Generator
    ) -> Sound:
        """What the microphone gets."""
        sound = np.r_[room.quiet(LEAD_SECONDS), speech, room.quiet(TAIL_SECONDS)]
        if where != "close":
            sound = room.reverberant(sound, self.response(speaker))
        sound = room.at_level(sound, rng.uniform(-3, 3))
        sound += room.looped(self.noise(table), len(sound), NOISE_DECIBELS[where], rng)
        return sound * 10 ** (MICROPHONE_DECIBELS[table] / 20)


load = cache(Corpus)
vosk = cache(lambda: vosk_model(named_vosk(None)))
whisper = cache(lambda: whisper_model(named_whisper()))


def new_listener(recognizer: str = "both", caution: Caution = Caution.NORMAL) -> Listener:
    def fail(missing: str) -> None:
        raise SystemExit(missing)  # or the figures would be for one recognizer

    return recognizers.new_listener(recognizer, caution=caution, tell=fail)


def corpus_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="the folder with manifest.tsv")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--recognizer", choices=("both", "vosk", "whisper"), default="both")
    return parser
