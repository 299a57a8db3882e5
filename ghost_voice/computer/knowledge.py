"""Everything that the laptop knows of words in one sitting, built only as far as it is used."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ghost_voice import lexicon
from ghost_voice.computer.hints import hint
from ghost_voice.computer.vocabulary import Vocabulary, ruled
from ghost_voice.lexicon.manners import is_unfit, is_unfit_text
from ghost_voice.lexicon.wordnet import Definition, WordNet
from ghost_voice.referee.events import Hinted, Meaning, Reviewed
from ghost_voice.referee.intents import Intent
from ghost_voice.rules import MIN_LENGTH, Game, Level, Rulings, Variant, WordList

if TYPE_CHECKING:
    from ghost_voice.solver import Solver

_DAMAGED = (
    OSError,
    ValueError,
    IndexError,
    KeyError,
)  # what WordNet's files raise if they are gone or spoiled


class _Terms(NamedTuple):
    """Whatever decides which words there are to play for."""

    dictionary: str
    min_length: int
    rulings: Rulings
    variant: Variant
    adults: bool

    @classmethod
    def of(cls, game: Game) -> "_Terms":
        return cls(game.dictionary, game.min_length, game.rulings, game.house.variant, game.adults)


class WordKnowledge:
    def __init__(
        self,
        words: WordList,
        extra: WordList | None = None,
        wordnet: WordNet | None = None,
        seed: int | None = None,
        shipped: Callable[..., WordList] = lexicon.shipped,
        definitions: Mapping[str, str] | None = None,
        sentences: Mapping[str, str] | None = None,
    ) -> None:
        """`words` is the list that the sitting began with. `extra` is added to whichever is in use.

        `definitions` and `sentences` are a teacher's, and come before WordNet's.
        """
        self._first, self._extra, self._wordnet = words, extra, wordnet
        self._definitions, self._sentences = definitions or {}, sentences or {}
        self._chance = random.Random(seed)
        self._played: Counter[str] = Counter()  # the fragments that the laptop has made
        self._shipped, self._list = cache(shipped), cache(self._load_list)
        # Each ruling makes new terms, and the old ones are wanted again only by an undo.
        self._vocabulary, self._solver = lru_cache(2)(self._load_vocabulary), lru_cache(2)(self._load_solver)

    def words(self, game: Game) -> WordList:
        return self._list(game.dictionary, game.min_length)

    def smallest_list(self, word: str) -> str:
        return next((name for name in lexicon.SIZES if word in self._shipped_from(name, len(word))), "")

    def class_words(self) -> tuple[str, ...]:
        return self._extra.words if self._extra else ()

    def unfit(self, word: str, adults: bool = False) -> bool:
        return is_unfit(word, adults)

    def meaning(self, word: str, nth: int = 0, adults: bool = False) -> Meaning | None:
        taught = self._taught(self._definitions, word, adults)
        if taught and not nth:
            return Meaning(word, taught)
        found = None
        if self._wordnet:
            with suppress(*_DAMAGED):
                found = self._wordnet.define(word, nth - bool(taught), adults) or Definition("")
        if found is None:
            return Meaning(word) if taught else None
        sense = self._taught(self._definitions, found.base, adults) if found.base and not nth else ""
        return Meaning(word, sense or found.sense, found.base, found.form)

    def sentence(self, word: str, nth: int = 0, adults: bool = False) -> str | None:
        if taught := self._taught(self._sentences, word, adults) if not nth else "":
            return taught if taught[-1] in ".?!\"'’”" else f"{taught}."
        if self._taught(self._definitions, word, adults):
            nth = max(nth - 1, 0)
        try:
            return self._wordnet.sentence(word, nth, adults) if self._wordnet else None
        except _DAMAGED:
            return None

    def hint(self, game: Game) -> Hinted:
        return hint(game, self._vocabulary(_Terms.of(game)))

    def review(self, game: Game) -> Reviewed:
        from ghost_voice.computer.review import review  # a table that never asks never loads the solver

        return review(game, self._vocabulary(_Terms.of(game)), self._solver(_Terms.of(game)))

    def prepare(self, game: Game) -> None:
        """Does now what a computer seat's first move would wait for."""
        levels = {game.players[seat].level for seat in game.playing}
        if levels - {None}:
            self._vocabulary(_Terms.of(game)).rank("")
        if Level.HARD in levels:
            self._solver(_Terms.of(game)).moves("", len(game.playing))

    def choose(self, game: Game) -> Intent:
        """For the computer seat whose turn it is."""
        from ghost_voice.computer.player import GENTLE, STYLES, ComputerPlayer

        level, terms = game.players[game.speaker].level, _Terms.of(game)
        assert level
        style = GENTLE if game.children and level is Level.EASY else STYLES[level]
        solver = self._solver(terms) if level is Level.HARD else None
        return ComputerPlayer(style, self._vocabulary(terms), solver, self._chance, self._played).choose(game)

    @staticmethod
    def _taught(texts: Mapping[str, str], word: str, adults: bool) -> str:
        text = texts.get(word, "")
        return "" if is_unfit_text(f"{word} {text}", adults) else text

    def _shipped_from(self, name: str, min_length: int) -> WordList:
        """It may have shorter words too."""
        return self._shipped(name, lexicon.SHORTEST) if min_length < MIN_LENGTH else self._shipped(name)

    def _load_list(self, name: str, min_length: int) -> WordList:
        words = self._first
        if name or (isinstance(words, lexicon.Shipped) and min_length < MIN_LENGTH):
            words = self._shipped_from(name or words.name, min_length)
        if self._extra or any(len(word) < min_length for word in words.words):
            return WordList(words.name, (*words.words, *self.class_words()), min_length)
        return words

    def _load_vocabulary(self, terms: _Terms) -> Vocabulary:
        words = ruled(self._list(terms.dictionary, terms.min_length), terms.rulings, terms.min_length)
        return Vocabulary(words, terms.variant, self.class_words(), terms.adults)

    def _load_solver(self, terms: _Terms) -> "Solver":
        from ghost_voice.solver import Solver

        return Solver(self._vocabulary(terms).words, terms.variant)
