"""Picks a sentence that uses a word, from the examples in WordNet's glosses."""

import re
from collections.abc import Iterable

from ghost_voice.lexicon.meanings import fitness, glosses
from ghost_voice.lexicon.meanings.synsets import Sense, Synset, Synsets

# Most examples are only phrases. These have a subject or a verb.
_WHOLE = re.compile(r"(?i:he|she|i|we|they|you|it|there)\b|[A-Z]\w* [a-z]|.*\b(is|was|are|were|has|had)\b")
_FEWEST_WORDS, _BEST_WORDS = 4, 7


def sentence(word: str, sense: Sense | None, synsets: Synsets) -> str:
    """In that sense if WordNet has one. If not, other words' examples mostly use the everyday sense."""
    own = _examples(word, [sense.synset] if sense else [])
    whole = list(filter(_is_whole, own))
    if not whole:
        others = (
            each
            for each in synsets.quoting(word)
            if word not in each.words and not fitness.fit(Sense(each.words[0], each, 1), synsets)
        )
        borrowed = sorted(_examples(word, others), key=lambda each: abs(len(each.split()) - _BEST_WORDS))
        whole = list(filter(_is_whole, borrowed))
        own += borrowed
    best = next(iter(whole or own), "").replace("`", "'").replace("--", ", ").strip(" ;,")
    return best and best[0].upper() + best[1:] + ("" if best[-1] in ".?!" else ".")


def _examples(word: str, synsets: Iterable[Synset]) -> list[str]:
    holds = re.compile(rf"(?<![\w-]){word}(?![\w'-])")
    found = (example for synset in synsets for example in glosses.examples(synset.gloss))
    return [each for each in found if holds.search(each) and "(" not in each and fitness.fit_example(each)]


def _is_whole(example: str) -> bool:
    return len(example.split()) >= _FEWEST_WORDS and _WHOLE.match(example) is not None
