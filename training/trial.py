"""Tries fitted weights on tellings that they were not fitted on, with the product's own decisions."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from benchmarks.calibration import Forecast, forecast_of
from ghost_voice.hearing.caution import Costs
from ghost_voice.hearing.decide import Action, Decision, decide
from ghost_voice.hearing.ear import heard_by, is_settled, with_latest, worth_a_glance
from ghost_voice.hearing.interpret import interpret
from ghost_voice.hearing.interpret.candidates import Observation
from ghost_voice.hearing.recognize import GLANCE, VOSK, WHISPER
from ghost_voice.hearing.weights import Weights
from ghost_voice.referee.intents import Doubt, Letter, Naming
from training.moments import is_meant
from training.tellings import Telling, interpreter_for

BOTH, AT_A_GLANCE = (VOSK, WHISPER), (GLANCE,)
Policy = Mapping[tuple[str, ...], Weights]  # for each of those


@dataclass
class Tally:
    verdicts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by kind
    seconds: Counter[str] = field(default_factory=Counter)
    forecasts: list[Forecast] = field(default_factory=list)

    def add(self, telling: Telling, policy: Policy, costs: Costs) -> None:
        recording, meant = telling.recording, telling.recording.meant
        made = list(decisions(telling, policy, costs))
        acts = [each.intent for each in made if each.action is Action.ACT]
        acts = [each for each in acts if each == meant or not isinstance(each, Naming)]
        questions = [each.intent for each in made if each.action is Action.ASK]
        if meant is None:
            verdicts = ["act"] * len(acts) + ["question"] * len(questions)
        elif acts:
            verdicts = ["right" if is_meant(acts[0], meant) else "wrong"]
        else:
            offered = any(isinstance(each, Doubt) and meant in each.options for each in questions)
            verdicts = ["asked" if offered else "sign" if questions else "missed"]
        self.verdicts.update((recording.kind, each) for each in (*verdicts, "cases"))
        self.seconds[recording.kind] += round(100 * (recording.end - recording.start))
        if isinstance(meant, Letter) and recording.kind == "letter" and len(recording.observations) == 1:
            self.forecasts += filter(None, [forecast_of(made[-1], meant)])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.verdicts + other.verdicts, self.seconds + other.seconds, self.forecasts + other.forecasts
        )

    def lines(self) -> Iterator[str]:
        for kind in sorted(self.seconds):
            counts = ", ".join(f"{name} {n}" for (of, name), n in sorted(self.verdicts.items()) if of == kind)
            yield f"  {kind:<13} {self.seconds[kind] / 6000:5.1f} min: {counts}"


def decisions(telling: Telling, policy: Policy, costs: Costs) -> Iterator[Decision]:
    expected, heard = telling.recording.expectation, telling.recording.observations
    interpreter = interpreter_for(expected)
    window: list[Observation] = []
    for latest, following in zip(heard, [*heard[1:], None], strict=False):
        window = with_latest(window, latest)
        for recognizers in (AT_A_GLANCE, BOTH) if worth_a_glance(latest, expected) else (BOTH,):
            candidates = interpret(
                interpreter, [heard_by(each, recognizers) for each in window], telling.memory
            )
            if is_settled(decision := decide(candidates, policy[recognizers], costs), costs):
                break
        if decision.patience and not (following and following.start - latest.end < decision.patience):
            decision = decide([each.stalled() for each in candidates], policy[BOTH], costs)
        window = [] if decision.intent else window
        yield decision
