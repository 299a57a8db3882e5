"""Everything that the laptop knows about playing one game, built only as far as it is used."""

import random
from collections.abc import Mapping
from functools import cached_property

from ghost_voice.computer.player import ComputerPlayer
from ghost_voice.computer.review import review
from ghost_voice.computer.vocabulary import Vocabulary
from ghost_voice.referee.events import Reviewed
from ghost_voice.referee.lineup import Level
from ghost_voice.rules import Game, Variant, WordList
from ghost_voice.solver import Solver


class GameKnowledge:
    def __init__(self, words: WordList, variant: Variant) -> None:
        self._vocabulary = Vocabulary(words, variant)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._vocabulary.words, self._vocabulary.variant)

    def players(self, levels: Mapping[str, Level], seed: int | None) -> dict[str, ComputerPlayer]:
        chance = random.Random(seed)
        return {
            name: ComputerPlayer(
                level, self._vocabulary, self._solver if level is Level.HARD else None, chance
            )
            for name, level in levels.items()
        }

    def review(self, game: Game) -> Reviewed:
        return review(game, self._vocabulary, self._solver)
