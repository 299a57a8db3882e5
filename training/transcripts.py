"""Utterances for the adapter, each with its words, as Whisper's encoder gives them."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from benchmarks.corpus import whisper
from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing.recognize import letter_head
from ghost_voice.language import Language
from training import head_examples
from training.cache import Cached
from training.material import Material, Speech, any_of, load
from training.plan import Plan

# Names are left out, and so are cries, as only synthetic voices say "why?".
_SHARES = {
    "phrase": 22, "correction": 8, "rethink": 4, "end": 1, "command": 10, "aside": 9, "thought": 1.5,
    "named": 0.5, "defence": 1.5, "spelled": 5, "mixed": 1.5, "word": 4, "cut word": 4, "letter": 3,
    "real letter": 4, "cut letter": 4, "lone letter": 2, "nato": 2, "among words": 5, "spliced": 2,
    "wordless": 1.5, "sound": 1,
}  # fmt: skip
_READ_TALK, _LONGEST_SECONDS = 0.13, 4.0


@dataclass(frozen=True)
class Transcript:
    states: Samples
    early: Samples  # in the letter head's steps
    text: str
    speaker: str


def shards(plan: Plan) -> range:
    return range(plan.size(20, 1))


def _transcripts(plan: Plan, shard: int) -> list[Transcript]:
    rng, material, made = np.random.default_rng([8, shard]), load(plan), []
    for _ in range(plan.size(500, 12)):
        speech = _speech(material, rng)
        samples = head_examples.recorded(speech, material, rng)
        early = letter_head.steps(whisper().encode_halfway(samples), len(samples))
        states = whisper().encode(samples)
        made.append(
            Transcript(states.astype("f2"), early.astype("f2"), written(speech.line.text), speech.speaker)
        )
    return made


TRANSCRIPTS = Cached(
    "transcripts", _transcripts, (*head_examples.EXAMPLES.sources, "training/transcripts.py")
)


def written(text: str) -> str:
    """In Whisper's own style, so that the adapter is not spent on capitals and stops."""
    language = Language.load()

    def cased(word: re.Match[str]) -> str:
        named = word[0] in language.first_names and word[0] not in language.everyday_talk
        return (
            word[0].title() if word[0] == "i" or (named and (word[0],) not in language.by_nato) else word[0]
        )

    text = re.sub(r"(^|[.?!] )[a-z]", lambda start: start[0].upper(), re.sub(r"\b[a-z]+\b", cased, text))
    return text + "." * text[-1:].isalpha()


def _speech(material: Material, rng: Generator) -> Speech:
    """Read talk is taken whole, as nothing says which words an excerpt holds."""
    talk = rng.random() < _READ_TALK
    for _ in range(100):
        speech = (
            any_of(material.speech["chatter"], rng) if talk else head_examples.drawn(material, _SHARES, rng)
        )
        if len(speech.sound) < _LONGEST_SECONDS * RATE and (speech.line.text or not talk):
            break
    return speech
