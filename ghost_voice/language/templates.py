"""Expands a template, such as `[i'll|let's] (say|go with) {letter}`, into all of its wordings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, TypeVar

Words = tuple[str, ...]
Parts = Mapping[str, list[str]]  # the templates that `<name>` stands for

Meaning = TypeVar("Meaning")

_CLOSING = {"(": ")", "[": "]"}


def expand(templates: Iterable[str], parts: Parts) -> list[Words]:
    """In the order written, and each once. A `{slot}` stays as one word."""
    wordings: list[Words] = []
    for template in templates:
        tokens = iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", template))
        try:
            wordings += _alternatives(tokens, None, parts)
        except ValueError as error:
            raise ValueError(f"{error} in the template {template!r}") from None
    return list(dict.fromkeys(filter(None, wordings)))


def _alternatives(tokens: Iterator[str], closing: str | None, parts: Parts) -> list[Words]:
    finished: list[Words] = []
    growing: list[Words] = [()]
    while (token := next(tokens, None)) != closing:
        if token is None or token in _CLOSING.values():
            raise ValueError("Unbalanced brackets")
        if token == "|":
            finished, growing = finished + growing, [()]
            continue
        if token in _CLOSING:
            choices = _alternatives(tokens, _CLOSING[token], parts)
            if token == "[":
                choices.insert(0, ())
        elif token.startswith("<"):
            if token[1:-1] not in parts:
                raise ValueError(f"There is no part {token}")
            choices = expand(parts[token[1:-1]], parts)
        else:
            choices = [(token,)]
        growing = [start + choice for start in growing for choice in choices]
    return finished + growing


class Frames:
    """Wordings with one slot each."""

    def __init__(self, wordings: list[Words]) -> None:
        self.wordings = wordings
        self._slots: dict[Words, dict[Words, list[str]]] = {}
        for words in wordings:
            place = next(place for place, word in enumerate(words) if word.startswith("{"))
            endings = self._slots.setdefault(words[:place], {})
            endings.setdefault(words[place + 1 :], []).append(words[place][1:-1])

    def fillings(self, words: Words) -> Iterator[tuple[str, Words]]:
        """For each frame that fits, its slot's name and the words in it. The fullest slot comes first."""
        for start in range(len(words)):
            if endings := self._slots.get(words[:start]):
                for end in range(len(words), start, -1):
                    for slot in endings.get(words[end:], ()):
                        yield slot, words[start:end]


class Patterns(Generic[Meaning]):
    """Wordings with any number of slots."""

    def __init__(self, wordings: Iterable[tuple[Words, Meaning]]) -> None:
        self.wordings: list[Words] = []
        self._by_word: defaultdict[str, list[tuple[int, set[str], Meaning]]] = defaultdict(list)
        for place, (wording, meaning) in enumerate(wordings):
            fixed = [word for word in wording if not word.startswith("{")]
            self.wordings.append(wording)
            self._by_word[max(fixed, key=len)].append((place, set(fixed), meaning))

    def matches(self, words: Words) -> Iterator[tuple[Meaning, dict[str, slice]]]:
        """In the order written, each with where its slots lie."""
        said = set(words)
        possible = (each for word in said for each in self._by_word.get(word, ()) if each[1] <= said)
        for place, _, meaning in sorted(possible, key=lambda each: each[0]):
            yield from ((meaning, slots) for slots in _fitted(self.wordings[place], words, 0))


def _fitted(wording: Words, words: Words, start: int) -> Iterator[dict[str, slice]]:
    if not wording or start == len(words):
        yield from [{}] if not wording and start == len(words) else []
    elif wording[0].startswith("{"):
        for end in range(start + 1, len(words) + 1):
            yield from (
                {wording[0][1:-1]: slice(start, end), **rest} for rest in _fitted(wording[1:], words, end)
            )
    elif wording[0] == words[start]:
        yield from _fitted(wording[1:], words, start + 1)
