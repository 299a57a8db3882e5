"""Facts that make a meaning likelier or less so, before any sound is heard."""

import math
from functools import cached_property
from itertools import islice

from ghost_voice.hearing.interpret.candidates import Features
from ghost_voice.hearing.interpret.features import PRIOR, WORD_LIST
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    COMPUTER,
    ME,
    Choice,
    Command,
    Defining,
    Intent,
    Letter,
    Rearranging,
    Starting,
)
from ghost_voice.rules import Change, End, WordList

_SAMPLE = 40  # everyday words, which show what share of them the table's list allows
_BLUFFS = 0.3  # the share of moves that owe nothing to the everyday words


class Priors:
    def __init__(self, expectation: Expectation, everyday: WordList) -> None:
        self._expected, self._everyday = expectation, everyday
        self._counts: dict[str, tuple[int, float]] = {}

    def of_request(self, request: Intent) -> Features | None:
        """For a command, an answer at set-up or a change to the table. None if it cannot be meant now."""
        expected = self._expected
        if isinstance(request, Command):
            return self._of_command(request)
        if expected.stage is Stage.PAUSED:
            return None
        if isinstance(request, Choice):
            return self.of_a_name(request.value) or {f"{PRIOR}answers the question": 1}
        if isinstance(request, Defining) and expected.after_loss and request.word == expected.last_word:
            return {f"{PRIOR}everyday command": 1}
        if isinstance(request, Starting):
            return {f"{PRIOR}rare command": 1, f"{PRIOR}a change to the table": 1}
        if not isinstance(request, Rearranging):
            return {f"{PRIOR}rare command": 1, "holds a free word": 1}
        known = ("", COMPUTER, ME, *expected.names)
        joining = request.change is Change.JOIN
        # With no computer seated, "that's too easy" is about the game.
        nobodys_level = request.change is Change.LEVEL and not expected.against_a_computer
        return {
            f"{PRIOR}rare command": 1,
            f"{PRIOR}a change to the table": 1,
            f"{PRIOR}about a stranger": float(
                nobodys_level or request.other not in known or not (joining or request.player in known)
            ),
            "holds a free word": float(request.change is Change.RENAME or request.player not in known),
        }

    def of_a_name(self, name: str = "") -> Features:
        """Kwame is a name whether or not it is on a list, where Way may be talk."""
        if self._expected.stage is not Stage.NAME:
            return {}
        no_word = name.isalpha() and len(name) > 3 and name.upper() not in self._everyday
        return {f"{PRIOR}a name was asked for": 1} | (
            {f"{PRIOR}a name that is no word": 1} if no_word else {}
        )

    def of_letter(self, letter: Letter) -> Features | None:
        """None if it cannot be meant now."""
        expected = self._expected
        mending = letter.mend or bool(expected.rejected)
        if expected.stage is Stage.PAUSED or (expected.stage is not Stage.MOVE and not mending):
            return None
        if self._rejected(letter):
            return None
        offered = [each.letter for each in expected.answers if isinstance(each, Letter)]
        if letter.letter in offered:
            return {f"{PRIOR}a letter that was offered": 1}
        if expected.rejected and not letter.mend:
            return {}
        if mending:
            pointless = expected.mendable is None and not offered
            return {f"{PRIOR}corrects nothing" if pointless else f"{PRIOR}correction": 1}
        ends = [letter.end] if letter.end else list(End)
        counts = [self._words_on(end.add(expected.fragment, letter.letter)) for end in ends]
        allowed, everyday = (sum(each) for each in zip(*counts, strict=True))
        return {
            f"{WORD_LIST}leads to no word": float(self._alive and not allowed),
            f"{WORD_LIST}leads only to rare words": float(allowed and not everyday),
            f"{WORD_LIST}log chance by the words ahead": math.log(
                self._against_an_even_chance(everyday / len(ends))
            ),
        }

    def of_defence(self, letters: str, all_spelled: bool) -> Features:
        """`all_spelled` is whether it has a letter for each utterance, as someone in mid-word would."""
        expected = self._expected
        fits, word = expected.variant.fits(letters, expected.fragment), self.is_word(letters)
        return {
            f"{PRIOR}a defence that fits": float(fits),
            f"{PRIOR}log letters in a defence": math.log(len(letters)),
            f"{WORD_LIST}spells a word": float(fits and word),
            f"{WORD_LIST}spells half a word": float(fits and all_spelled and self.is_half_a_word(letters)),
            f"{WORD_LIST}spells an everyday word": float(fits and word and letters in self._everyday),
        }

    def is_word(self, letters: str) -> bool:
        return bool(self._expected.words and letters in self._expected.words)

    def is_half_a_word(self, letters: str) -> bool:
        return not self.is_word(letters) and self._words_on(letters)[0] > 0

    def _of_command(self, command: Command) -> Features | None:
        expected, record = self._expected, COMMANDS[command]
        if command in expected.answers:
            return {f"{PRIOR}answers the question": 1}
        if not record.legal(expected):
            return None
        if command is Command.NO:
            return {f"{PRIOR}objects to the readback": 1}
        return {f"{PRIOR}everyday command" if record.usual(expected) else f"{PRIOR}rare command": 1}

    def _rejected(self, letter: Letter) -> bool:
        """ "No, P" is never the letter that it objects to. In Superghost it may move that letter's end."""
        expected = self._expected
        if letter.letter == expected.rejected:
            return True
        if not letter.mend or expected.mendable is None or expected.answers:
            return False
        ends = [letter.end] if letter.end else list(End)
        return any(end.add(expected.mendable, letter.letter) == expected.fragment for end in ends)

    def _words_on(self, fragment: str) -> tuple[int, float]:
        """How many allowed words it leads to, and how many of those are everyday ones."""
        if fragment not in self._counts:
            words, variant = self._expected.words, self._expected.variant
            allowed = words.count(fragment, variant) if words else 0
            some = list(islice(self._everyday.fitting(fragment, variant), _SAMPLE)) if allowed else []
            share = sum(map(self.is_word, some)) / len(some) if some else 0.0
            self._counts[fragment] = allowed, min(share * self._everyday.count(fragment, variant), allowed)
        return self._counts[fragment]

    @cached_property
    def _alive(self) -> bool:
        return any(
            self._words_on(each)[0] for each in self._expected.variant.extensions(self._expected.fragment)
        )

    def _against_an_even_chance(self, everyday: float) -> float:
        """However many words the other letters lead to, a bluff keeps its share."""
        return (1 - _BLUFFS) * everyday / self._usual_count + _BLUFFS if self._usual_count else 1.0

    @cached_property
    def _usual_count(self) -> float:
        counts = [
            self._words_on(each)[1] for each in self._expected.variant.extensions(self._expected.fragment)
        ]
        return sum(counts) / len(counts)
