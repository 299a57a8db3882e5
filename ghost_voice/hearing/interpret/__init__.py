"""Step three: the evidence so far in, and every legal meaning out, with named features. It weighs nothing."""

from collections.abc import Sequence
from dataclasses import replace

from ghost_voice.hearing.interpret.candidates import TALK, Candidate, Observation
from ghost_voice.hearing.interpret.scene import Scene
from ghost_voice.hearing.interpret.spelled import Spelled
from ghost_voice.hearing.interpret.worded import Slips, worded
from ghost_voice.referee.expectation import Stage

_MOST_STARTS = 4  # places at which a spelling is tried as beginning
_SOME_LETTER = 0.05


def interpret(scene: Scene, window: Sequence[Observation], slips: Slips) -> list[Candidate]:
    """The window is the latest utterances. Whichever of them a candidate does not cover were talk."""
    heard: list[Observation] = []
    for each in window:
        heard = [*heard, each] if each.evidence.keys() == window[-1].evidence.keys() and each.evidence else []
    candidates = [TALK]
    for span in {tuple(heard[-count:]): None for count in (1, 2) if heard}:
        candidates += worded(scene, span, scene.surroundings(window, span), slips)
    if len(heard) > 1:
        candidates += _interrupted(
            list(worded(scene, (heard[-2],), scene.surroundings(window, (heard[-2],)), slips))
        )
    for start in _starts(scene, heard):
        span = tuple(heard[start:])
        candidates += Spelled(scene, span, scene.surroundings(window, span)).candidates(heard)
    return candidates


def _interrupted(earlier: list[Candidate]) -> list[Candidate]:
    """What was being waited on may have been all there was, with talk or a clatter after it."""
    return [
        replace(each, features=each.features | {"interrupted": 1})
        for each in earlier
        if (each.intent and (each.patience or each.letter)) or each.worth_asking
    ]


def _starts(scene: Scene, heard: list[Observation]) -> list[int]:
    """The earliest few, and the latest, as someone may have begun again."""
    expected = scene.expectation
    earliest = len(heard) - len(expected.fragment) - 3 if expected.stage is Stage.MOVE else 0
    starts = [
        place
        for place, each in enumerate(heard)
        if place >= earliest and scene.letterness(each) > _SOME_LETTER
    ]
    afresh = [place for place in starts if scene.sounds_most_like(heard[place]) == expected.fragment[:1]]
    return sorted({*starts[:_MOST_STARTS], *afresh[-2:], *starts[-1:]})
