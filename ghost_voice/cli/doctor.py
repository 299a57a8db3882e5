"""`ghost-voice doctor`: tries each part for real, and gives the cure for any that fails."""

import argparse
import contextlib
import queue
import time
from collections.abc import Iterator

import numpy as np

from ghost_voice.audio.card import Health, SoundCard, Woken
from ghost_voice.audio.chunks import SPEECH_RATE, Chunk, Samples
from ghost_voice.audio.devices import AWAITING_PERMISSION, MUTED, SOUND_SETTINGS
from ghost_voice.audio.messages import Wanted
from ghost_voice.audio.quality import advice, measured
from ghost_voice.cli import meanings, parts
from ghost_voice.cli.recognizers import new_listener
from ghost_voice.hearing.listener import Listener
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.problem import Problem
from ghost_voice.referee.catalogue.captions import caption
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Doubt, Letter
from ghost_voice.speaking.voices import system_voices

_PROMPT = "Say the letter B."
_DEVICE_SECONDS, _PERMISSION_SECONDS = 10.0, 120.0


class Checkup:
    def __init__(self, args: argparse.Namespace) -> None:
        self.failed = False
        self._args = args
        self._events: queue.SimpleQueue[Chunk | Health | Woken] = queue.SimpleQueue()

    def report(self, part: str, good: str = "", bad: str = "", label: str = "ok") -> bool:
        print(f"{'PROBLEM' if bad else label:<8} {part:<11} {bad or good}", flush=True)
        self.failed |= bool(bad)
        return not bad

    def models(self) -> Listener | None:
        """One model is enough to play with, so the lack of the other is only noted."""
        missing: list[str] = []
        try:
            listener = new_listener(self._args.recognizer, self._args.model, tell=missing.append)
        except Problem as problem:
            self.report("model", bad=str(problem))
            return None
        names = " and ".join(name.capitalize() for name in sorted(listener.recognizers))
        self.report("model", f"{names} loaded.")
        for why in missing:
            self.report("model", why, label="note")
        return listener

    def meanings(self) -> None:
        try:
            found = meanings.fetched().define("ghost")
        except Problem as problem:
            self.report("meanings", str(problem), label="note")
        except (OSError, ValueError, IndexError):
            self.report("meanings", bad="WordNet's files are damaged. Install wordnet-base again.")
        else:
            self.report(
                "meanings",
                "WordNet answers.",
                "" if found else "WordNet's files are incomplete. Install wordnet-base again.",
            )

    def voice(self) -> Samples:
        try:
            chosen = parts.remembered()
            prompt = parts.delivery(chosen).render((_PROMPT,), parts.clips(chosen))
        except Problem as problem:
            self.report("voice", bad=str(problem))
            # A tone still tests the speaker.
            return (0.2 * np.sin(np.arange(SPEECH_RATE // 2) * 2 * np.pi * 440 / SPEECH_RATE)).astype(
                np.float32
            )
        self.report("voice", "It speaks.")
        if chosen.voice and chosen.voice != parts.PIPER and not chosen.voice.endswith(".onnx"):
            self._chosen_voice(chosen.voice)
        return prompt

    def _chosen_voice(self, identifier: str) -> None:
        with contextlib.suppress(Problem):
            if identifier not in system_voices():
                gone = "The chosen voice is gone, so the usual one speaks. See: ghost-voice voices"
                self.report("voice", gone, label="note")

    def devices(self, listener: Listener | None, prompt: Samples) -> None:
        card = SoundCard(Wanted(True, True, self._args.input, self._args.output), self._events.put)
        try:
            health = self._health(_DEVICE_SECONDS) or Health("It did not answer.", "It did not answer.")
            if health.microphone == AWAITING_PERMISSION:
                self.report("microphone", AWAITING_PERMISSION, label="note")
                health = self._health(_PERMISSION_SECONDS) or health
            self.report(
                "speaker",
                f"It is open. If you do not hear it now, raise the volume in {SOUND_SETTINGS}.",
                health.speaker,
            )
            card.play(prompt)
            if not health.microphone:
                self._microphone(listener, len(prompt) / SPEECH_RATE)
                return
            self.report("microphone", bad=health.microphone)
            time.sleep(len(prompt) / SPEECH_RATE * card.speaking)
        finally:
            card.close()

    def _health(self, seconds: float) -> Health | None:
        return next((event for event in self._for(seconds) if isinstance(event, Health)), None)

    def _microphone(self, listener: Listener | None, prompt_seconds: float) -> None:
        print(f"{'':<21}{_PROMPT}", flush=True)
        expectation, intent, samples = Expectation(Stage.MOVE), None, []
        for event in self._for(prompt_seconds + self._args.wait):
            if isinstance(event, Health):
                if event.microphone and event.microphone != MUTED:
                    self.report("microphone", bad=event.microphone)
                    return
                continue
            heard = listener.feed(event, expectation) if listener else None
            if not (listener and listener.guard.sounding):
                samples.append(event.heard)
            if heard and isinstance(heard.intent, Letter | Doubt):
                intent = heard.intent
                break
        if self._quality(samples) and listener:
            cure = "Try again in quiet, about a metre away, or choose a microphone with --input."
            what = caption(intent, is_unfit) if intent else "no letter"
            wrong = f"It heard {what}, not B. {cure}"
            self.report("test letter", "It heard B.", "" if _is_b(intent) else wrong)

    def _quality(self, chunks: list[Samples]) -> bool:
        """False if there was no sound at all."""
        if not any(chunk.any() for chunk in chunks):
            return self.report("microphone", bad=MUTED)
        quality = measured(chunks)
        levels = f"Loudest {quality.loudest:.0f} dB, room {quality.room:.0f} dB."
        for fault in quality.faults:
            self.report("microphone", bad=f"{levels} {advice(fault)}")
        if not quality.faults:
            self.report("microphone", f"{levels} No clipping, noise gate or telephone sound.")
        return True

    def _for(self, seconds: float) -> Iterator[Chunk | Health]:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                event = self._events.get(timeout=left)
            except queue.Empty:
                return
            if not isinstance(event, Woken):
                yield event


def _is_b(intent: Letter | Doubt | None) -> bool:
    """B rhymes with eight letters, so a sound microphone too may leave it asking "B or D?"."""
    return intent == Letter("B") or (isinstance(intent, Doubt) and Letter("B") in intent.options)


def run(args: argparse.Namespace) -> int:
    checkup = Checkup(args)
    listener = checkup.models()
    checkup.meanings()
    checkup.devices(listener, checkup.voice())
    return int(checkup.failed)
