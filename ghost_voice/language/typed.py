"""Reads a typed line. Typing may also run letters together: "car" for "c a r"."""

import re

from ghost_voice.language.asides import cores
from ghost_voice.language.changes import read_typed_change
from ghost_voice.language.letters import run_of, without_end
from ghost_voice.language.parse import named, reading_of
from ghost_voice.language.phrases import Phrases, plain_words
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Defining,
    Intent,
    Letter,
    Rearranging,
    Silence,
    Spelling,
)

# Any other word that fits the fragment is a defence, DONE and EXIT included. These must be spelled to be one.
_NEVER_DEFENCES = ("concede", "surrender", "undo", "repeat", "discard", "quit")


def typed_intent(known: Phrases, line: str, expectation: Expectation) -> Intent | None:
    """None for a blank line."""
    if not line.strip():
        return None
    typed = plain_words(line)
    words = known.with_apostrophes(known.words_of(line))
    if expectation.stage.setting_up:
        return _choice(known, line.strip(), words, expectation)
    if expectation.stage is Stage.DEFENCE:
        intent = _punctuated(known, line, words, expectation) or _defence(known, typed, words, expectation)
    else:
        intent = _move(known, typed, words, expectation)
    # The keyboard takes any name, as it is written. "Skip Zed" is about Zed, known or not.
    if intent in (Silence.UNKNOWN, Command.PASS) or isinstance(intent, Rearranging):
        return read_typed_change(known, line, expectation.names) or intent
    return intent


def _move(known: Phrases, typed: Words, words: Words, expectation: Expectation) -> Intent:
    letters = tuple(typed[0]) if len(typed) == 1 and typed[0] not in known.reserved else ()
    # On HOTE, "hotel" is the whole fragment and not the NATO word for H.
    if "".join(letters).upper() in expectation.variant.extensions(expectation.fragment):
        words = letters
    elif not _near("".join(letters).upper(), expectation):
        letters = ()
    reading = reading_of(known, words, expectation) or reading_of(known, letters, expectation)
    return reading.intent if reading and reading.intent else Silence.UNKNOWN


def _near(letters: str, expectation: Expectation) -> bool:
    """Whether a word may be the fragment, got wrong or taken too far, and not just some word."""
    fragment = expectation.fragment
    slips = sum(typed != known for typed, known in zip(letters, fragment, strict=False))
    alike = len(letters) <= len(fragment) + 1 and slips <= len(fragment) // 2
    return alike or expectation.variant.fits(letters, fragment)


def _punctuated(known: Phrases, line: str, words: Words, expectation: Expectation) -> Spelling | None:
    """X-RAY or CAN'T, which is a defence, though not a good one. C-A-B is only a spelling."""
    found = re.fullmatch(r"\W*(\w+(?:[-‐‑–'’]\w+)+)\W*", line)
    run = run_of(known, words)
    if not found or (run and len(run.letters) > 1):
        return None
    word = "-".join(plain_words(found[1])).upper()
    return (
        Spelling(word) if expectation.variant.fits(re.sub("[-']", "", word), expectation.fragment) else None
    )


def _defence(known: Phrases, typed: Words, words: Words, expectation: Expectation) -> Intent:
    word = "".join(typed).upper()
    if expectation.spelled and word in ("Y", "N"):
        return Command.YES if word == "Y" else Command.NO
    one_word = len(typed) == 1 and word.isascii() and word.isalpha()
    if one_word and expectation.variant.fits(word, expectation.fragment) and typed[0] not in _NEVER_DEFENCES:
        return Spelling(word)
    reading = reading_of(known, words, expectation)
    intent = reading.intent if reading else None
    if one_word and (intent is Command.MEANING or isinstance(intent, Rearranging)):
        return Spelling(word)
    if isinstance(intent, Command | Rearranging | Defining) or (isinstance(intent, Letter) and intent.mend):
        return intent
    if one_word:
        hummed = re.fullmatch("h*m+|[ue]+[hmr]+m*|[ao]+h+", typed[0])  # however long it is drawn out
        return Silence.UNKNOWN if hummed or typed in known.before or typed in known.after else Spelling(word)
    for wording in (words, typed):
        for core, _ in cores(
            known, without_end(wording, known.wordings[Command.DONE]) or wording, expectation.names
        ):
            if letters := _spelling(known, core) or next(named(known, core, expectation), None):
                return Spelling(letters)
    return Silence.UNKNOWN


def _spelling(known: Phrases, words: Words) -> str | None:
    """The letters, with or without their word named before or after. HOTEL is then not an extra H."""
    whole = run_of(known, words)
    splits = [(words[:place], words[place:]) for place in range(1, len(words))]
    for naming, letters in (*splits, *(split[::-1] for split in splits)):
        names = [each[0] for _, each in known.namings.fillings(naming) if len(each) == 1 and len(each[0]) > 1]
        if names and (run := run_of(known, letters)) and (whole is None or run.letters.lower() in names):
            return run.letters
    return whole.letters if whole else None


def _choice(known: Phrases, line: str, words: Words, expectation: Expectation) -> Intent:
    stage = expectation.stage
    if stage is Stage.OFFER and words in (("y",), ("n",)):
        return Command.YES if words == ("y",) else Command.NO
    if stage is not Stage.NAME:
        reading = reading_of(known, words, expectation)
        return reading.intent if reading and reading.intent else Choice(_names(known, line))
    if words in known.choices[stage]:
        return Choice(known.choices[stage][words])
    if words in known.commands and (len(words) > 1 or words[0] in known.reserved):
        return known.commands[words]
    return Choice(_names(known, line))


def _names(known: Phrases, line: str) -> str:
    """As they were typed, less any "my name is" around them."""
    typed = line.split()
    words = known.with_apostrophes(tuple(" ".join(plain_words(word)) for word in typed))
    names = min((filling for _, filling in known.names.fillings(words)), key=len)
    if names == words:
        return line
    start = next(start for start in range(len(words)) if words[start : start + len(names)] == names)
    return " ".join(typed[start : start + len(names)]).rstrip(".,!")


def read_line(line: str, expectation: Expectation) -> Intent | None:
    from ghost_voice.language import Language

    return Language.load().read_line(line, expectation)
