"""Runs the stages of hearing over a stream of chunks.

    echo        takes the referee's own voice out of the microphone, with `echo_path`
    bursts      finds speech between pauses
    decoder     has `recognizer` list what a burst may be, under `grammar`, adapted by `voices`
    phrase      joins bursts, and weighs each meaning by `priors` against `talk`
    defence     does the same for a spelled word, letter by letter in `slots`
    decide      acts, asks or stays silent

Time is the position in the stream, never the clock, so a recording is heard just as it was live.
"""

import math

from ghost_voice.audio.chunks import RATE, Chunk, silence
from ghost_voice.hearing import tuning
from ghost_voice.hearing.bursts import Burst, BurstFinder
from ghost_voice.hearing.decide import decide
from ghost_voice.hearing.decoder import Decoder
from ghost_voice.hearing.defence import Defence
from ghost_voice.hearing.echo import Echo, EchoGuard
from ghost_voice.hearing.phrase import Odds, Phrase
from ghost_voice.hearing.priors import Priors
from ghost_voice.hearing.recognizer import SpeechModel
from ghost_voice.hearing.talk import is_wordless
from ghost_voice.hearing.voices import Voices
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Silence, Source, Spelling


class Listener:
    def __init__(self, model: SpeechModel, caution: tuning.Caution = tuning.Caution.NORMAL) -> None:
        self.samples = silence(0)  # the latest chunk, less the referee's voice
        self.guard = EchoGuard()
        self._model, self._caution = model, caution
        self._voices = Voices()
        self.new_recording()
        self._expect(Expectation(Stage.PAUSED))

    @property
    def busy(self) -> bool:
        """Whether someone may be in the middle of saying something to the referee."""
        return self._finder.briefly_speaking or self._due < math.inf

    def new_recording(self) -> None:
        """Start the clock again, and keep what was learned of the voices."""
        self._finder = BurstFinder()
        self._talk: Burst | None = None
        self._stale_until = self._echo_until = -1.0

    def feed(self, chunk: Chunk, expectation: Expectation) -> Heard | None:
        if expectation is not self._expectation:
            self._expect(expectation)
        finder, guard = self._finder, self.guard
        samples = guard.clean(chunk)
        burst = finder.feed(samples, self._longest, learn_noise=not guard.sounding, only_echo=guard.only_echo)
        self.samples = guard.room_tone() if guard.only_echo and not finder.speaking else samples
        if guard.sounding:
            self._asked_at = finder.now
            if guard.echo is Echo.CANCELLED:
                self._echo_until = finder.now
            elif guard.echo is Echo.LEAKING and finder.speaking and finder.start <= self._echo_until:
                finder.forget()  # it was the first sign of the leak
        if finder.speaking:
            self._prepare()
            return None
        if burst:
            self._hear(burst)
        if finder.now >= self._due:
            return self._conclude()
        if expectation.lapses and not self.busy and finder.now - self._asked_at > tuning.LAPSE_SECONDS:
            return Heard(Silence.LAPSE, Source.VOICE, expectation)
        return None

    def flush(self) -> Heard | None:
        """The recording has ended, so nothing more is waited for."""
        if self._finder.speaking:
            self._hear(self._finder.finish())
        return self._conclude()

    def _expect(self, expectation: Expectation) -> None:
        self._expectation, self._asked_at = expectation, self._finder.now
        self._stale_until = max(self._stale_until, self._finder.now - tuning.START_SECONDS)
        self._decoder = Decoder(self._model, self._voices, expectation)
        self._start_phrase()

    def _start_phrase(self) -> None:
        self._phrase = Phrase(Priors(self._expectation))
        self._defence = Defence(self._expectation) if self._expectation.stage is Stage.DEFENCE else None
        self._bursts: list[Burst] = []
        self._due = math.inf

    @property
    def _longest(self) -> float:
        spelling = self._expectation.stage in (Stage.DEFENCE, Stage.NAME)
        letters = tuning.LONGEST_DEFENCE if spelling else len(self._expectation.fragment)
        return tuning.LONGEST_SECONDS + tuning.SECONDS_PER_LETTER * letters

    def _prepare(self) -> None:
        """Uses the time while they speak, and the quiet that must follow."""
        self._decoder.prepare_first()
        burst = self._finder.ending()
        # The second view may never be needed, so it is made early only for what looks like a lone move.
        if burst and burst.end - burst.start < tuning.LONE_SECONDS and not self._handicap(burst):
            self._decoder.prepare_second(burst)

    def _hear(self, burst: Burst) -> None:
        if burst.start < self._stale_until:  # it began under an expectation that has passed
            return
        if not len(burst.samples):
            self._talk = burst
            return
        views, handicap = [self._decoder.first_view(burst)], self._handicap(burst)
        if is_wordless(views[0]):
            return
        phrase = self._phrase.then(views, burst.end - burst.start, handicap)
        if not phrase.odds.settled or (self._defence and len(burst.samples) < tuning.LONGEST_SECONDS * RATE):
            views.append(self._decoder.second_view(burst))
            phrase = self._phrase.then(views, burst.end - burst.start, handicap)
        self._phrase, odds = phrase, phrase.odds
        self._bursts.append(burst)
        wait = tuning.PATIENCE_SECONDS * (odds.unfinished > tuning.UNFINISHED)
        if odds.unfinished > tuning.SURELY_UNFINISHED:
            wait = tuning.LONG_PATIENCE_SECONDS
        if self._defence and not self._is_plain_command(odds):
            self._defence.add(views)
            spelling = self._defence.begun or odds.talk < tuning.MEANT
            wait = tuning.SPELLING_SECONDS * (spelling and not self._defence.done)
        elif self._defence:
            self._defence = None
        if len(self._bursts) > tuning.MOST_BURSTS:
            wait = 0
        if odds.talk > tuning.TALK:
            self._talk = burst
        self._due = burst.end + wait

    def _is_plain_command(self, odds: Odds) -> bool:
        """In a defence: a command, which cannot be the defence's own word said before it is spelled."""
        intent, expected = decide(odds, self._caution), self._expectation
        if isinstance(intent, Letter):
            return True
        if not isinstance(intent, Command):
            return False
        if intent in expected.answers:
            return True
        sure = odds.chances[intent] >= tuning.SURE[self._caution]  # an L is much like "help"
        return sure and not expected.variant.fits(intent.upper(), expected.fragment)

    def _handicap(self, burst: Burst) -> float:
        """What a burst's surroundings say against its being a move."""
        faint = self._voices.faintness(self._expectation.player, burst) - tuning.FAINT_DB
        cost = min(tuning.FAINT_COST * max(faint, 0), tuning.FAINTEST_COST)
        if self._talk and burst.start - self._talk.end < tuning.NEARBY_SECONDS:
            clear = (burst.decibels - self._talk.decibels) / tuning.NEARBY_DB
            cost += min(tuning.NEARBY_COST * max(1 - clear, 0), tuning.NEARBY_MOST_COST)
        return cost + tuning.OVER_READBACK_COST * self._over_readback(burst)

    def _over_readback(self, burst: Burst) -> bool:
        return burst.start < self._echo_until - tuning.ECHO_OVERLAP_SECONDS

    def _conclude(self) -> Heard | None:
        intent: Intent | None = decide(self._phrase.odds, self._caution)
        if self._defence and (letters := self._defence.spelling()):
            intent = Spelling(letters)
        if self._bursts and self._over_readback(self._bursts[-1]):
            unsure = isinstance(intent, Spelling) or self._phrase.odds.talk > 1 - tuning.MEANT
            if isinstance(intent, Doubt | Spelling) and unsure and not self._defence:
                intent = None  # laughter, or what is left of the echo, must earn no question
        elif isinstance(intent, Letter) and not intent.mend:
            self._voices.learn(
                self._expectation.player, [each for each in self._bursts if each is not self._talk]
            )
        if isinstance(intent, Letter) and intent.letter not in self._expectation.fragment:
            self.guard.excuse(self._finder.now - self._bursts[0].start)  # it cannot have been the echo
        if isinstance(intent, Letter) and intent.end:
            self._stale_until = self._finder.now + tuning.SAME_BREATH_SECONDS
        self._start_phrase()
        return Heard(intent, Source.VOICE, self._expectation) if intent else None
