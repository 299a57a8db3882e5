"""What the recognizer is allowed to hear under an expectation."""

import json
import math
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from ghost_voice.hearing import tuning
from ghost_voice.language.phrases import Words, phrases
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import EVERYDAY, Command
from ghost_voice.rules import Variant

_END = ""


class Grammar:
    """Phrases with weights, of which Vosk makes a bigram model: any word may follow any other, at a cost."""

    def __init__(self, weights: Counter[str]) -> None:
        self.json = json.dumps(list(weights.elements()))
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        for phrase, weight in weights.items():
            words = [*phrase.split(), _END]
            for word in words:
                self._words[word] += weight
            for pair in pairwise(words):
                self._pairs[pair] += weight
        self._total = self._words.total()

    def cost(self, words: Words) -> float:
        """What Vosk charged for these words. Adding it back leaves how well they match the sound alone.

        Vosk halves each count, and gives the other half to backing off to single words.
        """
        cost, previous = 0.0, None
        for word in (*words, _END):
            chance = max(self._words[word], 1) / self._total / 2
            if previous:
                chance = max(chance, self._pairs[previous, word] / max(self._words[previous], 1)) / 2
            cost, previous = cost - math.log(chance), word
        return cost


def grammar_for(expectation: Expectation, knows: Callable[[str], bool]) -> Grammar:
    known, stage = phrases(), expectation.stage
    weights = Counter([*known.decoys, "[unk]"])
    wanted = [" ".join(words) for words in known.commands]
    if stage is Stage.PAUSED:
        wanted = known.wordings[Command.RESUME]
    if stage is Stage.NAME:
        wanted = [*wanted, *known.first_names, *(name.lower() for name in expectation.names)]
    if stage in (Stage.MOVE, Stage.DEFENCE, Stage.OVER, Stage.NAME):
        weights.update(dict.fromkeys(known.by_name, tuning.LETTER_WEIGHT))
        weights.update(dict.fromkeys(known.accents, tuning.ACCENT_WEIGHT))
        weights.update(dict.fromkeys(known.nato.values(), tuning.NATO_WEIGHT))
        wanted += ["double", *map(" ".join, (*known.lead_ins, *known.corrections))]
        weights.update(" ".join(words) for words in known.trail_offs)
        weights.update(f"{letter.lower()} as in {word}" for word, letter in known.by_example.items())
        weights.update(f"{letter.lower()} as in {word}" for letter, word in known.nato.items())
        weights.update(dict.fromkeys(_spellings(expectation), tuning.FRAGMENT_WEIGHT))
    weights.update(dict.fromkeys(wanted, tuning.PHRASE_WEIGHT))
    everyday = [
        known.wordings[command][0]
        for command in (*EVERYDAY, *expectation.answers, *[Command.RESUME] * (stage is Stage.PAUSED))
        if isinstance(command, Command)
    ]
    weights.update(dict.fromkeys((phrase for phrase in everyday if phrase in wanted), tuning.EVERYDAY_WEIGHT))
    if stage.setting_up:
        weights.update(dict.fromkeys(map(" ".join, known.choices[stage]), tuning.EVERYDAY_WEIGHT))
    return Grammar(Counter({phrase: n for phrase, n in weights.items() if all(map(knows, phrase.split()))}))


def _spellings(expectation: Expectation) -> list[str]:
    if not expectation.fragment:
        return []
    wholes = [" ".join(each.lower()) for each in expectation.variant.extensions(expectation.fragment)]
    if expectation.variant is Variant.GHOST:
        return wholes
    ends = [phrases().wordings[end][0] for end in (Command.FRONT, Command.BACK)]
    return [*wholes, *(f"{name} {end}" for name in phrases().by_name for end in ends)]
