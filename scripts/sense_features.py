"""Facts about each sense of a word that tell whether it is the everyday one."""

import re
from collections.abc import Mapping
from math import log

import numpy as np
from likeness import Vector
from wordfreq import zipf_frequency

from ghost_voice.lexicon.meanings import glosses
from ghost_voice.lexicon.meanings.synsets import Sense, Synset, Synsets

Features = dict[str, float]
_BELOW = ("~", "%p", "%m", "%s")  # kinds, parts, members and substances
_THINGS = (5, 6, 8, 13, 17, 18, 20, 27)  # the lexicographers' files of what can be seen and touched
_RESEMBLING = r"(resembl\w+|like|as if \w+|shape of|suggest\w+|similar to|representation of)"


def use(word: str) -> float:
    return float(zipf_frequency(word, "en"))


class Describer:
    def __init__(self, synsets: Synsets, vectors: Mapping[str, Vector]) -> None:
        self._synsets, self._vectors = synsets, vectors

    def describe(self, word: str, senses: list[Sense]) -> list[Features]:
        uses = [self._synsets.uses(sense) for sense in senses]
        meanings = np.array([self._vectors[glosses.spoken(sense.synset.gloss)] for sense in senses])
        likeness = meanings @ self._vectors[word]
        # Other senses are often spun from the everyday one.
        central = ((meanings @ meanings.T).sum(axis=1) - 1) / (len(senses) - 1)
        described = [
            {
                "uses": log(1 + count),
                "share of uses": count / (sum(uses) + 3),
                "like the word": 5 * float(like),
                "most like the word": float(like == likeness.max()),
                "like its other senses": 5 * float(centre),
                **self._of_its_place(word, sense),
                **self._of_its_neighbours(word, sense),
                **_of_its_gloss(sense),
                **_of_its_part(word, sense),
            }
            for sense, count, like, centre in zip(senses, uses, likeness, central, strict=True)
        ]
        return [
            each | _among(word, sense, senses, each) for sense, each in zip(senses, described, strict=True)
        ]

    def _of_its_place(self, word: str, sense: Sense) -> Features:
        synset, place = sense.synset, sense.synset.words.index(sense.word)
        marks = [each.mark for each in synset.pointers if each.source in (0, place + 1)]
        return {
            "rank": log(sense.number),
            "first": sense.number == 1,
            f"rank as {synset.part}": log(sense.number) / 2,
            "heads its synset": place == 0,
            "synonyms": log(len(synset.words)),
            "head is commoner": max(use(synset.words[0]) - use(word), 0),
            "usage mark": ";u" in marks,
            "topic mark": ";c" in marks,
            "has an opposite": "!" in marks,
            "derived words": log(1 + marks.count("+")),
            "kinds and parts": log(1 + sum(map(marks.count, _BELOW))),
            "similar adjectives": log(1 + marks.count("&")),
            "part of something": any(mark.startswith("#") for mark in marks),
            f"field {synset.field}": 1,
        }

    def _of_its_neighbours(self, word: str, sense: Sense) -> Features:
        synset, names = sense.synset, re.compile(rf"\b{sense.word}")
        below = self._synsets.linked(synset, *_BELOW, "#p", "+")
        naming = sum(bool(names.search(glosses.definition(each.gloss))) for each in below)
        return {
            "named by its neighbours": log(1 + naming),
            "synonyms like the word": self._likeness(word, sense, [synset]),
            "parents like the word": self._likeness(word, sense, self._synsets.linked(synset, "@", "&")),
        }

    def _likeness(self, word: str, sense: Sense, synsets: list[Synset]) -> float:
        others = {each for synset in synsets for each in synset.words if each in self._vectors}
        found = [float(self._vectors[each] @ self._vectors[word]) for each in others - {word, sense.word}]
        return 5 * (max(found) - 0.45) if found else 0


def _among(word: str, sense: Sense, senses: list[Sense], known: Features) -> Features:
    """Counts and likeness say more of some kinds of sense than of others."""
    synset, uses, like = sense.synset, known["uses"], known["like the word"]
    found: Features = {
        "senses in its field": log(sum(each.synset.field == synset.field for each in senses)),
        "senses of its part": log(sum(each.synset.part == synset.part for each in senses)),
        "like the word, squared": (like - 2) ** 2 / 2,
        "has kinds or parts": known["kinds and parts"] > 0,
    }
    if synset.field in _THINGS:
        found |= {"a thing": 1, "a thing's uses": uses, "a thing's likeness": like}
    if sense.word != word:
        found |= {"a base's uses": uses, "a base's likeness": like}
    elif any(each.word != word for each in senses):
        found |= {
            "an inflection's own noun": synset.part == "noun",
            "an inflection's own thing": synset.field in _THINGS,
        }
    return found


def _of_its_gloss(sense: Sense) -> Features:
    said = glosses.spoken(sense.synset.gloss)
    return {
        "defined by itself": bool(re.search(rf"\b{sense.word}", said)),
        "defined by a likeness": bool(re.search(r"resembl|as if|something|anything|someone|a person", said)),
        "named after another sense": bool(
            re.search(rf"{_RESEMBLING} (an? |the |that of an? )?{sense.word}", said)
        ),
        "length": log(len(said.split()) + 1),
        "examples": log(1 + len(glosses.examples(sense.synset.gloss))),
    }


def _of_its_part(word: str, sense: Sense) -> Features:
    """How much the word's other forms are used shows which part of speech it mostly is."""
    part, stems = sense.synset.part, (word, word.removesuffix("e"), word + word[-1])
    if sense.word != word:
        ending = next((each for each in ("s", "ed", "ing", "er") if word.endswith(each)), "other")
        return {part: 1, f"inflected by {ending}": 1, "base is commoner": use(sense.word) - use(word)}
    endings = {"noun": ("s",), "verb": ("ed", "ing"), "adj": ("ly", "est", "ness"), "adv": ()}[part]
    forms = max((use(stem + ending) for stem in stems for ending in endings), default=0)
    return {part: 1, f"forms of a {part}": max(forms - use(word), -2.5) + 1}
