"""The game's words as a person knows them: the familiar ones first, and never an unfit one."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from ghost_voice.lexicon.manners import is_unfit, suggests_unfit
from ghost_voice.lexicon.shipped import tier
from ghost_voice.rules import Rulings, Variant, WordList

FAMILIAR_TIERS = (10, 20, 35)
EVERYDAY_TIERS = len(FAMILIAR_TIERS)
EVERY_TIER = EVERYDAY_TIERS + 1
_LOOKED_AT = 150  # of each tier, for one example


def ruled(words: WordList, rulings: Rulings, min_length: int) -> WordList:
    """With the words that the table allows, and less those that it does not."""
    changed = {word: allowed for word, allowed in dict(rulings).items() if allowed != (word in words)}
    if not changed:
        return words
    playable = (word for word in changed if word.isascii() and word.isalpha())
    kept = (word for word in (*words.words, *playable) if changed.get(word, True))
    return WordList(words.name, kept, min_length)


class Vocabulary:
    def __init__(
        self, words: WordList, variant: Variant, favourites: Iterable[str] = (), adults: bool = False
    ) -> None:
        """`favourites` are a class's own words, which come to mind before any others."""
        self.words, self.variant, self._adults = words, variant, adults
        self.favourites = WordList(
            "", (word for word in favourites if word in words and self.sayable(word)), 1
        )

    def sayable(self, letters: str) -> bool:
        return not is_unfit(letters, self._adults)

    def hints_at_unfit(self, fragment: str) -> bool:
        """Whether, as a bluff, it would look like a step towards an unfit word."""
        fitting = islice(self.words.fitting(fragment, self.variant), _LOOKED_AT)
        return suggests_unfit(fragment, self.variant, self._adults) or not all(map(self.sayable, fitting))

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
            fitting = filter(self.sayable, words.fitting(fragment, self.variant))
            yield from ((rank, word) for word in sorted(islice(fitting, _LOOKED_AT), key=len))

    def goals(self, fragment: str, depth: int = EVERY_TIER) -> Iterator[tuple[int, str]]:
        """As `known`, less any like COCKTAIL, where play would end on an unfit word along the way."""
        for rank, word in self.known(fragment, depth):
            start = word.index(fragment)
            steps = (word[start:end] for end in range(start + len(fragment), len(word)))
            if not any(step in self.words and not self.sayable(step) for step in steps):
                yield rank, word

    def rank(self, word: str) -> int:
        ranks = (rank for rank, words in enumerate(self.tiers) if word in words or word in self.favourites)
        return next(ranks, EVERYDAY_TIERS)

    def defence(self, fragment: str, depth: int = EVERY_TIER) -> str | None:
        return next((word for _, word in self.known(fragment, depth) if word != fragment), None)

    def example(self, fragment: str, players: int, mover_loses: bool, depth: int = EVERY_TIER) -> str | None:
        """A familiar word that the round could end on, with that result for whoever made the fragment."""
        fallback = None
        for _, word in self.goals(fragment, depth):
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
