"""Whether a readback can be understood, with a recognizer that knows no fragment as the listener."""

import argparse
import random
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks import corpus, room
from ghost_voice import lexicon
from ghost_voice.audio.chunks import RATE, SPEECH_RATE, Samples, resampled
from ghost_voice.cli import parts
from ghost_voice.hearing.recognize.vosk_model import VoskModel
from ghost_voice.language import Language
from ghost_voice.language.letters import without_end
from ghost_voice.referee.announcements import Spelled, Verbosity
from ghost_voice.rules import ALPHABET
from ghost_voice.storage.preferences import Preferences


class Ear:
    def __init__(self, model: VoskModel, chosen: Preferences) -> None:
        known = Language.load()
        self._model, self._delivery, self._clips = model, parts.delivery(chosen), parts.clips(chosen)
        self._wordings = [*known.by_name, *(f"as in {word}" for word in known.nato.values())]
        # A table has heard this voice before.
        self._familiar = _levelled(self._spoken("Ghost, with the standard word list. Say help at any time."))

    def hears(self, fragment: str) -> str:
        return self.letters_before("", self._spoken(Spelled(fragment, len(fragment) - 1)))

    def letters_before(self, ending: str, speech: Samples) -> str:
        """The letters in a readback that closes with these words."""
        grammar, tail = self._model.grammar(Counter([*self._wordings, ending])), tuple(ending.split())
        readings = self._model.decoder(grammar, self._familiar).decode(_levelled(speech))
        for words in sorted(readings, key=lambda words: -readings[words]):
            letters = without_end(words, [tail]) if tail else words
            if found := Language.load().spelled(letters or ()):
                return found.letters
        return ""

    def _spoken(self, part: str | Spelled) -> Samples:
        return resampled(self._delivery.render((part,), self._clips), SPEECH_RATE, RATE)


def _levelled(speech: Samples) -> Samples:
    sound = room.at_level(np.r_[room.quiet(0.3), speech, room.quiet(1)], 8)
    return (sound + np.random.default_rng(0).normal(0, 0.001, len(sound))).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", default="", help="a system voice's identifier, or piper")
    args = parser.parse_args()
    chance = random.Random(0)
    fragments = [word[: chance.randint(2, 6)] for word in chance.sample(lexicon.shipped("common").words, 60)]
    for verbosity, label in ((Verbosity.BRIEF, "names alone"), (Verbosity.NORMAL, "as spoken by default")):
        ear = Ear(corpus.vosk(), replace(Preferences(), voice=args.voice, verbosity=verbosity))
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
