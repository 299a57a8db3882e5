"""Expands a template, such as `[i'll|let's] (say|go with) {letter}`, into all of its wordings."""

import re
from collections.abc import Iterable, Iterator, Mapping

Words = tuple[str, ...]
Parts = Mapping[str, list[str]]  # the templates that `<name>` stands for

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
