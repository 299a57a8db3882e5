"""Reads the files of Princeton's WordNet, 3.0 or 3.1, a line at a time."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

PARTS = ("noun", "verb", "adj", "adv")
FILES = (
    "cntlist.rev",
    *(name for part in PARTS for name in (f"index.{part}", f"data.{part}", f"{part}.exc")),
)
_PART_OF = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_KINDS = "nvars"  # a sense key numbers these from 1
_MARKER = re.compile(r"\(\w+\)")  # on an adjective that only goes before or after its noun
_QUOTES = 40  # of one word in each part of speech, which is plenty to choose from


class Pointer(NamedTuple):
    mark: str  # such as @ for "is a kind of", or ;u for a usage mark
    part: str
    offset: int
    source: int  # which word it is from, counting from 1, or 0 for them all


@dataclass(frozen=True, eq=False)
class Synset:
    """One meaning, and the words that have it."""

    part: str
    offset: int
    kind: str
    field: int  # the lexicographer's file, such as 5 for animals
    words: tuple[str, ...]  # in their own case
    ids: tuple[int, ...]
    pointers: tuple[Pointer, ...]
    gloss: str  # the definition, then any examples


class Sense(NamedTuple):
    word: str
    synset: Synset
    number: int  # in WordNet's own order for this word and part of speech, from 1


class Synsets:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lines = cache(lambda name: sorted((folder / name).read_text(encoding="latin-1").splitlines()))
        self.at = lru_cache(2**17)(self._read)

    def senses(self, word: str, part: str) -> list[Sense]:
        """Those of a lower-case word, less any in which it is a name."""
        fields = next(self._starting(f"index.{part}", word + " "), "").split()
        synsets = (self.at(part, int(each)) for each in (fields[-int(fields[2]) :] if fields else ()))
        return [Sense(word, each, number) for number, each in enumerate(synsets, 1) if word in each.words]

    def irregular_bases(self, word: str, part: str) -> list[str]:
        return [base for line in self._starting(f"{part}.exc", word + " ") for base in line.split()[1:]]

    def linked(self, synset: Synset, *marks: str) -> list[Synset]:
        return [self.at(each.part, each.offset) for each in synset.pointers if each.mark in marks]

    def key(self, word: str, synset: Synset) -> str:
        """WordNet's sense key, less its empty fields. Unlike a sense's number, it lasts between versions."""
        lex_id = synset.ids[synset.words.index(word)]
        key = f"{word.lower()}%{_KINDS.index(synset.kind) + 1}:{synset.field:02}:{lex_id:02}"
        if synset.kind != "s":
            return key
        head = self.linked(synset, "&")[0]
        return f"{key}:{head.words[0].lower()}:{head.ids[0]:02}"

    def uses(self, sense: Sense) -> int:
        """How often it was met in the texts that WordNet's makers counted."""
        key = self.key(sense.word, sense.synset)
        counted = (_MARKER.sub("", line).split() for line in self._starting("cntlist.rev", sense.word + "%"))
        return next((int(count) for each, _, count in counted if each.rstrip(":") == key), 0)

    def quoting(self, word: str) -> Iterator[Synset]:
        """Some whose examples hold the word."""
        for part in PARTS:
            data = (self._folder / f"data.{part}").read_bytes()
            places = (each.start() for each in re.finditer(rf"{word}\b".encode(), data))
            starts = (
                (data.rfind(b"\n", 0, place) + 1, place)
                for place in places
                if not data[place - 1 : place].isalpha()
            )
            quoted = (
                start
                for start, place in starts
                if data[start : start + 1] != b" " and data.count(b'"', start, place) % 2
            )
            yield from (self.at(part, start) for start in islice(quoted, _QUOTES))

    def _starting(self, name: str, beginning: str) -> Iterator[str]:
        lines = self._lines(name)
        following = (lines[place] for place in range(bisect_left(lines, beginning), len(lines)))
        return takewhile(lambda line: line.startswith(beginning), following)

    def _read(self, part: str, offset: int) -> Synset:
        with (self._folder / f"data.{part}").open("rb") as file:
            file.seek(offset)
            head, _, gloss = file.readline().decode("latin-1").partition(" | ")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        links = zip(*[iter(fields[end + 1 :])] * 4, strict=False)  # a verb's frames follow them
        return Synset(
            part,
            offset,
            fields[2],
            int(fields[1]),
            tuple(_MARKER.sub("", word) for word in fields[4:end:2]),
            tuple(int(each, 16) for each in fields[5:end:2]),
            tuple(
                Pointer(mark, _PART_OF[kind], int(target), int(ends[:2], 16))
                for mark, target, kind, ends in islice(links, int(fields[end]))
            ),
            gloss.strip(),
        )
