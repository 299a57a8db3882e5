"""The baseline: one flat grammar, acting on any result that is shaped like a move."""

import json
import string
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import vosk

from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.cli.recognizers import named_vosk
from ghost_voice.download.pins import pinned
from ghost_voice.language import Language
from ghost_voice.referee.commands import EVERYDAY
from ghost_voice.storage.home import data_folder

_NATO = [word for word in Language.load().nato.values() if " " not in word]
_LETTER_OF = {word: word[0] for word in (*string.ascii_lowercase, *_NATO, "zed")} | {"ray": ""}
_GRAMMAR = json.dumps([*_LETTER_OF, "x ray", *EVERYDAY, "[unk]"])
_BLOCK = 800


@cache
def model() -> Any:
    vosk.SetLogLevel(-2)
    return vosk.Model(str(named_vosk(None) or data_folder() / "models" / pinned("vosk").name))


def hear(sound: Sound, fragment: str) -> Iterator[dict[str, Any]]:
    samples = np.floor(np.clip(sound, -1, 0.9999) * 32768).astype("<i2")
    recognizer = vosk.KaldiRecognizer(model(), RATE, _GRAMMAR)
    for start in range(0, len(samples), _BLOCK):
        ended = recognizer.AcceptWaveform(samples[start : start + _BLOCK].tobytes())
        if not ended and start + _BLOCK < len(samples):
            continue
        words = json.loads(recognizer.Result() if ended else recognizer.FinalResult())["text"].split()
        letters, at = "".join(_LETTER_OF.get(word, "?") for word in words), (start + _BLOCK) / RATE
        if len(words) == 1 and words[0] in EVERYDAY:
            yield {"at": at, "act": "command", "command": words[0]}
        elif letters and "?" not in letters and letters[:-1] in ("", fragment):
            yield {"at": at, "act": "letter", "letter": letters[-1].upper()}
