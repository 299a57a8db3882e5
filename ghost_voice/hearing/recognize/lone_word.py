"""A second small network over Whisper's middle layer, which says what one word a short utterance is.

The letter head decides at each moment from the sound nearby. This weighs the whole utterance at once, so it
hears the voice and the room as well, and the two make different mistakes.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import LoneWord, Slots, letter_head
from ghost_voice.rules import ALPHABET

FILE, TOWER = "lone_word.npz", "lone word"
SEVERAL = letter_head.CLASSES  # its one class beyond the head's
REACHES, VIEWS = (1, 2), 4  # each view attends to moments of its own choosing
MOST_STEPS = 45  # 1.8 s, with the quiet around it
_FAINT = 1e-6


def logits(weights: Mapping[str, Any], inputs: Any, arrays: Any = np, between: Any = lambda x: x) -> Any:
    """Training passes torch for `arrays`, and its dropout for `between`."""
    hidden = letter_head.hidden_states(weights, TOWER, REACHES, inputs, arrays, between)
    attention = arrays.exp(letter_head.through(weights, f"{TOWER} attention", hidden).clip(-30, 30))
    views = (attention / attention.sum(-2)[..., None, :]).swapaxes(-1, -2) @ hidden
    return letter_head.through(weights, f"{TOWER} out", views.reshape(*views.shape[:-2], -1))


def which(weights: Mapping[str, Samples], steps: Samples) -> LoneWord | None:
    if len(steps) > MOST_STEPS:
        return None
    scores = logits(weights, steps)
    chances = iter((scores - np.logaddexp.reduce(scores)).tolist())
    other = next(chances)
    names, nato, keywords = (
        dict(zip(each, chances, strict=False)) for each in (ALPHABET, ALPHABET, letter_head.KEYWORDS)
    )
    return LoneWord(other, names, nato, keywords, next(chances))


def sharpened(slots: Slots, word: LoneWord | None) -> Slots:
    """Where the head found one letter at most, its likeliest slot takes the mean of the two opinions."""
    if not (word and len(slots)) or (slots.argmax(axis=1) < len(ALPHABET)).sum() > 1:
        return slots
    letters = np.exp([list(word.names.values()), list(word.nato.values())]).sum(axis=0)
    several = math.exp(word.several)
    opinion = np.log(np.r_[letters, max(1 - several - letters.sum(), 0)] + _FAINT)
    place, share = slots[:, -1].argmin(), (1 - several) / 2
    mean = (1 - share) * slots[place] + share * opinion
    both = slots.copy()
    both[place] = mean - np.logaddexp.reduce(mean)
    return both
