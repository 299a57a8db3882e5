"""Whether a letter that is given a chance of 80% is right eight times in ten."""

from collections import defaultdict

import numpy as np

from ghost_voice.hearing.decide import Decision
from ghost_voice.referee.intents import Letter

Forecast = tuple[float, bool]  # the likeliest letter's chance, and whether it was the one said
_EDGES = (0.4, 0.6, 0.8, 0.95)


def forecast_of(decision: Decision, said: Letter) -> Forecast | None:
    """Among the letters alone, as these trials hold no talk."""
    shares: defaultdict[Letter, float] = defaultdict(float)
    for candidate, chance in decision.chances:
        if isinstance(candidate.intent, Letter):
            shares[candidate.intent] += chance
    if not shares:
        return None
    best = max(shares, key=shares.__getitem__)
    return shares[best] / sum(shares.values()), best == said


def reliability(forecasts: list[Forecast]) -> str:
    chances, right = np.array(forecasts, float).reshape(-1, 2).T
    bins = [inside for n in range(len(_EDGES) + 1) if (inside := np.digitize(chances, _EDGES) == n).any()]
    gap = sum(abs((chances - right)[each].sum()) for each in bins) / max(len(chances), 1)
    told = (
        f"{chances[each].mean():.0%} were right {right[each].mean():.0%} (n={each.sum()})" for each in bins
    )
    return f"Letters given {'; '.join(told)}. Mean gap {100 * gap:.1f} points."
