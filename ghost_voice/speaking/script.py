"""Cuts an announcement into short pieces that recur, so that most are ready before they are needed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from anyascii import anyascii

from ghost_voice.referee.announcements import Chime, Cue, Line, Spelled, Verbosity, as_spoken

# Letters that are most alike in a synthetic voice, by benchmarks/readback.py.
CONFUSABLE = frozenset("BDGVZ")
_CHIME_GAP, _LETTER_GAP, _SENTENCE_GAP = 0.01, 0.09, 0.1
_BEFORE_E = 0.15  # or it runs on from a letter that rhymes with it
# The engines read these as phonemes, commands or XML, wherever they stand.
_MARKUP = re.compile(r"[\[\]<>&\\{}|_*#~^`]")


@dataclass(frozen=True)
class Piece:
    text: str
    gap: float  # seconds of silence before it
    chime: Chime | None = None  # in place of any text


def letter_text(letter: str) -> str:
    return f"{letter}."  # without the stop, A is read as "uh"


def example_text(nato_word: str) -> str:
    return f"as in {nato_word}."


def pieces(line: Line, nato: Mapping[str, str], verbosity: Verbosity, sounds: bool) -> Iterator[Piece]:
    gap = 0.0
    for part in line:
        if isinstance(part, Cue) and sounds:
            # The fall for a lost round says "heard you" as well.
            if part.chime is not Chime.HEARD or Cue(Chime.LOST) not in line:
                yield Piece("", gap, part.chime)
                gap = _CHIME_GAP
            continue
        if isinstance(part, Spelled):
            for place, letter in enumerate(part.letters):
                yield Piece(letter_text(letter), _BEFORE_E if letter == "E" and place else gap)
                gap = _LETTER_GAP
                if place == part.newest and _needs_example(letter, verbosity):
                    yield Piece(example_text(nato[letter]), gap)
            continue
        for sentence in re.split(r"(?<=[.?!])\s+", _MARKUP.sub(" ", _readable(as_spoken(str(part))))):
            if any(map(str.isalnum, sentence)):
                yield Piece(sentence.strip().lstrip(".,: "), gap)
                gap = _LETTER_GAP
            if sentence.endswith((".", "?", "!")):
                gap = _SENTENCE_GAP


def _readable(text: str) -> str:
    """An English voice calls a name in another script "Chinese letter, Chinese letter", or says nothing."""
    return "".join(each if "LATIN" in unicodedata.name(each, "") else anyascii(each) for each in text)


def _needs_example(letter: str, verbosity: Verbosity) -> bool:
    return verbosity is Verbosity.FULL or (verbosity is Verbosity.NORMAL and letter in CONFUSABLE)
