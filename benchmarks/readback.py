"""Whether a readback can be understood, with a recognizer that knows no fragment as the listener."""

import argparse
import random
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks import corpus, room
from ghost_voice import lexicon
from ghost_voice.audio.chunks import RATE, SPEECH_RATE, resampled, silence
from ghost_voice.cli import parts
from ghost_voice.hearing import views
from ghost_voice.hearing.grammar import Grammar
from ghost_voice.hearing.recognizer import SpeechModel
from ghost_voice.language.parse import spelled
from ghost_voice.language.phrases import phrases
from ghost_voice.referee.announcements import Spelled, Verbosity
from ghost_voice.rules import ALPHABET
from ghost_voice.storage.preferences import Preferences


class Ear:
    def __init__(self, model: SpeechModel, chosen: Preferences) -> None:
        known = phrases()
        self._model, self._delivery, self._clips = model, parts.delivery(chosen), parts.clips(chosen)
        self._grammar = Grammar(Counter([*known.by_name, *(f"as in {word}" for word in known.nato.values())]))
        # A table has heard this voice before.
        self._familiar = self._sound("Ghost, with the standard word list. Say help at any time.")

    def _sound(self, part: str | Spelled) -> np.typing.NDArray[np.float32]:
        speech = resampled(self._delivery.render((part,), self._clips), SPEECH_RATE, RATE).astype(np.float64)
        sound = room.at_level(np.r_[room.quiet(0.3), speech, room.quiet(1)], 8)
        return (sound + np.random.default_rng(0).normal(0, 0.001, len(sound))).astype(np.float32)

    def hears(self, fragment: str) -> str:
        recognizer = self._model.recognizer(self._grammar, np.r_[self._familiar, silence(0)], views.plain)
        evidence = recognizer.decode(self._sound(Spelled(fragment, len(fragment) - 1)))
        ranked = sorted(evidence, key=lambda words: self._grammar.cost(words) - evidence[words])
        return next((found[0] for words in ranked if (found := spelled(words))), "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", default="", help="a system voice's identifier, or piper")
    args = parser.parse_args()
    chance = random.Random(0)
    fragments = [word[: chance.randint(2, 6)] for word in chance.sample(lexicon.shipped("common").words, 60)]
    for verbosity, label in ((Verbosity.BRIEF, "names alone"), (Verbosity.NORMAL, "as spoken by default")):
        ear = Ear(corpus.model(), replace(Preferences(), voice=args.voice, verbosity=verbosity))
        slips = [
            f"{letter} as {heard or 'nothing'}"
            for letter in ALPHABET
            if (heard := ear.hears(letter)) != letter
        ]
        pairs = [(fragment, ear.hears(fragment)) for fragment in fragments]
        print(f"{label}: {len(ALPHABET) - len(slips)} of {len(ALPHABET)} letters. {', '.join(slips)}")
        newest, whole = (
            sum(said[-1:] == heard[-1:] for said, heard in pairs),
            sum(said == heard for said, heard in pairs),
        )
        print(f"    of {len(pairs)} fragments: the new letter in {newest}, every letter in {whole}")


if __name__ == "__main__":
    main()
