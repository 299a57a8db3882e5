"""Candidates that spell a defence, or the rest of one."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

import numpy as np

from ghost_voice.hearing.interpret.candidates import UNLISTED, Candidate, Observation, scaled
from ghost_voice.hearing.interpret.features import PRIOR
from ghost_voice.hearing.interpret.spellings import WHILE_SPELLING, SpelledSpan, holds
from ghost_voice.hearing.interpret.surroundings import ONE_WORD_SECONDS
from ghost_voice.hearing.recognize import Evidence
from ghost_voice.language.letters import without_end
from ghost_voice.referee.intents import Command, Spelling
from ghost_voice.rules import Variant

# Seconds of quiet after which no more is coming. Someone halfway through a word may be thinking.
_NAMED_IN_FULL, _HALF_A_WORD = 0.5, 4.5
_BRISKEST_LETTER = 0.1  # seconds
_WORDS = 5  # how many are kept
_SURELY_DONE = 0.7
_MOST_COMPARED = 20_000  # words, which bounds the time that a huge list can take


class SpelledDefences(SpelledSpan):
    def candidates(self, window: Sequence[Observation]) -> Iterator[Candidate]:
        expected, priors = self._expected, self._interpreter.priors
        fragment, named = expected.fragment, self._named(window)
        free = self._free(shortest=1)
        begun = (
            [fragment + each[len(fragment) :] for each in free] if expected.variant is Variant.GHOST else []
        )
        # The word HOTEL, said before or after its spelling, is no extra H.
        trimmed = [
            each
            for word in named
            if (word.lower(),) in self._interpreter.language.by_nato
            for each in (word[0] + word, word + word[0])
        ]
        clear = self._clear()
        words = [each for each in (*self._nearest_words(), *named, *trimmed) if holds(each, clear)]
        most = sum(each.seconds for each in self._span) / _BRISKEST_LETTER
        proposed = list(dict.fromkeys([*free, *begun, *(each for each in words if len(each) <= most)]))
        done = self._done()
        for said, features in self._scored(proposed):
            letters = next((word for word in named if said in trimmed and word in said), said)
            features |= {"defence": 1, "ends with done": done}
            whole = {
                **priors.of_defence(letters, len(said) >= len(self._span)),
                f"{PRIOR}its word was named": named.get(letters, 0.0),
                f"{PRIOR}another word was named": max(named.values(), default=0.0) * (letters not in named),
                f"{PRIOR}a lone letter for a defence": len(letters) == 1,
            }
            patience = self._patience(letters, done)
            in_full = len(letters) + ((letters.lower(),) in self._interpreter.language.by_nato)
            if letters in named and len(next(iter(self._likeliest.values()))) >= in_full:
                patience = min(patience, _NAMED_IN_FULL)
            if len(letters) > 1:
                yield self._candidate(letters, Spelling(letters), features | whole, patience)
            elif fragment.startswith(letters) or expected.variant is Variant.SUPERGHOST:
                yield self._candidate(
                    f"{letters}, so far", None, features | whole, WHILE_SPELLING, "a defence begun"
                )
        if expected.spelled:
            yield from self._goings_on(free, done)

    def _goings_on(self, free: list[str], done: float) -> Iterator[Candidate]:
        so_far, priors = self._expected.spelled, self._interpreter.priors
        rests = [
            word[len(so_far) :] for word in self._interpreter.defences.strings if word.startswith(so_far)
        ]
        kept = [letters for letters, _ in self._scored([each for each in rests if each], _WORDS)]
        for letters, features in self._scored(list(dict.fromkeys([*free, *kept]))):
            features |= {"defence": 1, "ends with done": done}
            features |= priors.of_defence(so_far + letters, len(letters) >= len(self._span))
            features[f"{PRIOR}goes on from a whole word" if priors.is_word(so_far) else f"{PRIOR}goes on"] = 1
            patience = self._patience(so_far + letters, done)
            yield self._candidate(f"{so_far}+{letters}", Spelling(letters, goes_on=True), features, patience)

    def _patience(self, letters: str, done: float) -> float:
        if done > _SURELY_DONE or self._talk_has_followed:
            return 0.0
        return _HALF_A_WORD if self._interpreter.priors.is_half_a_word(letters) else WHILE_SPELLING

    @cached_property
    def _talk_has_followed(self) -> bool:
        latest = self._span[-2:]
        lengthy = sum(each.seconds for each in latest) > ONE_WORD_SECONDS
        return len(self._span) > 2 and lengthy and max(map(self._interpreter.letterness, latest)) < 0.5

    def _nearest_words(self) -> list[str]:
        words, nearest = self._interpreter.defences, []
        for name, row in self._slots.items():
            apart = np.abs(words.lengths - len(self._likeliest[name]))
            chosen = np.argsort(apart, kind="stable")[: min(int((apart <= 2).sum()), _MOST_COMPARED)]
            nearest += [
                words.strings[chosen[each]] for each in np.argsort(-words.scores(row, chosen))[:_WORDS]
            ]
        return [letters for letters, _ in self._scored(list(dict.fromkeys(nearest)), _WORDS)]

    def _named(self, window: Sequence[Observation]) -> dict[str, float]:
        """Each word that fits the fragment and may have been said whole, with how surely."""
        expected = self._expected
        named = {expected.named: 1.0} if expected.named else {}
        for observation in window:
            free = observation.unprompted
            for words, score in (
                each for it in observation.evidence.values() for each in it.readings.items()
            ):
                for word in map(str.upper, words):
                    # Vosk's grammar holds the defences, so it finds one in any talk.
                    if len(words) > 1 and free and not self._has_the_like(free, word.lower()):
                        continue
                    if expected.variant.fits(word, expected.fragment) and self._interpreter.priors.is_word(
                        word
                    ):
                        named[word] = max(named.get(word, 0.0), scaled(2 * score))
        return {word: sureness for word, sureness in named.items() if sureness > 0.5}

    def _has_the_like(self, evidence: Evidence, word: str) -> bool:
        """Whisper may spell a word by ear: "Kamil" for camel."""
        by_ear = [each for each in evidence.best if not self._interpreter.priors.is_word(each.upper())]
        return any(word in each for each in evidence.readings) or bool(get_close_matches(word, by_ear))

    def _done(self) -> float:
        endings, evidence = (
            self._interpreter.language.wordings[Command.DONE],
            self._span[-1].evidence.values(),
        )
        scores = (
            max(
                (score for words, score in each.readings.items() if without_end(words, endings) is not None),
                default=UNLISTED,
            )
            for each in evidence
        )
        return sum(map(scaled, scores)) / len(evidence)
