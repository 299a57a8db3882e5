"""Tells each recording at several moments of a game, which costs no more recognition."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from ghost_voice.hearing.interpret.candidates import Memory, Observation
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.voices import TableVoices
from ghost_voice.language import Language
from ghost_voice.language.parse import Reading
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Letter
from ghost_voice.rules import Variant
from training import positions
from training.positions import YES_OR_NO, any_letter, fragment_before, on, word_list
from training.recordings import Recording

# How often each is in the voice of whoever's turn it is. Somebody may speak for a small child.
_OWN_MOVES, _OWN_COMMANDS, _OWN_TALK = 0.88, 0.6, 0.3
_UNTEMPLATED = 0.7
_CRIES = 0.2  # such as "oh!" and "why?", for each move of their letter
_CRIES_AFTER_A_LOSS = 0.75  # which comes to about one loss in ten
_OPENERS_CRIES = 0.15  # of those. The loser cries most, and another player opens.
_ABANDONED = {"letter": 0.25, "nato": 0.005}  # the fragment's first letter and no more: 1 lone letter in 40
_CHILDRENS_MOVES, _CHILD_HZ = 3.0, 280
_NEW_PLAYERS, _ONE_VOICE_FOR_ALL, _LEANING_BACK = 0.3, 0.08, 0.12


@dataclass(frozen=True)
class Telling:
    recording: Recording
    memory: Memory
    weight: float
    templated: bool = True


class _Untemplated(Language):
    """A table's wordings miss the templates more often than the synthetic lines do."""

    def parse(self, words: Words, expectation: Expectation) -> Reading | None:
        return super().parse(words, expectation) if len(words) == 1 else None


_untemplated = cache(_Untemplated)


def interpreter_for(expectation: Expectation, templated: bool = True) -> Interpreter:
    language = Language.load() if templated else _untemplated()
    return Interpreter(language, replace(expectation, words=word_list("standard")), word_list("common"))


def tellings(table: list[Recording], seed: int) -> Iterator[Telling]:
    """The recordings are one table's, in order."""
    rng, learned = np.random.default_rng([3, seed]), TableVoices()
    letters = [each for each in table if each.kind == "letter" and _alone(each)]
    strays = [
        one
        for each in table
        if each.kind in ("word", "aside") and (one := _alone(each)) and one.seconds < 0.7
    ]
    for recording in table:
        slips = (
            dict(learned.memory(recording.expectation.player).slips) if recording.expectation.player else {}
        )
        for retold, weight in (*_at_other_positions(recording, rng), *_trailing_off(recording, strays, rng)):
            yield Telling(retold, replace(_memory(retold, rng), slips=slips), weight * _for_age(retold))
        if recording.kind in ("command", "phrase", "correction", "request") and _in_a_sentence(recording):
            yield Telling(recording, _memory(recording, rng), _UNTEMPLATED, templated=False)
        yield from _hard_upon_a_move(recording, letters, rng)
        _teach(recording, learned, rng)


def _in_a_sentence(recording: Recording) -> bool:
    heard = _alone(recording)
    return bool(heard and heard.unprompted and len(heard.unprompted.best) > 1)


def _for_age(recording: Recording) -> float:
    """Nearly all of the children's speech is read talk, which would teach that no child ever moves."""
    heard = _alone(recording)
    return _CHILDRENS_MOVES if heard and recording.kind == "letter" and heard.pitch > _CHILD_HZ else 1.0


def _alone(recording: Recording) -> Observation | None:
    own = [
        each for each in recording.observations if each.end > recording.start and each.start < recording.end
    ]
    return own[0] if len(own) == 1 and own[0].evidence else None


def _memory(recording: Recording, rng: Generator) -> Memory:
    meant, own, voices = recording.meant, recording.own, TableVoices()
    share = _OWN_TALK if meant is None else _OWN_COMMANDS if isinstance(meant, Command) else _OWN_MOVES
    if recording.kind == "letter cried" and recording.expectation.after_loss:
        share = _OPENERS_CRIES
    theirs = rng.random() < (_OWN_MOVES if recording.kind in ("musing", "twin") else share)
    if recording.expectation.stage.setting_up or (theirs and meant and not own):
        return Memory()
    seats = [own, *recording.others] if theirs and own else [*recording.others, own]
    if rng.random() < _ONE_VOICE_FOR_ALL:
        seats = [seats[0], seats[0][::-1]]
    further = rng.uniform(0, 14) if meant and rng.random() < _LEANING_BACK else 0.0
    for seat, moves in enumerate(seats):
        for place in rng.permutation(len(moves))[: 0 if rng.random() < _NEW_PLAYERS else rng.integers(1, 12)]:
            voices.learn(str(seat), replace(moves[place], decibels=moves[place].decibels + further))
    return voices.memory("0")


def _teach(recording: Recording, learned: TableVoices, rng: Generator) -> None:
    """As the table would: it corrects what was misheard, and is asked about some of the rest."""
    if recording.kind == "letter" and isinstance(recording.meant, Letter) and (heard := _alone(recording)):
        like = interpreter_for(recording.expectation).sounds_most_like(heard)
        if rng.random() < 0.15 or like != recording.meant.letter:
            learned.learn_slip(recording.expectation.player, like, recording.meant.letter)


def _at_other_positions(recording: Recording, rng: Generator) -> Iterator[tuple[Recording, float]]:
    yield recording, 1.0
    meant, language, expected = recording.meant, Language.load(), recording.expectation
    if recording.kind not in ("letter", "nato") or not isinstance(meant, Letter):
        return
    letter, way = meant.letter, rng.random()
    yield replace(recording, expectation=on(fragment_before(letter, rng, bluffs=0.7), rng)), 1.0
    if way < 0.15 or (way < 0.5 and recording.kind == "nato"):
        offered = meant if rng.random() < 0.9 else Letter(any_letter(rng))
        answers = (offered, Letter(any_letter(rng)), *YES_OR_NO)
        yield replace(recording, expectation=replace(expected, answers=answers)), 1.0
    elif way < 0.2 and expected.fragment:
        asked = replace(expected, variant=Variant.SUPERGHOST)
        yield replace(recording, expectation=asked, meant=Letter(letter, None)), 1.0
    elif way < 0.24:  # a stray letter, after a finished defence
        word = positions.any_word(rng)
        asked = replace(positions.challenged(word, rng), answers=YES_OR_NO, spelled=word)
        yield replace(recording, kind="stray letter", expectation=asked, meant=None), 1.0
    # Nothing in the sound tells these from a move, so each is told both ways, in shares that we guessed.
    sounds_alike = language.nato[letter] if recording.kind == "nato" else letter
    twin = replace(recording, kind="twin")
    if rng.random() < 0.1:
        named = replace(twin, expectation=replace(expected, names=(sounds_alike,)))
        yield from ((named, 0.3), (replace(named, meant=None), 0.36))
    if recording.kind == "letter" and letter in language.exclamations:
        opening = replace(twin, expectation=replace(on("", rng), after_loss=True))
        yield from ((opening, 0.3), (replace(opening, kind="letter cried", meant=None), _CRIES_AFTER_A_LOSS))
        for _ in range(2):  # a cry owes nothing to the fragment
            anywhere = on(fragment_before(any_letter(rng), rng, 1), rng)
            yield replace(recording, kind="letter cried", expectation=anywhere, meant=None), _CRIES
    if rng.random() < 0.25:
        begun = on(positions.any_word(rng, letter)[: rng.integers(1, 4)], rng)
        yield replace(twin, expectation=begun, meant=None), _ABANDONED[recording.kind]


def _moved(observation: Observation, start: float) -> Observation:
    return replace(observation, start=start, end=start + observation.seconds)


def _trailing_off(
    recording: Recording, strays: list[Observation], rng: Generator
) -> Iterator[tuple[Recording, float]]:
    """Someone says the fragment, and then "um" or some such word in place of a letter."""
    if recording.kind != "musing" or not recording.observations:
        return
    last, like_a_letter = recording.observations[-1], interpreter_for(recording.expectation).letterness
    # There are few ums to hand, so the words that are most like letters stand in.
    for place in sorted(rng.permutation(len(strays)), key=lambda each: -like_a_letter(strays[each]))[:3]:
        stray = _moved(strays[place], last.end + rng.uniform(0.25, 0.9))
        stray = replace(stray, decibels=last.decibels + rng.uniform(-5, 2), voice_print=last.voice_print)
        yield replace(recording, end=stray.end, observations=[*recording.observations, stray]), 0.9


def _hard_upon_a_move(recording: Recording, letters: list[Recording], rng: Generator) -> Iterator[Telling]:
    """The next player's quick move, the last player's letter over again, or a remark."""
    heard, meant, expected = _alone(recording), recording.meant, recording.expectation
    others = [each for each in letters if each is not recording]
    if not (heard and others and expected.stage is Stage.MOVE and not expected.answers):
        return
    # Either is easily passed over: the same letter again, and one that is also a little word.
    wanted = [meant] if rng.random() < 0.65 else [Letter(each) for each in "AIO"]
    alike = [each for each in others if each.meant in wanted]
    pool = alike if alike and rng.random() < 0.7 else others
    earlier = pool[rng.integers(len(pool))]
    first, same_voice = _alone(earlier), earlier.speaker == recording.speaker
    assert first and isinstance(earlier.meant, Letter)
    first, played = _moved(first, heard.start - rng.uniform(0.25, 1.4) - first.seconds), earlier.meant.letter
    alone = replace(recording, observations=[heard])

    def after(told: Recording, letter: str, weight: float) -> Telling:
        return Telling(told, replace(_memory(told, rng), last_move=first, last_letter=letter), weight)

    if recording.kind not in ("letter", "nato") or not isinstance(meant, Letter):
        yield from [after(alone, played, 0.4)] if rng.random() < 0.3 else []
        return
    if played != meant.letter:
        yield after(alone, played, 0.15 if same_voice else 0.5)
    else:  # two prints of one letter are more alike, whoever says them
        twin = replace(alone, kind="twin")
        yield after(twin, played, 0.02 if same_voice else 0.6)
        yield after(replace(twin, meant=None), played, 0.3 if same_voice else 0.03)
    if not same_voice:  # the first is still being waited on, or was passed over
        both = replace(earlier, kind="quick", start=first.start, end=first.end, observations=[first, heard])
        yield Telling(both, _memory(both, rng), 0.3)
