"""Simulated players, who answer questions, say missed moves again and correct wrong ones."""

from collections import Counter
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from benchmarks import room
from benchmarks.corpus import Clip, Corpus
from benchmarks.room import Sound
from ghost_voice.language import Language

_TRIES = 8


@dataclass(frozen=True)
class Heard:
    """The referee's latest announcement, as a player takes it in."""

    say: str
    fragment: str
    turn: str
    losses: int
    challenge: bool
    question: bool


class Laptop(Protocol):
    state: Heard

    def hear(self, caption: str, speech: Sound, speaker: str, kind: str) -> bool:
        """Whether it replied."""

    def type(self, line: str) -> None: ...


class Players:
    def __init__(
        self, corpus: Corpus, laptop: Laptop, voices: dict[str, str], sentences: bool = False
    ) -> None:
        self.tally: Counter[str] = Counter()
        self._corpus, self._laptop, self._voices, self._sentences = corpus, laptop, voices, sentences
        self._rng = np.random.default_rng(0)

    def add(self, letter: str) -> None:
        before = self._laptop.state
        self.tally["moves"] += 1
        self._settle(before, letter, self._letter(letter, self._voices[before.turn]))

    def slip(self, wrong: str, letter: str) -> None:
        before = self._laptop.state
        self.add(wrong)
        self._settle(before, letter, replied=True)

    def _settle(self, before: Heard, letter: str, replied: bool) -> None:
        """Until the letter stands. One that never does is typed, and counts every try."""
        wanted, voice, nato = (
            before.fragment + letter,
            self._voices[before.turn],
            Language.load().nato[letter],
        )
        for attempt in range(_TRIES):
            state = self._laptop.state
            completed = state.losses > before.losses and wanted.lower() in state.say.lower()
            if completed or (state.fragment == wanted and not state.question):
                self.tally["first time"] += not attempt
                return
            self.tally["wrong"] += not attempt and state.fragment != before.fragment
            if state.question and state.say.endswith("agree?"):
                replied = self._word("yes", voice)
            elif state.question and nato in state.say.lower() and " or " not in state.say:
                replied = self._word("yes" if replied else nato, voice)
            elif state.challenge or len(state.fragment) > len(wanted):
                replied = self._word("undo", voice)
            elif state.question and " or " in state.say:
                replied = self._word(nato, voice)
            elif (state.fragment, state.losses) != (before.fragment, before.losses):
                replied = self._correct(letter, voice)
            else:
                replied = (
                    self._word(nato, voice) if attempt or state.question else self._letter(letter, voice)
                )
        self.tally["typed"] += 1
        while (self._laptop.state.fragment, self._laptop.state.losses) != (
            before.fragment,
            before.losses,
        ) or self._laptop.state.challenge:
            self._laptop.type("undo")
        self._laptop.type(letter)

    def _correct(self, letter: str, voice: str) -> bool:
        no = self._clip("no", voice)
        clip = self._sentence(letter.lower(), "as in", " for ") or self._clip(
            Language.load().nato[letter], voice
        )
        parts = [room.at_level(room.trimmed(each.sound)) for each in (no, clip)]
        return self._say(f"no, {_wording(clip)}", np.concatenate(parts), voice, "correction")

    def challenge(self) -> None:
        voice = self._voices[self._laptop.state.turn]
        for _ in range(_TRIES):
            if self._laptop.state.challenge:
                return
            clip = self._sentence("challenge", "going") or self._clip("challenge", voice)
            self._say(_wording(clip), clip.sound, voice, "command")
        raise RuntimeError("The challenge was never heard.")

    def defend(self, word: str) -> None:
        voice = self._voices[self._laptop.state.turn]
        for _ in range(_TRIES):
            if clip := self._sentence(word.lower(), kind="defence"):
                self._say(_wording(clip), clip.sound, voice, "defence")
            else:
                self._say(
                    ", ".join(word), self._corpus.spliced(voice, word, 0.3, self._rng), voice, "defence"
                )
            answer = "yes" if self._laptop.state.say.startswith(", ".join(word)) else "no"
            for _ in range(_TRIES):
                if self._laptop.state.question:
                    self._word(answer, voice)
            if not self._laptop.state.challenge:
                return
        raise RuntimeError(f"{word} was never heard.")

    def _letter(self, letter: str, voice: str) -> bool:
        if clip := self._sentence(letter.lower()):
            return self._say(_wording(clip), clip.sound, voice, "sentence")
        return self._say(letter, self._corpus.alphabet[voice, letter.lower()], voice, "letter")

    def _word(self, word: str, voice: str) -> bool:
        return self._say(word, self._clip(word, voice).sound, voice, "word")

    def _sentence(self, meaning: str, *hints: str, kind: str = "phrase") -> Clip | None:
        clips = [each for each in self._corpus.clips[kind] if each.text.startswith(f"{meaning}:")]
        clips = [each for each in clips if not hints or any(hint in each.text for hint in hints)]
        return clips[self._rng.integers(len(clips))] if clips and self._sentences else None

    def _clip(self, word: str, voice: str) -> Clip:
        """In the player's own voice if the corpus has it, or else in anyone's."""
        spoken = self._corpus.clips["nato"] + self._corpus.clips["command"]
        clips = [
            each for each in spoken if Language.load().words_of(each.text) == Language.load().words_of(word)
        ]
        clips = [each for each in clips if each.speaker == voice] or clips
        return clips[self._rng.integers(len(clips))]

    def _say(self, caption: str, speech: Sound, voice: str, kind: str) -> bool:
        self.tally["utterances"] += 1
        return self._laptop.hear(caption, room.trimmed(speech), voice, kind)


def _wording(clip: Clip) -> str:
    return clip.text.rpartition(": ")[2]
