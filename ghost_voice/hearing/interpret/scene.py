"""An expectation's view of some observations, with each slow step worked out once."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise

import numpy as np

from ghost_voice.hearing.interpret import slots
from ghost_voice.hearing.interpret.candidates import TOO_SHORT, Features, Observation, scaled
from ghost_voice.hearing.interpret.meanings import Meanings, joined, meanings_of
from ghost_voice.hearing.interpret.priors import Priors
from ghost_voice.hearing.interpret.slots import Strings
from ghost_voice.hearing.recognize import Evidence, Slots
from ghost_voice.language.parse import Reading, parse
from ghost_voice.language.phrases import phrases
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Command
from ghost_voice.rules import ALPHABET, WordList

Span = tuple[Observation, ...]
HEAD = "head"
LETTERS = Strings(["", *ALPHABET])
_NEARBY_SECONDS = 2.0
_WOMAN_HZ, _CHILD_HZ = 230, 330
_SHORTEST_WORD_SECONDS, ONE_WORD_SECONDS = 0.3, 0.9  # in a room that rings


def only_a_filler(observation: Observation) -> bool:
    """So that "let me see" is no C, and "hang on" no tango. Two words need both recognizers to agree."""
    best = {each: max(each.readings, key=each.readings.__getitem__) for each in observation.evidence.values()}
    words = best[observation.unprompted] if observation.unprompted else ()
    agreed = len(best) > len(set(best.values()))
    return len(words) + agreed > 2 and words in phrases().before


class Scene:
    def __init__(self, expectation: Expectation, everyday: WordList) -> None:
        self.expectation, self.priors = expectation, Priors(expectation, everyday)
        # None of these holds the scene, or every turn's would stay until a full garbage collection.
        self.read = lru_cache(4096)(partial(_read, expectation, self.priors))
        self._meanings = lru_cache(64)(partial(_meanings_of, self.read))
        self._slots = lru_cache(128)(lambda evidence: slots.slots_of(evidence.readings))

    def meanings(self, span: Span) -> dict[str, Meanings]:
        """By recognizer."""
        return {
            name: self._meanings(tuple(each.evidence[name] for each in span)) for name in span[-1].evidence
        }

    def slots(self, span: Span) -> dict[str, Slots]:
        """By recognizer, and for the head, which comes first as the surest."""
        found: dict[str, list[Slots]] = {HEAD: []}
        for each in span:
            kept = slice(0 if only_a_filler(each) else None)
            for name, evidence in each.evidence.items():
                found.setdefault(name, []).append(self._slots(evidence)[kept])
                if evidence.spotted is not None:
                    found[HEAD].append(evidence.spotted[kept])
        return {name: np.concatenate(rows) for name, rows in found.items() if rows}

    def letterness(self, observation: Observation) -> float:
        """From 0 to 1: how surely the recognizers found a letter in it, rather than none."""
        rows = self.slots((observation,)).values()
        odds = [
            float((row[:, : slots.NONE].max(axis=1) - row[:, slots.NONE]).max(initial=-10)) for row in rows
        ]
        return sum(1 / (1 + math.exp(-each / 2)) for each in odds) / len(odds) if odds else 0.0

    def sounds_most_like(self, observation: Observation) -> str:
        """The letter that it is nearest, before any weighing."""
        scores = sum(
            (LETTERS.scores(row)[1:] for row in self.slots((observation,)).values()), np.zeros(len(ALPHABET))
        )
        return ALPHABET[int(scores.argmax())]

    def surroundings(self, window: Sequence[Observation], span: Span) -> Features:
        first, last = span[0], span[-1]
        seconds = sum(each.seconds for each in span)
        features = {
            "log seconds": math.log(seconds + 0.05),
            "too long for one word": min(max(seconds - ONE_WORD_SECONDS, 0), 2),
            TOO_SHORT: min(max(_SHORTEST_WORD_SECONDS - last.seconds, 0), 0.2) * 5,
            "log utterances": math.log(len(span)),
            "longest pause": max((b.start - a.end for a, b in pairwise(span)), default=0),
            "spread of levels": (max(each.decibels for each in span) - min(each.decibels for each in span))
            / 10,
            "level over the noise": min(last.over_noise, 30) / 10,
            "level under the player's usual": min(max(last.under_usual - 4, 0), 15) / 10,
            "a child's pitch": min(max(last.pitch - _WOMAN_HZ, 0) / (_CHILD_HZ - _WOMAN_HZ), 1),
        }
        before, after = window[: window.index(first)], window[window.index(last) + 1 :]
        for side, neighbour in (("before", before[-1:]), ("after", after[:1])):
            for other in neighbour:
                pause = max(first.start - other.end, other.start - last.end)
                near = max(1 - pause / _NEARBY_SECONDS, 0)
                letters = self.letterness(other)
                features[f"letters just {side}"] = near * letters
                features[f"talk just {side}"] = near * (1 - letters)
                features[f"long talk just {side}"] = near * min(other.seconds, 2) / 2
                features[f"level over what is just {side}"] = (
                    near * min(max(first.decibels - other.decibels, -10), 10) / 5
                )
        return features

    def recognition(self, span: Span) -> Features:
        """What each recognizer made of it, whichever meaning is in question."""
        features = {}
        for name, found in self.meanings(span).items():
            features[f"{name} talk"] = scaled(found.talk)
            features[f"{name} a word often said alone"] = scaled(found.said_alone)
            features[f"{name} nothing"] = scaled(found.nothing)
            features[f"{name} log words"] = math.log1p(len(found.best))
            features[f"{name} doubt"] = min(-min(each.evidence[name].confidence for each in span), 3)
        return features

    @cached_property
    def defences(self) -> Strings:
        expected = self.expectation
        return Strings(
            list(expected.words.defences(expected.fragment, expected.variant)) if expected.words else []
        )


def _read(expectation: Expectation, priors: Priors, words: Words) -> Reading | None:
    """None for talk, which a "yeah" is while nothing has been asked."""
    reading = parse(words, expectation)
    idle = reading and isinstance(reading.intent, Command) and priors.of_command(reading.intent) is None
    return None if idle else reading


def _meanings_of(read: Callable[[Words], Reading | None], evidence: tuple[Evidence, ...]) -> Meanings:
    readings = evidence[0].readings
    for more in evidence[1:]:
        readings = joined(readings, more.readings)
    return meanings_of(readings, read)
