"""`hear --explain`: why each utterance was acted on, asked about or ignored."""

import textwrap
from typing import Any

from ghost_voice.hearing.ear import Hearing
from ghost_voice.hearing.recognize import GLANCE, VOSK

_READINGS, _LEAST_CHANCE, _FEWEST = 3, 0.01, 3
_UNBROKEN = "\N{NO-BREAK SPACE}"  # keeps a feature on one line, so that it can be searched for


def as_json(hearing: Hearing) -> dict[str, Any]:
    heard, decision = hearing.observation, hearing.decision
    shown = [
        each for place, each in enumerate(decision.chances) if place < _FEWEST or each[1] >= _LEAST_CHANCE
    ]
    return {
        "start": round(heard.start, 2),
        "end": round(heard.end, 2),
        "readings": {
            _public(name): [
                " ".join(words)
                for words in sorted(found.readings, key=lambda words: -found.readings[words])[:_READINGS]
            ]
            for name, found in heard.evidence.items()
        },
        "candidates": [
            {
                "meaning": candidate.label,
                "chance": round(chance, 3),
                "features": {
                    _public(name): round(float(value), 2)
                    for name, value in candidate.features.items()
                    if value
                },
            }
            for candidate, chance in shown
        ],
        "action": decision.action,
        "why": decision.why if heard.evidence else "it was a tune, or went on too long to be for the referee",
    }


def _public(name: str) -> str:
    """A glance's words are Vosk's, and programs know them by that name."""
    return name.replace(GLANCE, VOSK)


def as_text(hearing: Hearing) -> str:
    told = as_json(hearing)
    lines = [f"  {told['start']:.2f} to {told['end']:.2f} s, {told['action']}: {told['why']}"]
    lines += [
        f"    {name} heard: {' | '.join(each or '(nothing)' for each in found)}"
        for name, found in told["readings"].items()
    ]
    for each in told["candidates"]:
        lines.append(f"    {each['chance']:6.1%}  {each['meaning']}")
        features = (f"{name} {value:g}".replace(" ", _UNBROKEN) for name, value in each["features"].items())
        lines += textwrap.wrap("; ".join(features), 110, initial_indent=" " * 12, subsequent_indent=" " * 12)
    return "\n".join(lines).replace(_UNBROKEN, " ")
