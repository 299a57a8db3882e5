"""Step four: act, ask, wait for more, or stay silent, whichever costs least. A pure function.

The fitted chances are calibrated, so the whole policy is two costs, in units of one ignored move.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ghost_voice.hearing.caution import Costs
from ghost_voice.hearing.interpret.candidates import WORD_LIST, Candidate
from ghost_voice.hearing.weights import Weights
from ghost_voice.referee.intents import (
    UNCONFIRMED,
    Command,
    Defining,
    Doubt,
    Intent,
    Letter,
    Rearranging,
    Spelling,
    Unclear,
)

CLEAR = 0.9  # with this share by its sound alone, a letter or a spelling is never outvoted by the word list
_A_GUESS = 0.5  # a move that is no likelier is never played, however cheap it is to put right
_WORTH_WAITING = 0.05  # the chance of more to come
_WORTH_OFFERING = 0.04  # the chance that earns a letter its place in a question
_MOST_OPTIONS = 3


class Action(StrEnum):
    ACT = "act"
    ASK = "ask"
    WAIT = "wait"
    IGNORE = "ignore"


@dataclass(frozen=True)
class Decision:
    action: Action
    why: str
    chances: list[tuple[Candidate, float]]  # the likeliest first
    intent: Intent | None = None
    runner_up: Letter | None = None
    patience: float = 0.0

    @property
    def certainty(self) -> float:
        """The chance that no other recognizer would change it."""
        return sum(
            chance for each, chance in self.chances if each.intent == self.intent and not each.patience
        )


def decide(candidates: Sequence[Candidate], weights: Weights, costs: Costs) -> Decision:
    ranked = sorted(zip(candidates, chances(candidates, weights), strict=True), key=lambda each: -each[1])
    if patience := _patience(ranked):
        return Decision(Action.WAIT, f"more may follow within {patience} s", ranked, patience=patience)
    shares: defaultdict[Intent, float] = defaultdict(float)
    sure: defaultdict[Intent | None, float] = defaultdict(float)
    for candidate, chance in ranked:
        sure[candidate.intent] += chance
        if intent := candidate.intent or candidate.worth_asking:
            shares[intent] += chance
    meant = sum(shares.values())
    shares.pop(Unclear(), None)
    order = sorted(shares, key=lambda each: -shares[each])
    choices: list[tuple[float, Action, Intent | None]] = [(meant, Action.IGNORE, None)]
    if order:
        idle = sum(chance for each, chance in ranked if each.idle)
        choices += _choices(order, shares, sure[order[0]], meant, idle, costs)
    # A sign is quicker than a question that misses, and as surely has it said again.
    choices.append((costs.of_asking(meant, meant * 2 / 3), Action.ASK, Unclear()))
    cost, action, intent = min(choices, key=lambda each: each[0])
    others = ", ".join(f"{_name(*each[1:])} {each[0]:.2f}" for each in choices if each[2] != intent)
    why = f"{meant:.0%} meant for the referee; to {_name(action, intent)} costs {cost:.2f}, against {others}"
    rivals = _alike(order, intent)[1:] if isinstance(intent, Letter) else []
    return Decision(action, why, ranked, intent, rivals[0] if rivals else None)


def chances(candidates: Sequence[Candidate], weights: Weights) -> list[float]:
    scores = weights.scores(candidates).astype(np.float64)
    by_sound = weights.scores([each.without(WORD_LIST) for each in candidates])
    rivals = [place for place, each in enumerate(candidates) if isinstance(each.intent, Letter | Spelling)]
    shares: defaultdict[Intent | None, float] = defaultdict(float)
    for place, share in zip(rivals, _softmax(by_sound[rivals]), strict=True):
        shares[candidates[place].intent] += share
    if shares and shares[clear := max(shares, key=shares.__getitem__)] >= CLEAR:
        own = [place for place in rivals if candidates[place].intent == clear]
        scores[own] = np.maximum(scores[own], by_sound[own])
        scores[rivals] = np.minimum(scores[rivals], by_sound[rivals] + max(scores[own] - by_sound[own]))
    return _softmax(scores)


def _softmax(scores: "np.ndarray") -> list[float]:
    return list(map(float, np.exp(scores - np.logaddexp.reduce(scores))))


def _patience(ranked: list[tuple[Candidate, float]]) -> float:
    """The longest wait that is worth it. Past the usual pauses, it must be likelier than not."""
    waiting = 0.0
    for candidate, chance in sorted(ranked, key=lambda each: -each[0].patience):
        waiting += chance
        if waiting > (_WORTH_WAITING if candidate.patience <= 2 else 0.5):
            return candidate.patience
    return 0.0


def _choices(
    order: list[Intent], shares: dict[Intent, float], chance: float, meant: float, idle: float, costs: Costs
) -> list[tuple[float, Action, Intent]]:
    best = order[0]
    if isinstance(best, Letter):
        alike = _alike(order, best)[:_MOST_OPTIONS]
        offered = [each for each in alike if each is best or shares[each] > _WORTH_OFFERING * meant]
        covered = sum(shares[each] for each in offered)
        # In the alphabet's order, so that the question gives nothing away.
        doubt = Doubt(tuple(sorted(offered, key=lambda each: each.letter)))
    elif isinstance(best, Command) and best in UNCONFIRMED:
        doubt, covered = Doubt((best,)), chance
    elif isinstance(best, Command | Rearranging | Defining):  # it is confirmed, or changes nothing
        return [((1 - chance) * costs.wrong_move, Action.ACT, best)]
    else:  # a spelling or a name is read back, which is a question already
        kind = sum(share for intent, share in shares.items() if type(intent) is type(best))
        return [(costs.of_acting(kind, meant), Action.ACT, best)]
    asking = (costs.of_asking(meant, meant - covered), Action.ASK, doubt)
    acting = (costs.of_acting(chance, meant - idle), Action.ACT, best)
    return [acting, asking] if chance > _A_GUESS else [asking]


def _alike(order: list[Intent], best: Letter) -> list[Letter]:
    return [each for each in order if isinstance(each, Letter) and each.mend == best.mend]


def _name(action: Action, intent: Intent | None) -> str:
    return "give a sign" if intent == Unclear() else action
