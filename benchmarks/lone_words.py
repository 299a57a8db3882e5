"""Cuts single words out of speech whose text is known."""

import json

import numpy as np
import vosk

from benchmarks import plain_vosk, room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE

_SLOW_ENOUGH = 0.26  # seconds, for a word cut from others to pass for one said alone
_PAD, _FADE = 0.3, np.linspace(0, 1, RATE // 50)


def word_times(sound: Sound, text: str) -> list[tuple[str, float, float]]:
    recognizer = vosk.KaldiRecognizer(plain_vosk.model(), RATE, json.dumps([text] * 50))
    recognizer.SetWords(True)
    padded = np.r_[room.quiet(_PAD), room.at_level(sound, 6), room.quiet(_PAD)]
    recognizer.AcceptWaveform((padded.clip(-1, 1) * 32767).astype("<i2").tobytes())
    result = json.loads(recognizer.FinalResult())
    words = result["result"] if result["text"] == text else []
    slow = (each for each in words if each["end"] - each["start"] > _SLOW_ENOUGH)
    return [(each["word"], each["start"] - _PAD, each["end"] - _PAD) for each in slow]


def cut(sound: Sound, start: float, end: float) -> Sound:
    word = sound[max(round((start - 0.02) * RATE), 0) : round((end + 0.02) * RATE)].copy()
    word[: len(_FADE)] *= _FADE
    word[-len(_FADE) :] *= _FADE[::-1]
    return word
