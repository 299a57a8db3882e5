"""What the model does with wordings that it was not trained on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ghost_voice.language import Language
from ghost_voice.language.model import Chances, Model
from ghost_voice.language.model.kinds import KINDS, Filled
from ghost_voice.language.policy import decided, is_harmless
from ghost_voice.referee.intents import Doubt, Intent, Silence, Unclear
from training.wording.examples import Example

_VERDICTS = ("right", "asked", "missed", "wrong question", "wrong answer", "wrong")
_BANDS = (0.0, 0.5, 0.7, 0.9, 0.97, 1.001)


@dataclass(frozen=True)
class Trial:
    example: Example
    meant: Intent | None
    chances: Chances

    @property
    def idle(self) -> bool:
        return self.meant in (None, Unclear())

    def verdict(self) -> str:
        done = decided(self.chances, self.example.expectation)
        if done in (Silence.UNKNOWN, Unclear()):
            return "right" if self.idle else "missed"
        if isinstance(done, Doubt):
            return "asked" if self.meant in done.options else "wrong question"
        return "right" if done == self.meant else "wrong answer" if is_harmless(done) else "wrong"


def trials(model: Model, language: Language, examples: Iterable[Example]) -> list[Trial]:
    """Only of the lines that no template reads."""
    found = []
    for example in examples:
        kind, expectation = KINDS[example.kind], example.expectation
        tokens = model.marker.mark(example.words, expectation, example.by_ear)
        values = tuple(example.slots[slot] for slot in kind.slots)
        places = [
            [place for place, token in enumerate(tokens) if value in token.values(slot)]
            for slot, value in zip(kind.slots, values, strict=True)
        ]
        if all(places) and not language.parse(example.words, expectation):
            filled = Filled(values, tuple(each[-1] for each in places), tokens, expectation)
            meant = kind.intent(filled) if kind.legal(expectation) else None
            found.append(Trial(example, meant, model.guess(example.words, expectation, example.by_ear)))
    return found


def report(name: str, tried: list[Trial]) -> str:
    rows = [f"{name}: {len({each.example.family for each in tried})} families"]
    for label, idle in (("for the referee", False), ("talk", True)):
        verdicts = Counter(each.verdict() for each in tried if each.idle == idle)
        shares = (
            f"{verdict} {100 * verdicts[verdict] / max(verdicts.total(), 1):.1f}" for verdict in _VERDICTS
        )
        rows.append(f"  {label}, {verdicts.total()} lines: {', '.join(shares)}")
    firsts = [(*next(iter(each.chances.items())), each.meant) for each in tried]
    error = 0.0
    for low, high in pairwise(_BANDS):
        if band := [(chance, first == meant) for first, chance, meant in firsts if low <= chance < high]:
            said, true = (sum(column) / len(band) for column in zip(*band, strict=True))
            error += abs(said - true) * len(band) / len(firsts)
            rows.append(f"  likeliest at {said:.2f} is right {true:.2f} of {len(band)} times")
    return "\n".join([*rows, f"  expected calibration error {error:.3f}"])
