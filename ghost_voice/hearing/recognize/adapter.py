"""A small network of our own between Whisper's encoder and its decoder, which are left as published.

Alone, the decoder expects prose, and writes "I'll go with us" and "no, eye". The adapter adds to
each of the encoder's states, from both of its layers and the letter head's finds, and puts a few learned
states after them.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize.letter_head import hidden_states, through
from ghost_voice.hearing.segment import Utterance
from ghost_voice.referee.expectation import Expectation

FILE, TOWER, CUES = "adapter.npz", "adapter", "adapter cues"
REACHES = (1, 2, 4)
_SHORTEST_SECONDS = 0.7


def suits(utterance: Utterance, expectation: Expectation) -> bool:
    """It has learned no names, and of a lone letter it would only repeat what the head has found."""
    return utterance.seconds >= _SHORTEST_SECONDS and not expectation.stage.setting_up


def inputs_of(late: Samples, early: Samples, by_late: Samples, by_early: Samples) -> Samples:
    """For each of the letter head's steps: both layers, and what its towers' logits make of them."""
    by_head = (by_late + by_early) / 2
    logs = by_head - np.logaddexp.reduce(by_head, axis=1, keepdims=True)
    return np.concatenate([late, early, np.exp(logs / 2)], axis=1)


def changes(weights: Mapping[str, Any], inputs: Any, arrays: Any = np, between: Any = lambda x: x) -> Any:
    """Training passes torch for `arrays`, and its dropout for `between`."""
    return through(weights, f"{TOWER} out", hidden_states(weights, TOWER, REACHES, inputs, arrays, between))


def adapted(weights: Mapping[str, Samples], states: Samples, inputs: Samples) -> Samples:
    joined = np.concatenate([states, weights[CUES]])
    joined[: 2 * len(inputs)] += changes(weights, inputs).repeat(2, axis=0)  # a step is two states
    return joined
