"""Scores several letters, across any pauses, against what was heard. A spelled name needs no more."""

import math
from collections.abc import Iterator

import numpy as np

from ghost_voice.hearing.interpret import slots
from ghost_voice.hearing.interpret.candidates import UNLISTED, Candidate, Features, Observation, Span, scaled
from ghost_voice.hearing.interpret.features import HEAD, PRIOR, Sort
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.slots import Strings
from ghost_voice.hearing.interpret.surroundings import ONE_WORD_SECONDS
from ghost_voice.referee.intents import Choice, Intent, Unclear

BETWEEN_LETTERS, WHILE_SPELLING = 1.5, 2.0  # seconds of quiet after which no more is coming
_CLEAR = 0.97


class SpelledSpan:
    """The letters heard in one span of utterances."""

    def __init__(self, interpreter: Interpreter, span: Span, common: Features) -> None:
        self._interpreter, self._span, self._expected = interpreter, span, interpreter.expectation
        # Or a word would be pieced together from the stray letters in several sentences.
        spelled = tuple(each for each in span if not _a_sentence_of_talk(interpreter, each))
        self._slots = interpreter.slots(spelled or span[-1:])
        self._likeliest = {name: slots.likeliest(row) for name, row in self._slots.items()}
        letterness = [interpreter.letterness(each) for each in span]
        self._common = common | {
            "letters in the first utterance": letterness[0],
            "letters in the last utterance": letterness[-1],
            "letters in the emptiest utterance": min(letterness),
        }
        for name, likeliest in self._likeliest.items():
            self._common[f"{name} heard several letters"] = float(len(likeliest) > 1)
        if HEAD in self._slots:
            each_letter = slots.best_score(self._slots[HEAD]) / max(len(self._likeliest[HEAD]), 1)
            self._common["head sureness of its letters"] = math.exp(each_letter)
            self._common["a sure sentence of talk"] = max(
                interpreter.sureness_of_the_words((each,)) * interpreter.guess((each,)).get(None, 0.0)
                for each in span
            )
        for name in span[-1].evidence:
            self._common[f"{name} heard no word last"] = scaled(
                span[-1].evidence[name].readings.get((), UNLISTED)
            )
            words = sum(len(each.evidence[name].best) for each in span)
            self._common[f"{name} share of letters"] = min(len(self._likeliest[name]) / max(words, 1), 1)
            self._common[f"{name} log other words"] = math.log1p(max(words - len(self._likeliest[name]), 0))

    def _candidate(
        self, label: str, intent: Intent | None, features: Features, patience: float, unfinished: str = ""
    ) -> Candidate:
        return Candidate(label, intent, Sort.SPELLING, features, self._span, patience, unfinished)

    def _free(self, shortest: int = 2) -> list[str]:
        """What each recognizer heard, with no expectation at all."""
        heard = list(self._likeliest.values())
        if len(self._span) > 2 and all(each.seconds < ONE_WORD_SECONDS for each in self._span):
            heard.append(
                "".join(map(self._interpreter.sounds_most_like, self._span))
            )  # or all of them together
        return [each for each in dict.fromkeys(heard) if len(each) >= shortest]

    def _clear(self) -> str:
        """The letters that the head is sure of and a recognizer wrote, which no word may change."""
        clear = ""
        for each in self._span:
            rows = self._interpreter.slots((each,))
            if (spotted := rows.pop(HEAD, None)) is not None:
                written = "".join(map(slots.likeliest, rows.values()))
                sure = slots.likeliest(spotted[spotted.max(axis=1) > math.log(_CLEAR)])
                clear += "".join(letter for letter in sure if letter in written)
        return clear

    def _scored(self, strings: list[str], most: int | None = None) -> list[tuple[str, Features]]:
        batch = Strings(strings)
        behind = {name: batch.scores(row) - slots.best_score(row) for name, row in self._slots.items()}
        seconds = sum(each.seconds for each in self._span)
        others = min(self._common[f"{name} log other words"] for name in self._span[-1].evidence)
        scored = []
        for place in np.argsort(-sum(behind.values(), np.zeros(len(strings))), kind="stable")[:most]:
            letters = strings[place]
            features = self._common | {
                "utterances beyond its letters": min(max(len(self._span) - len(letters), 0), 3),
                "log letters": math.log(len(letters)),
                "log seconds a letter": math.log((seconds + 0.05) / len(letters)),
            }
            features["some source's spelling"] = scaled(max(float(each[place]) for each in behind.values()))
            features["some source's spelling, among other words"] = (
                features["some source's spelling"] * others
            )
            for name, scores in behind.items():
                features[f"{name} spelling"] = max(float(scores[place]), 3 * UNLISTED) / -UNLISTED
                features[f"{name} spelling, against the best of its kind"] = scaled(
                    float(scores[place] - scores.max())
                )
                features[f"{name} letters too few or many"] = (
                    min(abs(len(letters) - len(self._likeliest[name])), 3) / 2
                )
            scored.append((letters, features))
        return scored


class SpelledNames(SpelledSpan):
    def candidates(self) -> Iterator[Candidate]:
        for letters, features in self._scored(self._free(shortest=1)):
            features |= {"spelled name": 1}
            if len(letters) > 1:
                yield self._candidate(letters, Choice(self._as_a_name(letters)), features, BETWEEN_LETTERS)
            else:
                features |= {f"{PRIOR}a name begun": 1}
                yield self._candidate(f"{letters}, so far", Unclear(), features, BETWEEN_LETTERS)

    def _as_a_name(self, letters: str) -> str:
        one_word = self._span[-1].end - self._span[0].start < ONE_WORD_SECONDS
        return (one_word and self._interpreter.language.run_together.get(letters)) or letters.capitalize()


def _a_sentence_of_talk(interpreter: Interpreter, observation: Observation) -> bool:
    guessed = interpreter.guess((observation,)) if observation.seconds > ONE_WORD_SECONDS else {}
    if not guessed or next(iter(guessed)) is not None:
        return False
    # "I, N, A" may be written as "I in a", but the head hears a letter for most of its words.
    assert observation.unprompted
    spotted = slots.likeliest(interpreter.slots((observation,))[HEAD])
    return len(spotted) < max(2, len(observation.unprompted.best) / 2)


def holds(word: str, letters: str) -> bool:
    """In that order, though not side by side."""
    rest = iter(word)
    return all(each in rest for each in letters)
