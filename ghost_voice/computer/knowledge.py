"""Everything that the laptop knows of words in one sitting, built only as far as it is used."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from ghost_voice import lexicon
from ghost_voice.computer.hints import hint
from ghost_voice.computer.vocabulary import Vocabulary
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.lexicon.wordnet import Definition, WordNet
from ghost_voice.referee.events import Hinted, Meaning, Reviewed
from ghost_voice.referee.intents import Intent
from ghost_voice.rules import Game, Level, Variant, WordList

if TYPE_CHECKING:
    from ghost_voice.solver import Solver


class WordKnowledge:
    def __init__(
        self,
        words: WordList,
        extra: WordList | None = None,
        wordnet: WordNet | None = None,
        seed: int | None = None,
        shipped: Callable[[str], WordList] = lexicon.shipped,
        definitions: Mapping[str, str] | None = None,
        sentences: Mapping[str, str] | None = None,
    ) -> None:
        """`words` is the list that the sitting began with. `extra` is added to whichever is in use."""
        self._first, self._extra, self._wordnet = words, extra, wordnet
        self._definitions, self._sentences = definitions or {}, sentences or {}
        self._chance = random.Random(seed)
        self._played: Counter[str] = Counter()  # the fragments that the laptop has made
        self._shipped, self._list = cache(shipped), cache(self._load_list)
        self._vocabulary, self._solver = cache(self._load_vocabulary), cache(self._load_solver)

    def words(self, game: Game) -> WordList:
        return self._list(game.dictionary)

    def smallest_list(self, word: str) -> str:
        return next((name for name in lexicon.SIZES if word in self._shipped(name)), "")

    def class_words(self) -> tuple[str, ...]:
        return self._extra.words if self._extra else ()

    def unfit(self, word: str, adults: bool = False) -> bool:
        return is_unfit(word, adults)

    def sentence(self, word: str, nth: int = 0, adults: bool = False) -> str | None:
        return self._sentences.get(word, "" if self._wordnet else None)

    def meaning(self, word: str, nth: int = 0, adults: bool = False) -> Meaning | None:
        if nth or is_unfit(word, adults):
            return Meaning(word)
        if word in self._definitions:
            return Meaning(word, self._definitions[word])
        try:
            found = self._wordnet and (self._wordnet.define(word) or Definition(""))
        except (OSError, ValueError, IndexError):  # its files have gone, or are damaged
            return None
        return Meaning(word, found.sense, found.base, found.form) if found else None

    def hint(self, game: Game) -> Hinted:
        return hint(game, self._vocabulary(game.dictionary, game.house.variant))

    def review(self, game: Game) -> Reviewed:
        from ghost_voice.computer.review import review  # a table that never asks never loads the solver

        rules = game.dictionary, game.house.variant
        return review(game, self._vocabulary(*rules), self._solver(*rules))

    def prepare(self, game: Game) -> None:
        """Does now what a computer seat's first move would wait for."""
        levels, rules = (
            {game.players[seat].level for seat in game.playing},
            (game.dictionary, game.house.variant),
        )
        if levels - {None}:
            self._vocabulary(*rules).rank("")
        if Level.HARD in levels:
            self._solver(*rules).moves("", len(game.playing))

    def choose(self, game: Game) -> Intent:
        """For the computer seat whose turn it is."""
        from ghost_voice.computer.player import ComputerPlayer

        level, rules = game.players[game.speaker].level, (game.dictionary, game.house.variant)
        assert level
        solver = self._solver(*rules) if level is Level.HARD else None
        return ComputerPlayer(level, self._vocabulary(*rules), solver, self._chance, self._played).choose(
            game
        )

    def _load_list(self, name: str) -> WordList:
        words = self._shipped(name) if name else self._first
        return WordList(words.name, (*words.words, *self._extra.words)) if self._extra else words

    def _load_vocabulary(self, name: str, variant: Variant) -> Vocabulary:
        return Vocabulary(self._list(name), variant, self._extra)

    def _load_solver(self, name: str, variant: Variant) -> "Solver":
        from ghost_voice.solver import Solver

        return Solver(self._list(name), variant)
