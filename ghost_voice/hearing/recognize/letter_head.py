"""A small network of our own over Whisper's encoder, which spots letters, their sounds and a few commands.

It is trained by CTC on reverberant speech, children's pitches included, and takes all other sound for blank.
It has two towers, on the encoder's last layer and on its middle one, which make different mistakes.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.recognize import Slots, Spotting
from ghost_voice.hearing.recognize.whisper_model import FRAME
from ghost_voice.rules import ALPHABET

FILE = "letter_head.npz"
SOUNDS = tuple(f"{letter}uh" for letter in "bdfgjklmnprstvwyz")  # as children are taught the letters
_COMMANDS = ("challenge", "concede", "repeat", "undo", "help", "pause", "resume", "score", "yes", "no")
KEYWORDS = (*_COMMANDS, *SOUNDS)
FIRST_KEYWORD = 1 + 2 * len(ALPHABET)  # after blank, the letters' names and the NATO words
CLASSES = FIRST_KEYWORD + len(KEYWORDS)
REACHES = (1, 2, 4, 1)  # how many steps each layer looks to either side
TOWERS = ("late", "early")
_SURELY_NONE = 0.998


def steps(states: Samples, samples: int) -> Samples:
    """The states that cover the sound, in pairs: 25 steps a second."""
    count = min(samples // FRAME // 2 + 2, len(states) // 2)
    return np.asarray(states[: 2 * count].reshape(count, 2, -1).mean(axis=1))


def tower(
    weights: Mapping[str, Any], name: str, inputs: Any, arrays: Any = np, between: Any = lambda x: x
) -> Any:
    """Training passes torch for `arrays`, and its dropout for `between`."""
    return through(weights, f"{name} out", hidden_states(weights, name, REACHES, inputs, arrays, between))


def hidden_states(
    weights: Mapping[str, Any], name: str, reaches: tuple[int, ...], inputs: Any, arrays: Any, between: Any
) -> Any:
    hidden = between(through(weights, f"{name} in", between(inputs)).clip(0))
    for layer, reach in enumerate(reaches):
        edge = arrays.zeros_like(hidden[..., :reach, :])
        earlier = arrays.concatenate([edge, hidden[..., :-reach, :]], -2)
        later = arrays.concatenate([hidden[..., reach:, :], edge], -2)
        around = arrays.concatenate([earlier, hidden, later], -1)
        hidden = hidden + between(through(weights, f"{name} {layer}", around).clip(0))
    return hidden


def through(weights: Mapping[str, Any], layer: str, values: Any) -> Any:
    return values @ weights[layer] + weights[f"{layer} bias"]


def spot_with_both(late: Samples, early: Samples) -> Spotting:
    """The early tower has heard far more lone letters, and the late one is better at several in a row."""
    several = (spot((late + early) / 2).slots.argmax(axis=1) < len(ALPHABET)).sum() > 1
    return spot(np.mean([late, early, late if several else early], axis=0))


def spot(scores: Samples) -> Spotting:
    """A slot for each peak in the chance of a letter, from the logits of each step and class."""
    chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
    letters = chances[:, 1:FIRST_KEYWORD].reshape(len(chances), 2, -1).sum(axis=1)
    any_letter = letters.sum(axis=1)
    slots = []
    for peak in np.split(np.arange(len(letters)), _valleys(any_letter, letters.argmax(axis=1))):
        none = float((1 - any_letter[peak]).clip(0).prod())
        if none < _SURELY_NONE:
            shares = letters[peak].sum(axis=0) / any_letter[peak].sum()
            slots.append([*shares * (1 - none), none])
    logs: Slots = np.log(np.array(slots, np.float32).reshape(-1, len(ALPHABET) + 1) + np.float32(1e-6))
    said = np.log(1 - (1 - chances[:, FIRST_KEYWORD:]).prod(axis=0) + 1e-6)
    return Spotting(logs, dict(zip(KEYWORDS, map(float, said), strict=True)))


def _valleys(any_letter: Samples, likeliest: Any) -> list[int]:
    """Where one letter gives way to the next: in a dip, or at once between two that differ."""
    valleys, peak = [], 0.0
    for step in range(1, len(any_letter)):
        before, now = any_letter[step - 1], any_letter[step]
        peak = max(peak, before)
        dipped = before < now and before < peak / 4 and before < 0.1
        if dipped or (min(before, now) > 0.5 and likeliest[step] != likeliest[step - 1]):
            valleys.append(step)
            peak = 0.0
    return valleys
