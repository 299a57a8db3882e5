"""Tells whose letter a change of mind replaces, which its words alone cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghost_voice.hearing.interpret.candidates import Memory, Observation, Span
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.surroundings import ONE_WORD_SECONDS, by_one_person
from ghost_voice.language.corrections import was_just_played
from ghost_voice.language.letters import without_start
from ghost_voice.language.templates import Words

_COMMA_SECONDS, _SOON_SECONDS, _AFTER_A_READBACK_SECONDS = 0.5, 2.0, 4.0
_SHORTEST_LETTER_SECONDS = 0.25


@dataclass(frozen=True)
class Rethinker:
    """Whoever is speaking, as far as their voice shows."""

    made_the_last_move: bool  # a moment ago
    unplayed: str  # the letter nearest to a word of theirs just before, which was not taken for a move
    agrees: bool  # they have just said "yes", or the like

    @classmethod
    def of(
        cls, interpreter: Interpreter, window: Sequence[Observation], span: Span, memory: Memory
    ) -> "Rethinker":
        first, last_move = span[0], memory.last_move
        before = window[: window.index(first)][-1:]
        # A voice print says little of one short word, but so short a gap is seldom between two people.
        agrees = any(
            _agrees(interpreter, word) and first.start - word.end < _COMMA_SECONDS for word in before
        )
        if last_move and _follows(first, last_move, _AFTER_A_READBACK_SECONDS):
            return cls(True, "", agrees)
        for word in before:
            alone = word.evidence and _SHORTEST_LETTER_SECONDS < word.seconds < ONE_WORD_SECONDS
            if alone and _follows(first, word, _SOON_SECONDS):
                return cls(False, interpreter.sounds_most_like(word), agrees)
        return cls(False, "", agrees)

    def mends(self, interpreter: Interpreter, letter: str, words: Words, worded_so: bool) -> bool:
        """ "Wait, D" mends if they have just moved. "B... I mean D" does not, if the B was missed."""
        if self.agrees and len(words) <= 2 and was_just_played(letter, interpreter.expectation):
            return True  # to the same letter, so "yes... R" adds no second R
        if worded_so:
            return self.unplayed in ("", letter) or "said" in words
        retracts = without_start(words, interpreter.language.retractions) is not None
        return retracts and self.made_the_last_move and interpreter.expectation.mendable is not None


def _agrees(interpreter: Interpreter, word: Observation) -> bool:
    return any(each.best in interpreter.language.agreements for each in word.evidence.values())


def _follows(later: Observation, earlier: Observation, seconds: float) -> bool:
    return later.start - earlier.end < seconds and by_one_person(later, earlier)
