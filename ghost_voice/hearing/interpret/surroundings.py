"""Facts about some utterances that owe nothing to their meaning: length, level, neighbours and voice."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.candidates import Features, Memory, Observation, Span
from ghost_voice.hearing.interpret.features import (
    ADAPTED,
    BIAS,
    CHILD,
    HEAD,
    OTHERWISE_IN_A_CHILD,
    OTHERWISE_WHEN_ADAPTED,
    QUIET,
    SURER_IN_QUIET,
)
from ghost_voice.hearing.interpret.interpreter import Interpreter, hesitates, only_a_filler
from ghost_voice.hearing.interpret.slots import likeliest

_NEARBY_SECONDS = 2.0
_WOMAN_HZ, _CHILD_HZ = 230, 330
_SHORTEST_WORD_SECONDS, ONE_WORD_SECONDS = 0.3, 0.9  # in a room that rings
_STRANGERS, _ONE_PERSON = 0.15, 0.65  # how alike the prints of two utterances usually are
_WELL_KNOWN = 4  # moves


def surroundings(
    interpreter: Interpreter, window: Sequence[Observation], span: Span, memory: Memory
) -> Features:
    first, last = span[0], span[-1]
    seconds = sum(each.seconds for each in span)
    usual = last.decibels if memory.usual_decibels is None else memory.usual_decibels
    features = {
        BIAS: 1.0,
        "log seconds": math.log(seconds + 0.05),
        "too short for a word": _within(_SHORTEST_WORD_SECONDS - last.seconds, 0.2) * 5,
        "level over the noise": min(last.over_noise, 30) / 10,
        "through a gate": float(last.gated),
        "level under the player's usual": _within(usual - last.decibels - 4, 15) / 10,
        "a child's pitch": _within((last.pitch - _WOMAN_HZ) / (_CHILD_HZ - _WOMAN_HZ), 1),
        "just after a move": after_the_last_move(first, memory),
        "just after a move in the same voice": after_ones_own_move(first, memory),
        **_whose_voice(last, memory),
    }
    if seconds > ONE_WORD_SECONDS:
        features["too long for one word"] = min(seconds - ONE_WORD_SECONDS, 2)
    if len(span) > 1:
        levels = [each.decibels for each in span]
        features["log utterances"] = math.log(len(span))
        features["longest pause"] = max(b.start - a.end for a, b in pairwise(span))
        features["spread of levels"] = (max(levels) - min(levels)) / 10
        features["spread of voices"] = 1 - sum(same_voice(*each) for each in pairwise(span)) / (len(span) - 1)
    # Talk tends to run on, but thinking aloud leads up to a move.
    before, after = window[: window.index(first)][-1:], window[window.index(last) + 1 :][:1]
    if before and _is_a_thought(interpreter, before[0]) and not hesitates(interpreter.language, first):
        before = []
    for side, own, neighbours in (("before", first, before), ("after", last, after)):
        for other in neighbours:
            near, letters, same = (
                _nearness(own, other),
                interpreter.letterness(other),
                same_voice(own, other),
            )
            louder = min(max(first.decibels - other.decibels, -10), 10)
            features[f"letters just {side}"] = near * letters
            features[f"talk just {side}"] = near * (1 - letters)
            features[f"long talk just {side}"] = near * min(other.seconds, 2) / 2
            features[f"level over what is just {side}"] = near * louder / 5
            features[f"the same voice just {side}"] = near * same
            features[f"another voice's letter just {side}"] = near * letters * (1 - same)
            if side == "after":
                # However long the pause, or a murmur would gain from being weighed again.
                features["interrupted by talk"] = 1 - letters
            else:
                features["a short sound just before"] = near * _within(2 - other.seconds / 0.3, 1)
                features["talk hard before"] = near**4 * (1 - letters)
                features["the same voice's talk hard before"] = near**4 * (1 - letters) * same
                features["a filler just before"] = near * _is_a_filler(interpreter, other)
    return features


def with_twins(features: Features, adapted: bool) -> Features:
    """With these, each recognizer can be believed more or less in a quiet room, for a child, or adapted."""
    quiet = _within(features["level over the noise"] - 1.5, 1.5) / 1.5
    twins = (
        (QUIET, SURER_IN_QUIET, quiet),
        (CHILD, OTHERWISE_IN_A_CHILD, features["a child's pitch"]),
        (ADAPTED, OTHERWISE_WHEN_ADAPTED, adapted),
    )
    return features | {
        name + ending: features[name] * how
        for ending, names, how in twins
        for name in names
        if how and name in features
    }


def after_the_last_move(observation: Observation, memory: Memory) -> float:
    return _nearness(observation, memory.last_move) if memory.last_move else 0.0


def after_ones_own_move(observation: Observation, memory: Memory) -> float:
    same = same_voice(observation, memory.last_move) if memory.last_move else 0.0
    return same * after_the_last_move(observation, memory)


def _is_a_filler(interpreter: Interpreter, observation: Observation) -> bool:
    return any(each.best in interpreter.language.before for each in observation.evidence.values())


def _is_a_thought(interpreter: Interpreter, observation: Observation) -> bool:
    """Such as "hmm", "let me think", "not T, that's too easy", or words that the fragment could become."""
    if not observation.unprompted:
        return False
    words, language = observation.unprompted.best, interpreter.language
    if hesitates(language, observation) or only_a_filler(language, observation):
        return True
    if len(words) < 3 or interpreter.read(words):
        return False
    fragment, spotted = interpreter.expectation.fragment, likeliest(interpreter.slots((observation,))[HEAD])
    named = {language.by_name.get(word) for word in words if word not in ("a", "i")} - {None}
    fitting = [word for word in words if len(fragment) > 1 and word.upper().startswith(fragment)]
    return bool(spotted and named) or len(fitting) > 1


def _whose_voice(observation: Observation, memory: Memory) -> Features:
    if observation.voice_print is None or memory.voice_print is None:
        return {}
    known, own = min(memory.moves / _WELL_KNOWN, 1), _likeness(observation.voice_print, memory.voice_print)
    others = (_likeness(observation.voice_print, each) for each in memory.other_prints)
    return {
        "the player's voice is known": known,
        "like the player": known * _within(own - 0.5, 1),
        "unlike the player": known * _within(0.5 - own, 1),
        "more like another seat": known * _within(max(others, default=0.0) - own, 1),
    }


def same_voice(one: Observation, other: Observation) -> float:
    if one.voice_print is None or other.voice_print is None:
        return 0.0
    return _within(_likeness(one.voice_print, other.voice_print), 1)


def by_one_person(one: Observation, other: Observation) -> bool:
    """True for 7 in 10 pairs of short utterances in one voice, and for 1 in 10 in two."""
    return same_voice(one, other) > 0.3


def _likeness(one: Samples, other: Samples) -> float:
    """About 0 for strangers, and 1 for one person."""
    return (float(one @ other) - _STRANGERS) / (_ONE_PERSON - _STRANGERS)


def _nearness(one: Observation, other: Observation) -> float:
    return _within(1 - max(one.start - other.end, other.start - one.end) / _NEARBY_SECONDS, 1)


def _within(value: float, most: float) -> float:
    return min(max(value, 0), most)
