"""Step three: the evidence so far in, and every legal meaning out, with named features. It weighs nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from ghost_voice.hearing.interpret.candidates import TALK, Candidate, Features, Memory, Observation, Span
from ghost_voice.hearing.interpret.defences import SpelledDefences
from ghost_voice.hearing.interpret.features import Sort
from ghost_voice.hearing.interpret.guesses import guesses
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.letters import letters
from ghost_voice.hearing.interpret.noises import without_noises
from ghost_voice.hearing.interpret.phrases import BLOCK, phrases
from ghost_voice.hearing.interpret.second_thoughts import Rethinker
from ghost_voice.hearing.interpret.spelled_moves import SpelledMoves
from ghost_voice.hearing.interpret.spellings import SpelledNames
from ghost_voice.hearing.interpret.surroundings import surroundings, with_twins
from ghost_voice.hearing.interpret.unadapted import Unadapted
from ghost_voice.hearing.recognize import GLANCE
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Unclear

_MOST_STARTS = 4  # places at which a spelling is tried as beginning
_SOME_LETTER = 0.05
_NAME_WORDS = 3  # that a recognizer may make of a name that it does not know
_LONGEST_PAUSE = 2.0  # seconds, within a sentence
_FALSE_START_SECONDS = 0.55  # the longest that one lasts in a room


def interpret(interpreter: Interpreter, window: Sequence[Observation], memory: Memory) -> list[Candidate]:
    """The window is the latest utterances. Whichever of them a candidate does not cover were talk."""
    latest, said = window[-1], without_noises(window)
    if latest is said[-1]:
        return _candidates(interpreter, said, memory)
    if GLANCE in said[-1].evidence:  # only Whisper can tell that it held no word
        return [TALK]
    return [each.after(latest.end - said[-1].end) for each in _candidates(interpreter, said, memory)]


def _candidates(interpreter: Interpreter, window: Sequence[Observation], memory: Memory) -> list[Candidate]:
    heard: list[Observation] = []
    for each in window:
        heard = [*heard, each] if each.evidence.keys() == window[-1].evidence.keys() and each.evidence else []

    def facts(span: Span) -> Features:
        return surroundings(interpreter, window, span, memory) | interpreter.recognition(span)

    def by_templates(span: Span, common: Features) -> Iterator[Candidate]:
        if interpreter.is_plainly_talk(span):
            return
        yield from letters(interpreter, span, common, memory, Rethinker.of(interpreter, window, span, memory))
        yield from phrases(interpreter, span, common)

    candidates = [TALK]
    one_sentence = len(heard) > 1 and heard[-1].start - heard[-2].end < _LONGEST_PAUSE
    for span in (tuple(heard[-count:]) for count in (1, 2)[: bool(heard) + one_sentence]):
        common = facts(span)
        candidates += by_templates(span, common)
        candidates += guesses(interpreter, span, common, Rethinker.of(interpreter, window, span, memory))
        candidates += _meaningless(interpreter, span, common) if len(span) == 1 else []
    if one_sentence:  # after a longer pause, what came before has been settled
        earlier = by_templates((heard[-2],), facts((heard[-2],)))
        if interpreter.retracts(heard[-1]):
            earlier = (each for each in earlier if each.sort is not Sort.LETTER)
        candidates += _interrupted(
            earlier, interpreter.expectation.fragment, interpreter.letterness(heard[-1])
        )
    for start in _starts(interpreter, heard):
        span = tuple(heard[start:])
        common = surroundings(interpreter, window, span, memory)
        match interpreter.expectation.stage:
            case Stage.MOVE:
                candidates += SpelledMoves(interpreter, span, common).candidates()
            case Stage.DEFENCE:
                candidates += SpelledDefences(interpreter, span, common).candidates(heard)
            case Stage.NAME:
                candidates += SpelledNames(interpreter, span, common).candidates()
    unadapted = cache(partial(Unadapted, interpreter))
    return [_completed(each, unadapted(each.covers)) if each.sort else each for each in candidates]


def _completed(candidate: Candidate, unadapted: Unadapted) -> Candidate:
    features = candidate.features | unadapted.features(candidate)
    return replace(candidate, features=with_twins(features, unadapted.applies))


def _meaningless(interpreter: Interpreter, span: Span, common: Features) -> Iterator[Candidate]:
    """Meant for the referee, and so far no move or command."""
    stage = interpreter.expectation.stage
    if stage in (Stage.MOVE, Stage.DEFENCE, Stage.NAME):
        features = common | (asked := interpreter.priors.of_a_name())
        brief = all(0 < len(each.best) <= _NAME_WORDS for each in span[0].evidence.values())
        if awaited := bool(asked) and brief:
            features["as few words as a name"] = 1
        if span[0].unprompted:
            features["the free words read as lost"] = interpreter.guess(span).get(Unclear(), 0.0)
        yield Candidate("not understood", Unclear(), Sort.NOT_UNDERSTOOD, features, span, awaited=awaited)
    if stage is Stage.MOVE and span[0].seconds < _FALSE_START_SECONDS:
        label = "a false start"
        yield Candidate(label, None, Sort.FALSE_START, common, span, BLOCK, label)


def _interrupted(earlier: Iterator[Candidate], fragment: str, letterness: float) -> Iterator[Candidate]:
    """What was being waited on may have been all there was, with talk or the next player's move after it.

    Its rivals all stay, or it would inherit their chances: "G in front" would become a G.
    """
    for each in earlier:
        more = {"interrupted": 1.0, "interrupted, though finished": float(not (each.patience or each.letter))}
        if each.letter and fragment.startswith(each.letter):
            more["the fragment's first letter, and then a letter"] = letterness
        if each.sort is Sort.LETTER and not each.intent:
            more["interrupted, and no move"] = 1
        overtaken = replace(each, features=each.features | more, letter="")
        # To wait on a move again would lose it, should anything more be said.
        waits = each.worth_asking or (each.intent and each.sort is Sort.PHRASE)
        yield overtaken if waits else replace(overtaken, patience=0.0, unfinished="")


def _starts(interpreter: Interpreter, heard: list[Observation]) -> list[int]:
    """The earliest few, and the latest, as someone may have begun again."""
    expected = interpreter.expectation
    earliest = len(heard) - len(expected.fragment) - 3 if expected.stage is Stage.MOVE else 0
    starts = [
        place
        for place, each in enumerate(heard)
        if place >= earliest and interpreter.letterness(each) > _SOME_LETTER
    ]
    afresh = [
        place for place in starts if interpreter.sounds_most_like(heard[place]) == expected.fragment[:1]
    ]
    return sorted({*starts[:_MOST_STARTS], *afresh[-2:], *starts[-1:]})
