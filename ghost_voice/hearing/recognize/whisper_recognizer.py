"""Whisper as a recognizer: its likeliest words, what else each might have been, and the letter head's finds.

Its text only ever chooses among the meanings that the expectation allows.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing.recognize import Evidence, LoneWord, Spotting, adapter, letter_head, lone_word
from ghost_voice.hearing.recognize.whisper_model import END, WhisperModel
from ghost_voice.hearing.segment import Utterance
from ghost_voice.language import Language
from ghost_voice.language.asides import SOMEONE
from ghost_voice.language.phrases import NUMBERS
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation
from ghost_voice.rules import ALPHABET

FILES = (letter_head.FILE, lone_word.FILE, adapter.FILE)
_SPACE = "Ġ"  # as its tokens write one
_TOKENS_A_SECOND, _MOST_TOKENS = 7, 60  # a decode that repeats itself ends here
_LETTER_RIVALS, _WORD_RIVALS, _HOPELESS = 8, 3, -12.0
_FEW_WORDS = 3  # so few may all be one letter, as "thank you" is for Q


@dataclass(frozen=True)
class DecodedToken:
    token: str
    letters: Samples  # each letter's log score in its place, against the token's own
    rivals: dict[str, float]  # and the likeliest whole words'
    ending: float  # and that of the word having ended before it


class WhisperRecognizer:
    def __init__(self, model: WhisperModel, networks: Mapping[str, Samples], language: Language) -> None:
        """The networks are those of `FILES`, with their layers in one mapping."""
        self.model, self._networks, self._language = model, networks, language
        numbers = {token: number for number, token in enumerate(model.tokens)}
        self._letters = [
            [numbers[space + case] for space in ("", _SPACE) for case in (letter, letter.lower())]
            for letter in ALPHABET
        ]
        self._endings = [numbers[each] for each in (END, ".", ",", "!", "?", "-")]
        self._glanced: tuple[Utterance, Samples, Samples, LoneWord | None] | None = None

    def prepare(self, expectation: Expectation) -> None:
        pass

    def learn(self, player: str, utterance: Utterance) -> None:
        pass

    def glance(self, utterance: Utterance) -> Spotting:
        _, by_early, word = self._early(utterance)
        return _with_lone_word(letter_head.spot(by_early), word)

    def recognize(self, utterance: Utterance, expectation: Expectation) -> Evidence:
        states = self.model.encode(utterance.samples)
        alone = self._decoded(states, utterance)
        early, by_early, word = self._early(utterance)  # last, as another thread may be glancing meanwhile
        late = letter_head.steps(states, len(utterance.samples))[: len(early)]
        by_late = letter_head.tower(self._networks, "late", late)
        written = alone
        if adapter.suits(utterance, expectation):
            states = adapter.adapted(
                self._networks, states, adapter.inputs_of(late, early, by_late, by_early)
            )
            written = replace(self._decoded(states, utterance), unadapted=alone)
        slots, keywords, _ = _with_lone_word(letter_head.spot_with_both(by_late, by_early), word)
        return replace(written, spotted=slots, keywords=keywords, lone_word=word)

    def _decoded(self, states: Samples, utterance: Utterance) -> Evidence:
        most = min(3 + round(_TOKENS_A_SECOND * len(utterance.samples) / RATE), _MOST_TOKENS)
        numbers, logits = self.model.decode(states, most)
        steps = [self._step(number, row) for number, row in zip(numbers, logits, strict=False)]
        chances = -np.log(np.exp(logits - logits.max(axis=1, keepdims=True)).sum(axis=1))
        lively = any(step.token in ("?", "!") for step in steps)
        return Evidence(readings_of(self._language, steps), float(chances.mean()), lively=lively)

    def _early(self, utterance: Utterance) -> tuple[Samples, Samples, LoneWord | None]:
        """That layer's steps, its tower's logits and the lone word, kept from the glance."""
        if not ((glanced := self._glanced) and glanced[0] is utterance):
            steps = letter_head.steps(self.model.encode_halfway(utterance.samples), len(utterance.samples))
            early = letter_head.tower(self._networks, "early", steps)
            self._glanced = glanced = utterance, steps, early, lone_word.which(self._networks, steps)
        return glanced[1:]

    def _step(self, number: int, logits: Samples) -> DecodedToken:
        scores, tokens = logits - logits[number], self.model.tokens
        likeliest = np.argpartition(-scores, _WORD_RIVALS)[: _WORD_RIVALS + 1]
        rivals = {
            tokens[each][1:].lower(): float(scores[each])
            for each in sorted(likeliest, key=scores.__getitem__)
            if re.fullmatch(f"{_SPACE}[A-Za-z][a-z]+", tokens[each])
        }
        letters = np.logaddexp.reduce(scores[self._letters], axis=1).clip(max=0)
        return DecodedToken(tokens[number], letters, rivals, float(scores[self._endings].max()))


def _with_lone_word(by_head: Spotting, word: LoneWord | None) -> Spotting:
    return Spotting(lone_word.sharpened(by_head.slots, word), by_head.keywords, word)


def readings_of(language: Language, steps: list[DecodedToken]) -> dict[Words, float]:
    written = _first_time(list(_written(steps)))
    words = [_usual(word) for word, _, _ in written]
    found = [
        (words, 0.0),
        ([word.lower() for word, _, _ in written], 0.0),
        *_unnamed(language, written, words),
    ]
    for place, (_, first, end) in enumerate(written):
        # "Zebra" begins with the token Z, and is a Z only as far as it might have ended there.
        scores = _in_place(steps[first], steps[first + 1].ending if end > first + 1 else 0.0)
        found += [([*words[:place], word, *words[place + 1 :]], score) for word, score in scores]
    if 1 < len(written) <= _FEW_WORDS and len(steps) > 1:
        found += [([word], score) for word, score in _in_place(steps[0], steps[1].ending)]
    readings: dict[Words, float] = {}
    for each, score in sorted(found, key=lambda reading: -reading[1]):
        if score > _HOPELESS:
            readings.setdefault(language.respelled(" ".join(each)), score)
    return readings


def _written(steps: list[DecodedToken]) -> Iterator[tuple[str, int, int]]:
    """Each word, with the first step that wrote it and the step after its last."""
    texts = ["" if step.token.startswith("<|") else step.token.replace(_SPACE, " ") for step in steps]
    ends = np.cumsum([len(text) for text in texts])
    spoken = re.sub(r"[(\[*][^)\]*]*\*?", lambda noise: " " * len(noise[0]), "".join(texts))  # "(dog barks)"
    for word in re.finditer(r"[A-Za-z]+(?:'[a-z]+)?|\d+", spoken):
        first, last = np.searchsorted(ends, (word.start(), word.end() - 1), "right")
        yield word[0], int(first), int(last) + 1


def _first_time(written: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
    """Without what it went on to say over again. Letters may come twice, as in M, A, M, A."""
    words = [word.lower() for word, _, _ in written]
    for length in range(1, len(words) // 2 + 1):
        times = 3 if all(len(word) == 1 for word in words) else 2
        again = words[:length] * times == words[: length * times]
        if again and words[length:-1] == words[: -length - 1]:  # the last word may be cut short
            return written[:length]
    return written


def _usual(word: str) -> str:
    if word.isdecimal() and 1 <= int(word) <= len(NUMBERS):
        return NUMBERS[int(word) - 1]
    return " ".join(word.lower()) if word.isupper() and word != "OK" else word.lower()


def _unnamed(
    language: Language, written: list[tuple[str, int, int]], words: list[str]
) -> Iterator[tuple[list[str], float]]:
    """A capital shows that a last word is a name, though it is on no list."""
    if len(words) > 1 and written[-1][0].istitle() and words[-1] not in language.vocabulary:
        yield [*words[:-1], SOMEONE], 0.0


def _in_place(step: DecodedToken, ending: float) -> list[tuple[str, float]]:
    letters = [
        (ALPHABET[each].lower(), float(step.letters[each]))
        for each in np.argsort(-step.letters)[:_LETTER_RIVALS]
    ]
    return [(word, score + min(ending, 0)) for word, score in (*letters, *step.rivals.items())]
