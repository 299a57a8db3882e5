"""Reads words as a run of letters: "C, A, B", "charlie alpha", "double L", "B as in boy"."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words


class Way(Enum):
    """How a letter was put."""

    NAME = auto()  # "B"
    NATO = auto()  # "bravo"
    EXAMPLE = auto()  # "B as in boy"
    UNFINISHED = auto()  # "B as in..."


@dataclass(frozen=True)
class Run:
    letters: str
    way: Way  # of the last
    example: str = ""  # of the last


def run_of(known: Phrases, words: Words) -> Run | None:
    """None unless the words are nothing but letters."""
    run = None
    while words:
        times = 2 if words[0] == "double" and len(words) > 1 else 1
        found = _first_letter(known, words[times - 1 :])
        if found is None:
            return None
        last, words = _with_example(known, *found)
        run = Run((run.letters if run else "") + last.letters * times, last.way, last.example)
    return run


def without_start(words: Words, starts: Iterable[Words]) -> Words | None:
    return next((words[len(start) :] for start in starts if words[: len(start)] == start), None)


def without_end(words: Words, ends: Iterable[Words]) -> Words | None:
    """Less the longest of the ends that it has."""
    rests = (words[: -len(end)] for end in ends if words[-len(end) :] == end)
    return min(rests, key=len, default=None)


def _first_letter(known: Phrases, words: Words) -> tuple[Run, Words] | None:
    for length in (2, 1):
        if letter := known.by_nato.get(words[:length]):
            return Run(letter, Way.NATO), words[length:]
    letter = known.by_name.get(words[0])
    return (Run(letter, Way.NAME), words[1:]) if letter else None


def _with_example(known: Phrases, named: Run, words: Words) -> tuple[Run, Words]:
    if words in known.joints:
        return Run(named.letters, Way.UNFINISHED), ()
    plain = without_start(words, known.joints)
    example = plain or without_start(words, known.loose_joints)
    if not example:
        return named, words
    # The example is there because the name is hard to hear, so a known one decides.
    if (nato := _first_letter(known, example)) and nato[0].way is Way.NATO:
        letter, rest = nato[0].letters, nato[1]
    else:
        letter, rest = known.by_example.get(example[0], ""), example[1:]
    agrees = example[0].startswith(named.letters.lower()) and example[0] not in known.never_examples
    if not (plain or agrees or (letter and words[0] == "for" and named.letters not in "AI")):
        return named, words
    if plain and len(rest) == 1 and not _first_letter(known, rest):  # "I as in ice cream"
        rest = ()
    return Run(letter or named.letters, Way.EXAMPLE, example[0]), rest


def spelled(words: Words) -> Run | None:
    from ghost_voice.language import Language

    return Language.load().spelled(words)
