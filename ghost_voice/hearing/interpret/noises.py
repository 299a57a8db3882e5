"""Passes over clinks and beeps, which must neither lose a held move nor give talk a second chance."""

import math
from collections.abc import Sequence

from ghost_voice.hearing.interpret.candidates import Observation
from ghost_voice.hearing.interpret.slots import likeliest

_LONGEST_CLINK, _LONGEST_BEEP, _SOON_AFTER = 0.3, 1.5, 2.0  # seconds


def without_noises(window: Sequence[Observation]) -> list[Observation]:
    """One that comes out of a silence stays, as it may be a false start or a faint letter."""
    kept, spoken_until = [], -math.inf
    for each in window:
        if not _is_a_noise(each):
            spoken_until = each.end
        elif each.start - spoken_until < _SOON_AFTER:
            continue
        kept.append(each)
    return kept


def _is_a_noise(observation: Observation) -> bool:
    if not observation.evidence:  # a held note, or a long speech
        return observation.seconds < _LONGEST_BEEP
    free = observation.unprompted
    spotted = free is not None and free.spotted is not None and likeliest(free.spotted)
    written = any(each.best for each in observation.evidence.values())
    return observation.seconds < _LONGEST_CLINK and not (written or spotted)
