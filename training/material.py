"""Everything that training may hear: the corpora's `train` clips, and the synthetic lines."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import soundfile
from numpy.random import Generator

from benchmarks import room
from benchmarks.corpus import read_table
from benchmarks.lone_words import cut, word_times
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.language import Language
from training import synthesis
from training.cache import Cached
from training.plan import FOLDS, Plan
from training.synthesis import Line

# Read sentences are the only speech by real children, and these words in them are letters' names.
_LETTER_WORDS = {"i": "I", "be": "B", "see": "C", "sea": "C", "tea": "T", "you": "U", "why": "Y", "eye": "I"}
_WORD_SHARDS = 4


@dataclass(frozen=True, eq=False)
class Speech:
    line: Line
    speaker: str
    source: str  # its corpus, or its synthesizer
    sound: Sound

    @property
    def real(self) -> bool:
        return self.source not in ("kokoro", "piper", "espeak")


class Material:
    def __init__(self, plan: Plan) -> None:
        self.speech: defaultdict[str, list[Speech]] = defaultdict(list)
        clips, self.rooms, self.noises = _clips(plan)
        for each in (*clips, *_lone_words(plan), *_synthetic(plan)):
            self.speech[each.line.kind].append(each)
        self.letters: dict[str, dict[str, list[Speech]]] = {}
        for each in self.speech["letter"] + self.speech["cut letter"]:
            self.letters.setdefault(each.speaker, {}).setdefault(each.line.meaning, []).append(each)
        self.sources = {each.speaker: each.source for kind in self.speech.values() for each in kind}
        whole = {each.speaker for each in self.speech["letter"] if each.real}
        speakers = sorted(self.sources, key=lambda name: (name not in whole, self.sources[name], name))
        self.folds = {speaker: place % FOLDS for place, speaker in enumerate(speakers)}
        self._left_out = {speaker for place, speaker in enumerate(speakers) if place // FOLDS % 4 == 1}

    def for_development(self, speaker: str, text: str) -> bool:
        """The speakers, and the wordings whichever letter they hold, that choices are judged on."""
        wording = re.sub(r"\b[A-Z]\b|[^\w ]", "", text).split()
        return speaker in self._left_out or (len(wording) > 1 and zlib.crc32(str(wording).encode()) % 8 == 0)


load = cache(Material)


def any_of(pool: list[Speech], rng: Generator) -> Speech:
    """The more natural the voice, the likelier."""
    while True:
        speech = pool[rng.integers(len(pool))]
        if rng.random() < {"espeak": 0.25, "piper": 0.5}.get(speech.source, 1):
            return speech


def spliced(sounds: list[Sound], longest_gap: float, rng: Generator) -> Sound:
    gaps = (room.quiet(rng.uniform(0, longest_gap)) for _ in sounds)
    return np.concatenate([np.r_[gap, room.at_level(sound)] for gap, sound in zip(gaps, sounds, strict=True)])


def excerpt(talk: Sound, longest: float, rng: Generator) -> Sound:
    """From a quiet moment to another, so that words are mostly whole."""
    power = np.convolve(room.frame_power(talk), np.ones(5), "same")
    dips = np.flatnonzero(power <= np.percentile(power, 25)) * room.FRAME
    for _ in range(100):
        start = rng.choice(dips)
        end = dips[np.abs(dips - start - rng.uniform(0.3, longest) * RATE).argmin()]
        if end - start > RATE // 5 and talk[start:end].std() > talk.std() / 3:
            return talk[start:end]
    return talk[: round(longest * RATE)]


@cache
def _clips(plan: Plan) -> tuple[list[Speech], list[Sound], list[Sound]]:
    speech: list[Speech] = []
    others: dict[str, list[Sound]] = {"room": [], "noise": []}
    for corpus in plan.corpora:
        for row in read_table(corpus / "manifest.tsv"):
            if row.get("use", "train") != "train":
                continue
            sound, kind = soundfile.read(corpus / row["audio"])[0], row["kind"].replace("talk", "chatter")
            if kind in others:
                others[kind].append(sound)
            elif kind == "chatter" or "oh" not in row["text"].split():  # as a digit, an O with no label
                speech.append(
                    Speech(_line(kind, row["text"]), row["speaker"], row["source"], room.trimmed(sound))
                )
    return speech, others["room"], others["noise"]


def _line(kind: str, text: str) -> Line:
    if kind == "nato":
        return Line(kind, Language.load().nato[text[0].upper()], text[0].upper())
    marked = text if kind == "chatter" else re.sub(r"\b[a-z]\b", lambda found: found[0].upper(), text)
    return Line(kind, marked, marked.replace(" ", "") if kind in ("letter", "spelled", "command") else "")


def _synthetic(plan: Plan) -> Iterator[Speech]:
    for take in synthesis.takes(plan):
        yield Speech(
            take.line, take.speaker, take.speaker.partition("-")[0], soundfile.read(take.file(plan))[0]
        )


def _lone_words(plan: Plan) -> Iterator[Speech]:
    """Letters and other words cut out of spoken strings, which have far more voices than the alphabets."""
    strings = _strings(plan)
    for times in WORD_TIMES.each(plan, range(_WORD_SHARDS)):
        for number, word, start, end in times:
            speech = strings[number]
            sound = cut(speech.sound, start, end)
            spelling = speech.line.kind != "chatter" and len(word) == 1
            if letter := word.upper() if spelling else _LETTER_WORDS.get(word):
                yield Speech(Line("cut letter", letter, letter), speech.speaker, speech.source, sound)
            elif len(word) > 1 and word not in Language.load().by_sound:
                yield Speech(Line("cut word", word), speech.speaker, speech.source, sound)


def _strings(plan: Plan) -> list[Speech]:
    return [
        each
        for each in _clips(plan)[0]
        if each.line.kind in ("spelled", "mixed")
        or (each.line.kind == "chatter" and not _LETTER_WORDS.keys().isdisjoint(each.line.text.split()))
    ]


def _word_times(plan: Plan, shard: int) -> list[tuple[int, str, float, float]]:
    strings = list(enumerate(_strings(plan)))[shard::_WORD_SHARDS]
    return [(n, *times) for n, each in strings for times in word_times(each.sound, each.line.text.lower())]


WORD_TIMES = Cached(
    "word-times", _word_times, ("training/material.py", "benchmarks/room.py", "benchmarks/lone_words.py")
)
# What any stage that draws on the material depends on.
SOURCES = (*WORD_TIMES.sources, "training/acoustics.py", "training/synthesis.py", "training/lines.tsv")
