"""Candidates that spell the fragment on a move: with a new letter, alone, or misquoted."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ghost_voice.hearing.interpret import lone_words
from ghost_voice.hearing.interpret.candidates import UNLISTED, Candidate, Features
from ghost_voice.hearing.interpret.features import PRIOR, WORD_LIST
from ghost_voice.hearing.interpret.slots import likeliest
from ghost_voice.hearing.interpret.spellings import BETWEEN_LETTERS, WHILE_SPELLING, SpelledSpan, holds
from ghost_voice.language.letters import without_start
from ghost_voice.referee.intents import Letter, Spelling
from ghost_voice.rules import ALPHABET, End, Variant

_MOVES, _BEGINNINGS = 4, 2  # how many of each are kept


class SpelledMoves(SpelledSpan):
    def candidates(self) -> Iterator[Candidate]:
        if all(len(each) < 2 for each in self._likeliest.values()):
            return
        fragment, variant = self._expected.fragment, self._expected.variant
        moves = {
            end.add(fragment, each): Letter(each, end) for end in variant.ends[::-1] for each in ALPHABET
        }
        clear = self._clear()
        for letters, features in self._scored(list(moves) if fragment else [], _MOVES):
            if self._is_passed_over(moves[letters].letter):
                continue
            if (prior := self._interpreter.priors.of_letter(moves[letters])) is not None:
                patience = BETWEEN_LETTERS if moves[letters] == Letter(fragment[0]) else 0.0
                yield self._candidate(
                    letters,
                    moves[letters],
                    self._as_a_move(letters, moves[letters], features | prior | _against(clear, letters)),
                    patience,
                )
        beginnings = [fragment[:length] for length in range(2, len(fragment) + 1)]
        if variant is Variant.SUPERGHOST:
            beginnings += [
                End.FRONT.add(fragment[:length], each)
                for length in range(1, len(fragment))
                for each in ALPHABET
            ]
        for letters, features in self._scored(beginnings, _BEGINNINGS):
            features |= {"so far": 1, **_against(clear, letters)}
            if self._count_sounds() > len(letters):
                features["so far, with a letter left over"] = features["letters in the last utterance"]
            label = f"{letters}, so far"
            begun = self._candidate(label, None, features, WHILE_SPELLING, "the fragment so far")
            yield replace(begun, attentive=len(self._span) == 1)  # with pauses, they may be lost in thought
        unlike = [each for each in self._free() if each not in (*moves, *beginnings)]
        for letters, features in self._scored([each for each in unlike if not self._is_begun_again(each)]):
            wrong, short = _differences(letters, fragment), len(letters) <= len(fragment)
            features |= {
                "misquote": 1,
                # Either may rather be the next players, who have not waited.
                "a misquote in several voices": features.get("spread of voices", 0.0),
                "a misquote that is longer than a move": float(len(letters) > len(fragment) + 1),
                **_against(clear, letters),
                **{f"{name} spelling of the misquote": features[f"{name} spelling"] for name in self._slots},
                f"{PRIOR}letters misquoted": min(wrong, 4),
                f"{PRIOR}log letters in a misquote": features["log letters"],
                f"{PRIOR}a short misquote": short,
            }
            # Stray letters that share little with the fragment are someone's talk, as "oh, I see" is.
            cries = wrong == len(letters) and set(letters) <= {"I", *self._interpreter.language.exclamations}
            intent = Spelling(letters) if wrong <= 1 + len(letters) // 2 and not cries else None
            yield self._candidate(
                f"{letters}, misquoted", intent, features, BETWEEN_LETTERS * short, "a misquote" * short
            )

    def _is_passed_over(self, letter: str) -> bool:
        """Such as the T of "C, A, T... no wait, R", and the N that is heard in "C, A, and R"."""
        last, language = self._span[-1], self._interpreter.language
        if len(self._span) > 1 and self._interpreter.retracts(last):
            return all(letter not in likeliest(rows) for rows in self._interpreter.slots((last,)).values())
        return letter == "N" and all(
            each.best[-2:-1] == ("and",)
            and each.best[-1:] not in language.after
            and each.best[-1] != "and"
            and language.letter_like(each.best[-1]) != "N"
            for each in last.evidence.values()
        )

    def _count_sounds(self) -> int:
        """By the surest source. An utterance in which it found no letter may still have been one."""
        surest = (next(iter(self._interpreter.slots((each,)).values())) for each in self._span)
        return sum(max(len(likeliest(rows)), 1) for rows in surest)

    def _is_begun_again(self, letters: str) -> bool:
        """ "C, A... C, A... R" misquotes nothing, and nor does "C, A, T, no wait, R"."""
        fragment, found = self._expected.fragment, self._interpreter.meanings(self._span[-2:]).values()
        again = len(self._span) > 1 and len(fragment) > 1 and letters.startswith(fragment * 2)
        second_thoughts = self._interpreter.language.second_thoughts
        return again or any(
            any(shape.rethought and not score for shape, (score, _) in each.shapes.items())
            or any(without_start(each.best[place:], second_thoughts) for place in range(1, len(each.best)))
            for each in found
        )

    def _as_a_move(self, letters: str, move: Letter, features: Features) -> Features:
        """Only one letter is in question here, so its evidence is weighed apart from a defence's."""
        more, shares = (
            {"whole": 1, "its last word is no letter": 1 - features["letters in the last utterance"]},
            [],
        )
        for name in self._slots:
            against_the_best = features[f"{name} spelling, against the best of its kind"]
            shares.append(math.exp((1 - against_the_best) * UNLISTED))
            more[f"{name} the new letter"] = against_the_best
            more[f"{name} share of the new letter"] = shares[-1]
            more[f"{name} spelling of the whole"] = features[f"{name} spelling"]
        more["no source heard so many letters"] = float(
            len(letters) > max(map(len, self._likeliest.values()))
        )
        more |= lone_words.whatever_was_meant(self._span)
        if len(self._span) > 1:
            holding_it = self._span[:1] if move.end is End.FRONT else self._span
            more |= lone_words.of_one(lone_words.letters(self._interpreter.language, holding_it), move.letter)
        more["some source's spelling of the whole"] = features["some source's spelling"]
        if features.get(f"{WORD_LIST}leads to no word"):
            more[f"{WORD_LIST}leads to no word, and is clear"] = sum(shares) / len(shares)
        return features | more


def _against(clear: str, letters: str) -> Features:
    return {} if holds(letters, clear) else {"lacks a clear letter": 1}


def _differences(letters: str, fragment: str) -> int:
    """How many letters are changed, added or dropped, against the nearest beginning of the fragment."""
    row = list(range(len(fragment) + 1))
    for count, letter in enumerate(letters, 1):
        above, row = row, [count]
        for place, wanted in enumerate(fragment):
            row.append(min(above[place] + (letter != wanted), above[place + 1] + 1, row[place] + 1))
    return min(row)
