"""Ordinary English, which is talk: WordNet's example sentences, whole and as a pause would cut them.

Without it the model has met little but the game, and finds a command in "we need to get on the board".
"""

import random
import re
from string import ascii_lowercase

from ghost_voice.cli import meanings
from ghost_voice.language import Language
from ghost_voice.language.model.kinds import TALK
from ghost_voice.lexicon.meanings import glosses
from ghost_voice.lexicon.shipped import tier
from training.wording.families import Family, Split

_SHORTEST, _LONGEST = 3, 12  # words. Fewer may well be meant for the referee.
_CUT = 0.4
_PLAIN, _ASKING, _ENDING_LIKE_A_LETTER, _WITH_A_STRAY_LETTER = 0.6, 0.06, 0.17, 0.17  # shares of the lines
_ASKING_WORDS = ("who", "what", "when", "where", "why", "how", "which", "tell", "can", "could", "did", "do")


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
    pieces = [_piece(each, rng) for each in drawn(sentences, _PLAIN)]
    pieces += drawn([words for words in sentences if words[0] in _ASKING_WORDS], _ASKING)
    pieces += drawn(endings, _ENDING_LIKE_A_LETTER)
    pieces += [_misheard(_piece(each, rng), rng) for each in drawn(sentences, _WITH_A_STRAY_LETTER)]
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


def _misheard(words: list[str], rng: random.Random) -> list[str]:
    """A recognizer writes a letter for a short word that it has not caught, most often the last."""
    place = len(words) - 1 if rng.random() < 0.6 else rng.randrange(len(words))
    return [*words[:place], rng.choice(ascii_lowercase), *words[place + 1 :]]
