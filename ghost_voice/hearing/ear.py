"""Takes utterances through recognize, interpret and decide, and remembers the last few."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Costs
from ghost_voice.hearing.decide import Action, Decision, decide
from ghost_voice.hearing.interpret import interpret
from ghost_voice.hearing.interpret.candidates import Candidate, Observation
from ghost_voice.hearing.interpret.scene import Scene
from ghost_voice.hearing.pitch import is_a_tune, pitch_of
from ghost_voice.hearing.recognize import VOSK, Evidence, Recognizer
from ghost_voice.hearing.segment import Utterance
from ghost_voice.hearing.voices import Voice
from ghost_voice.referee.expectation import Expectation, Lesson, Stage
from ghost_voice.referee.intents import Doubt, Letter
from ghost_voice.rules import WordList

FORGOTTEN_SECONDS = 5.0  # after so long a pause, an utterance owes nothing to those before
MOST_UTTERANCES = 24
_CERTAIN = 0.96  # Vosk alone so sure leaves nothing for Whisper to change


@dataclass(frozen=True)
class Hearing:
    """One utterance, and what it makes of the window."""

    utterance: Utterance
    observation: Observation
    candidates: list[Candidate]
    decision: Decision


def observe(utterance: Utterance, evidence: Mapping[str, Evidence], voice: Voice) -> Observation:
    level, over_noise = utterance.decibels, utterance.decibels - utterance.noise_decibels
    return Observation(
        utterance.start,
        utterance.end,
        level,
        over_noise,
        evidence,
        voice.under_usual(level),
        pitch_of(utterance.samples),
    )


def with_latest(window: list[Observation], latest: Observation) -> list[Observation]:
    kept = [latest]
    for each in reversed(window[1 - MOST_UTTERANCES :]):
        if kept[0].start - each.end > FORGOTTEN_SECONDS:
            break
        kept.insert(0, each)
    return kept


class Ear:
    def __init__(self, recognizers: Mapping[str, Recognizer], everyday: WordList) -> None:
        self._recognizers, self._everyday = recognizers, everyday
        self._voices: defaultdict[str, Voice] = defaultdict(Voice)
        # The latest letter, by player and fragment: the utterance, and the letter that it was most like.
        self._letters: dict[tuple[str, str], tuple[Utterance | None, str]] = {}
        self.expect(Expectation(Stage.PAUSED))

    def expect(self, expectation: Expectation) -> None:
        self._scene = Scene(expectation, self._everyday)
        self.forget()

    def forget(self) -> None:
        self._heard: list[Hearing] = []

    def prepare(self) -> None:
        for recognizer in self._recognizers.values():
            recognizer.prepare(self._scene.expectation)

    def hear(self, utterance: Utterance, costs: Costs) -> Hearing:
        """Nothing is remembered until `keep`, as the speaker may yet go on."""
        evidence: dict[str, Evidence] = {}
        if len(utterance.samples) and not is_a_tune(utterance.samples):
            for name in sorted(self._recognizers, key=lambda name: name != VOSK):
                if evidence and (hearing := self._settled(utterance, evidence, costs)):
                    return hearing
                evidence = {**evidence, name: self._recognizers[name].recognize(utterance, self._expected)}
        return self._weigh(utterance, evidence, [each.observation for each in self._heard], costs)

    def keep(self, hearing: Hearing) -> None:
        self._heard = [*self._heard[1 - MOST_UTTERANCES :], hearing]

    def stall(self, costs: Costs) -> Decision:
        """The quiet has outlasted the wait."""
        latest = self._heard[-1]
        return decide(
            [each.stalled() for each in latest.candidates], self._weights(latest.observation), costs
        )

    def conclude(self, decision: Decision) -> None:
        """The referee is being told, so what follows is something new."""
        meant = decision.intent.options[0] if isinstance(decision.intent, Doubt) else decision.intent
        if isinstance(meant, Letter) and not meant.mend:
            covers = next(each.covers for each, _ in decision.chances if each.intent == meant)
            heard = [each for each in self._heard if each.observation in covers] or self._heard[-1:]
            if decision.action is Action.ACT:
                for each in heard:
                    self._adapt(self._expected.player, each.utterance)
            if not self._expected.answers:
                self._note(heard[-1], adapted=decision.action is Action.ACT)
        self._heard = []

    def learn(self, lesson: Lesson) -> None:
        if noted := self._letters.pop((lesson.player, lesson.fragment), None):
            utterance, like = noted
            self._voices[lesson.player].slips[like, lesson.letter] += 1
            if utterance:
                self._adapt(lesson.player, utterance)

    @property
    def _expected(self) -> Expectation:
        return self._scene.expectation

    def _settled(self, utterance: Utterance, evidence: dict[str, Evidence], costs: Costs) -> Hearing | None:
        """What the first recognizer makes of it alone, if a second could not change that."""
        if self._expected.stage in (Stage.DEFENCE, Stage.NAME):  # only Whisper knows every word
            return None
        earlier = [
            replace(
                each.observation,
                evidence={
                    name: found for name, found in each.observation.evidence.items() if name in evidence
                },
            )
            for each in self._heard
        ]
        hearing = self._weigh(utterance, evidence, earlier, costs)
        return hearing if hearing.decision.certainty > _CERTAIN else None

    def _weigh(
        self, utterance: Utterance, evidence: dict[str, Evidence], earlier: list[Observation], costs: Costs
    ) -> Hearing:
        voice = self._voices[self._expected.player]
        observation = observe(utterance, evidence, voice)
        candidates = interpret(self._scene, with_latest(earlier, observation), voice.slips)
        return Hearing(
            utterance, observation, candidates, decide(candidates, self._weights(observation), costs)
        )

    def _weights(self, observation: Observation) -> weights.Weights:
        return weights.fitted(weights.key(observation.evidence or self._recognizers))

    def _adapt(self, player: str, utterance: Utterance) -> None:
        self._voices[player].levels.append(utterance.decibels)
        for recognizer in self._recognizers.values():
            recognizer.learn(player, utterance)

    def _note(self, hearing: Hearing, adapted: bool) -> None:
        """Kept until the table may have settled which letter it was."""
        position = self._expected.player, self._expected.fragment
        like = self._scene.sounds_most_like(hearing.observation)
        self._letters = {position: (None if adapted else hearing.utterance, like)}
