"""Reads a run of words as a move or a command."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from ghost_voice.language.phrases import Words, phrases
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Command, Letter, Spelling
from ghost_voice.rules import End, Variant


class Form(Enum):
    """How a thing was put. The hearing weighs each differently."""

    NAME = auto()  # "B"
    WORD = auto()  # "bravo", "B as in boy"
    WHOLE = auto()  # "C, A, B"
    SPELLING = auto()  # letters that make no move
    COMMAND = auto()
    OPENING = auto()  # "no...", "B as in...": more must follow


@dataclass(frozen=True)
class Reading:
    intent: Letter | Spelling | Command | None
    form: Form
    letters: str = ""  # every letter said
    asides: int = 0  # ignored phrases, such as "um"


def parse(words: Words, expectation: Expectation) -> Reading | None:
    """None means that the words were not for the referee."""
    known, asides = phrases(), 0
    while words:
        if command := known.commands.get(words):
            return Reading(command, Form.COMMAND, asides=asides)
        if reading := _correction(words, expectation) or _move(
            words, expectation.fragment, expectation.variant
        ):
            return replace(reading, asides=reading.asides + asides)
        shorter = without_start(words, known.lead_ins)
        if shorter is None:
            shorter = without_end(words, known.trail_offs)
        if shorter is None:
            break
        words, asides = shorter, asides + 1
    return None


def spelled(words: Words) -> tuple[str, Form] | None:
    """The letters, if the words are nothing but letters, and how the last was put."""
    known, letters, form = phrases(), "", Form.NAME
    while words:
        times = 2 if words[0] == "double" and len(words) > 1 else 1
        if words[:2] == ("double", "u"):
            words, times = ("w", *words[2:]), 1
        found = _first_letter(words[times - 1 :])
        if found is None:
            return None
        letter, form, words = found
        if (example := without_start(words, known.example_joints)) is not None:
            if not example:
                return letters + letter, Form.OPENING
            # The example is there because the name is hard to hear, so a known one decides.
            if (word := _first_letter(example)) and word[1] is Form.WORD:
                letter, form, words = word
            elif example[0] in known.by_example:
                letter, form, words = known.by_example[example[0]], Form.WORD, example[1:]
            elif words[0] != "for" or example[0].startswith(letter.lower()):
                words = example[1:]
        letters += letter * times
    return (letters, form) if letters else None


def without_start(words: Words, starts: Iterable[Words]) -> Words | None:
    return next((words[len(start) :] for start in starts if words[: len(start)] == start), None)


def without_end(words: Words, ends: Iterable[Words]) -> Words | None:
    return next((words[: -len(end)] for end in ends if words[-len(end) :] == end), None)


def _first_letter(words: Words) -> tuple[str, Form, Words] | None:
    known = phrases()
    for length in (2, 1):
        if letter := known.by_nato.get(words[:length]):
            return letter, Form.WORD, words[length:]
    letter = known.by_name.get(words[0])
    return (letter, Form.NAME, words[1:]) if letter else None


def _correction(words: Words, expectation: Expectation) -> Reading | None:
    rest = without_start(words, phrases().corrections)
    if rest is None:
        return None
    if not rest:
        return Reading(None, Form.OPENING)
    # After a question about a new letter, "no, B" is about that letter, not the one before.
    asked = any(isinstance(answer, Letter) and not answer.mend for answer in expectation.answers)
    earlier = expectation.fragment if asked or expectation.mendable is None else expectation.mendable
    reading = _move(rest, earlier, expectation.variant)
    if reading is None or isinstance(reading.intent, Spelling):
        return None
    if isinstance(reading.intent, Letter):
        return replace(reading, intent=replace(reading.intent, mend=True))
    return reading


def _move(words: Words, fragment: str, variant: Variant) -> Reading | None:
    known = phrases()
    end = None if variant is Variant.SUPERGHOST and fragment else End.BACK
    for place in range(1, len(words)):
        side = known.commands.get(words[place:])
        if side in (Command.FRONT, Command.BACK) and variant is Variant.SUPERGHOST:
            words, end = words[:place], End.FRONT if side is Command.FRONT else End.BACK
            break
    # "C, A... um... B" is a move, but "C, A... hmm" is someone thinking.
    thinking = words[-1:] in known.hesitations
    said = words[:1] + tuple(word for word in words[1:] if (word,) not in known.hesitations)
    found = spelled(said)
    if found is None:
        return None
    (letters, form), asides = found, len(words) - len(said)
    if form is Form.OPENING or (thinking and fragment.startswith(letters)):
        return Reading(None, Form.OPENING, letters, asides)
    if len(letters) == 1:
        return Reading(Letter(letters, end), form, letters, asides)
    if letters[:-1] == fragment:
        return Reading(Letter(letters[-1], End.BACK), Form.WHOLE, letters, asides)
    if letters[1:] == fragment and variant is Variant.SUPERGHOST:
        return Reading(Letter(letters[0], End.FRONT), Form.WHOLE, letters, asides)
    return Reading(Spelling(letters), Form.SPELLING, letters, asides)
