"""Hears a spelled word. The word list may settle a doubtful letter, and never overrides a clear one."""

import math
from collections.abc import Iterator

from ghost_voice.hearing import tuning
from ghost_voice.hearing.recognizer import Evidence
from ghost_voice.hearing.slots import NOTHING, Slot, slots_of
from ghost_voice.hearing.talk import against_talk
from ghost_voice.language.parse import without_end
from ghost_voice.language.phrases import phrases
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Command
from ghost_voice.rules import Variant

_BEAM = 300


class Defence:
    def __init__(self, expectation: Expectation) -> None:
        self._expected = expectation
        self._bursts: list[tuple[list[Slot], float]] = []
        self._named = False  # the first burst was a word that is also a letter, such as HOTEL
        self.done = False

    def add(self, views: list[Evidence]) -> None:
        known, evidence = phrases(), against_talk(views)
        top = max(evidence.values())
        endings = [tuple(wording.split()) for wording in known.wordings[Command.DONE]]
        shortened = {
            rest: score
            for words, score in evidence.items()
            if (rest := without_end(words, endings)) is not None
        }
        if self._bursts or any(shortened):
            self.done = max(shortened.values(), default=-math.inf) > top - tuning.DONE_COST
        slots, odds = slots_of(shortened if self.done else evidence)
        if not self._bursts:
            best = max(evidence, key=evidence.__getitem__)
            self._named = any(best[: len(word)] == word for word in known.by_nato) and len(best) <= 2
        if slots:
            self._bursts.append((slots, odds))

    @property
    def begun(self) -> bool:
        return bool(self._bursts)

    def spelling(self) -> str | None:
        """None if it was only talk."""
        readings = [reading for start in range(len(self._bursts)) for reading in self._readings(start)]
        cost, letters = min(readings, default=(0.0, ""))
        # While a spelling is being confirmed, the rest of it may still come.
        shortest = 1 if self._expected.answers else 2
        return letters if cost < 0 and len(letters) >= shortest else None

    def _readings(self, start: int) -> Iterator[tuple[float, str]]:
        """Each with its cost against all talk, if the spelling began at this burst."""
        expected, slots, base = self._expected, [], 0.0
        for place, (more, odds) in enumerate(self._bursts[start:], start):
            if place == 0 and self._named:
                odds = min(odds, -tuning.NAMED_WORD_COST)
            if len(more) == 1 or odds > 0 or place == start:
                # A burst that may be talk is a slot that may be empty.
                skip = max(odds + tuning.MID_SPELLING_ODDS * (place > start), -tuning.CLEAR_COST)
                slots += more if len(more) > 1 else [_with_nothing(more[0], skip)]
                base -= odds if len(more) > 1 or place == start else max(odds, 0)
            elif odds > -tuning.UNHEARD_COST:
                slots += more
        free = "".join(min(slot, key=slot.__getitem__) for slot in slots)
        yield base + tuning.UNFITTING_COST, free
        for letters, cost in _search(slots, expected).items():
            yield base + cost - tuning.AWAITED_ODDS - tuning.FITTING_ODDS * len(expected.fragment), letters


def _with_nothing(slot: Slot, cost: float) -> Slot:
    shift = max(-cost, 0)
    return {**{letter: each + shift for letter, each in slot.items()}, NOTHING: cost + shift}


def _search(slots: list[Slot], expected: Expectation) -> dict[str, float]:
    """The cheapest spellings that fit the fragment, a real word having its odds taken off."""
    fragment, variant, words = expected.fragment, expected.variant, expected.words
    paths = {"": 0.0}
    for slot in slots:
        longer: dict[str, float] = {}
        for letters, so_far in paths.items():
            choices = {letter: cost for letter, cost in slot.items() if cost <= tuning.CLEAR_COST}
            if variant is Variant.GHOST and len(letters) < len(fragment):
                wanted = fragment[len(letters)]  # known already, so it needs less evidence
                choices = {
                    wanted: slot.get(wanted, tuning.UNHEARD_COST),
                    NOTHING: slot.get(NOTHING, tuning.UNHEARD_COST),
                }
            for letter, cost in choices.items():
                longer[letters + letter] = min(so_far + cost, longer.get(letters + letter, so_far + cost))
        ranked = sorted(longer, key=longer.__getitem__)
        alive = [letters for letters in ranked if words and words.span(letters)]
        paths = {letters: longer[letters] for letters in (*alive[:_BEAM], *ranked[:10])}
    return {
        letters: cost - tuning.WORD_LETTER_ODDS * len(letters) * bool(words and letters in words)
        for letters, cost in paths.items()
        if variant.fits(letters, fragment)
    }
