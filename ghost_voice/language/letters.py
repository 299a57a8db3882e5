"""Reads words as a run of letters: "C, A, B", "charlie alpha", "double L", "B as in boy"."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words

_MOST_TRIES = 5


class Way(Enum):
    """How a letter was put."""

    NAME = auto()  # "B"
    NATO = auto()  # "bravo"
    EXAMPLE = auto()  # "B as in boy"
    SOUND = auto()  # "buh"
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
        read = _with_example(known, *found) if found else _sounded_out(known, words[times - 1 :])
        if read is None:
            return None
        last, words = read
        run = Run((run.letters if run else "") + last.letters * times, last.way, last.example)
    return run


def stammered(known: Phrases, words: Words) -> Run | None:
    """One letter that took several tries: "b, b, bee", "bee bee", "kuh, Q"."""
    if len(words) < 2 or known.everyday_alikes.issuperset(words):  # "why, why" is no Y
        return None
    for start in range(len(words) - 1, 0, -1):
        if start > _MOST_TRIES:
            continue
        last = words[start:]
        alike = known.by_sound.get(last[0]) or known.by_phonic.get(last[0], "")[:1]
        run = run_of(known, last) or (Run(alike, Way.NAME) if alike and len(last) == 1 else None)
        if run and len(run.letters) == 1 and run.way is not Way.UNFINISHED:
            tries, unsure = known.tries[run.letters], len(known.by_phonic.get(last[0], "")) > 1
            if tries.issuperset(words[:start]) and not (unsure and len(last) == 1):
                return run
    return None


def without_start(words: Words, starts: Iterable[Words]) -> Words | None:
    first = words[0] if words else ""
    for start in starts:
        if start[0] == first and words[: len(start)] == start:
            return words[len(start) :]
    return None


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


def _sounded_out(known: Phrases, words: Words) -> tuple[Run, Words] | None:
    """ "Duh for dog", or "the for dog" as Whisper may write it. The example must have that sound."""
    letters = known.by_written_sound.get(words[0], "")
    example = letters and without_start(words[1:], known.every_joint)
    if not example or example[0] in known.never_examples or example[0][0].upper() not in letters:
        return None
    return Run(example[0][0].upper(), Way.EXAMPLE, example[0]), example[1:]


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
