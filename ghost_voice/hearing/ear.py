"""Takes utterances through recognize, interpret and decide, and remembers the last few."""

import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Costs
from ghost_voice.hearing.decide import Action, Decision, decide
from ghost_voice.hearing.interpret import interpret
from ghost_voice.hearing.interpret.candidates import UNLISTED, Candidate, Observation
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.pitch import is_a_tune, pitch_of, rise_of
from ghost_voice.hearing.recognize import (
    GLANCE,
    VOSK,
    WHISPER,
    Evidence,
    Recognizer,
    Spotter,
    Spotting,
    voice_print,
)
from ghost_voice.hearing.segment import Utterance
from ghost_voice.hearing.voices import TableVoices
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Lesson, Stage
from ghost_voice.referee.intents import Letter
from ghost_voice.rules import WordList

FORGOTTEN_SECONDS = 5.0  # after so long a pause, an utterance owes nothing to those before
MOST_UTTERANCES = 24
_SECOND_OPINION_SECONDS = 0.4  # that Whisper keeps the table waiting, on a slow laptop
_SAVED = 1 / 3  # of a glance's expected cost, by that opinion. In development it saved less still.
_CLEAR = math.log(0.9)
GLANCE_SECONDS = 1.3  # anything longer nearly always needs Whisper's words


@dataclass(frozen=True)
class Hearing:
    """One utterance, and what it makes of the window."""

    utterance: Utterance
    observation: Observation
    candidates: list[Candidate]
    decision: Decision


def observe(utterance: Utterance, voice_network: Mapping[str, Samples]) -> Observation:
    """With no evidence yet."""
    samples, level = utterance.samples, utterance.decibels
    return Observation(
        utterance.start,
        utterance.end,
        level,
        level - utterance.noise_decibels,
        pitch=pitch_of(samples),
        rise=rise_of(samples),
        voice_print=voice_print.print_of(voice_network, samples) if len(samples) else None,
        gated=utterance.gated,
    )


def worth_recognizing(utterance: Utterance) -> bool:
    return len(utterance.samples) > 0 and not is_a_tune(utterance.samples)


def with_latest(window: list[Observation], latest: Observation) -> list[Observation]:
    kept = [latest]
    for each in reversed(window[1 - MOST_UTTERANCES :]):
        if kept[0].start - each.end > FORGOTTEN_SECONDS:
            break
        kept.insert(0, each)
    return kept


def heard_by(observation: Observation, recognizers: tuple[str, ...]) -> Observation:
    """As if there had been no others."""
    every = {**observation.evidence, GLANCE: observation.glance}
    return replace(observation, evidence={name: one for name in recognizers if (one := every.get(name))})


def with_glance(observation: Observation, by_vosk: Evidence, spotting: Spotting) -> Observation:
    return replace(observation, glance=Evidence(by_vosk.readings, 0.0, *spotting))


def worth_a_glance(observation: Observation, expectation: Expectation) -> bool:
    """Only Whisper knows every word, so a sentence, a defence or a name always goes to it."""
    return observation.seconds < GLANCE_SECONDS and expectation.stage not in (Stage.DEFENCE, Stage.NAME)


def _is_clear(spotting: Spotting) -> bool:
    slots, keywords, _ = spotting
    return max(float(slots[:, :-1].max(initial=UNLISTED)), *keywords.values()) > _CLEAR


def is_settled(at_a_glance: Decision, costs: Costs) -> bool:
    """Whether Whisper could not be worth its wait. What passes for talk may be in words that Vosk lacks."""
    if at_a_glance.basis and at_a_glance.basis.reworded:  # "I wish I'd challenged" is "I lose challenge"
        return False
    wait = costs.of_waiting(_SECOND_OPINION_SECONDS)
    return at_a_glance.action is Action.ACT and _SAVED * at_a_glance.cost < wait


class Ear:
    def __init__(
        self, recognizers: Mapping[str, Recognizer], everyday: WordList, language: Language, fitted: Path
    ) -> None:
        self._recognizers, self._everyday, self._language = recognizers, everyday, language
        self._weights, self._voice_network = weights.fitted(fitted), weights.network(voice_print.FILE, fitted)
        self._voices, self._meanwhile = TableVoices(), ThreadPoolExecutor(1)
        # The latest letter, by player and fragment: its hearing, and the letter that it was most like.
        self._letters: dict[tuple[str, str], tuple[Hearing | None, str]] = {}
        self.expect(Expectation(Stage.PAUSED))

    def expect(self, expectation: Expectation) -> None:
        self._interpreter = Interpreter(self._language, expectation, self._everyday)
        self._heard: list[Hearing] = []

    def forget(self) -> None:
        """All that was heard lately, though not what it taught."""
        self._heard = []
        self._voices.note_last(None)

    def prepare(self) -> None:
        for recognizer in self._recognizers.values():
            recognizer.prepare(self._expected)

    def hear(self, utterance: Utterance, costs: Costs) -> Hearing:
        """Nothing is remembered until `keep`, as the speaker may yet go on."""
        observation = observe(utterance, self._voice_network)
        earlier, expected = [each.observation for each in self._heard], self._expected
        vosk, whisper = map(self._recognizers.get, (VOSK, WHISPER))
        if not worth_recognizing(utterance):
            evidence = {}
        elif not (vosk and whisper and isinstance(whisper, Spotter)):
            evidence = {name: each.recognize(utterance, expected) for name, each in self._recognizers.items()}
        elif worth_a_glance(observation, expected):
            spotting = self._meanwhile.submit(whisper.glance, utterance)
            # Where the glance is unlikely to settle it, Whisper need not wait to be asked.
            ahead = self._meanwhile.submit(
                lambda: None if _is_clear(spotting.result()) else whisper.recognize(utterance, expected)
            )
            first = vosk.recognize(utterance, expected)
            observation = with_glance(observation, first, spotting.result())
            *before, latest = (heard_by(each, (GLANCE,)) for each in (*earlier, observation))
            if is_settled((hearing := self._weigh(utterance, latest, before, costs)).decision, costs):
                return hearing
            evidence = {VOSK: first, WHISPER: ahead.result() or whisper.recognize(utterance, expected)}
        else:
            second = self._meanwhile.submit(whisper.recognize, utterance, expected)
            first = vosk.recognize(utterance, expected)
            observation = with_glance(observation, first, whisper.glance(utterance))
            evidence = {VOSK: first, WHISPER: second.result()}
        return self._weigh(utterance, replace(observation, evidence=evidence), earlier, costs)

    def keep(self, hearing: Hearing) -> None:
        self._heard = [*self._heard[1 - MOST_UTTERANCES :], hearing]

    def stall(self, costs: Costs) -> Decision:
        """The quiet has outlasted the wait."""
        latest = self._heard[-1]
        return decide(
            [each.stalled() for each in latest.candidates], self._weights_of(latest.observation), costs
        )

    def conclude(self, decision: Decision) -> list[Utterance]:
        """The referee is being told. Gives any utterances after the move, which are the next turn's."""
        basis, heard, self._heard = decision.basis, self._heard, []
        meant = basis and (basis.intent or basis.worth_asking)
        if not (basis and isinstance(meant, Letter)):
            return []
        starts = [each.start for each in basis.covers]
        own = [each for each in heard if each.observation.start in starts]
        played = decision.action is Action.ACT
        if played:
            self._voices.note_last(own[-1].observation, meant.letter)
        if played and not meant.mend:
            for each in own:
                self._adapt(self._expected.player, each)
        if not (meant.mend or self._expected.answers):  # kept until the table may have settled which it was
            like = self._interpreter.sounds_most_like(own[-1].observation)
            self._letters = {
                (self._expected.player, self._expected.fragment): (None if played else own[-1], like)
            }
        return [each.utterance for each in heard if played and each.observation.start > starts[-1]]

    def learn(self, lesson: Lesson) -> None:
        if noted := self._letters.pop((lesson.player, lesson.fragment), None):
            hearing, like = noted
            self._voices.learn_slip(lesson.player, like, lesson.letter)
            if hearing:
                self._adapt(lesson.player, hearing)

    @property
    def _expected(self) -> Expectation:
        return self._interpreter.expectation

    def _weigh(
        self, utterance: Utterance, observation: Observation, earlier: list[Observation], costs: Costs
    ) -> Hearing:
        memory = self._voices.memory(self._expected.player)
        candidates = interpret(self._interpreter, with_latest(earlier, observation), memory)
        return Hearing(
            utterance, observation, candidates, decide(candidates, self._weights_of(observation), costs)
        )

    def _weights_of(self, observation: Observation) -> weights.Weights:
        return self._weights[weights.key(observation.evidence or self._recognizers)]

    def _adapt(self, player: str, hearing: Hearing) -> None:
        self._voices.learn(player, hearing.observation)
        for recognizer in self._recognizers.values():
            recognizer.learn(player, hearing.utterance)
