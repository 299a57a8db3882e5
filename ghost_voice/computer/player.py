"""A seat that the laptop plays. It is one more source of intents."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from ghost_voice.computer.vocabulary import EVERY_TIER, Vocabulary
from ghost_voice.referee.intents import Command, Intent, Letter, Spelling
from ghost_voice.rules import End, Game, Level
from ghost_voice.solver import Result, Solver


@dataclass(frozen=True)
class PlayingStyle:
    depth: int  # how many tiers of words it knows
    slips: float  # how often it follows a word without noticing a shorter one on the way
    bluffs: float  # how often it bluffs with an honest letter to hand
    counts: bool  # whether it counts whose turn a word would end on
    fights: bool  # whether it bluffs when cornered, or goes quietly
    yields: bool = False  # whether it counts so that the word ends on itself


STYLES = {
    Level.EASY: PlayingStyle(depth=2, slips=0.3, bluffs=0.0, counts=False, fights=False),
    Level.MEDIUM: PlayingStyle(depth=3, slips=0.0, bluffs=0.08, counts=True, fights=True),
    Level.HARD: PlayingStyle(depth=EVERY_TIER, slips=0.0, bluffs=0.0, counts=True, fights=True),
}
# For children. It knows every word, so that it never challenges a real one.
GENTLE = PlayingStyle(depth=EVERY_TIER, slips=0.3, bluffs=0.0, counts=False, fights=False, yields=True)
_EASIEST = STYLES[Level.EASY].depth
_IN_MIND = 12  # words thought of for each letter
_FAMILIARITY = (8, 4, 2, 0.1)  # by tier
_CLASS_WORD = 1000  # how much more a letter appeals if it leads to one
_BLUFF_FROM = 3  # letters; a bluff on fewer is called at once


class ComputerPlayer:
    def __init__(
        self,
        style: PlayingStyle,
        vocabulary: Vocabulary,
        solver: Solver | None,
        chance: random.Random,
        played: Counter[str],
    ) -> None:
        """With a solver it never gives up a forced win. `played` counts the fragments that it has made."""
        self._style, self._vocabulary, self._solver = style, vocabulary, solver
        self._chance, self._played = chance, played

    def choose(self, game: Game) -> Intent:
        fragment, words = game.fragment, self._vocabulary.words
        defence = self._vocabulary.defence(fragment, self._style.depth)
        if game.challenged:
            return Spelling(defence) if defence else Command.CONCEDE
        if self._notices(game, fragment):
            return Command.WORD
        knows_better = self._style.depth == EVERY_TIER and any(words.defences(fragment, game.house.variant))
        if fragment and not defence and not knows_better:
            return Command.CHALLENGE
        move = self._move(game)
        if move is None:
            return Command.SURRENDER
        self._played[move] += 1
        return Letter(move[-1], End.BACK) if move.startswith(fragment) else Letter(move[0], End.FRONT)

    def _notices(self, game: Game, fragment: str) -> bool:
        """Whether the fragment is a word, and one that it knows."""
        tiers = [self._vocabulary.favourites, *self._vocabulary.tiers[: self._style.depth]]
        known = fragment in dict(game.rulings) or any(fragment in words for words in tiers)
        return known and fragment in self._vocabulary.words

    def _move(self, game: Game) -> str | None:
        style, chance = self._style, self._chance
        sayable = list(filter(self._vocabulary.sayable, game.house.variant.extensions(game.fragment)))
        in_mind = self._in_mind(sayable)
        honest = [move for move in sayable if in_mind[move]]
        safe = [move for move in honest if not self._notices(game, move)]
        if self._solver:
            results = self._solver.moves(game.fragment, len(game.playing))
            safe = [move for move in safe if results.get(move) is Result.WINS] or safe
        elif chance.random() < style.slips:
            safe = [move for move in honest if any(word != move for _, word in in_mind[move])] or safe
        cornered = not safe and style.fights
        if cornered or (len(game.fragment) >= _BLUFF_FROM and chance.random() < style.bluffs):
            bluffs = [
                move
                for move in sayable
                if not (move in honest or self._notices(game, move) or self._vocabulary.hints_at_unfit(move))
            ]
            if bluff := self._bluff(bluffs, game.fragment):
                return bluff
        choices = safe or honest
        if not choices:
            return None
        favourites, variant = self._vocabulary.favourites, game.house.variant
        favoured = {move for move in choices if any(favourites.defences(move, variant))}
        if self._solver or not game.fragment:  # or it would win every round with the same word
            choices = _freshest(sorted(favoured) or choices, self._played)
        weights = [
            self._appeal(move, in_mind[move], len(game.playing)) * (_CLASS_WORD if move in favoured else 1)
            for move in choices
        ]
        return chance.choices(choices, weights)[0]

    def _in_mind(self, moves: list[str]) -> dict[str, list[tuple[int, str]]]:
        """The words that it thinks of for each move. To yield, it keeps to the easiest that will do."""
        for depth in range(_EASIEST if self._style.yields else self._style.depth, self._style.depth + 1):
            found = {move: list(islice(self._vocabulary.goals(move, depth), _IN_MIND)) for move in moves}
            if any(found.values()):
                break
        return found

    def _appeal(self, move: str, in_mind: list[tuple[int, str]], players: int) -> float:
        appeal = 0.01 + sum(_FAMILIARITY[rank] for rank, _ in in_mind)
        if (self._style.counts or self._style.yields) and in_mind:
            # A word that holds a shorter one is never reached, and CABINS would only cancel out CABIN.
            words = [word for _, word in in_mind]
            endings = [word for word in words if not any(other in word and other != word for other in words)]
            on_others = sum((len(word) - len(move)) % players != 0 for word in endings) / len(endings)
            appeal *= (1.1 - on_others) ** 2 if self._style.yields else (0.1 + on_others) ** 4
        return appeal

    def _bluff(self, moves: list[str], fragment: str) -> str | None:
        """One whose newest letters look like English."""
        text = self._vocabulary.tiers[0].text
        ends = [
            (move[-3:], move[-2:]) if move.startswith(fragment) else (move[:3], move[:2]) for move in moves
        ]
        weights = [20 * text.count(three) + text.count(two) for three, two in ends]
        return self._chance.choices(moves, weights)[0] if any(weights) else None


def _freshest(moves: list[str], played: Counter[str]) -> list[str]:
    fewest = min(played[move] for move in moves)
    return [move for move in moves if played[move] == fewest]
