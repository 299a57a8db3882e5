"""Turns the readings of a spelled burst into a row of slots, each with the letters that it may hold."""

from difflib import SequenceMatcher

from ghost_voice.hearing import tuning
from ghost_voice.hearing.recognizer import Evidence
from ghost_voice.language.parse import spelled
from ghost_voice.language.phrases import Words, phrases
from ghost_voice.rules import ALPHABET

Slot = dict[str, float]  # the cost of each letter, and of NOTHING; the cheapest is 0
NOTHING, _BLUR = "", "?"


def slots_of(evidence: Evidence) -> tuple[list[Slot], float]:
    """The slots, and the odds that the burst was letters rather than talk."""
    readings: dict[str, float] = {}
    for words, score in evidence.items():
        letters, cost = _letters(words)
        if letters.strip(_BLUR):
            readings[letters] = max(score - cost, readings.get(letters, float("-inf")))
    if not readings:
        return [], float("-inf")
    # Any letter matches a little of any sound, so each must earn its place.
    costs = {letters: tuning.EXTRA_LETTER_COST * len(letters) - score for letters, score in readings.items()}
    best = min(costs, key=costs.__getitem__)
    # Between each two letters lies a slot for one that the best reading lacks.
    slots: list[Slot] = [{NOTHING: 0.0} for _ in range(2 * len(best) + 1)]
    slots[1::2] = [{letter: 0.0} for letter in best]
    for letters, cost in costs.items():
        for place, letter in _changes(best, letters):
            slots[place][letter] = min(cost - costs[best], slots[place].get(letter, cost - costs[best]))
    odds = readings[best] - tuning.SPELLED_LETTER_COST * len(best)
    return [_without_blur(slot) for slot in slots if set(slot) != {NOTHING}], odds


def _letters(words: Words) -> tuple[str, float]:
    """The letters in a reading, with a blur for each other word among them, and what that costs."""
    if found := spelled(words):
        return found[0], 0.0
    by_name = phrases().by_name
    letters = "".join(by_name.get(word, _BLUR) for word in words)
    if len(letters.replace(_BLUR, "")) < 2:
        return "", 0.0
    return letters, tuning.BLUR_COST * letters.count(_BLUR)


def _changes(best: str, other: str) -> list[tuple[int, str]]:
    if len(best) == len(other):
        return [(2 * place + 1, letter) for place, letter in enumerate(other) if letter != best[place]]
    changes = []
    for _, start, end, other_start, other_end in SequenceMatcher(None, best, other, False).get_opcodes():
        swapped = other[other_start:other_end]
        changes += [
            (2 * place + 1, swapped[place - start : place - start + 1]) for place in range(start, end)
        ]
        changes += [(2 * end, letter) for letter in swapped[end - start : end - start + 1]]
    return changes


def _without_blur(slot: Slot) -> Slot:
    if _BLUR in slot:
        blur = slot.pop(_BLUR)
        slot = {letter: min(slot.get(letter, blur + 1), blur + 1) for letter in (*ALPHABET, NOTHING)}
    cheapest = min(slot.values())
    return {letter: cost - cheapest for letter, cost in slot.items()}
