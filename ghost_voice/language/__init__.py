"""Words to intents, for speech and typing alike. docs/understanding.md tells how."""

from functools import cache

from ghost_voice.language.letters import Run, run_of
from ghost_voice.language.parse import Reading, reading_of
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words
from ghost_voice.language.typed import typed_intent
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Intent


class Language(Phrases):
    """The phrases of grammars/, and the ways of reading words by them."""

    @staticmethod
    @cache
    def load() -> "Language":
        return Language()

    def parse(self, words: Words, expectation: Expectation) -> Reading | None:
        """By the templates alone. None if they fit none."""
        return reading_of(self, words, expectation)

    def guess(self, words: Words, expectation: Expectation) -> dict[Intent | None, float]:
        """The chance of each intent that is legal now, likeliest first. They add up to one.

        None is talk, and `Unclear()` was meant for the referee but is not understood.
        """
        reading = self.parse(words, expectation)
        return {reading.intent if reading else None: 1.0}

    def read_line(self, line: str, expectation: Expectation) -> Intent | None:
        """What a typed line means. None if it is blank."""
        return typed_intent(self, line, expectation)

    def spelled(self, words: Words) -> Run | None:
        """None unless the words are nothing but letters."""
        return run_of(self, words)
