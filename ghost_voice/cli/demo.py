"""`ghost-voice demo`: two synthetic voices play a short game through the real recognizers."""

import argparse
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle

import numpy as np

from ghost_voice import lexicon
from ghost_voice.audio.card import Health, SoundCard
from ghost_voice.audio.chunks import RATE, SPEECH_RATE, Chunk, Chunker, Samples, resampled, silence
from ghost_voice.audio.files import Recorder
from ghost_voice.audio.messages import Wanted
from ghost_voice.cli import parts
from ghost_voice.cli.recognizers import TABLE_WAITING, new_listener
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.game_loop import GameLoop
from ghost_voice.language import Language
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Command, Intent, Letter, Source
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.states import CheckingDefence, Confirming, WhichLetter
from ghost_voice.rules import Finish, Game, HouseRules, Record
from ghost_voice.screen import Screen
from ghost_voice.screen.lines import JsonLines, PlainLines
from ghost_voice.speaking.clips import Clips
from ghost_voice.speaking.voices import SystemVoice
from ghost_voice.storage.preferences import Preferences

HOUSE = HouseRules(("Ann", "Ben"), finish=Finish.FIXED)
ROUNDS = (
    ("Let's start with golf", "O, as in ocean", "Let's do Lima", "Delta"),
    ("Papa", "I'll say L", "Uniform", "I challenge", "Plush. P, L, U, S, H"),
    ("Whiskey", "X ray", "Challenge", "I concede"),
    ("Foxtrot", "I surrender"),
)
_PITCHES = {"Ann": 1.12, "Ben": 0.94}
_RATES = (150, 135, 165, 120)  # a line that is not understood is tried again at the next
_ROOM_NOISE = 0.001


class Theatre(Screen):
    """Passes the game on to the screen, and everything said to whoever wants the sound."""

    def __init__(self, screen: Screen, card: SoundCard | None, recorder: Recorder | None) -> None:
        self._screen, self._card, self._recorder = screen, card, recorder
        self._delivery, self.clips = parts.delivery(Preferences()), Clips(SystemVoice())

    def show(self, announcement: Announcement) -> None:
        self._screen.show(announcement)
        if self._card or self._recorder:
            self.sound(self._delivery.render(announcement.line, self.clips))

    def sound(self, samples: Samples) -> None:
        samples = np.concatenate([samples, silence(0.4, SPEECH_RATE)])
        if self._recorder:
            self._recorder.write(samples)
        if self._card:
            self._card.play(samples)
            while self._card.speaking:
                time.sleep(0.02)


class Actors:
    """Say the script aloud. Like people, they answer questions, undo mistakes and try other words."""

    def __init__(self, referee: Referee, understudy: Referee, theatre: Theatre, captions: bool) -> None:
        self._referee, self._understudy, self._theatre, self._captions = (
            referee,
            understudy,
            theatre,
            captions,
        )
        self._noise = np.random.default_rng(0)

    def perform(self) -> Iterator[Chunk]:
        referee, understudy = self._referee, self._understudy
        for line in (line for lines in ROUNDS for line in lines):
            before, player = referee.game, referee.game.player or ""
            intent = Language.load().read_line(line, understudy.expectation)
            assert intent
            understudy.hear(Heard(intent, Source.KEYBOARD, understudy.expectation))
            for rate, words in zip(_RATES * 3, cycle(_wordings(line, intent)), strict=False):
                yield from self._say(player, self._next_words(words, intent, before), rate)
                if referee.game == understudy.game:
                    break
            else:
                raise Problem(
                    f'This system\'s synthetic voice was not understood saying "{line}". People fare better.'
                )

    def _next_words(self, line: str, intent: Intent, before: Game) -> str:
        state, wanted = self._referee.state, self._understudy.game
        if isinstance(state, CheckingDefence):
            return "Yes" if wanted.just_lost and state.letters == wanted.outcomes[-1].word else "No"
        if isinstance(state, Confirming):
            return "Yes" if state.intent in (intent, Command.UNDO) else "No"
        if isinstance(state, WhichLetter) and state.options == (intent,):
            return "Yes"
        return line if self._referee.game == before else "Undo that"

    def _say(self, player: str, words: str, rate: int) -> Iterator[Chunk]:
        if self._captions:
            print(f"    {player}: {words}", flush=True)
        speech = resampled(
            self._theatre.clips.get(f"{words}.", rate), SPEECH_RATE * _PITCHES[player], SPEECH_RATE
        )
        self._theatre.sound(speech)
        heard = np.concatenate([silence(0.6), resampled(speech, SPEECH_RATE, RATE), silence(2.5)])
        heard += self._noise.normal(0, _ROOM_NOISE, len(heard)).astype(np.float32)
        return map(Chunk, Chunker(RATE).cut(heard))


def _wordings(line: str, intent: Intent) -> list[str]:
    if not isinstance(intent, Letter):
        return [line]
    nato = Language.load().nato[intent.letter].title()
    return [line, f"{intent.letter}, as in {nato}", f"I'll say {nato}"]


def run(args: argparse.Namespace) -> int:
    listener = new_listener(args.recognizer, args.model, hurry=TABLE_WAITING)
    knowledge = WordKnowledge(lexicon.shipped(lexicon.DEFAULT))
    referee, understudy = (Referee(Record(Game.begin(HOUSE)), knowledge, parts.wording()) for _ in "ab")
    with ExitStack() as cleanup:
        recorder = Recorder(args.save, SPEECH_RATE) if args.save else None
        card = None if args.mute else SoundCard(Wanted(listen=False, speak=True), _mention)
        for each in (recorder, card):
            if each:
                cleanup.callback(each.close)
        theatre = Theatre(JsonLines() if args.json else PlainLines(), card, recorder)
        actors = Actors(referee, understudy, theatre, not args.json)
        GameLoop(actors.perform(), theatre, listener, language=Language.load()).play(referee, None)
    return 0


def _mention(event: object) -> None:
    if isinstance(event, Health) and event.speaker:
        parts.tell(f"{event.speaker} The demo goes on in text.")
