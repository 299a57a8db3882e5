"""Reads words as a move: a letter in one of the templates' frames."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ghost_voice.language.letters import Run, Way, run_of, stammered
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Frames, Words
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Spelling
from ghost_voice.rules import End, Variant

_ENDS = {Command.FRONT: End.FRONT, Command.BACK: End.BACK}


@dataclass(frozen=True)
class Reading:
    intent: Intent | None  # None if more must follow: "B as in..."
    run: Run | None = None  # the letters that make the move
    frame: int = 0  # how many words of a template stood round them, or made the command
    asides: int = 0
    words: Words = ()  # all of them
    unsaid: str = ""  # letters that came first and do not count: a stammer's, or the T of "T, no, R"


def moves(known: Phrases, words: Words, frames: Frames, fragment: str, variant: Variant) -> Iterator[Reading]:
    if known.letter_words.isdisjoint(words):
        return
    for rest, end in _sides(known, words, variant):
        if variant is Variant.GHOST or not fragment:
            end = End.BACK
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
    if len(words) == 1 and (letters := known.by_phonic.get(words[0])):
        options = tuple(Letter(each, end) for each in letters)
        unsure = len(options) > 1 or words[0] in known.doubtful_phonics
        return Reading(Doubt(options) if unsure else options[0], Run(letters[0], Way.SOUND))
    said = _without_fillers(known, words, fragment, variant)
    run, asides = run_of(known, said), len(words) - len(said)
    whole = run and _extension(run.letters, fragment, variant)
    if not whole and (once := stammered(known, words)):
        return Reading(Letter(once.letters, end), once, unsaid=once.letters * (len(words) - 1))
    if run is None:
        return None
    # "C, A... um... B" is a move, but "C, A... hmm" is someone thinking.
    if run.way is Way.UNFINISHED or (words[-1] in known.hesitations and fragment.startswith(run.letters)):
        return Reading(None, run, asides=asides)
    intent = Letter(run.letters, end) if len(run.letters) == 1 else whole or Spelling(run.letters)
    return Reading(intent, run, asides=asides)


def _without_fillers(known: Phrases, words: Words, fragment: str, variant: Variant) -> Words:
    """Less hesitations, and the "and" of "C, A, and R". That of "B and Q" stays."""
    said = words[:1] + tuple(word for word in words[1:] if word not in known.hesitations)
    for place in range(1, len(said) - 1):
        if said[place] not in known.link_starts:
            continue
        for link in known.links:
            if said[place : place + len(link)] == link and said[place + len(link) :]:
                joined = said[:place] + said[place + len(link) :]
                run = run_of(known, joined)
                if run and _extension(run.letters, fragment, variant):
                    return joined
        break
    return said


def _extension(letters: str, fragment: str, variant: Variant) -> Letter | None:
    """The move, if these are the whole fragment and one more."""
    if fragment and letters[:-1] == fragment:
        return Letter(letters[-1], End.BACK)
    if fragment and letters[1:] == fragment and variant is Variant.SUPERGHOST:
        return Letter(letters[0], End.FRONT)
    return None
