"""Finds the letters, names, numbers and words that could fill a slot, and marks them for the model.

It sees `<letter>` and not B, so it learns "not LETTER, LETTER" once.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from ghost_voice.language.corrections import is_last_letter
from ghost_voice.language.letters import Way, run_of
from ghost_voice.language.model.lookalikes import Lookalikes, uncontracted
from ghost_voice.language.names import is_hum, letter_as_name, seats_by_words
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import COMPUTER, Command, Letter
from ghost_voice.rules import End, Variant


class Slot(StrEnum):
    LETTER = "letter"
    UNWANTED = "unwanted letter"
    PLAYER = "player"
    OTHER = "other player"
    NAME = "new name"
    NUMBER = "number"
    WORD = "word"
    DEFENCE = "defence"
    LEVEL = "level"
    LIST = "list"


class Mark(StrEnum):
    """Every feature that is not a word."""

    # The first token stands for the moment.
    COUNT, NAMING, LEVEL, VARIANT = "<at count>", "<at name>", "<at level>", "<at variant>"
    MOVE, DEFENCE, PAUSED = "<at move>", "<at defence>", "<at paused>"
    OVER, OFFER = "<at over>", "<at offer>"
    BY_EAR = "<by ear>"
    QUESTION = "<a question is open>"
    LETTER_ASKED = "<about a letter>"
    END_ASKED = "<about an end>"
    AFTER_LOSS = "<after a loss>"
    READBACK = "<after a readback>"
    SUPERGHOST = "<in superghost>"
    # The rest stand for words.
    LETTER = "<letter>"
    MAYBE_LETTER = "<may be a letter>"
    NATO = "<nato word>"
    EXAMPLE = "<letter with an example>"
    LAST_LETTER = "<the letter last played>"
    FRAGMENT = "<the fragment>"
    EXTENSION = "<the fragment and a letter>"
    SPELLING = "<spelled out>"
    FITS = "<fits the fragment>"
    LAST_WORD = "<the last round's word>"
    PLAYER = "<player>"
    NAME = "<first name>"
    NUMBER = "<number>"
    MAYBE_NUMBER = "<may be a number>"
    UNKNOWN = "<unknown>"
    INFLECTED = "<inflected>"
    MISSPELT = "<misspelt>"
    FUSED = "<fused>"


_SAME_VALUES = {Slot.UNWANTED: Slot.LETTER, Slot.OTHER: Slot.PLAYER}
_ALSO_WORDS = frozenset("ourcy")  # "r u ready", "y not"
_LONGEST_SEAT, _LONGEST_NUMBER = 3, 3  # words
_SHORTEST_SPELLING = 3  # letters


@dataclass
class Token:
    said: Words
    features: list[str]
    fills: dict[Slot, Words] = field(default_factory=dict)  # "kuh" has two values
    end: End | None = None  # where its letter goes, if it holds the fragment too

    def values(self, slot: Slot) -> Words:
        return self.fills.get(_SAME_VALUES.get(slot, slot), ())


class Marker:
    def __init__(self, known: Phrases, vocabulary: frozenset[str]) -> None:
        self._known, self._vocabulary, self._lookalikes = known, vocabulary, Lookalikes(vocabulary)
        self._joint_starts = {words[0] for words in known.every_joint}
        self._before_letters = {words[-2] for words in known.moves.wordings if len(words) > 1} | {"an", "no"}

    def mark(self, words: Words, expectation: Expectation, by_ear: bool) -> list[Token]:
        """Only a word that was heard, and not typed, can be an everyday one that stands for a letter."""
        words = tuple(each for word in words for each in uncontracted(word))
        tokens, place = [Token((), _moment(expectation, by_ear))], 0
        while place < len(words):
            rest = words[place:]
            token = (
                self._seat(rest, expectation)
                or self._crowd(rest, expectation)
                or self._letters(rest, expectation, by_ear)
                or self._word(rest[0], expectation, by_ear)
            )
            tokens.append(token)
            place += len(token.said)
            if any(is_last_letter(letter, expectation) for letter in token.values(Slot.LETTER)):
                token.features.append(Mark.LAST_LETTER)
        return tokens

    def _seat(self, words: Words, expectation: Expectation) -> Token | None:
        seats = seats_by_words(self._known, expectation.names)
        for length in range(min(_LONGEST_SEAT, len(words)), 0, -1):
            if (seat := seats.get(said := words[:length])) and "and" not in said:
                if not expectation.stage.seated:  # one of last time's players
                    return Token(said, [Mark.NAME], {Slot.NAME: (seat,)})
                token = Token(said, [Mark.PLAYER], {Slot.PLAYER: (seat,), Slot.NAME: (seat,)})
                if letter := self._known.by_nato.get(said) or self._letter(" ".join(said), False):
                    token.features.append(Mark.MAYBE_LETTER)
                    token.fills[Slot.LETTER] = tuple(letter)
                return token
        return None

    def _crowd(self, words: Words, expectation: Expectation) -> Token | None:
        """ "Twenty five" is one number, and not five."""
        for length in range(_LONGEST_NUMBER, 0, -1) if expectation.stage is Stage.COUNT else ():
            if size := self._known.table.crowds.get(said := words[:length]):
                return Token(said, [Mark.NUMBER], {Slot.NUMBER: (str(size),)})
        return None

    def _letters(self, words: Words, expectation: Expectation, by_ear: bool) -> Token | None:
        """Several words that make one token: "B as in boy", the fragment, or a spelling."""
        if len(words) < 2:
            return None
        if words[1] in self._joint_starts:
            for length in range(3, min(len(words), 6) + 1):
                run = run_of(self._known, words[:length])
                if run and run.way is Way.EXAMPLE and len(run.letters) == 1:
                    return Token(words[:length], [Mark.EXAMPLE], {Slot.LETTER: (run.letters,)})
        if letter := self._known.by_nato.get(words[:2]):
            return Token(words[:2], [Mark.NATO], {Slot.LETTER: (letter,)})
        letters = ""
        while len(letters) < len(words) and (letter := self._letter(words[len(letters)], by_ear)):
            letters += letter[0]
        if expectation.stage is Stage.DEFENCE and len(letters) >= _SHORTEST_SPELLING:
            token = Token(words[: len(letters)], [Mark.SPELLING])
            return self._with_fit(token, letters, expectation)
        for fragment in (expectation.fragment, expectation.mendable or ""):
            if len(fragment) > 1 and letters.startswith(fragment):
                return Token(words[: len(fragment)], [Mark.FRAGMENT])
        return None

    def _letter(self, word: str, by_ear: bool) -> str:
        known = self._known
        if word in known.everyday_alikes and not by_ear:
            return ""
        return known.by_name.get(word) or known.by_sound.get(word) or known.by_phonic.get(word, "")

    def _word(self, word: str, expectation: Expectation, by_ear: bool) -> Token:
        known, token = self._known, Token((word,), [])
        features, fills = token.features, token.fills
        # Whoever types "Dee" in a sentence means somebody.
        if (by_ear or word not in known.first_names) and (letter := self._letter(word, by_ear)):
            everyday = word in known.everyday_alikes or word in ("a", "i") or word in known.first_names
            features.append(Mark.MAYBE_LETTER if everyday else Mark.LETTER)
            features += [word] if (everyday or word in _ALSO_WORDS) and word in self._vocabulary else []
            fills[Slot.LETTER] = tuple(letter)
        elif letter := known.by_nato.get((word,), ""):
            features.append(Mark.NATO)
            fills[Slot.LETTER] = (letter,)
        elif number := known.table.numbers.get(word) or (
            word.isdecimal() and len(word) < 4 and str(int(word))
        ):
            features += [Mark.NUMBER, word] if word == "one" and word in self._vocabulary else [Mark.NUMBER]
            fills[Slot.NUMBER] = (number,)
        elif word in self._vocabulary:
            features.append(word)
        elif is_hum(word):
            features += ["um"] if "um" in self._vocabulary else []
        elif word not in known.first_names:
            self._unknown(token, expectation)
        if by_ear and expectation.stage is Stage.COUNT and word in known.table.number_alikes:
            features.append(Mark.MAYBE_NUMBER)
            fills[Slot.NUMBER] = (known.table.number_alikes[word],)
        for slot in (Slot.LEVEL, Slot.LIST):
            if value := known.table.values[slot].get((word,)):
                fills[slot] = (value,)
        self._as_a_name(token)
        if len(word) > 1 and word.isascii() and word.isalpha():
            self._as_a_word(token, word.upper(), expectation)
        return token

    def _unknown(self, token: Token, expectation: Expectation) -> None:
        word, lookalikes = token.said[0], self._lookalikes
        token.features.append(Mark.UNKNOWN)
        if expectation.stage is Stage.NAME:  # Mateo is not "mate, O"
            return
        if stem := lookalikes.stem(word):
            token.features[:] = [stem, Mark.INFLECTED]
        elif not (expectation.words and word.upper() in expectation.words):
            halves = list(lookalikes.halves(word))
            for first, rest in halves:
                if first in self._before_letters and (letter := self._letter(rest, True)):
                    token.features[:] = [first, Mark.FUSED, Mark.MAYBE_LETTER]
                    token.fills[Slot.LETTER] = tuple(letter)
                    return
            if meant := lookalikes.slip(word):
                token.features[:] = [meant, Mark.MISSPELT]
            elif pairs := [each for each in halves if len(each[1]) > 1 and each[1] in self._vocabulary]:
                token.features[:] = [*pairs[0], Mark.FUSED]

    def _as_a_name(self, token: Token) -> None:
        known, word = self._known, token.said[0]
        name = letter_as_name(known, word)
        if name or word in known.first_names:
            token.features.append(Mark.NAME)
        if word in (COMPUTER, "laptop"):
            token.fills[Slot.PLAYER] = (COMPUTER,)
        elif name:
            token.fills[Slot.NAME] = (name,)
        elif (
            len(word) > 1
            and word.replace("'", "").isalpha()
            and not (word in known.never_names or is_hum(word))
        ):
            token.fills[Slot.NAME] = (word.title(),)

    def _as_a_word(self, token: Token, word: str, expectation: Expectation) -> None:
        fragment, variant = expectation.fragment, expectation.variant
        if token.said[0] not in self._known.table.never_names:
            token.fills[Slot.WORD] = (word,)
        if word == expectation.last_word:
            token.features.append(Mark.LAST_WORD)
        if len(fragment) > 1 and word == fragment:
            token.features[:] = [*(each for each in token.said if each in self._vocabulary), Mark.FRAGMENT]
        elif expectation.stage is Stage.DEFENCE:
            self._with_fit(token, word, expectation)
        elif len(fragment) > 1 and len(word) == len(fragment) + 1 and variant.fits(word, fragment):
            token.end = End.BACK if word.startswith(fragment) else End.FRONT
            token.fills[Slot.LETTER] = (word[-1] if token.end is End.BACK else word[0],)
            token.features.append(Mark.EXTENSION)

    def _with_fit(self, token: Token, word: str, expectation: Expectation) -> Token:
        if len(word) > len(expectation.fragment) and expectation.variant.fits(word, expectation.fragment):
            token.features.append(Mark.FITS)
            token.fills[Slot.DEFENCE] = (word,)
        return token


def _moment(expectation: Expectation, by_ear: bool) -> list[str]:
    answers = expectation.answers
    facts = {
        Mark.BY_EAR: by_ear,
        Mark.QUESTION: Command.YES in answers,
        Mark.LETTER_ASKED: any(isinstance(each, Letter) for each in answers) or bool(expectation.rejected),
        Mark.END_ASKED: Command.FRONT in answers,
        Mark.AFTER_LOSS: expectation.after_loss,
        Mark.READBACK: expectation.just_heard,
        Mark.SUPERGHOST: expectation.variant is Variant.SUPERGHOST,
    }
    return [Mark(f"<at {expectation.stage.name.lower()}>"), *(mark for mark, holds in facts.items() if holds)]
