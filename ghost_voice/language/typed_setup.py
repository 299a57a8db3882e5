"""Reads a typed answer at set-up, where nearly anything may be a name."""

import re
from collections.abc import Container
from dataclasses import replace

from ghost_voice.language.changes import read_typed_change
from ghost_voice.language.choices import corrected_names
from ghost_voice.language.letters import run_of, without_end
from ghost_voice.language.names import as_typed, is_hum
from ghost_voice.language.parse import reading_of, suits_setup
from ghost_voice.language.phrases import Phrases, plain_words
from ghost_voice.language.templates import Words
from ghost_voice.language.typed import NOT_UNDERSTOOD, Guess
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Doubt, Intent, Rearranging, Teaming, Unclear
from ghost_voice.rules import Change

_WITHIN_NAMES = ("and", "the", "of")
_LONGEST_NICKNAME = 3  # words
_ABBREVIATED = re.compile(r"\b(\w|[js]n?r)\.$", re.IGNORECASE)  # J.J. and Bob Jr. keep their full stop
_SPELLED = re.compile(r"(?<![\w'’-])[^\W\d]([ -])(?:[^\W\d]\1)+[^\W\d](?![\w'’-])")
_AGE = re.compile(r"(?<=[^\W\d]{2}), ?\d\d?(?=,| and |\.?$)")


def typed_at_setup(
    known: Phrases, line: str, words: Words, expectation: Expectation, guess: Guess, everyday: Container[str]
) -> Intent:
    stage = expectation.stage
    if Command.YES in expectation.answers and words in (("y",), ("n",)):
        return Command.YES if words == ("y",) else Command.NO
    change = read_typed_change(known, line, expectation.names)
    if change and suits_setup(change, stage) and (isinstance(change, Teaming) or change.player):
        return change  # with its names as they were typed
    if name := corrected_name(known, line, words, expectation, everyday):
        return Choice(name, mend=True)
    if stage.seated and (renaming := _earlier_name_corrected(known, line, words, expectation, everyday)):
        return renaming
    if stage is Stage.NAME:
        return _at_a_name(known, line, words, expectation, guess, everyday)
    reading, names = reading_of(known, words, expectation), _names(known, line)
    intent = reading.intent if reading else None
    if intent and (not isinstance(intent, Command) or COMMANDS[intent].legal(expectation)):
        return intent
    listed = any(joint in names.lower() for joint in (",", " and ", " & "))
    if stage is Stage.COUNT and listed and _are_names(known, names, everyday, capitals_count=True):
        return Choice(names)
    guessed = guess()
    return intent if intent and guessed in NOT_UNDERSTOOD else guessed


def corrected_name(
    known: Phrases, line: str, words: Words, expectation: Expectation, everyday: Container[str]
) -> str:
    for each in corrected_names(known, words, expectation):
        is_a_letter = (run_of(known, each) or each[0] in known.by_sound) and each[0] not in known.first_names
        if is_a_letter and not expectation.stage.setting_up:
            continue  # "no, R" mends a move
        name = as_typed(" ".join(each).title(), line)
        looks_like_one = name in line or each[0] in known.first_names or each[0] in known.rarer_names
        if line.casefold().startswith(f"no {each[0]}") and not looks_like_one:
            continue  # "no preference"
        # After the last name, "no, Normal" is about the game.
        meant = expectation.stage is Stage.NAME and name in line
        if each not in known.commands and _are_names(known, name, everyday, capitals_count=meant):
            return name
    return ""


def _earlier_name_corrected(
    known: Phrases, line: str, words: Words, expectation: Expectation, everyday: Container[str]
) -> Rearranging | None:
    """ "It's Anne, not Ann", once other names have followed."""
    for seat in expectation.names:
        if f" not {' '.join(known.words_of(seat))} " in f" {' '.join(words)} " and (
            name := corrected_name(known, line, words, replace(expectation, last_name=seat), everyday)
        ):
            return Rearranging(Change.RENAME, seat, value=name)
    return None


def as_plain_names(line: str) -> str:
    """With a spelled name run together, and without the age in "Priya, 8"."""
    if spelled := _SPELLED.search(line := _AGE.sub("", line)):
        name = re.sub("[ -]", "", spelled[0]).title()
        before, after = line[: spelled.start()], line[spelled.end() :]
        glossed = {name.lower(), "spelled", "spelt"}.intersection(plain_words(f"{before} {after}"))
        return name if glossed else before + name + after
    return line


def _at_a_name(
    known: Phrases, line: str, words: Words, expectation: Expectation, guess: Guess, everyday: Container[str]
) -> Intent:
    if words in known.choices[Stage.NAME]:
        return Choice(known.choices[Stage.NAME][words])
    if words in known.commands and (len(words) > 1 or words[0] in known.reserved):
        return known.commands[words]
    names = _names(known, line)
    if _are_names(known, names, everyday, capitals_count=False):
        return Choice(names)
    reading = reading_of(known, words, expectation)
    if len(words) > 1 and reading and reading.intent and not _is_a_person(reading.intent):
        return reading.intent
    guessed, said = guess(), plain_words(names)
    chosen = not (guessed in NOT_UNDERSTOOD or isinstance(guessed, Doubt) or _is_a_person(guessed))
    if _are_names(known, names, everyday, capitals_count=True) and not (chosen and len(said) > 1):
        return Choice(names)
    # So that somebody can be called An, or big red.
    odd = len(said) == 1 and names.istitle() if not known.never_names.isdisjoint(said) else True
    nameless = guessed == Unclear() and len(said) < len(words)  # "ladies first"
    unsure = (guessed in NOT_UNDERSTOOD and not nameless) or isinstance(guessed, Doubt)
    if unsure and odd and len(said) <= _LONGEST_NICKNAME and not any(map(is_hum, said)):
        return Doubt((Choice(names),))
    return guessed


def _is_a_person(intent: Intent) -> bool:
    return isinstance(intent, Choice) and not intent.value.startswith("<")


def _are_names(known: Phrases, text: str, everyday: Container[str], capitals_count: bool) -> bool:
    """Whether it has no everyday word, or none that a capital does not make a name: "Kids", "The Boss"."""
    tokens = text.replace(",", " ").split()
    if all(len(word) == 1 for word in plain_words(text)):  # initials, or no letters at all
        return True
    for token in tokens:
        for word in plain_words(token):
            numbered = word == "player" and tokens[-1].isdecimal()
            if numbered or word in known.first_names or (len(tokens) > 1 and word in _WITHIN_NAMES):
                continue
            initial = len(word) == 1 and word != "i" and not token.islower()
            if (word in known.never_names and not initial) or is_hum(word):
                return False
            if word in everyday and not (capitals_count and not token.islower()):
                return False
    return True


def _names(known: Phrases, line: str) -> str:
    """As they were typed, less any "my name is" or "please" around them."""
    typed = line.split()
    words = known.with_apostrophes(tuple(" ".join(plain_words(word)) for word in typed))
    polite = without_end(words, [("please",), ("thanks",)]) or words
    names = min((filling for _, filling in known.names.fillings(polite)), key=len)
    if names == words:
        bare = line.rstrip(".!?…")
        return bare if bare[-1:].isalpha() and not _ABBREVIATED.search(line) else line
    start = next(start for start in range(len(words)) if words[start : start + len(names)] == names)
    return " ".join(typed[start : start + len(names)]).rstrip(".,!?…")
