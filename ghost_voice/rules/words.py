"""The agreed word list."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from ghost_voice.rules.house import MIN_LENGTH, Variant


class WordList:
    """Upper-case words, sorted so that those with one beginning lie together."""

    def __init__(self, name: str, words: Iterable[str], min_length: int = MIN_LENGTH) -> None:
        self.name = name
        # Unlike a set, a dict keeps a file's order, and sorting what is nearly sorted is quick.
        self.words = tuple(sorted(dict.fromkeys(word for word in words if len(word) >= min_length)))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        place = bisect_left(self.words, word)
        return self.words[place : place + 1] == (word,)

    def span(self, beginning: str) -> range:
        """The places in `words` of those that start so."""
        return range(bisect_left(self.words, beginning), bisect_left(self.words, beginning + "~"))

    @cached_property
    def text(self) -> str:
        """Every word, each between two line ends."""
        return "\n" + "\n".join(self.words) + "\n"

    def fitting(self, fragment: str, variant: Variant) -> Iterator[str]:
        """The words that play could reach from the fragment, itself included."""
        if variant is Variant.GHOST or not fragment:
            yield from (self.words[place] for place in self.span(fragment))
            return
        end = 0
        while (found := self.text.find(fragment, end)) >= 0:
            end = self.text.index("\n", found)
            yield self.text[self.text.rindex("\n", 0, found) + 1 : end]

    def count(self, fragment: str, variant: Variant) -> int:
        """How many words fit the fragment. In Superghost, one that holds it twice counts twice."""
        return (
            len(self.span(fragment))
            if variant is Variant.GHOST or not fragment
            else self.text.count(fragment)
        )

    def defences(self, fragment: str, variant: Variant) -> Iterator[str]:
        return (word for word in self.fitting(fragment, variant) if word != fragment)
