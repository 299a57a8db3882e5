"""Step four: act, ask, wait for more, or stay silent, whichever costs least. A pure function."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ghost_voice.hearing.caution import Costs
from ghost_voice.hearing.interpret.candidates import Candidate
from ghost_voice.hearing.weights import Weights
from ghost_voice.referee.commands import COMMANDS, Care
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Doubt,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Ruling,
    Spelling,
    Starting,
    Teaming,
    Unclear,
)

_MOST_OPTIONS = 3  # that a table can hold in mind
_RUNS_ON = 0.5  # how often more talk follows a lone word of it at once


class Action(StrEnum):
    ACT = "act"
    ASK = "ask"
    WAIT = "wait"
    IGNORE = "ignore"


Ranked = list[tuple[Candidate, float]]  # with their chances, the likeliest first
Option = tuple[float, Action, Intent | None]  # with its cost


@dataclass(frozen=True)
class Decision:
    action: Action
    why: str
    chances: Ranked
    intent: Intent | None = None
    runner_up: Letter | None = None
    patience: float = 0.0
    cost: float = 0.0  # that it is expected to have, and so the most that more evidence could save

    @property
    def basis(self) -> Candidate | None:
        """The likeliest candidate for what is done or asked about."""
        meant = self.intent.options if isinstance(self.intent, Doubt) else (self.intent,)
        found = (each for each, _ in self.chances if (each.intent or each.worth_asking) in meant)
        return next(found, None) if self.intent else None


def decide(candidates: Sequence[Candidate], weights: Weights, costs: Costs) -> Decision:
    scores = np.array(weights.scores(candidates), np.float64)
    chances = map(float, np.exp(scores - np.logaddexp.reduce(scores)))
    ranked = sorted(zip(candidates, chances, strict=True), key=lambda each: -each[1])
    if patience := _patience(ranked, costs):
        return Decision(Action.WAIT, f"more may follow within {patience} s", ranked, patience=patience)
    shares: defaultdict[Intent, float] = defaultdict(float)
    for candidate, chance in ranked:
        if intent := candidate.intent or candidate.worth_asking:
            shares[intent] += chance
    meant = sum(shares.values())
    shares.pop(Unclear(), None)
    order = sorted(shares, key=lambda each: -shares[each])
    # A sign misleads less than a question that lacks the answer.
    options: list[Option] = [
        (meant, Action.IGNORE, None),
        (costs.of_asking(_welcome(ranked, meant), meant * 2 / 3), Action.ASK, Unclear()),
        *(_options(order, shares, ranked, meant, costs) if order else ()),
    ]
    cost, action, intent = min(options, key=lambda each: each[0])
    others = ", ".join(f"{_name(*each[1:])} {each[0]:.2f}" for each in options if each[2] != intent)
    why = f"{meant:.0%} meant for the referee; to {_name(action, intent)} costs {cost:.2f}, against {others}"
    rivals = _alike(order, intent)[1:] if isinstance(intent, Letter) else []
    decision = Decision(action, why, ranked, intent, rivals[0] if rivals else None, cost=cost)
    if patience := _for_a_sentence(decision, costs):
        return Decision(Action.WAIT, "it may be the first word of a sentence", ranked, patience=patience)
    return decision


def _for_a_sentence(decision: Decision, costs: Costs) -> float:
    """The wait before a lone letter is answered, if hearing whether talk runs on from it is worth that."""
    talk, chance = next(each for each in decision.chances if each[0].sort is None)
    if not (decision.basis and decision.basis.letter):
        return 0.0
    interrupting = costs.of_acting(0, 0) if decision.action is Action.ACT else costs.of_asking(0, 0)
    worth_it = chance * _RUNS_ON * interrupting > (1 - chance) * costs.of_waiting(talk.patience)
    return talk.patience if worth_it else 0.0


def _patience(ranked: Ranked, costs: Costs) -> float:
    """The longest wait that costs less than cutting in would."""
    cutting_in, finished = 0.0, 1.0
    # To read back half a word helps nobody, though a whole one may have been said.
    least = ranked[0][0].patience if isinstance(ranked[0][0].intent, Spelling) else 0.0
    for candidate, chance in sorted(ranked, key=lambda each: -each[0].patience):
        if not candidate.sort:  # talk, which is not waited on for its own sake
            continue
        cutting_in += chance * costs.of_cutting_in(isinstance(candidate.intent, Spelling))
        finished -= chance
        if cutting_in > finished * costs.of_waiting(candidate.patience):
            return max(candidate.patience, least)
    return least


def _options(
    order: list[Intent], shares: dict[Intent, float], ranked: Ranked, meant: float, costs: Costs
) -> Iterator[Option]:
    best = order[0]
    chance = sum(chance for each, chance in ranked if each.intent == best and not each.only_asked)
    if isinstance(best, Spelling | Naming):  # it is read back, which is a question already
        kind = sum(share for intent, share in shares.items() if type(intent) is type(best))
        yield costs.of_acting(kind, meant), Action.ACT, best
        return
    if isinstance(best, Choice):
        chance = sum(chance for each, chance in ranked if each.sounds_like(best))
        yield costs.of_choosing(chance, _welcome(ranked, meant)), Action.ACT, best
        return
    if _is_confirmed(best):
        # A "no" puts it right.
        yield costs.of_asking(_welcome(ranked, meant), meant - chance), Action.ACT, best
        return
    if isinstance(best, Letter):
        alike = _alike(order, best)[:_MOST_OPTIONS]
        for count in range(1, len(alike) + 1):
            # In the alphabet's order, so that the question gives nothing away.
            doubt = Doubt(tuple(sorted(alike[:count], key=lambda each: each.letter)))
            yield (
                costs.of_asking(meant, meant - sum(map(shares.__getitem__, alike[:count])), count),
                Action.ASK,
                doubt,
            )
    elif isinstance(best, Command) and (COMMANDS[best].unconfirmed or chance < shares[best]):
        yield costs.of_asking(meant, meant - shares[best]), Action.ASK, Doubt((best,))
    else:  # it changes nothing
        yield costs.of_replying(chance, meant), Action.ACT, best
        return
    listening = meant + sum(chance * (each.attentive - each.idle) for each, chance in ranked)
    yield costs.of_acting(chance, listening), Action.ACT, best


def _welcome(ranked: Ranked, meant: float) -> float:
    """The chance that a reply interrupts nobody."""
    return 1.0 if any(each.awaited for each, _ in ranked) else meant


def _is_confirmed(intent: Intent) -> bool:
    """The referee reads it back, so acting on it is no more than a question."""
    if isinstance(intent, Command):
        return COMMANDS[intent].care is Care.CONFIRMED
    return isinstance(intent, Rearranging | Teaming | Starting | Ruling)


def _alike(order: list[Intent], best: Letter) -> list[Letter]:
    return [each for each in order if isinstance(each, Letter) and each.mend == best.mend]


def _name(action: Action, intent: Intent | None) -> str:
    if isinstance(intent, Doubt):
        return f"ask about {len(intent.options)}"
    return "give a sign" if intent == Unclear() else action
