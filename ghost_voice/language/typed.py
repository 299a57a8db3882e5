"""Reads a typed line in play: by the templates, and failing those by the model.

Typing may also run letters together: "car" for "c a r".
"""

import re
from collections.abc import Callable
from dataclasses import replace

from ghost_voice.language.asides import cores
from ghost_voice.language.changes import read_typed_change
from ghost_voice.language.corrections import is_last_letter
from ghost_voice.language.letters import run_of, without_end
from ghost_voice.language.names import as_typed, is_hum
from ghost_voice.language.parse import named, reading_of
from ghost_voice.language.phrases import Phrases, plain_words
from ghost_voice.language.templates import Words
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    COMPUTER,
    Choice,
    Command,
    Doubt,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Silence,
    Spelling,
    Teaming,
    Unclear,
)
from ghost_voice.rules import Change, find_name

Guess = Callable[[], Intent]  # what the model makes of the line, which takes time to find out
_MOST_LETTERS_TOO_MANY = 45
_STARRED = re.compile(r"\* ?([A-Za-z])|([A-Za-z])\*")  # as a slip is put right in a chat
NOT_UNDERSTOOD = (Silence.UNKNOWN, Unclear())
# Any other word that fits the fragment is a defence, DONE and EXIT included. These must be spelled to be one.
_NEVER_DEFENCES = ("concede", "surrender", "undo", "repeat", "discard", "quit")


def typed_in_play(known: Phrases, line: str, words: Words, expectation: Expectation, guess: Guess) -> Intent:
    typed, defending = plain_words(line), expectation.stage is Stage.DEFENCE
    if typed in (("y",), ("n",)) and _asks_yes_or_no(expectation):
        return Command.YES if typed == ("y",) else Command.NO
    if expectation.mendable is not None and (starred := _STARRED.fullmatch(line)):
        typed = words = known.words_of(f"I meant {starred[1] or starred[2]}")
    if defending:
        intent = _punctuated(known, line, words, expectation) or _defence(known, typed, words, expectation)
    else:
        intent = _move(known, typed, words, expectation)
        if intent is Silence.UNKNOWN and _is_yes_and_a_letter(known, typed, expectation):
            intent = _move(known, typed[1:], typed[1:], expectation)
    # The keyboard takes any name, as it is written. "Skip Zed" is about Zed, known or not.
    if intent in (Silence.UNKNOWN, Command.PASS) or isinstance(intent, Rearranging | Teaming):
        intent = read_typed_change(known, line, expectation.names) or intent
    if isinstance(intent, Rearranging) and _names_a_mere_word(known, intent, line, expectation):
        guessed = guess()
        return Doubt((intent,)) if guessed in NOT_UNDERSTOOD and intent.change is Change.JOIN else guessed
    settled = _is_settled(intent, expectation) or (isinstance(intent, Spelling) and run_of(known, words))
    if settled or (guessed := guess()) is Silence.UNKNOWN:
        stray = defending and intent is Silence.UNKNOWN and _is_a_stray_word(known, typed)
        if stray:
            return Doubt((Spelling(typed[0].upper()),))
        # "Why" is not somebody playing three letters at once.
        remark = isinstance(intent, Spelling) and not settled and not expectation.fragment
        return Silence.UNKNOWN if remark and known.never_names.issuperset(typed) else intent
    unsure = isinstance(guessed, Doubt | Unclear) or (isinstance(guessed, Letter) and len(typed) == 1)
    if unsure and intent is not Silence.UNKNOWN:
        return intent
    return guessed


def last_clause(known: Phrases, line: str, expectation: Expectation) -> Doubt | None:
    """Whatever led up to it, "I'm not convinced, challenge" ends in something that is worth a question."""
    clauses = [words for each in re.split(r"[,.;:!?]", line) if (words := known.words_of(each))]
    reading = reading_of(known, clauses[-1], expectation) if len(clauses) > 1 else None
    intent = reading.intent if reading else None
    if isinstance(intent, Command) and COMMANDS[intent].legal(expectation) and not COMMANDS[intent].is_answer:
        return Doubt((intent,))
    is_a_move = isinstance(intent, Letter) and expectation.stage is Stage.MOVE
    return Doubt((intent,)) if intent and is_a_move and len(clauses[-1][-1]) == 1 else None


def throws_back(letter: Letter, line: str, expectation: Expectation) -> bool:
    """Just after an R, "an R?!" is likelier surprise than a second one."""
    asked = line.rstrip("!").endswith("?") and not letter.mend
    return asked and bool(expectation.fragment) and is_last_letter(letter.letter, expectation)


def with_typed_names(intent: Intent, line: str) -> Intent:
    """A guess, with its names as they were written. A typed word is its own spelling."""
    match intent:
        case Doubt((only,)):
            return Doubt((with_typed_names(only, line),))
        case Naming(word):
            return Spelling(word)
        case Choice(value) if not value.islower():
            return Choice(", ".join(as_typed(name, line) for name in value.split(", ")))
        case Teaming(names):
            return Teaming(tuple(as_typed(name, line) for name in names))
        case Rearranging(change, player, other, value):
            value = as_typed(value, line) if change is Change.RENAME else value
            return replace(intent, player=as_typed(player, line), other=as_typed(other, line), value=value)
    return intent


def _asks_yes_or_no(expectation: Expectation) -> bool:
    """Y and N are letters while a letter may be played, unless the question would settle a round."""
    no_letter_now = expectation.stage is not Stage.MOVE or expectation.yes_may_lose
    about_a_letter = any(isinstance(each, Letter) for each in expectation.answers)
    return Command.YES in expectation.answers and no_letter_now and not about_a_letter


def _is_yes_and_a_letter(known: Phrases, typed: Words, expectation: Expectation) -> bool:
    """After "Did you mean: E?", the model would split "yes, E" between two readings that come to the same."""
    asked = Command.YES in expectation.answers and expectation.lapses and not expectation.yes_may_lose
    return asked and len(typed) == 2 and len(typed[1]) == 1 and known.commands.get(typed[:1]) is Command.YES


def _is_settled(intent: Intent, expectation: Expectation) -> bool:
    """A template's reading that makes no sense now leaves room for another: "go ahead" ends a pause."""
    if isinstance(intent, Command):
        record = COMMANDS[intent]
        return record.legal(expectation) or (expectation.stage is Stage.PAUSED and not record.is_answer)
    if isinstance(intent, Spelling):
        return expectation.stage is Stage.DEFENCE
    return intent is not Silence.UNKNOWN and expectation.stage is not Stage.PAUSED


def _names_a_mere_word(known: Phrases, intent: Rearranging, line: str, expectation: Expectation) -> bool:
    """ "Add sugar" and "any words left?" are about nobody, though "add Sugar" and "sugar joins" are."""
    seated = intent.change is not Change.JOIN and find_name(intent.player, expectation.names)
    if seated or intent.value or intent.player == COMPUTER:
        return False
    if {"joins", "joining", "join", "player"}.intersection(plain_words(line)) or intent.player in line[1:]:
        return False
    return any(
        word not in known.first_names and (word in known.everyday_talk or expectation.allows(word.upper()))
        for word in plain_words(intent.player)
    )


def _is_a_stray_word(known: Phrases, typed: Words) -> bool:
    """One that does not fit the fragment may still be meant as the defence, but never loses unasked."""
    word = typed[0] if len(typed) == 1 else ""
    return (
        len(word) > 2
        and word.isascii()
        and word.isalpha()
        and not (word in known.never_names or is_hum(word))
    )


def _move(known: Phrases, typed: Words, words: Words, expectation: Expectation) -> Intent:
    letters = tuple(typed[0]) if len(typed) == 1 and typed[0] not in known.reserved else ()
    # On HOTE, "hotel" is the whole fragment and not the NATO word for H.
    if "".join(letters).upper() in expectation.variant.extensions(expectation.fragment):
        words = letters
    elif len(letters) > len(expectation.fragment) + _MOST_LETTERS_TOO_MANY or not _near(
        "".join(letters).upper(), expectation
    ):
        letters = ()
    reading = reading_of(known, words, expectation)
    if not reading and (run_together := reading_of(known, letters, expectation)):
        return (
            Spelling("".join(letters).upper())
            if run_together.unsaid
            else run_together.intent or Silence.UNKNOWN
        )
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
    one_word = len(typed) == 1 and word.isascii() and word.isalpha()
    if one_word and expectation.variant.fits(word, expectation.fragment) and typed[0] not in _NEVER_DEFENCES:
        hummed = is_hum(typed[0]) and expectation.words and not expectation.allows(word)
        return Silence.UNKNOWN if hummed else Spelling(word)
    reading = reading_of(known, words, expectation)
    intent = reading.intent if reading else None
    if (
        intent
        and not isinstance(intent, Spelling | Naming)
        and not (isinstance(intent, Letter) and not intent.mend)
    ):
        return intent
    if one_word:
        return Spelling(word, goes_on=True) if len(word) == 1 and expectation.spelled else Silence.UNKNOWN
    for wording in (words, typed):
        ended = without_end(wording, known.wordings[Command.DONE]) or wording
        for core, _ in cores(known, ended, expectation.names):
            letters = _spelling(known, core) or ""
            if letters := letters if len(letters) > 1 else next(named(known, core, expectation), ""):
                return Spelling(letters)
    return Spelling(intent.word) if isinstance(intent, Naming) else Silence.UNKNOWN


def _spelling(known: Phrases, words: Words) -> str | None:
    """The letters, with or without their word named before or after. HOTEL is then not an extra H."""
    whole = run_of(known, words)
    splits = [(words[:place], words[place:]) for place in range(1, len(words))]
    for naming, letters in (*splits, *(split[::-1] for split in splits)):
        names = [each[0] for _, each in known.namings.fillings(naming) if len(each) == 1 and len(each[0]) > 1]
        if names and (run := run_of(known, letters)) and (whole is None or run.letters.lower() in names):
            return run.letters
    return whole.letters if whole else None
