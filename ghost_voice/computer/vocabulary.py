"""The game's words as a person knows them: the familiar ones first, and never an offensive one."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from ghost_voice.lexicon.manners import is_offensive
from ghost_voice.lexicon.shipped import tier
from ghost_voice.rules import Variant, WordList

FAMILIAR_TIERS = (10, 20, 35)
EVERYDAY_TIERS = len(FAMILIAR_TIERS)
EVERY_TIER = EVERYDAY_TIERS + 1
_LOOKED_AT = 150  # of each tier, for one example


class Vocabulary:
    def __init__(self, words: WordList, variant: Variant, favourites: WordList | None = None) -> None:
        """`favourites` are a class's own words, which come to mind before any others."""
        self.words, self.variant, self.favourites = words, variant, favourites or WordList("", ())

    @cached_property
    def tiers(self) -> list[WordList]:
        """The last is the whole list."""
        tiers = [WordList("", filter(self.words.__contains__, tier(size)), 1) for size in FAMILIAR_TIERS]
        if sum(map(len, tiers)) < min(1000, len(self.words) / 4):
            # A list of few everyday words, perhaps in another language: let its short words stand in.
            by_length = sorted(self.words.words, key=len)
            fifth = len(by_length) // 5 + 1
            tiers = [WordList("", by_length[n * fifth : (n + 1) * fifth], 1) for n in range(len(tiers))]
        return [*tiers, self.words]

    def known(self, fragment: str, depth: int = EVERY_TIER) -> Iterator[tuple[int, str]]:
        """Words that fit, each with its tier, from the first `depth` tiers. A sample, if there are many."""
        for rank, words in ((0, self.favourites), *enumerate(self.tiers[:depth])):
            fitting = (word for word in words.fitting(fragment, self.variant) if not is_offensive(word))
            yield from ((rank, word) for word in sorted(islice(fitting, _LOOKED_AT), key=len))

    def rank(self, word: str) -> int:
        ranks = (rank for rank, words in enumerate(self.tiers) if word in words or word in self.favourites)
        return next(ranks, EVERYDAY_TIERS)

    def defence(self, fragment: str, allowed: Callable[[str], bool], depth: int = EVERY_TIER) -> str | None:
        return next(
            (word for _, word in self.known(fragment, depth) if word != fragment and allowed(word)), None
        )

    def example(self, fragment: str, players: int, mover_loses: bool, depth: int = EVERY_TIER) -> str | None:
        """A familiar word that the round could end on, with that result for whoever made the fragment."""
        fallback = None
        for _, word in self.known(fragment, depth):
            fallback = fallback or word
            if ((len(word) - len(fragment)) % players == 0) == mover_loses and self.reaches(fragment, word):
                return word
        return fallback

    def reaches(self, fragment: str, word: str) -> bool:
        """Whether play can get there without completing a shorter word."""
        reached = {fragment}
        for _ in range(len(word) - len(fragment)):
            reached = {
                longer
                for shorter in reached
                if shorter not in self.words
                for end in self.variant.ends
                for letter in set(word)
                if self.variant.fits(word, longer := end.add(shorter, letter))
            }
        return bool(reached)
