"""Reads observations under one expectation, with each slow step worked out once."""

import math
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cached_property, lru_cache, partial

import numpy as np

from ghost_voice.hearing.interpret import lone_words, slots
from ghost_voice.hearing.interpret.candidates import (
    UNLISTED,
    Features,
    Observation,
    Span,
    scaled,
    unadapted_words,
)
from ghost_voice.hearing.interpret.features import HEAD
from ghost_voice.hearing.interpret.meanings import Meanings, joined, meanings_of
from ghost_voice.hearing.interpret.priors import Priors
from ghost_voice.hearing.interpret.slots import Strings
from ghost_voice.hearing.recognize import GLANCE, Evidence, Slots
from ghost_voice.language import Language
from ghost_voice.language.letters import without_start
from ghost_voice.language.parse import Reading
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Command, Intent, Letter
from ghost_voice.rules import ALPHABET, WordList

LETTERS = Strings(["", *ALPHABET])
_SURELY_SEVERAL_WORDS = 0.4
_SURELY_SPOTTED, _SURELY_WRITTEN = math.log(0.6), math.log(0.8)
_SHORTEST_SENTENCE, _SURELY_TALK = 3, 0.9


class Interpreter:
    def __init__(self, language: Language, expectation: Expectation, everyday: WordList) -> None:
        self.language, self.expectation, self.priors = language, expectation, Priors(expectation, everyday)
        # None of these holds the interpreter, or every turn's would stay until a full garbage collection.
        self.read = lru_cache(4096)(partial(_read, language, expectation, self.priors))
        self._guess = lru_cache(64)(partial(language.guess, expectation=expectation))
        self._meanings = lru_cache(64)(partial(_meanings_of, language, self.read))
        self._slots = lru_cache(128)(partial(_slots_of, language))

    def meanings(self, span: Span) -> dict[str, Meanings]:
        """By recognizer."""
        spotted = _last_spotted(span[-1])
        return {
            name: self._meanings(tuple(each.evidence[name] for each in span), spotted)
            for name in span[-1].evidence
        }

    def guess(self, span: Span) -> dict[Intent | None, float]:
        """The chances of what the unprompted recognizer's words mean, where no template fits them."""
        words = tuple(word for each in span if each.unprompted for word in each.unprompted.best)
        if not words or self.read(words):
            return {}
        alone, adapted = unadapted_words(span), self._guess(words)
        if alone == words or not alone or self.read(alone):
            return adapted
        other = self._guess(alone)
        # The adapter writes "Y is the dog barking", and only its sense can tell "you" from U.
        if _surely_written(span, alone=True) or _sounds_the_same(self.language, words, alone):
            return other
        if isinstance(next(iter(other)), Letter | None):
            return adapted
        # The adapter knows fewer names and words.
        both = {each: (adapted.get(each, 0.0) + other.get(each, 0.0)) / 2 for each in adapted | other}
        return dict(sorted(both.items(), key=lambda each: -each[1]))

    def chances_of(self, guess: Intent, span: Span) -> dict[str, float]:
        """In each recognizer's own likeliest words."""
        return {name: self.meant_by(each.best).get(guess, 0.0) for name, each in self.meanings(span).items()}

    def meant_by(self, words: Words) -> dict[Intent | None, float]:
        """By a template, or failing that by the wording model."""
        return {reading.intent: 1.0} if (reading := self.read(words)) else self._guess(words)

    def slots(self, span: Span) -> dict[str, Slots]:
        """By recognizer, and for the head, which comes first as the surest."""
        first, *more = map(self._slots, span)
        return {name: np.concatenate([rows, *(each[name] for each in more)]) for name, rows in first.items()}

    def in_the_slots(self, span: Span) -> dict[str, Features]:
        """For each letter, whether it was heard at all, whatever the words around it."""
        features: dict[str, Features] = {letter: {} for letter in ALPHABET}
        for name, rows in self.slots(span).items():
            filled = rows[rows.argmax(axis=1) != slots.NONE]
            anywhere = rows.max(axis=0, initial=UNLISTED)
            last = filled[-1] if len(filled) else anywhere
            for letter, one, other in zip(ALPHABET, anywhere.tolist(), last.tolist(), strict=False):
                features[letter][f"{name} has the letter"] = scaled(one)
                features[letter][f"{name} ends with the letter"] = scaled(other)
        return features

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

    def recognition(self, span: Span) -> Features:
        """What each recognizer made of it, whichever meaning is in question."""
        features = {}
        for name, found in self.meanings(span).items():
            features[f"{name} talk"] = scaled(found.talk)
            features[f"{name} a word often said alone"] = scaled(found.said_alone)
            features[f"{name} nothing"] = scaled(found.nothing)
            features[f"{name} log words"] = math.log1p(len(found.best))
        if (spotted := self.slots(span).get(HEAD)) is None:
            return features
        none, *scores = map(float, LETTERS.scores(spotted))
        confidence = min(each.unprompted.confidence for each in span if each.unprompted)
        several = sum(len(each.unprompted.best) for each in span if each.unprompted) > 1
        talk, sure = self.guess(span).get(None, 0.0), self.sureness_of_the_words(span)
        surely_talk = talk * math.exp(2 * confidence)
        features |= lone_words.whatever_was_meant(span)
        return features | {
            "doubt of the free words": min(-confidence, 3),
            "the free words read as talk": talk,
            "a sure sentence": sure,
            "a sure sentence of talk": sure * talk,
            "words surely written, that read as talk": several * surely_talk,
            "a sentence of talk that fits no template": self._is_a_free_sentence(span) * surely_talk,
            "every recognizer wrote the same talk": self._is_agreed_talk(span),
            "head no letter": scaled(none),
            "head one letter": scaled(max(scores)),
            "head sureness": math.exp(slots.best_score(spotted)),
            "head a keyword": scaled(max(keywords(span).values(), default=UNLISTED)),
        }

    def sureness_of_the_words(self, span: Span) -> float:
        """From 0 to 1: how far the free words can be taken as said. One word may always be a letter."""
        free = [each.unprompted for each in span if each.unprompted]
        written = [" ".join(each.best) for each in self.meanings(span).values()]
        alike = SequenceMatcher(None, written[0], written[-1], False).ratio()
        several = min(max(sum(len(each.best) for each in free) - 1, 0) / 2, 1)
        return several * alike * math.exp(min(each.confidence for each in free))

    def is_a_sentence(self, span: Span) -> bool:
        """So surely that it was no lone letter."""
        return bool(span[-1].unprompted) and self.sureness_of_the_words(span) > _SURELY_SEVERAL_WORDS

    def retracts(self, observation: Observation) -> bool:
        """Whether it is "no wait, R" or the like, which undoes a letter just before it."""
        return any(
            without_start(each.best, self.language.retractions)
            and (reading := self.read(each.best))
            and isinstance(reading.intent, Letter)
            for each in observation.evidence.values()
        )

    def is_plainly_talk(self, span: Span) -> bool:
        """The keyword in "why didn't you challenge?" is as clear as a command. Only the rest tells."""
        return (
            GLANCE not in span[-1].evidence  # whose words a grammar led
            and self._is_a_free_sentence(span)
            and (_surely_written(span, alone=True) or _surely_written(span, alone=False))
            and self.guess(span).get(None, 0.0) > _SURELY_TALK
        )

    def _is_a_free_sentence(self, span: Span) -> bool:
        words = sum(len(each.unprompted.best) for each in span if each.unprompted)
        return words >= _SHORTEST_SENTENCE and not self._fits_a_template(span)

    def _is_agreed_talk(self, span: Span) -> bool:
        """Either may write "take" for a T, but seldom both."""
        first, *others = (each.best for each in self.meanings(span).values())
        return bool(first) and others == [first] and not self._fits_a_template(span)

    def _fits_a_template(self, span: Span) -> bool:
        return any(each.fits_a_template for each in self.meanings(span).values())

    @cached_property
    def defences(self) -> Strings:
        expected = self.expectation
        return Strings(
            list(expected.words.defences(expected.fragment, expected.variant)) if expected.words else []
        )


def only_a_filler(language: Language, observation: Observation) -> bool:
    """So that "let me see" is no C, and "hang on" no tango. Two words need both recognizers to agree."""
    free = observation.unprompted
    others = [each.best for each in observation.evidence.values() if each is not free]
    written = (free.best, unadapted_words((observation,))) if free else ()
    return any(len(words) + (words in others) > 2 and words in language.before for words in written)


def hesitates(language: Language, observation: Observation) -> bool:
    """Whether any recognizer took it for "um" or "hmm"."""
    written = (*(each.best for each in observation.evidence.values()), unadapted_words((observation,)))
    return any(words and language.hesitations.issuperset(words) for words in written)


def _surely_written(span: Span, alone: bool) -> bool:
    """A sentence, by Whisper alone or with the adapter."""
    written = [free for each in span if (free := each.unadapted if alone else each.unprompted) and free.best]
    words = sum(len(each.best) for each in written)
    return words >= _SHORTEST_SENTENCE and min(each.confidence for each in written) > _SURELY_WRITTEN


def _sounds_the_same(language: Language, words: Words, others: Words) -> bool:
    one, other = ([language.by_sound.get(word, word).lower() for word in each] for each in (words, others))
    return one == other


def _last_spotted(observation: Observation) -> str:
    free = observation.unprompted
    if free is None or free.spotted is None:
        return ""
    return slots.likeliest(free.spotted[free.spotted.max(axis=1) > _SURELY_SPOTTED])[-1:]


def _slots_of(language: Language, observation: Observation) -> dict[str, Slots]:
    free = observation.unprompted
    found = {HEAD: free.spotted} if free and free.spotted is not None else {}
    found |= {name: _lined_up(language, each) for name, each in observation.evidence.items()}
    return {name: rows[:0] for name, rows in found.items()} if only_a_filler(language, observation) else found


@lru_cache(64)
def _lined_up(language: Language, evidence: Evidence) -> Slots:
    return slots.slots_of(language, evidence.readings)


def keywords(span: Span) -> dict[str, float]:
    """The head's log chance of each, wherever in the span."""
    found: dict[str, float] = {}
    for evidence in (each for observation in span for each in observation.evidence.values()):
        found |= {word: max(score, found.get(word, score)) for word, score in evidence.keywords.items()}
    return found


def _read(language: Language, expectation: Expectation, priors: Priors, words: Words) -> Reading | None:
    """None for talk, which a "yeah" is while nothing has been asked."""
    reading = language.parse(words, expectation)
    idle = reading and isinstance(reading.intent, Command) and priors.of_request(reading.intent) is None
    return None if idle else reading


def _meanings_of(
    language: Language, read: Callable[[Words], Reading | None], evidence: tuple[Evidence, ...], spotted: str
) -> Meanings:
    readings = evidence[0].readings
    for more in evidence[1:]:
        readings = joined(readings, more.readings)
    return meanings_of(language, readings, read, spotted)
