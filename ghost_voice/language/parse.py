"""Reads a run of words as a move, a correction, a command or an answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ghost_voice.language.asides import cores
from ghost_voice.language.changes import read_change, read_defining
from ghost_voice.language.choices import read_choice
from ghost_voice.language.letters import Run, Way, run_of
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Frames, Words
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Defining, Letter, Naming, Rearranging, Spelling
from ghost_voice.rules import End, Variant

_ENDS = {Command.FRONT: End.FRONT, Command.BACK: End.BACK}


@dataclass(frozen=True)
class Reading:
    # None if more must follow: "B as in..."
    intent: Letter | Spelling | Naming | Command | Choice | Rearranging | Defining | None
    run: Run | None = None  # every letter said
    frame: int = 0  # how many words of a template stood round them, or made the command
    asides: int = 0
    words: Words = ()  # all of them


def reading_of(known: Phrases, words: Words, expectation: Expectation) -> Reading | None:
    """None means that the words were not for the referee."""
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
    return stray


def _readings(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Reading]:
    if expectation.stage.setting_up and (value := read_choice(known, words, expectation)):
        yield Reading(Choice(value), frame=len(words))
    if command := known.commands.get(words):
        yield Reading(command, frame=len(words))
    if expectation.stage.setting_up:
        return
    if words in known.openings:
        yield Reading(None, frame=len(words))
    yield from _corrections(known, words, expectation)
    if expectation.stage is Stage.DEFENCE:
        yield from (Reading(Naming(word), frame=len(words) - 1) for word in named(known, words, expectation))
    yield from _moves(known, words, known.moves, expectation.fragment, expectation.variant)
    if asked := read_change(known, words, expectation.names) or read_defining(known, words):
        yield Reading(asked, frame=len(words) - 1)


def named(known: Phrases, words: Words, expectation: Expectation) -> Iterator[str]:
    """The word that these offer as a defence, if it fits the fragment."""
    for _, filling in known.namings.fillings(words):
        word = filling[0].upper()
        fits = len(word) > len(expectation.fragment) and expectation.variant.fits(word, expectation.fragment)
        if len(filling) == 1 and fits and word.isascii() and word.isalpha():
            yield word


def _corrections(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Reading]:
    # After a question about a new letter, "no, B" is about that letter, not the one before.
    asked = any(isinstance(answer, Letter) and not answer.mend for answer in expectation.answers)
    earlier = expectation.fragment if asked or expectation.mendable is None else expectation.mendable
    wordings = [words]
    if "not" in words[:-1] and run_of(known, words[(place := words.index("not")) + 1 :][:1]):
        rest = words[:place] + words[place + 2 :]  # "B, not D" and "not D, B" are "no, B"
        wordings += [rest, ("no", *rest)]
    for wording in wordings:
        for reading in _moves(known, wording, known.corrections, earlier, expectation.variant):
            if isinstance(reading.intent, Letter):
                yield replace(reading, intent=replace(reading.intent, mend=True))


def _moves(
    known: Phrases, words: Words, frames: Frames, fragment: str, variant: Variant
) -> Iterator[Reading]:
    for rest, end in _sides(known, words, variant):
        for slot, filling in frames.fillings(rest):
            reading = _move(known, filling, end, fragment, variant)
            if reading and reading.run and (slot == "letters" or len(reading.run.letters) == 1):
                yield replace(reading, frame=len(words) - len(filling))


def _sides(known: Phrases, words: Words, variant: Variant) -> Iterator[tuple[Words, End | None]]:
    """The words less any that say which end, with that end."""
    for place in range(1, len(words)):
        for side, rest in ((words[place:], words[:place]), (words[:place], words[place:])):
            command = known.commands.get(side)
            if command in _ENDS and _ENDS[command] in variant.ends:
                yield rest, _ENDS[command]
    yield words, None


def _move(known: Phrases, words: Words, end: End | None, fragment: str, variant: Variant) -> Reading | None:
    hesitations = known.hesitations
    said = words[:1] + tuple(word for word in words[1:] if word not in hesitations)
    run, asides = run_of(known, said), len(words) - len(said)
    if run is None:
        return None
    letters, intent = run.letters, None
    if variant is Variant.GHOST or not fragment:
        end = End.BACK
    # "C, A... um... B" is a move, but "C, A... hmm" is someone thinking.
    if run.way is Way.UNFINISHED or (words[-1] in hesitations and fragment.startswith(letters)):
        return Reading(None, run, asides=asides)
    if len(letters) == 1:
        intent = Letter(letters, end)
    elif letters[:-1] == fragment:
        intent = Letter(letters[-1], End.BACK)
    elif letters[1:] == fragment and variant is Variant.SUPERGHOST:
        intent = Letter(letters[0], End.FRONT)
    return Reading(intent or Spelling(letters), run, asides=asides)


def parse(words: Words, expectation: Expectation) -> Reading | None:
    from ghost_voice.language import Language

    return Language.load().parse(words, expectation)
