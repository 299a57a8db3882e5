"""The trained model, for wordings that no template has. training/wording/ fits it."""

from collections import defaultdict
from itertools import product
from math import prod

import numpy as np

from ghost_voice.language.model.kinds import KINDS, Filled
from ghost_voice.language.model.marks import Marker, Slot, Token
from ghost_voice.language.model.network import Network, Weights
from ghost_voice.language.phrases import Phrases
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Intent

Chances = dict[Intent | None, float]
MOST_WORDS = 30  # nobody says more to a referee
_NEGLIGIBLE = 0.002


class Model:
    def __init__(self, known: Phrases, weights: Weights) -> None:
        self.network = Network(weights)
        self.marker = Marker(known, self.network.vocabulary)

    def guess(self, words: Words, expectation: Expectation, by_ear: bool) -> Chances:
        """What cannot be meant now, or lacks its slot, counts as talk."""
        if not 0 < len(words) <= MOST_WORDS:
            return {None: 1.0}
        tokens = self.marker.mark(words, expectation, by_ear)
        kinds, pointers = self.network.run([token.features for token in tokens])
        fillers = {slot: _fillers(tokens, slot, scores) for slot, scores in pointers.items()}
        chances: Chances = defaultdict(float)
        for name, chance in kinds.items():
            kind = KINDS[name]
            if chance < _NEGLIGIBLE or not kind.legal(expectation):
                continue
            for filling in product(*(fillers[slot] for slot in kind.slots)):
                share = chance * prod(each for _, _, each in filling)
                if share >= _NEGLIGIBLE:
                    places = tuple(place for place, _, _ in filling)
                    values = tuple(value for _, value, _ in filling)
                    chances[kind.intent(Filled(values, places, tokens, expectation))] += share
        chances[None] += max(1 - sum(chances.values()), 0.0)
        return dict(sorted(chances.items(), key=lambda each: -each[1]))


def _fillers(tokens: list[Token], slot: Slot, scores: list[float]) -> list[tuple[int, str, float]]:
    """Each token that could fill the slot: its place, its value and its chance."""
    places = [place for place, token in enumerate(tokens) if token.values(slot)]
    if not places:
        return []
    odds = np.exp(np.array([scores[place] for place in places]) - max(scores[place] for place in places))
    return [
        (place, value, float(chance) / len(tokens[place].values(slot)))
        for place, chance in zip(places, odds / odds.sum(), strict=True)
        for value in tokens[place].values(slot)
    ]
