"""Finds the words that an inflection may be a form of."""

from collections.abc import Iterator

from ghost_voice.lexicon.meanings.synsets import PARTS, Sense, Synsets

# Each regular ending, and what the base may have in its place.
_ENDINGS = {
    "noun": {"s": [""], "es": [""], "ies": ["y"], "men": ["man"]},
    "verb": {"s": [""], "es": [""], "ies": ["y"], "ed": ["e", ""], "ied": ["y"], "ing": ["e", ""]},
    "adj": {"er": ["e", ""], "est": ["e", ""], "ier": ["y"], "iest": ["y"]},
    "adv": {},
}


def every_sense(word: str, synsets: Synsets) -> list[Sense]:
    """Of a lower-case word itself, and then of whatever it is a form of."""
    own = [sense for part in PARTS for sense in synsets.senses(word, part)]
    inherited = (
        sense for part in PARTS for base in bases(word, part, synsets) for sense in synsets.senses(base, part)
    )
    return list({sense.synset: sense for sense in reversed([*own, *inherited])}.values())[::-1]


def bases(word: str, part: str, synsets: Synsets) -> list[str]:
    irregular = synsets.irregular_bases(word, part)  # a word listed as its own base only looks inflected
    if irregular and (part != "noun" or word in irregular):
        return [base for base in irregular if base != word]
    regular = [base for base in _regular(word, part) if synsets.senses(base, part)]
    # HOPED is of HOPE, as HOP would have made HOPPED.
    return list(dict.fromkeys([*irregular, *(regular if part == "noun" else regular[:1])]))


def name_of_form(word: str, part: str) -> str:
    if part == "noun":
        return "plural"
    if part != "verb":
        return "superlative" if word.endswith("st") else "comparative"
    if word.endswith(("s", "ing")):
        return "a form"
    return "past tense" if word.endswith("ed") else "a past form"


def _regular(word: str, part: str) -> Iterator[str]:
    for ending, replacements in _ENDINGS[part].items():
        stem = word.removesuffix(ending)
        hisses = stem.endswith(("s", "x", "z", "ch", "sh"))
        fits = {"s": not stem.endswith("s"), "es": hisses or stem.endswith("o")}.get(ending, True)
        if stem != word and len(stem) > 1 and fits:
            yield from (stem + each for each in replacements)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:  # newer than WordNet's irregular forms
                yield stem[:-1]
