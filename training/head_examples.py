"""Utterances for the letter head, each with the letters said in it, as Whisper's encoder gives them."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing import segment
from ghost_voice.hearing.recognize import letter_head
from ghost_voice.language.phrases import phrases
from ghost_voice.rules import ALPHABET
from training import acoustics, models
from training.acoustics import Seat
from training.lines import Line
from training.material import Material, Speech, load

SHARD = 500
_SMALL_CHILDREN = 0.12
_SHARES = {
    "letter": 17, "real letter": 8, "cut letter": 18, "spelled": 7, "mixed": 3, "spliced": 3, "nato": 6,
    "word": 5, "cut word": 4, "command": 7, "phrase": 9, "correction": 1, "end": 0.5, "defence": 3,
    "musing": 0.5, "aside": 6, "choice": 0.5, "request": 0.5, "named": 0.5, "chatter": 2, "wordless": 2,
}  # fmt: skip


@dataclass(frozen=True)
class Example:
    steps: Samples
    classes: list[int]
    speaker: str


def classes_of(text: str) -> list[int]:
    numbers = {letter: 1 + place for place, letter in enumerate(ALPHABET)}
    numbers |= {word: numbers[letter] + len(ALPHABET) for letter, word in phrases().nato.items()}
    numbers |= {word: place for place, word in enumerate(letter_head.KEYWORDS, letter_head.FIRST_KEYWORD)}
    return [numbers[each] for each in re.findall(rf"\b(?:{'|'.join(numbers)})\b", text)]


def examples(corpus: Path, shard: int) -> list[Example]:
    rng, made = np.random.default_rng([1, shard]), []
    for _ in range(SHARD):
        samples, speech = drawn(load(corpus), rng)
        steps = letter_head.steps(models.whisper().encode(samples), len(samples))
        made.append(Example(steps.astype(np.float16), classes_of(speech.line.text), speech.speaker))
    return made


def drawn(material: Material, rng: Generator) -> tuple[Samples, Speech]:
    """Cut and scaled about as the segmenter would."""
    speech, seat = _speech(material, rng), Seat.drawn(material, rng, children=0.3, noisiest=6)
    if rng.random() < _SMALL_CHILDREN:
        seat = seat.of_a_small_child(speech.sound, rng)
    sound = seat.voiced(speech.sound)
    loud = room.loud_frames(sound)
    start, end = RATE + loud[0] * room.FRAME, RATE + loud[-1] * room.FRAME
    recorded = seat.recorded(np.r_[room.quiet(1), sound, room.quiet(1)], rng)
    cut = recorded[start - round(rng.uniform(0.15, 0.32) * RATE) : end + round(rng.uniform(0, 0.32) * RATE)]
    return (cut * segment.LEVEL / room.SPEECH_LEVEL).astype(np.float32), speech


def _speech(material: Material, rng: Generator) -> Speech:
    shares = np.array(list(_SHARES.values()))
    kind = str(rng.choice(list(_SHARES), p=shares / shares.sum()))
    if kind == "wordless":
        return Speech(Line(kind, ""), "", acoustics.wordless(rng), False)
    if kind == "spliced":
        speaker = str(rng.choice([name for name, letters in material.letters.items() if len(letters) > 8]))
        letters = rng.choice(list(material.letters[speaker]), rng.integers(2, 5))
        sounds = [any_of(material.letters[speaker][each], rng).sound for each in letters]
        return Speech(Line(kind, " ".join(letters)), speaker, spliced(sounds, 0.15, rng), False)
    pool = [each for each in material.speech["letter"] if each.real] if kind == "real letter" else None
    speech = any_of(pool or material.speech[kind], rng)
    return (
        Speech(speech.line, speech.speaker, excerpt(speech.sound, 2, rng), True)
        if kind == "chatter"
        else speech
    )


def any_of(pool: list[Speech], rng: Generator) -> Speech:
    """The more natural the voice, the likelier."""
    likes = np.array(
        [
            1.0 if each.speaker.startswith("espeak") else 2.0 if each.speaker.startswith("piper") else 4.0
            for each in pool
        ]
    )
    return pool[rng.choice(len(pool), p=likes / likes.sum())]


def spliced(sounds: list[Sound], longest_gap: float, rng: Generator) -> Sound:
    gaps = (room.quiet(rng.uniform(0, longest_gap)) for _ in sounds)
    return np.concatenate([np.r_[gap, room.at_level(sound)] for gap, sound in zip(gaps, sounds, strict=True)])


def excerpt(talk: Sound, longest: float, rng: Generator) -> Sound:
    """From a quiet moment to another, so that words are mostly whole."""
    power = np.convolve(room.frame_power(talk), np.ones(5), "same")
    dips = np.flatnonzero(power < np.percentile(power, 25)) * room.FRAME
    for _ in range(100):
        start = rng.choice(dips)
        end = dips[np.abs(dips - start - rng.uniform(0.3, longest) * RATE).argmin()]
        if end - start > RATE // 5 and talk[start:end].std() > talk.std() / 3:
            return talk[start:end]
    return talk[: round(longest * RATE)]
