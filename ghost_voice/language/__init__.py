"""Words to intents, for speech and typing alike. docs/understanding.md tells how."""

from functools import cache, cached_property

from ghost_voice.language.choices import read_recount
from ghost_voice.language.letters import Run, run_of
from ghost_voice.language.model import Chances, Model, network
from ghost_voice.language.parse import Reading, reading_of
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.policy import decided
from ghost_voice.language.templates import Words
from ghost_voice.language.typed import (
    NOT_UNDERSTOOD,
    last_clause,
    throws_back,
    typed_in_play,
    with_typed_names,
)
from ghost_voice.language.typed_setup import as_plain_names, corrected_name, typed_at_setup
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Doubt, Intent, Letter, Rearranging, Silence
from ghost_voice.rules import Change

_LONGEST_LINE = 120  # words: enough to name a long defence and spell it with examples


class Language(Phrases):
    """The phrases of the game, and the ways of reading words: by templates, and by the trained model."""

    @staticmethod
    @cache
    def load() -> "Language":
        return Language()

    @cached_property
    def model(self) -> Model:
        return Model(self, network.load())

    def parse(self, words: Words, expectation: Expectation) -> Reading | None:
        """By the templates alone. None if they fit none."""
        return reading_of(self, words, expectation)

    def guess(self, words: Words, expectation: Expectation) -> Chances:
        """For words that were heard, the model's chance of each intent that is legal now, likeliest first.

        They add up to one. None is talk, and `Unclear()` was meant for the referee but is not understood.
        """
        return self.model.guess(words, expectation, by_ear=True)

    def read_line(self, line: str, expectation: Expectation) -> Intent | None:
        """What a typed line means. None if it is blank."""
        line = line.strip()
        if not line:
            return None
        if line == "?":
            return Command.HELP
        if count := read_recount(self, self.with_apostrophes(self.words_of(line)), expectation):
            return Choice(count, mend=True)  # first, as "no, 4" looks like a name and an age
        line = as_plain_names(line) if expectation.stage is Stage.NAME else line
        words = self.with_apostrophes(self.words_of(line))
        if len(words) > _LONGEST_LINE:
            return Silence.UNKNOWN

        def guess() -> Intent:
            chances = self.model.guess(words, expectation, by_ear=False)
            return with_typed_names(decided(chances, expectation), line)

        if expectation.stage.setting_up:
            return typed_at_setup(self, line, words, expectation, guess, self.model.network.vocabulary)
        if expectation.last_name and (
            name := corrected_name(self, line, words, expectation, self.model.network.vocabulary)
        ):
            return Rearranging(Change.RENAME, expectation.last_name, value=name)
        intent = typed_in_play(self, line, words, expectation, guess)
        if isinstance(intent, Letter) and throws_back(intent, line, expectation):
            return Doubt((intent,))
        return (intent in NOT_UNDERSTOOD and last_clause(self, line, expectation)) or intent

    def spelled(self, words: Words) -> Run | None:
        """None unless the words are nothing but letters."""
        return run_of(self, words)
