"""Finds what is left of some words without the fillers, politeness and names around them."""

from collections.abc import Container, Iterator
from functools import lru_cache

from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words

SOMEONE = "[name]"  # what a recognizer may write for a name that is on no list
_LONGEST_ASIDE = 4  # words
_MOST_ASIDES = 8  # at each end


def cores(known: Phrases, words: Words, players: tuple[str, ...] = ()) -> Iterator[tuple[Words, int]]:
    """Each with how many asides it has shed, the fewest first. The last is empty if all of them were."""
    before, after = _asides(known, players)
    starts, ends = _cuts(words, before), _cuts(words[::-1], after)
    ways = sorted((shed + more, start, end) for start, shed in starts.items() for end, more in ends.items())
    for shed, start, end in ways:
        if start + end < len(words):
            yield words[start : len(words) - end], shed
    if len(words) in starts:
        yield (), starts[len(words)]


def _cuts(words: Words, asides: Container[Words]) -> dict[int, int]:
    """Each place that asides alone lead up to, with how many it takes."""
    cuts = {0: 0}
    for start in range(len(words)):
        if cuts.get(start, _MOST_ASIDES) < _MOST_ASIDES:
            for end in range(start + 1, min(start + _LONGEST_ASIDE, len(words)) + 1):
                if words[start:end] in asides:
                    cuts.setdefault(end, cuts[start] + 1)
    return cuts


@lru_cache(16)
def _asides(known: Phrases, players: tuple[str, ...]) -> tuple[set[Words], set[Words]]:
    """Those that go before, and backwards, those that go after."""
    # Mike and Charlie are letters, and Will is a word, unless they are playing.
    names: set[Words] = {(name,) for name in (SOMEONE, *known.first_names) if name not in known.everyday_talk}
    names -= known.by_nato.keys()
    names |= {known.words_of(name) for name in players if len(name) > 1}
    return {*known.before, *names}, {words[::-1] for words in (*known.after, *names)}
