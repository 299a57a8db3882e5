"""Candidates that are several letters, across any pauses: the fragment and a letter, a defence, a name."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ghost_voice.hearing.interpret import slots
from ghost_voice.hearing.interpret.candidates import UNLISTED, Candidate, Features, Observation, Span, scaled
from ghost_voice.hearing.interpret.features import HEAD, PRIOR, Sort
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.slots import Strings
from ghost_voice.hearing.interpret.surroundings import ONE_WORD_SECONDS
from ghost_voice.language.letters import without_end
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Choice, Command, Intent, Letter, Spelling, Unclear
from ghost_voice.rules import ALPHABET, End, Variant

# Seconds of quiet after which no more is coming. Someone halfway through a word may be thinking.
_NAMED_IN_FULL, _NEXT_LETTER, _SPELLING, _HALF_A_WORD = 0.5, 1.5, 2.0, 4.5
_MOVES, _BEGINNINGS, _WORDS = 4, 2, 5  # how many of each are kept
_SURELY_DONE, _CLEAR = 0.7, 0.97
_MOST_COMPARED = 20_000  # words, which bounds the time that a huge list can take


class SpelledSpan:
    """The letters heard in one span of utterances."""

    def __init__(self, interpreter: Interpreter, span: Span, common: Features) -> None:
        self._interpreter, self._span, self._expected = interpreter, span, interpreter.expectation
        # Or a word would be pieced together from the stray letters in several sentences.
        spelled = tuple(each for each in span if not _a_sentence_of_talk(interpreter, each))
        self._slots = interpreter.slots(spelled or span[-1:])
        self._likeliest = {name: slots.likeliest(row) for name, row in self._slots.items()}
        letterness = [interpreter.letterness(each) for each in span]
        lengthy = sum(each.seconds for each in span[-2:]) > ONE_WORD_SECONDS
        self._talk_has_followed = len(span) > 2 and lengthy and max(letterness[-2:]) < 0.5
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
        for name in span[-1].evidence:
            self._common[f"{name} heard no word last"] = scaled(
                span[-1].evidence[name].readings.get((), UNLISTED)
            )
            words = sum(len(each.evidence[name].best) for each in span)
            self._common[f"{name} share of letters"] = min(len(self._likeliest[name]) / max(words, 1), 1)
            self._common[f"{name} log other words"] = math.log1p(max(words - len(self._likeliest[name]), 0))

    def candidates(self, window: Sequence[Observation]) -> Iterator[Candidate]:
        several = any(len(each) > 1 for each in self._likeliest.values())
        if self._expected.stage is Stage.MOVE and several:
            yield from self._moves()
        elif self._expected.stage is Stage.DEFENCE:
            yield from self._defences(window)
        elif self._expected.stage is Stage.NAME:
            for letters, features in self._scored(self._free(shortest=1)):
                features |= {"spelled name": 1}
                if len(letters) > 1:
                    yield self._candidate(letters, Choice(self._as_a_name(letters)), features, _NEXT_LETTER)
                else:
                    features |= {f"{PRIOR}a name begun": 1}
                    yield self._candidate(f"{letters}, so far", Unclear(), features, _NEXT_LETTER)

    def _as_a_name(self, letters: str) -> str:
        one_word = self._span[-1].end - self._span[0].start < ONE_WORD_SECONDS
        return (one_word and self._interpreter.language.run_together.get(letters)) or letters.capitalize()

    def _moves(self) -> Iterator[Candidate]:
        fragment, variant = self._expected.fragment, self._expected.variant
        moves = {
            end.add(fragment, each): Letter(each, end) for end in variant.ends[::-1] for each in ALPHABET
        }
        for letters, features in self._scored(list(moves) if fragment else [], _MOVES):
            if (prior := self._interpreter.priors.of_letter(moves[letters])) is not None:
                patience = _NEXT_LETTER if moves[letters] == Letter(fragment[0]) else 0.0
                features |= {
                    "whole": 1,
                    "its last word is no letter": 1 - features["letters in the last utterance"],
                }
                yield self._candidate(letters, moves[letters], features | prior, patience)
        beginnings = [fragment[:length] for length in range(2, len(fragment) + 1)]
        if variant is Variant.SUPERGHOST:
            beginnings += [
                End.FRONT.add(fragment[:length], each)
                for length in range(1, len(fragment))
                for each in ALPHABET
            ]
        for letters, features in self._scored(beginnings, _BEGINNINGS):
            yield self._candidate(
                f"{letters}, so far", None, features | {"so far": 1}, _SPELLING, "the fragment so far"
            )
        for letters, features in self._scored(
            [each for each in self._free() if each not in (*moves, *beginnings)]
        ):
            wrong, short = _differences(letters, fragment), len(letters) <= len(fragment)
            features |= {
                "misquote": 1,
                f"{PRIOR}letters misquoted": min(wrong, 4),
                f"{PRIOR}a short misquote": short,
            }
            # Stray letters that share little with the fragment are someone's talk, and get no reply.
            intent = Spelling(letters) if wrong <= 1 + len(letters) // 2 else None
            yield self._candidate(
                f"{letters}, misquoted", intent, features, _NEXT_LETTER * short, "a misquote" * short
            )

    def _defences(self, window: Sequence[Observation]) -> Iterator[Candidate]:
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
        words = [each for each in (*self._nearest_words(), *named, *trimmed) if _holds(each, clear)]
        proposed = list(dict.fromkeys([*free, *begun, *words]))
        done = self._done()
        for said, features in self._scored(proposed):
            letters = next((word for word in named if said in trimmed and word in said), said)
            features |= {"defence": 1, "ends with done": done}
            whole = {
                **priors.of_defence(letters),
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
                    f"{letters}, so far", None, features | whole, _SPELLING, "a defence begun"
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
            features |= {"defence": 1, "ends with done": done, **priors.of_defence(so_far + letters)}
            features[f"{PRIOR}goes on from a whole word" if priors.is_word(so_far) else f"{PRIOR}goes on"] = 1
            patience = self._patience(so_far + letters, done)
            yield self._candidate(f"{so_far}+{letters}", Spelling(letters, goes_on=True), features, patience)

    def _candidate(
        self, label: str, intent: Intent | None, features: Features, patience: float, unfinished: str = ""
    ) -> Candidate:
        return Candidate(label, intent, Sort.SPELLING, features, self._span, patience, unfinished)

    def _patience(self, letters: str, done: float) -> float:
        if done > _SURELY_DONE or self._talk_has_followed:
            return 0.0
        return _HALF_A_WORD if self._interpreter.priors.is_half_a_word(letters) else _SPELLING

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
                    if len(words) > 1 and free and not any(word.lower() in each for each in free.readings):
                        continue
                    if expected.variant.fits(word, expected.fragment) and self._interpreter.priors.is_word(
                        word
                    ):
                        named[word] = max(named.get(word, 0.0), scaled(2 * score))
        return {word: sureness for word, sureness in named.items() if sureness > 0.5}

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

    def _scored(self, strings: list[str], most: int | None = None) -> list[tuple[str, Features]]:
        batch = Strings(strings)
        behind = {name: batch.scores(row) - slots.best_score(row) for name, row in self._slots.items()}
        seconds = sum(each.seconds for each in self._span)
        scored = []
        for place in np.argsort(-sum(behind.values(), np.zeros(len(strings))), kind="stable")[:most]:
            letters = strings[place]
            features = self._common | {
                "utterances beyond its letters": min(max(len(self._span) - len(letters), 0), 3),
                "log letters": math.log(len(letters)),
                "log seconds a letter": math.log((seconds + 0.05) / len(letters)),
            }
            features["some source's spelling"] = scaled(max(float(each[place]) for each in behind.values()))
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


def _a_sentence_of_talk(interpreter: Interpreter, observation: Observation) -> bool:
    guessed = interpreter.guess((observation,)) if observation.seconds > ONE_WORD_SECONDS else {}
    return bool(guessed) and next(iter(guessed)) is None


def _holds(word: str, letters: str) -> bool:
    """In that order, though not side by side."""
    rest = iter(word)
    return all(each in rest for each in letters)


def _differences(letters: str, fragment: str) -> int:
    """How many letters are changed, added or dropped, against the nearest beginning of the fragment."""
    row = list(range(len(fragment) + 1))
    for count, letter in enumerate(letters, 1):
        above, row = row, [count]
        for place, wanted in enumerate(fragment):
            row.append(min(above[place] + (letter != wanted), above[place + 1] + 1, row[place] + 1))
    return min(row)
