"""How likely each thing is to be said, before any sound is heard."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from ghost_voice.hearing import tuning
from ghost_voice.hearing.alignment import Alignment, differences
from ghost_voice.language.parse import Form, Reading, parse, spelled
from ghost_voice.language.phrases import Words, phrases
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import ANSWERS, EVERYDAY, Choice, Command, Intent, Letter, Spelling
from ghost_voice.rules import ALPHABET, End, Variant

_ANY_LETTER = math.log(len(ALPHABET))
_MANY_WORDS = 3
_SYLLABLE = re.compile(r"[aeiou]+(?!\b)|[aiouy]\b|[ei]e\b")


@dataclass(frozen=True)
class Guess:
    """One thing that a run of words may mean."""

    intent: Intent | None  # None if it needs no reply
    cost: float
    unfinished: bool = False  # more may follow after a pause
    suspect: bool = False  # the same sound may well be something else, so it is asked about
    stall: float = 0.0  # a further cost, if nothing does follow
    musing: bool = False  # two or more of the fragment's letters, and nothing else


def _length_odds(words: Words) -> float:
    """For each syllable after the first. A run of letter names counts as one."""
    others = [word for word in words if word not in phrases().by_name]
    syllables = sum(len(_SYLLABLE.findall(word)) or 1 for word in others) + (len(others) < len(words))
    return tuning.SYLLABLE_ODDS * min(syllables - 1, tuning.MOST_SYLLABLES)


class Priors:
    def __init__(self, expectation: Expectation) -> None:
        self._expected = expectation
        self._alignment = Alignment(expectation.fragment)
        self._name_sounds = {words for name in expectation.names for words in phrases().mistaken_for(name)}

    def guesses(self, words: Words) -> list[Guess]:
        expected = self._expected
        if expected.stage.setting_up and (choice := self._choice(words)):
            return [replace(choice, cost=choice.cost - _length_odds(words))]
        reading = parse(words, expected)
        if reading is None:
            return self._blurred(words) if expected.stage is Stage.MOVE else []
        extra = reading.asides * tuning.ASIDE_COST
        if reading.intent and reading.form is not Form.SPELLING:
            extra -= _length_odds(words)
        return [replace(guess, cost=guess.cost + extra) for guess in self._of_reading(reading, words)]

    def _blurred(self, words: Words) -> list[Guess]:
        """The fragment with a letter or two heard as other words, and perhaps a new letter."""
        by_name, guesses = phrases().by_name, []
        letters = sum(word in by_name for word in words)
        if letters * 2 < len(words) - 1:
            return []
        for end in self._expected.variant.ends:
            new, rest = (words[-1], words[:-1]) if end is End.BACK else (words[0], words[1:])
            if new in by_name:
                letter = Letter(by_name[new], end)
                cost = tuning.WHOLE_COST + self._alignment.whole(rest) + self._letter_cost(letter)
                guesses.append(Guess(letter, cost))
        # With no letter in it, it is worth a wait, and is otherwise just talk.
        stall = tuning.STALL_COST if letters else math.inf
        begun = self._alignment.begun(words)
        if self._expected.variant is Variant.SUPERGHOST and words[0] in by_name:
            begun = min(begun, _ANY_LETTER + self._alignment.begun(words[1:]))
        guesses.append(Guess(None, tuning.PART_COST + begun, True, stall=stall))
        return [guess for guess in guesses if guess.cost < math.inf]

    def _of_reading(self, reading: Reading, words: Words) -> list[Guess]:
        expected, intent = self._expected, reading.intent
        if isinstance(intent, Command):
            return self._command(intent)
        if expected.stage is Stage.PAUSED or expected.stage.setting_up:
            return []
        if isinstance(intent, Letter) and intent.mend:
            # A correction with nothing to correct is unlikely, but worth an explanation.
            pointless = expected.mendable is None and not expected.answers
            cost = tuning.MEND_COST * (1 + pointless) + _ANY_LETTER
            return [Guess(intent, cost)]
        if expected.stage is not Stage.MOVE:
            return []
        if isinstance(intent, Letter):
            return self._letter(intent, reading, words)
        if isinstance(intent, Spelling):
            return self._spelling(intent.letters)
        return [Guess(None, tuning.PART_COST + tuning.ASIDE_COST, unfinished=True)]

    def _command(self, command: Command) -> list[Guess]:
        expected = self._expected
        if command in expected.answers:
            return [Guess(command, tuning.ANSWER_COST)]
        if command is Command.NO and expected.mendable is not None and expected.stage is not Stage.PAUSED:
            return [Guess(None, tuning.MEND_COST, unfinished=True)]
        if command in ANSWERS or (command is Command.RESUME) != (expected.stage is Stage.PAUSED):
            return []
        everyday = command in EVERYDAY or command is Command.RESUME
        everyday |= command in (Command.PLAY_AGAIN, Command.QUIT) and expected.stage is Stage.OVER
        everyday |= command is Command.WORD and expected.table_calls
        return [Guess(command, tuning.COMMAND_COST if everyday else tuning.RARE_COMMAND_COST)]

    def _letter(self, letter: Letter, reading: Reading, words: Words) -> list[Guess]:
        expected, bare = self._expected, len(reading.letters) == 1
        asked = any(isinstance(each, Letter) and each.letter == letter.letter for each in expected.answers)
        if asked and reading.form is Form.WORD:
            return [Guess(letter, tuning.ANSWER_COST)]
        form_cost = {Form.NAME: 0.0, Form.WORD: tuning.WORD_COST, Form.WHOLE: tuning.WHOLE_COST}
        cost = form_cost[reading.form] + self._letter_cost(letter)
        if letter.end is None:  # in Superghost, the rest of the fragment or "in front" may follow
            return [Guess(letter, cost, unfinished=True)]
        exclaimed = (
            expected.after_loss and reading.form is Form.NAME and letter.letter in phrases().exclamations
        )
        suspect = not asked and not reading.asides and (words in self._name_sounds or exclaimed)
        if (
            bare
            and not asked
            and expected.variant is Variant.GHOST
            and expected.fragment.startswith(letter.letter)
        ):
            # It is as likely the start of the fragment. "Charlie" or "I'll say C" is plainly a move.
            suspect |= reading.form is Form.NAME and not reading.asides
            begun = form_cost[reading.form] + tuning.PART_COST
            return [
                Guess(letter, cost, False, suspect),
                Guess(letter, begun, True, suspect, tuning.STALL_COST),
            ]
        # "C, A... C" may be the move, or a fresh start.
        again = reading.form is Form.WHOLE and letter == Letter(expected.fragment[0])
        return [Guess(letter, cost, again, suspect)]

    def _spelling(self, letters: str) -> list[Guess]:
        """Several letters that make no move: the fragment so far, or the fragment got wrong."""
        fragment = self._expected.fragment
        if fragment.startswith(letters):
            return [Guess(None, tuning.PART_COST, unfinished=True, musing=True)]
        if self._expected.variant is Variant.SUPERGHOST and fragment.startswith(letters[1:]):
            return [Guess(None, tuning.PART_COST + _ANY_LETTER, unfinished=True)]
        wrong = differences(letters, fragment)
        cost = tuning.MISQUOTE_COST + tuning.WRONG_LETTER_COST * wrong
        # Stray letters that share little with the fragment are someone's talk, and get no reply.
        related = bool(fragment) and wrong <= 1 + len(letters) // 2
        short = len(letters) <= len(fragment)
        return [Guess(Spelling(letters) if related else None, cost, short, stall=tuning.STALL_COST * short)]

    def _letter_cost(self, letter: Letter) -> float:
        ends = [letter.end] if letter.end else list(End)
        weight = sum(self._weights.get(end.add(self._expected.fragment, letter.letter), 0) for end in ends)
        return -math.log(weight / sum(self._weights.values()))

    @cached_property
    def _weights(self) -> dict[str, float]:
        expected, weights = self._expected, {}
        for fragment in expected.variant.extensions(expected.fragment):
            fitting = expected.words.fitting(fragment, expected.variant) if expected.words else ()
            count = len(list(islice(fitting, _MANY_WORDS)))
            weights[fragment] = (
                1.0 if count == _MANY_WORDS else tuning.RARE_WEIGHT if count else tuning.BLUFF_WEIGHT
            )
        return weights

    def _choice(self, words: Words) -> Guess | None:
        known, expected = phrases(), self._expected
        if words in known.choices[expected.stage]:
            return Guess(Choice(known.choices[expected.stage][words]), tuning.CHOICE_COST)
        if expected.stage is not Stage.NAME:
            return None
        said = " ".join(words)
        if regular := next((name for name in expected.names if name.lower() == said), None):
            return Guess(Choice(regular), tuning.CHOICE_COST)
        if said in known.first_names:
            return Guess(Choice(said.capitalize()), tuning.FIRST_NAME_COST)
        if found := spelled(words):
            name = Choice(found[0].capitalize()) if len(found[0]) > 1 else None
            return Guess(name, tuning.CHOICE_COST + _ANY_LETTER * len(found[0]), unfinished=True)
        return None
