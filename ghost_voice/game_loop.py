"""The one loop. It owns the game, and takes everything that happens from one stream of events."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ghost_voice.audio.card import Health, Woken
from ghost_voice.audio.chunks import Chunk, decibels
from ghost_voice.audio.files import Recorder
from ghost_voice.computer.seats import ComputerSeats, Player
from ghost_voice.language import Language
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Announcement, Reply, Topic
from ghost_voice.referee.catalogue.sentences import GATED, MEANWHILE, RECOVERED, TOO_LONG, TROUBLE_ALOUD
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.intents import Command, Silence, Source
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.setup import Setup
from ghost_voice.screen import Activity, Screen
from ghost_voice.speaking.speaker import Speaker
from ghost_voice.storage.journal import Journal

if TYPE_CHECKING:
    from ghost_voice.hearing.listener import Listener

LONGEST_LINE = 4096  # bytes
# How long a computer seat leaves after the speech ends, for a correction or for a dispute.
_BEAT_SECONDS, _AFTER_LOSS_SECONDS = 0.6, 2.5


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Trouble:
    part: str
    message: str  # empty once it is over


Conversation = Referee | Setup


@dataclass(frozen=True)
class Errand:
    """Something that another thread wants done between two events, such as a tap."""

    run: Callable[[], None]


Event = Chunk | Typed | Errand | Health | Woken | Trouble | None  # None only lets time pass


@dataclass
class GameLoop:
    events: Iterator[Event]
    screen: Screen
    listener: "Listener | None" = None
    speaker: Speaker | None = None
    recorder: Recorder | None = None
    hurry: Callable[[bool], None] | None = None  # tells the microphone whether someone may be waiting
    paced: bool = False  # computer seats wait a beat, as people are listening
    language: Language = field(default_factory=Language.load)
    # Who serves each request of the referee's, other than to quit.
    requests: dict[Command, Callable[[], None]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.quit = False  # the table asked to stop
        self.conversation: Conversation | None = None
        self._leaving = False
        self._talk_count = 0
        self._journal: Journal | None = None
        self._troubles: dict[str, str] = {}
        self._told: set[str] = set()
        self._quiet_since = 0.0

    def set_up(self, setup: Setup) -> bool:
        """False if the table left first."""
        self.conversation, self._leaving, self._journal = setup, False, None
        self.screen.expect(setup.expectation)
        self._announce(setup.open())
        for event in self.events:
            self._take(event, setup)
            if self.quit or self._leaving or setup.result:
                return not (self.quit or self._leaving)
        return False

    def play(
        self,
        referee: Referee,
        journal: Journal | None,
        computer: Player | None = None,
        resumed: bool = False,
        first_ever: bool = False,
    ) -> None:
        self.conversation, self._leaving, self._journal = referee, False, journal
        if journal:
            self.report("saving", journal.save())
        if self.speaker:
            self.speaker.hush()
        self.screen.expect(referee.expectation)
        self._announce(referee.open(resumed, first_ever))
        seats = ComputerSeats(computer, patient=self.paced) if computer else None
        self._let_computers_play(referee, seats, at_once=not self.paced)
        for event in self.events:
            if isinstance(event, Typed):
                self._let_computers_play(referee, seats, at_once=True)
            self._take(event, referee)
            if self.quit or self._leaving:
                return
            self._let_computers_play(referee, seats, at_once=not self.paced)

    def leave(self) -> None:
        """Ends this set-up or game after the event in hand, so that another can take its place."""
        self._leaving = True

    def trouble(self, part: str) -> str:
        return self._troubles.get(part, "")

    def report(self, part: str, trouble: str) -> None:
        """Show each change in a part's health. Speak each once: a flickering device must not nag."""
        if trouble == self.trouble(part):
            return
        self._troubles[part] = trouble
        message = trouble + MEANWHILE.get(part, "") if trouble else RECOVERED[part]
        self.screen.notice(part, message, over=not trouble)
        spoken = TROUBLE_ALOUD.get(part, message) if trouble else message
        if self.speaker and spoken and spoken not in self._told:
            self._told.add(spoken)
            self.speaker.say(Announcement((spoken,)))

    def _take(self, event: Event, conversation: Conversation) -> None:
        expectation, level = conversation.expectation, None
        match event:
            case Chunk() if self.listener:
                level = decibels(event.heard)
                heard = self.listener.feed(event, expectation)
                if self.hurry:
                    self.hurry(self.listener.busy)
                self._record()
                if self._talk_count != self.listener.talk_count:
                    self._talk_count = self.listener.talk_count
                    self.screen.talked()
                if heard:
                    self.deliver(heard, conversation)
            case Typed(line) if len(line.rstrip("\r\n").encode(errors="replace")) > LONGEST_LINE:
                self.screen.notice("", TOO_LONG.format(LONGEST_LINE))
                self.deliver(Heard(Silence.UNKNOWN, Source.KEYBOARD, expectation), conversation)
            case Typed(line) if intent := self.language.read_line(line, expectation):
                self.deliver(Heard(intent, Source.KEYBOARD, expectation), conversation)
            case Errand(run):
                run()
            case Health(microphone, speaker, gated):
                self.report("speaker", speaker)
                self.report("microphone", microphone)
                if gated and GATED not in self._told:
                    self._told.add(GATED)
                    self.screen.notice("", GATED)
            case Woken():
                self._wake(conversation)
            case Trouble(part, message):
                self.report(part, message)
        self.screen.pulse(self._activity(conversation.expectation), level)

    def _wake(self, conversation: Conversation) -> None:
        if self.listener:
            self.listener.new_recording()
        if self.speaker:
            self.speaker.hush()
        self.deliver(Heard(Command.REPEAT, Source.COMPUTER, conversation.expectation), conversation)

    def _record(self) -> None:
        try:
            if self.recorder and self.listener:
                self.recorder.write(self.listener.samples)
        except Problem as problem:
            self.recorder = None
            self.report("recording", str(problem))

    def _let_computers_play(self, referee: Referee, seats: ComputerSeats | None, at_once: bool) -> None:
        while seats and not referee.asking and referee.expectation.stage is not Stage.PAUSED:
            expectation, intent = referee.expectation, seats.move(referee.game)
            if (self.speaker and self.speaker.speaking) or (self.listener and self.listener.busy):
                self._quiet_since = time.monotonic()
            wait = _AFTER_LOSS_SECONDS if expectation.after_loss else _BEAT_SECONDS
            if intent is None or not (at_once or time.monotonic() - self._quiet_since > wait):
                return
            self.deliver(Heard(intent, Source.COMPUTER, expectation), referee)

    def deliver(self, heard: Heard, conversation: Conversation) -> None:
        in_time = heard.under is conversation.expectation
        reply: Reply = conversation.hear(heard)
        if reply.change and self._journal:
            trouble = self._journal.save(reply.change)
        else:
            trouble = self.trouble("saving")
        if reply.lesson and self.listener:
            self.listener.learn(reply.lesson)
        if reply.request is Command.QUIT:
            self.quit = True
        elif reply.request in self.requests:
            self.requests[reply.request]()
        self.screen.heard(heard)
        if in_time and heard.source is not Source.COMPUTER and (text := conversation.caption(heard.intent)):
            self.screen.took(text, heard.source)
        self.screen.expect(conversation.expectation)
        if reply.announcement:
            doubted = (
                reply.announcement.topic is Topic.QUESTION
                and not reply.change
                and isinstance(conversation, Referee)
            )
            if self.speaker and heard.source is not Source.COMPUTER and not doubted:
                self.speaker.hush()
            self._announce(reply.announcement)
        else:
            self.screen.refresh(conversation.view)
        self.report("saving", trouble)

    def _announce(self, announcement: Announcement) -> None:
        if self.speaker:
            self.speaker.say(announcement)
        self.screen.show(announcement)
        self._quiet_since = time.monotonic()

    def _activity(self, expectation: Expectation) -> Activity:
        if expectation.stage is Stage.PAUSED:
            return Activity.PAUSED
        if self.speaker and self.speaker.speaking:
            return Activity.SPEAKING
        return Activity.LISTENING if self.listener and not self.trouble("microphone") else Activity.TYPING
