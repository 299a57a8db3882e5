"""Runs hearing over a stream of chunks: echo, then segment, then the ear's three steps.

Time is the position in the stream, never the clock, so a recording is heard just as it was live.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from ghost_voice.audio.chunks import Chunk, silence
from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Caution, Costs
from ghost_voice.hearing.decide import Action, Decision
from ghost_voice.hearing.ear import Ear, Hearing, is_settled
from ghost_voice.hearing.echo import Echo, EchoGuard
from ghost_voice.hearing.interpret.candidates import Observation
from ghost_voice.hearing.interpret.surroundings import by_one_person
from ghost_voice.hearing.recognize import Recognizer
from ghost_voice.hearing.segment import START_SECONDS, Segmenter, Utterance
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Heard, Lesson, Stage
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Silence, Source
from ghost_voice.rules import WordList

LAPSE_SECONDS = 12.0  # an unanswered question is dropped, so that later talk cannot answer it
_OBJECTION_SECONDS = 4.0  # a "no" any later after the readback is about something else
_UNHEARD_SECONDS, _QUESTION_SECONDS = 1.0, 2.5  # nobody has taken in a question sooner, and all have by then
_OVERLAP_SECONDS = 0.15  # a player who starts this near a readback's end is not talking over it
_LONE_SECONDS = 1.3  # a letter or a NATO word is shorter
_LONGEST_SECONDS, _SECONDS_A_LETTER = 4.5, 0.6  # anything longer is talk, and is not recognized
_LONGEST_DEFENCE = 16  # letters in one breath


def longest(expectation: Expectation) -> float:
    spelling = expectation.stage in (Stage.DEFENCE, Stage.NAME)
    return _LONGEST_SECONDS + _SECONDS_A_LETTER * (
        _LONGEST_DEFENCE if spelling else len(expectation.fragment)
    )


class Listener:
    def __init__(
        self,
        recognizers: Mapping[str, Recognizer],
        everyday: WordList,
        language: Language,
        caution: Caution = Caution.NORMAL,
        fitted: Path = weights.FOLDER,
    ) -> None:
        self.samples = silence(0)  # the latest chunk, less the referee's voice
        self.guard, self.recognizers = EchoGuard(), tuple(recognizers)
        self.explain: Callable[[Hearing], None] = lambda _: None  # told of every decision
        self.talk_count = 0  # utterances taken for talk, so that a screen can show it without the words
        self._ear, self._costs = Ear(recognizers, everyday, language, fitted), caution.costs
        self.new_recording()
        self._expect(Expectation(Stage.PAUSED))

    @property
    def busy(self) -> bool:
        """Whether someone may be in the middle of saying something to the referee."""
        return self._segmenter.briefly_speaking or self._due < math.inf or bool(self._queued)

    def new_recording(self) -> None:
        """Start the clock again, and keep what was learned of the voices."""
        self._segmenter, self._due = Segmenter(), math.inf
        self._stale_until = self._echo_until = self._running_on_until = -1.0
        self._queued: list[Utterance] = []  # that have ended, and are not yet heard
        self._asked_at = 0.0
        self._asked_about: Observation | None = None
        self._latest: Hearing | None = None
        self._early: Hearing | None = None
        self._ear.forget()

    def learn(self, lesson: Lesson) -> None:
        self._ear.learn(lesson)

    def feed(self, chunk: Chunk, expectation: Expectation) -> Heard | None:
        if expectation is not self._expectation:
            self._expect(expectation)
        utterance, segmenter = self._segment(chunk), self._segmenter
        if (
            utterance and utterance.start >= self._stale_until
        ):  # or it began under an expectation that has passed
            self._queued.append(utterance)
        if self._queued and (heard := self._hear(self._queued.pop(0))):
            return heard
        if segmenter.briefly_speaking:  # anything longer is talk, which holds nothing up
            if chunk.played is not None:  # live, so someone is waiting
                self._work_ahead()
            return None
        if segmenter.now >= self._due:
            return self._stall()
        if expectation.lapses and not self.busy and segmenter.now - self._asked_at > LAPSE_SECONDS:
            return Heard(Silence.LAPSE, Source.VOICE, expectation)
        return None

    def flush(self) -> Heard | None:
        """The recording has ended, so nothing more is waited for."""
        utterance = self._segmenter.finish()
        heard = self._hear(utterance) if utterance and utterance.start >= self._stale_until else None
        return self._stall() if self._due < math.inf else heard

    def _expect(self, expectation: Expectation) -> None:
        self._expectation, self._asked_at, self._due = expectation, self._segmenter.now, math.inf
        if self._segmenter.now:
            self._stale_until = max(self._stale_until, self._segmenter.now - START_SECONDS)
        self._early = None
        self._ear.expect(expectation)

    def _segment(self, chunk: Chunk) -> Utterance | None:
        segmenter, guard = self._segmenter, self.guard
        samples = guard.clean(chunk)
        utterance = segmenter.feed(samples, longest(self._expectation), not guard.sounding, guard.only_echo)
        if segmenter.pausing and not self._queued and self._is_a_clear_letter():
            utterance = segmenter.finish()
        self.samples = guard.room_tone() if guard.only_echo and not segmenter.speaking else samples
        if guard.sounding:
            self._asked_at = segmenter.now
            if guard.echo is Echo.CANCELLED:
                self._echo_until = segmenter.now
            elif guard.echo is Echo.LEAKING and segmenter.speaking and segmenter.start <= self._echo_until:
                segmenter.forget()  # it was the first sign of the leak
        return None if utterance and guard.slipped(segmenter.now - utterance.start) else utterance

    def _work_ahead(self) -> None:
        """Uses the time while they speak, and the quiet that must follow. The result is the same."""
        ending = self._segmenter.ending
        if ending is None:
            self._ear.prepare()
        elif ending.seconds < _LONE_SECONDS and not (self._early and self._early.utterance is ending):
            self._early = self._ear.hear(ending, self._costs_of(ending))

    def _is_a_clear_letter(self) -> bool:
        self._work_ahead()
        early = self._early
        if not (early and early.utterance is self._segmenter.ending and early.decision.basis):
            return False
        return bool(early.decision.basis.letter) and is_settled(early.decision, self._costs)

    def _hear(self, utterance: Utterance) -> Heard | None:
        early = self._early if self._early and self._early.utterance is utterance else None
        self._early = None  # it was weighed with those before it, which may now be settled
        self._latest = early or self._ear.hear(utterance, self._costs_of(utterance))
        self._ear.keep(self._latest)
        return self._follow(self._latest, self._latest.decision)

    def _stall(self) -> Heard | None:
        assert self._latest
        return self._follow(self._latest, self._ear.stall(self._costs_of(self._latest.utterance)))

    def _follow(self, hearing: Hearing, decision: Decision) -> Heard | None:
        self.explain(replace(hearing, decision=decision))
        now, intent, expected = self._segmenter.now, decision.intent, self._expectation
        self._due = hearing.utterance.end + decision.patience if decision.action is Action.WAIT else math.inf
        self.talk_count += decision.action is Action.IGNORE
        late = hearing.utterance.start - self._asked_at > _OBJECTION_SECONDS
        if intent is None or (intent is Command.NO and intent not in expected.answers and late):
            return None
        if self._is_running_on(intent, hearing.observation):
            self._running_on_until = min(now + _UNHEARD_SECONDS, self._asked_at + _QUESTION_SECONDS)
            self._ear.forget()
            return None
        self._queued[:0] = self._ear.conclude(decision)
        self._running_on_until = now + _UNHEARD_SECONDS if isinstance(intent, Doubt) else -1.0
        self._asked_about = decision.basis.covers[-1] if decision.basis else None
        if isinstance(intent, Letter) and intent.letter not in expected.fragment:
            self.guard.excuse(now - hearing.utterance.start)  # it cannot have been the echo
        rethought = bool(decision.basis and decision.basis.second_thought)
        return Heard(intent, Source.VOICE, expected, decision.runner_up, second_thought=rethought)

    def _is_running_on(self, intent: Intent, heard: Observation) -> bool:
        """The next player has not waited for the question, and their letter must not pass for its answer."""
        offered = self._expectation.answers
        if heard.start > self._running_on_until or not any(isinstance(each, Letter) for each in offered):
            return False
        if self._asked_about and by_one_person(heard, self._asked_about):  # who was only thinking aloud
            return False
        said = intent.options[0] if isinstance(intent, Doubt) else intent
        return isinstance(said, Letter) and not said.mend and intent not in offered

    def _costs_of(self, utterance: Utterance) -> Costs:
        """Over a readback, laughter or what is left of the echo must earn no question."""
        if utterance.start < self._echo_until - _OVERLAP_SECONDS:
            return Costs(self._costs.wrong_move * 2, self._costs.question * 2)
        return self._costs
