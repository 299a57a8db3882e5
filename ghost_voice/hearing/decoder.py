"""Decodes both views of a burst, with recognizers made ahead so that they add little to the delay."""

from functools import cached_property

import numpy as np

from ghost_voice.audio.chunks import Samples, silence
from ghost_voice.hearing.bursts import Burst
from ghost_voice.hearing.grammar import Grammar, grammar_for
from ghost_voice.hearing.recognizer import Evidence, Recognizer, SpeechModel
from ghost_voice.hearing.views import bright, plain
from ghost_voice.hearing.voices import Voices
from ghost_voice.referee.expectation import Expectation


class Decoder:
    """Good for one expectation."""

    def __init__(self, model: SpeechModel, voices: Voices, expectation: Expectation) -> None:
        self._model, self._voices, self._expectation = model, voices, expectation
        self._first: Recognizer | None = None
        self._second: Recognizer | None = None
        self._second_voice = silence(0)

    def prepare_first(self) -> Recognizer:
        self._first = self._first or self._model.recognizer(self._grammar, self._voice(), bright)
        return self._first

    def prepare_second(self, burst: Burst) -> Recognizer:
        """Adapted to the burst itself too, which helps most before a player's first move."""
        voice = self._voice(burst)
        if not (self._second and np.array_equal(voice, self._second_voice)):
            self._second, self._second_voice = self._model.recognizer(self._grammar, voice, plain), voice
        return self._second

    def first_view(self, burst: Burst) -> Evidence:
        recognizer, self._first = self.prepare_first(), None
        return recognizer.decode(burst.samples)

    def second_view(self, burst: Burst) -> Evidence:
        recognizer, self._second = self.prepare_second(burst), None
        return recognizer.decode(burst.samples)

    @cached_property
    def _grammar(self) -> Grammar:
        return grammar_for(self._expectation, self._model.knows)

    def _voice(self, *also: Burst) -> Samples:
        return self._voices.sample(self._expectation.player, also)
