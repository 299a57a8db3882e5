"""Reads a change of mind: of the letter just played ("no, R"), or within one breath ("T, no, R")."""

from collections.abc import Iterator
from dataclasses import replace

from ghost_voice.language.asides import cores
from ghost_voice.language.letters import run_of, without_end, without_start
from ghost_voice.language.moves import Reading, moves
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Frames, Words
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Letter, TooLate
from ghost_voice.rules import ALPHABET

_LONGEST_RETHINK = 24  # words


def corrections(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Reading]:
    if "not" in words[:-1]:
        yield from _not_that_one(known, words, expectation)
    yield from _agreed(known, words, expectation)
    yield from _mends(known, words, known.corrections, expectation)
    if (rest := without_start(words, known.second_thoughts)) and not _is_a_taunt(known, words, expectation):
        for core, asides in cores(known, rest, expectation.names):
            # With nothing to take back, "actually, R" is only a move.
            readings = _mends if can_mend(expectation) else _plays
            for reading in readings(known, core, known.moves, expectation):
                frame = reading.frame + len(words) - len(rest)
                yield replace(reading, frame=frame, asides=reading.asides + asides)


def rethought(known: Phrases, words: Words, expectation: Expectation) -> Reading | None:
    """A letter that is dropped for another, or for a challenge, before the referee has had it."""
    if len(words) > _LONGEST_RETHINK or known.retraction_starts.isdisjoint(words[1:]):
        return None
    for place in range(len(words) - 2, 0, -1):
        rest = without_start(words[place:], known.retractions)
        second = rest and _decided(known, rest, expectation)
        if not second:
            continue
        first = _decided(known, words[:place], expectation) or rethought(known, words[:place], expectation)
        if not (first and first.run and isinstance(first.intent, Letter)):
            continue
        intent = second.intent
        if isinstance(intent, Letter):
            mend = first.intent.mend or (not first.frame and _is_an_echo(first.run.letters, expectation))
            intent = Letter(intent.letter, intent.end or first.intent.end, mend)
        return Reading(
            intent,
            second.run,
            first.frame + len(words) - place - len(rest or ()) + second.frame,
            first.asides + second.asides,
            words,
            first.unsaid + first.run.letters + second.unsaid,
        )
    return None


def can_mend(expectation: Expectation) -> bool:
    return expectation.mendable is not None or _asked(expectation)


def is_last_letter(letter: str, expectation: Expectation) -> bool:
    """Whether a correction would replace it, though the laptop may have played on or the round ended."""
    earlier, variant = expectation.mendable, expectation.variant
    if earlier is None or letter not in ALPHABET:
        return False
    since = (expectation.fragment, expectation.last_word if len(expectation.fragment) <= len(earlier) else "")
    return any(variant.fits(now, end.add(earlier, letter)) for now in since for end in variant.ends)


def is_earlier_letter(letter: str, expectation: Expectation) -> bool:
    """Whether it is in the fragment, and past correcting."""
    playing = (
        expectation.stage is Stage.MOVE
        and not _asked(expectation)
        and letter in set(expectation.mendable or "")
    )
    return playing and not is_last_letter(letter, expectation)


def _is_a_taunt(known: Phrases, words: Words, expectation: Expectation) -> bool:
    """ "Sorry Ben, P" leaves Ben a hard letter. One who mends says sorry to the player who is up."""
    others = tuple(known.words_of(name) for name in expectation.names if name != expectation.player)
    return words[0] == "sorry" and bool(without_start(words[1:], others))


def _is_an_echo(letter: str, expectation: Expectation) -> bool:
    """ "A? No, O" throws back the letter that was just read out, unless a word doubles it there."""
    fragment, variant, listed = expectation.fragment, expectation.variant, expectation.words
    if not (listed and is_last_letter(letter, expectation)) or _asked(expectation):
        return False
    if not fragment:  # it ended the round
        return True
    doubles = any(listed.count(end.add(fragment, letter), variant) for end in variant.ends)
    return was_just_played(letter, expectation) and not doubles


def was_just_played(letter: str, expectation: Expectation) -> bool:
    """And the laptop has not played on."""
    just_played = len(expectation.fragment) == len(expectation.mendable or "") + 1
    return just_played and is_last_letter(letter, expectation)


def _agreed(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Reading]:
    """On CAR, "yes, R" mends the R to an R, which changes nothing. "Yes, I'll go with R" is a move."""
    rest = without_start(words, known.agreements) or words
    rest = without_end(rest, known.agreements) or rest
    if rest == words or expectation.stage is not Stage.MOVE or _asked(expectation):
        return
    for reading in _mends(known, rest, known.moves, expectation):
        intent = reading.intent
        if isinstance(intent, Letter) and not reading.frame and was_just_played(intent.letter, expectation):
            yield replace(reading, frame=len(words) - len(rest))


def _asked(expectation: Expectation) -> bool:
    """After a question about a new letter, "no, B" is about that letter, not the one before."""
    return any(isinstance(answer, Letter) and not answer.mend for answer in expectation.answers)


def _mends(known: Phrases, words: Words, frames: Frames, expectation: Expectation) -> Iterator[Reading]:
    earlier = expectation.mendable
    if earlier is None or _asked(expectation):
        earlier = expectation.fragment
    for reading in moves(known, words, frames, earlier, expectation.variant):
        if isinstance(reading.intent, Letter):
            yield replace(reading, intent=replace(reading.intent, mend=True))


def _plays(known: Phrases, words: Words, frames: Frames, expectation: Expectation) -> Iterator[Reading]:
    readings = moves(known, words, frames, expectation.fragment, expectation.variant)
    return (reading for reading in readings if isinstance(reading.intent, Letter))


def _not_that_one(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Reading]:
    """ "R, not T" and "not T, R" mend a T, and otherwise play the R. "I said R, not T" never plays it."""
    place = words.index("not")
    end = (
        place
        + 2
        + (words[place + 1] in ("a", "an") and bool(run_of(known, words[place + 2 : place + 4][:1])))
    )
    for stop in dict.fromkeys((end, place + 2)):
        unwanted, rest = run_of(known, words[stop - 1 : stop]), words[:place] + words[stop:]
        if unwanted is None:
            continue
        is_an_article = words[place + 1] == "a" and stop < end == len(words)
        if is_an_article and not (is_last_letter("A", expectation) or _asked(expectation)):
            continue  # "oh, not a T"
        if is_earlier_letter(unwanted.letters, expectation) and any(
            each.run and len(each.run.letters) == 1
            for each in _mends(known, rest, known.corrections, expectation)
        ):
            yield Reading(TooLate(), frame=len(words))
            continue
        plain = without_start(rest, (("no", "no"), ("no",), ("but",))) or rest
        read_back = is_last_letter(unwanted.letters, expectation) or unwanted.letters in expectation.spelled
        readings = _mends if read_back or _asked(expectation) else _plays
        for reading in readings(known, plain, known.moves, expectation):
            if reading.run and (len(reading.run.letters) == 1 or place == 0):
                yield replace(_insisted(reading, expectation), frame=reading.frame + len(words) - len(plain))
        yield from _mends(known, rest, known.corrections, expectation)


def _insisted(reading: Reading, expectation: Expectation) -> Reading:
    """On CA, "A, not E" tells somebody what was just played, and adds no second A."""
    intent = reading.intent
    if isinstance(intent, Letter) and expectation.fragment and _is_an_echo(intent.letter, expectation):
        return replace(reading, intent=replace(intent, mend=True))
    return reading


def _decided(known: Phrases, words: Words, expectation: Expectation) -> Reading | None:
    for core, asides in cores(known, words, expectation.names):
        if known.commands.get(core) is Command.CHALLENGE:
            return Reading(Command.CHALLENGE, frame=len(core), asides=asides)
        readings = (*corrections(known, core, expectation), *_plays(known, core, known.moves, expectation))
        if readings:
            return replace(readings[0], asides=readings[0].asides + asides)
    return None
