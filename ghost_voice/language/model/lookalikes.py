"""Brings a word nearer to those that the model knows: contractions, endings, typing slips and fused words."""

from collections.abc import Iterator
from functools import cached_property

from ghost_voice.language.templates import Words

_ENDINGS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'d": "would", "'s": "is"}
_IRREGULAR = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "ain't": "is not", "shan't": "shall not",
    "let's": "let's", "children's": "children", "gonna": "going to", "wanna": "want to", "gotta": "got to",
    "gimme": "give me", "lemme": "let me", "imma": "i am going to", "ok": "okay", "superghost": "super ghost",
}  # fmt: skip
# Typed with no apostrophe. "Well" and "were" are words as they stand.
_BARE = {
    word.replace("'", ""): word
    for word in """i'm i'll i've i'd you're you've you'll we've he's she's it's that's what's who's
    where's how's there's here's they're let's can't won't don't didn't doesn't isn't wasn't aren't haven't
    hasn't couldn't shouldn't wouldn't ain't everyone's""".split()  # noqa: SIM905
}
_INFLECTIONS = (("s", ""), ("es", ""), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"), ("ly", ""))
_SHORTEST_SLIP, _LONGEST_WORD = 4, 20


def uncontracted(word: str) -> Words:
    word = _BARE.get(word, word)
    if word in _IRREGULAR:
        return tuple(_IRREGULAR[word].split())
    if "'" in word:
        for ending, whole in _ENDINGS.items():
            if word.endswith(ending) and word != ending:
                return word.removesuffix(ending), whole
    return (word,)


class Lookalikes:
    def __init__(self, vocabulary: frozenset[str]) -> None:
        self._vocabulary = vocabulary

    def stem(self, word: str) -> str:
        stems = (word.removesuffix(end) + instead for end, instead in _INFLECTIONS if word.endswith(end))
        return next((stem for stem in stems if len(stem) > 2 and stem in self._vocabulary), "")

    def slip(self, word: str) -> str:
        """The known word that this would be but for one letter missed, added, changed or out of place."""
        if not _SHORTEST_SLIP <= len(word) <= _LONGEST_WORD:
            return ""
        swapped = (each for each in _swaps(word) if each in self._vocabulary)
        return next(filter(None, (*swapped, *map(self._by_shortening.get, (word, *_shortenings(word))))), "")

    def halves(self, word: str) -> Iterator[tuple[str, str]]:
        """Each known word that it begins with, and the rest."""
        for place in range(min(len(word) - 1, _LONGEST_WORD), 1, -1):
            if word[:place] in self._vocabulary:
                yield word[:place], word[place:]

    @cached_property
    def _by_shortening(self) -> dict[str, str]:
        words = sorted(word for word in self._vocabulary if len(word) >= _SHORTEST_SLIP)
        return {each: word for word in words for each in _shortenings(word)} | {word: word for word in words}


def _shortenings(word: str) -> list[str]:
    return [word[:place] + word[place + 1 :] for place in range(len(word))]


def _swaps(word: str) -> list[str]:
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]
