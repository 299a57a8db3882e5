"""Reads a run of words by the templates: as a move, a correction, a command or an answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ghost_voice.language.asides import cores
from ghost_voice.language.changes import read_about_a_word, read_change
from ghost_voice.language.choices import read_choice, read_corrected_name, read_recount, read_starter
from ghost_voice.language.corrections import corrections, rethought
from ghost_voice.language.letters import run_of
from ghost_voice.language.moves import Reading, moves
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Doubt,
    Letter,
    Naming,
    Rearranging,
    Spelling,
    Starting,
    Teaming,
)
from ghost_voice.rules import Change

__all__ = ["Reading", "named", "reading_of", "suits_setup"]

_AT_SETUP = (Change.VARIANT, Change.FINISH, Change.DICTIONARY, Change.MIN_LENGTH, Change.LIMIT)
_RESEATING = (Change.JOIN, Change.LEAVE, Change.SWAP, Change.RENAME)
_BY_ANOTHER_LETTER = {("letter", "after"), ("letter", "before")}  # "the letter after Q" is no Q at the back


def reading_of(known: Phrases, words: Words, expectation: Expectation) -> Reading | None:
    """None means that no template fits."""
    if not _BY_ANOTHER_LETTER.isdisjoint(pairwise(words[:-1])):
        return None
    stray = None
    for core, asides in cores(known, words, expectation.names):
        for reading in _readings(known, core, expectation):
            if reading.intent is None and words[-len(core) :] != core:  # only a last word leaves it open
                continue
            # "Add a B" is one letter, though it could be two.
            if not isinstance(reading.intent, Spelling) or expectation.fragment.startswith(
                reading.intent.letters
            ):
                return replace(reading, asides=reading.asides + asides, words=words)
            stray = stray or replace(reading, asides=reading.asides + asides, words=words)
    found = stray or (rethought(known, words, expectation) if expectation.stage is Stage.MOVE else None)
    return found or _after_yes(known, words, expectation) or _after_dont(known, words, expectation)


def _after_yes(known: Phrases, words: Words, expectation: Expectation) -> Reading | None:
    """People agree by saying it again: "yes, undo", or "yes, it's cabin"."""
    first, second = (known.commands.get(words[place : place + 1]) is Command.YES for place in (0, 1))
    if Command.YES not in expectation.answers or expectation.stage.setting_up or not first or second:
        return None
    reading = reading_of(known, words[1:], expectation)
    if not (reading and isinstance(reading.intent, Command | Naming)):
        return None
    return replace(reading, asides=reading.asides + 1, words=words)


def _after_dont(known: Phrases, words: Words, expectation: Expectation) -> Reading | None:
    """And refuse by forbidding it: "don't undo", or "no, don't quit"."""
    place = words.index("don't") if "don't" in words[:2] else len(words)
    command = known.commands.get(words[place + 1 :])
    forbids = command and not COMMANDS[command].is_answer and words[:place] in ((), (Command.NO,))
    return Reading(Command.NO, frame=len(words), words=words) if forbids and _checking(expectation) else None


def _checking(expectation: Expectation) -> bool:
    """Whether the referee has asked if something was meant, other than a defence."""
    return expectation.lapses and Command.NO in expectation.answers and not expectation.spelled


def _readings(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Reading]:
    if expectation.stage.setting_up and (value := read_choice(known, words, expectation)):
        yield Reading(Choice(value), frame=len(words))
    if count := read_recount(known, words, expectation):
        yield Reading(Choice(count, mend=True), frame=len(words))
    if expectation.stage.setting_up and (name := read_corrected_name(known, words, expectation)):
        yield Reading(Choice(name, mend=True), frame=len(words))
    if starter := read_starter(known, words, expectation):
        yield Reading(Starting(starter), frame=len(words) - 1)
    defending, command = expectation.stage is Stage.DEFENCE, _command(known, words, expectation)
    # With nobody challenged, "you got me" is only talk.
    if command and (command is not Command.CONCEDE or defending or Command.CONCEDE in words):
        yield Reading(command, frame=len(words))
    if expectation.stage.setting_up:
        change = read_change(known, words, expectation.names)
        if change and suits_setup(change, expectation.stage):
            yield Reading(change, frame=len(words) - 1)
        return
    if words in known.disownings and (expectation.rejected or _checking(expectation)):
        yield Reading(Command.UNDO if expectation.rejected else Command.NO, frame=len(words))
    if words in known.openings:
        yield Reading(None, frame=len(words))
    yield from corrections(known, words, expectation)
    if defending:
        yield from (Reading(Naming(word), frame=len(words) - 1) for word in named(known, words, expectation))
    for reading in moves(known, words, known.moves, expectation.fragment, expectation.variant):
        if defending and reading.unsaid:  # in a spelling, "L, L" is two letters
            run = run_of(known, words[-len(reading.unsaid) - 1 :])
            yield from [replace(reading, intent=Spelling(run.letters), run=run, unsaid="")] if run else []
        elif not (defending and isinstance(reading.intent, Doubt)):
            yield reading
    if asked := read_change(known, words, expectation.names) or read_about_a_word(known, words):
        yield Reading(asked, frame=len(words) - 1)


def suits_setup(change: Rearranging | Teaming, stage: Stage) -> bool:
    """While names are asked for, "Dee joins" is an answer and no change."""
    if isinstance(change, Teaming) or change.change in _AT_SETUP:
        return True
    return change.change in _RESEATING and stage.seated


def _command(known: Phrases, words: Words, expectation: Expectation) -> Command | None:
    """Once a question is open, "that's it" ends no spelling, and is a yes. "Right" may be an end."""
    offered = {each.letter for each in expectation.answers if isinstance(each, Letter)}
    if words == ("right",) and Command.BACK in expectation.answers and len(offered) < 2:
        return Command.BACK
    command, asked = known.commands.get(words), Command.YES in expectation.answers
    agrees = asked and command is Command.DONE and known.commands.get((Command.YES, *words)) is Command.YES
    return Command.YES if agrees else command


def named(known: Phrases, words: Words, expectation: Expectation) -> Iterator[str]:
    """The word that these offer as a defence, if it fits the fragment."""
    for _, filling in known.namings.fillings(words):
        word = filling[0].upper()
        fits = len(word) > len(expectation.fragment) and expectation.variant.fits(word, expectation.fragment)
        if len(filling) == 1 and fits and word.isascii() and word.isalpha():
            yield word
