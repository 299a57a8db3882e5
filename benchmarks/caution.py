"""Plots right against wrong lone letters across the cost of a wrong move, for each choice of recognizer."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.cases import Case
from benchmarks.corpus import corpus_parser, load, new_listener
from benchmarks.hearing import hear, tables
from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Caution, Costs
from ghost_voice.hearing.decide import Action, decide
from ghost_voice.hearing.ear import Hearing
from ghost_voice.referee.intents import Letter

_NAMED = {each.costs.wrong_move: each for each in Caution}
_WRONG_MOVES = sorted({*_NAMED, *map(float, np.geomspace(0.6, 20, 14))})


def acts(folder: Path, recognizer: str, cases: list[Case]) -> list[list[int]]:
    """For each case and cost: 1 if right, -1 if wrong. The sound is heard once, and decided at every cost."""
    listener, found = new_listener(recognizer), []
    for case in cases:
        hearings: list[Hearing] = []
        listener.explain = hearings.append
        hear(load(folder), listener, case, "table")
        found.append([_outcome(hearings, Letter(case.expected.upper()), cost) for cost in _WRONG_MOVES])
    return found


def _outcome(hearings: list[Hearing], wanted: Letter, wrong_move: float) -> int:
    costs, made = Costs(wrong_move, Caution.NORMAL.costs.question), []
    for each in hearings:
        if each.observation.evidence and each.decision.action is not Action.WAIT:
            fitted = weights.fitted()[weights.key(each.observation.evidence)]
            candidates = [candidate for candidate, _ in each.decision.chances]
            decision = decide(candidates, fitted, costs)
            if decision.action is Action.WAIT:  # at this cost alone, and nothing follows a lone letter
                decision = decide([candidate.stalled() for candidate in candidates], fitted, costs)
            made += [decision.intent] if decision.action is Action.ACT else []
    return 0 if not made else 1 if made == [wanted] else -1


def main() -> None:
    from matplotlib.figure import Figure

    parser = corpus_parser(__doc__)
    parser.add_argument("plot", type=Path)
    args = parser.parse_args()
    figure = Figure(figsize=(6.4, 4.4), layout="constrained")
    axes = figure.subplots()
    for recognizer in ("both", "whisper", "vosk"):
        with ProcessPoolExecutor(args.jobs) as pool:
            parts = pool.map(partial(acts, args.corpus, recognizer), tables(load(args.corpus), ["letter"]))
            outcomes = np.array([each for part in parts for each in part])
        right, wrong = (100 * (outcomes == each).mean(axis=0) for each in (1, -1))
        (line,) = axes.plot(wrong, right, label=f"--recognizer {recognizer}")
        for cost, caution in _NAMED.items():
            point = wrong[_WRONG_MOVES.index(cost)], right[_WRONG_MOVES.index(cost)]
            axes.plot(*point, "o", color=line.get_color())
            axes.annotate(caution, point, xytext=(5, -10), textcoords="offset points", fontsize=8)
            print(f"{recognizer:<8} {caution:<7} right {point[1]:.1f}  wrong {point[0]:.1f}")
    axes.set(xlabel="Wrong, %", ylabel="Right, %", title="A lone letter at the table, across --caution")
    axes.legend(loc="lower right")
    axes.grid(alpha=0.3)
    figure.savefig(args.plot, dpi=90)


if __name__ == "__main__":
    main()
