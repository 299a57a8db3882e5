"""Utterances for the letter head, each with the letters said in it, as Whisper's encoder gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from benchmarks import room
from benchmarks.corpus import whisper
from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing import segment
from ghost_voice.hearing.recognize import letter_head
from ghost_voice.language import Language
from ghost_voice.rules import ALPHABET
from training import acoustics
from training.acoustics import Place, Throat
from training.cache import Cached
from training.material import SOURCES, Material, Speech, any_of, excerpt, load, spliced
from training.plan import Plan
from training.synthesis import Line

_SMALL_CHILDREN, _WHISPERS, _STAMMERS, _COMPRESSED = 0.12, 0.04, 0.07, 0.1
_SHARES = {
    "letter": 15, "real letter": 13, "cut letter": 19, "spelled": 6, "mixed": 2.5, "spliced": 3, "nato": 6,
    "word": 4, "cut word": 5, "command": 7, "phrase": 7, "correction": 2, "rethink": 0.7, "end": 0.4,
    "defence": 2.5, "musing": 0.4, "aside": 4.5, "choice": 1, "request": 0.3, "named": 0.3, "chatter": 4.5,
    "wordless": 1.5, "sound": 3.5, "false start": 1.5, "thought": 0.5, "among words": 7,
}  # fmt: skip
_LOOKALIKES = {"lone letter": 30, "chatter": 35, "cut word": 15}  # more voices' letters, and talk as short
_WORDS = ("word", "cut word", "command", "thought", "choice")
_SHORT_SECONDS = 1.1


@dataclass(frozen=True)
class Example:
    steps: Samples  # for each, the states that each tower reads. A short example has only the early tower's.
    classes: list[int]
    speaker: str


def shards(plan: Plan) -> range:
    return range(plan.size(60, 1))


def short_shards(plan: Plan) -> range:
    return range(plan.size(150, 1))


def lookalike_shards(plan: Plan) -> range:
    return range(plan.size(25, 1))


def _examples(shares: Mapping[str, float], seed: int, short: bool, plan: Plan, shard: int) -> list[Example]:
    """The head gains from hearing the same voices in more rooms, and short examples cost a third as much."""
    rng = np.random.default_rng([seed, shard])
    made: list[Example] = []
    while len(made) < plan.size(500, 16):
        speech = drawn(load(plan), shares, rng)
        if short and len(speech.sound) > _SHORT_SECONDS * RATE:
            continue
        samples = recorded(speech, load(plan), rng)
        early = letter_head.steps(whisper().encode_halfway(samples), len(samples))
        late = [] if short else [letter_head.steps(whisper().encode(samples), len(samples))[: len(early)]]
        classes = _classes_of(speech.line)
        made.append(Example(np.stack([*late, early], 1).astype(np.float16), classes, speech.speaker))
    return made


_SOURCES = (
    *SOURCES,
    "training/head_examples.py",
    "ghost_voice/hearing/recognize/letter_head.py",
    "ghost_voice/hearing/recognize/whisper_model.py",
    "ghost_voice/hearing/recognize/whisper_layers.py",
)
EXAMPLES = Cached("head-examples", partial(_examples, _SHARES, 1, False), _SOURCES)
SHORT_EXAMPLES = Cached("short-head-examples", partial(_examples, _SHARES, 6, True), _SOURCES)
LOOKALIKES = Cached("lookalikes", partial(_examples, _LOOKALIKES, 7, True), _SOURCES)  # for the lone word


def _classes_of(line: Line) -> list[int]:
    if line.kind == "chatter":
        return []
    numbers = {letter: 1 + place for place, letter in enumerate(ALPHABET)}
    numbers |= {word: numbers[letter] + len(ALPHABET) for letter, word in Language.load().nato.items()}
    numbers |= {word: place for place, word in enumerate(letter_head.KEYWORDS, letter_head.FIRST_KEYWORD)}
    return [numbers[each] for each in re.findall(rf"\b(?:{'|'.join(numbers)})\b", line.text)]


def recorded(speech: Speech, material: Material, rng: Generator) -> Samples:
    """Cut and scaled about as the segmenter would."""
    throat = Throat.drawn(rng, children=0.25)
    if rng.random() < _SMALL_CHILDREN:
        throat = Throat.of_a_small_child(speech.sound, rng)
    sound = throat.voiced(speech.sound)
    if speech.line.kind == "false start":
        sound = acoustics.false_start(sound, rng)
    elif speech.line.kind.endswith("letter") and rng.random() < _STAMMERS:
        sound = acoustics.stammered(sound, rng)
    sound = acoustics.whispered(sound, rng) if rng.random() < _WHISPERS else sound
    sound = acoustics.compressed(sound) if rng.random() < _COMPRESSED else sound
    loud, margin = room.loud_frames(sound), RATE // 3
    start, end = margin + loud[0] * room.FRAME, margin + loud[-1] * room.FRAME
    heard = Place.drawn(material, rng, noisiest=6).recorded(np.pad(sound, margin), rng)
    cut = heard[start - round(rng.uniform(0.15, 0.32) * RATE) : end + round(rng.uniform(0, 0.32) * RATE)]
    return (cut * segment.LEVEL / room.SPEECH_LEVEL).astype(np.float32)


def drawn(material: Material, shares: Mapping[str, float], rng: Generator) -> Speech:
    chances = np.array(list(shares.values()))
    kind = str(rng.choice(list(shares), p=chances / chances.sum()))
    if kind == "wordless":
        return Speech(Line(kind, ""), "", "", acoustics.wordless(rng))
    if kind == "false start":
        return replace(any_of(material.speech["letter"], rng), line=Line(kind, ""))
    if kind == "spliced":
        speaker = str(rng.choice([name for name, letters in material.letters.items() if len(letters) > 8]))
        letters = rng.choice(list(material.letters[speaker]), rng.integers(2, 5))
        letters = letters[[0, 0]] if rng.random() < 0.25 else letters
        sounds = [any_of(material.letters[speaker][each], rng).sound for each in letters]
        return Speech(Line(kind, " ".join(letters)), speaker, "", spliced(sounds, 0.15, rng))
    if kind == "among words":
        return _among_words(material, rng)
    real = [each for each in material.speech["letter"] if each.real] if kind == "real letter" else None
    speech = any_of(real or material.speech.get(kind) or material.speech["letter"], rng)
    if kind == "chatter":  # the short pieces are those that pass for letters
        return replace(speech, sound=excerpt(speech.sound, rng.choice([0.6, 2]), rng))
    return speech


def _among_words(material: Material, rng: Generator) -> Speech:
    """Sentences are few, so a letter is set among other things that its speaker said."""
    letter = any_of(material.speech["letter" if rng.random() < 0.6 else "cut letter"], rng)
    words = [each for kind in _WORDS for each in material.speech[kind] if len(each.sound) < 1.3 * RATE]
    pool = [each for each in words if each.speaker == letter.speaker] or words
    before, after = ((1, 0), (1, 0), (0, 1), (1, 1))[rng.integers(4)]
    parts = [*(any_of(pool, rng) for _ in range(before)), letter, *(any_of(pool, rng) for _ in range(after))]
    line = Line("among words", " ".join(each.line.text for each in parts))
    return replace(letter, line=line, sound=spliced([each.sound for each in parts], 0.15, rng))
