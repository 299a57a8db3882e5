"""Ordinary English, which is talk: WordNet's example sentences, whole and as a pause would cut them.

Without it the model has met little but the game, and finds a command in "we need to get on the board".
"""

import random
import re

from ghost_voice.cli import meanings
from ghost_voice.language import Language
from ghost_voice.language.model.kinds import TALK
from ghost_voice.lexicon.meanings import glosses
from ghost_voice.lexicon.shipped import tier
from training.wording.families import Family, Split

_SHORTEST, _LONGEST = 3, 12  # words. Fewer may well be meant for the referee.
_CUT, _ENDING_LIKE_A_LETTER = 0.4, 0.2


def overheard(language: Language, count: int, rng: random.Random) -> list[Family]:
    """Those in the commonest words come up most, as they are the ones that pass for commands."""
    sentences, commonest = _sentences(), {word.lower() for word in tier(10)}

    def drawn(some: list[list[str]], share: float) -> list[list[str]]:
        weights = [0.3 ** sum(len(word) > 3 and word not in commonest for word in each) for each in some]
        return rng.choices(some, weights, k=round(count * share))

    # A last word such as "you" or "tea" is what most often passes for a move.
    endings = [
        words[:end]
        for words in sentences
        for end in range(_SHORTEST, len(words) + 1)
        if words[end - 1] in language.everyday_alikes
    ]
    pieces = [_piece(each, rng) for each in drawn(sentences, 1 - _ENDING_LIKE_A_LETTER)]
    pieces += drawn(endings, _ENDING_LIKE_A_LETTER)
    return [Family(TALK, "overheard", (" ".join(words),), Split.TRAINING) for words in pieces]


def _sentences() -> list[list[str]]:
    files = sorted(meanings.fetched().folder.glob("data.*"))
    lines = (line for file in files for line in file.read_text(encoding="latin-1").splitlines())
    examples = (each for line in lines for each in glosses.examples(line.partition(" | ")[2]))
    sentences = (re.findall(r"[a-z]+(?:'[a-z]+)?", each.lower()) for each in examples)
    return [words for words in sentences if _SHORTEST < len(words) <= _LONGEST]


def _piece(words: list[str], rng: random.Random) -> list[str]:
    length = rng.randint(_SHORTEST, len(words)) if rng.random() < _CUT else len(words)
    return words[rng.randint(0, len(words) - length) :][:length]
