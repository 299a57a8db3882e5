"""Everything that training may hear: the corpus's `train` clips, and the synthetic lines."""

import json
import pickle
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.corpus import read_table
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE
from ghost_voice.language.phrases import phrases
from training import synthesis
from training.cache import CACHE
from training.lines import Line

FOLDS = 2


@dataclass(frozen=True, eq=False)
class Speech:
    line: Line
    speaker: str
    sound: Sound
    real: bool


def kokoro_voices(corpus: Path) -> list[str]:
    rows = read_table(corpus / "manifest.tsv")
    speakers = {row["speaker"] for row in rows if row["source"] == "kokoro" and row["use"] == "train"}
    return sorted(speaker.removeprefix("kokoro-") for speaker in speakers)


class Material:
    def __init__(self, corpus: Path) -> None:
        self.speech: defaultdict[str, list[Speech]] = defaultdict(list)
        self.rooms: list[Sound] = []
        self.noises: list[Sound] = []
        for row in read_table(corpus / "manifest.tsv"):
            if row["use"] != "train":
                continue
            sound = soundfile.read(corpus / row["audio"])[0]
            if row["kind"] in ("room", "noise"):
                (self.rooms if row["kind"] == "room" else self.noises).append(sound)
            elif "oh" not in row["text"].split():  # as a digit it would be an O with no label
                line = _line(row["kind"], row["text"])
                self._add(Speech(line, row["speaker"], room.trimmed(sound), row["source"] != "kokoro"))
        for each in _lone_words([*self.speech["spelled"], *self.speech["mixed"]]):
            self._add(each)
        for take in synthesis.takes(kokoro_voices(corpus)):
            if take.file.exists():
                self._add(Speech(take.line, take.speaker, soundfile.read(take.file)[0], False))
        self.letters: defaultdict[str, defaultdict[str, list[Speech]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for each in self.speech["letter"] + self.speech["cut letter"]:
            self.letters[each.speaker][each.line.meaning].append(each)
        # The weights are fitted on what a head makes of voices that it has not heard.
        speakers = sorted({each.speaker for kind in self.speech.values() for each in kind})
        self.folds = {speaker: place % FOLDS for place, speaker in enumerate(speakers)}

    def _add(self, speech: Speech) -> None:
        self.speech[speech.line.kind].append(speech)


load = cache(Material)


def _line(kind: str, text: str) -> Line:
    marked = re.sub(r"\b[a-z]\b", lambda found: found[0].upper(), text)
    if kind == "nato":
        return Line(kind, phrases().nato[text[0].upper()], text[0].upper())
    return Line(kind, marked, marked.replace(" ", "") if kind in ("letter", "spelled", "command") else "")


def _lone_words(strings: list[Speech]) -> list[Speech]:
    """Letters and numbers cut out of spoken strings, which have far more real voices than the alphabets."""
    file = CACHE / f"word-times-{len(strings)}.pickle"
    if not file.exists():
        file.write_bytes(pickle.dumps([list(_word_times(each)) for each in strings]))
    cut = []
    for speech, times in zip(strings, pickle.loads(file.read_bytes()), strict=True):
        for word, start, end in times:
            sound = speech.sound[max(round((start - 0.02) * RATE), 0) : round((end + 0.02) * RATE)].copy()
            fade = np.linspace(0, 1, RATE // 50)
            sound[: len(fade)] *= fade
            sound[-len(fade) :] *= fade[::-1]
            line = (
                Line("cut letter", word.upper(), word.upper()) if len(word) == 1 else Line("cut word", word)
            )
            cut.append(Speech(line, speech.speaker, sound, True))
    return cut


def _word_times(speech: Speech) -> Iterator[tuple[str, float, float]]:
    """The words that were said slowly enough to stand alone."""
    import vosk

    from benchmarks import plain_vosk

    text = speech.line.text.lower()
    recognizer = vosk.KaldiRecognizer(plain_vosk.model(), RATE, json.dumps([text] * 50))
    recognizer.SetWords(True)
    padded = np.r_[room.quiet(0.3), room.at_level(speech.sound, 6), room.quiet(0.3)]
    recognizer.AcceptWaveform((padded.clip(-1, 1) * 32767).astype("<i2").tobytes())
    result = json.loads(recognizer.FinalResult())
    if result["text"] == text:
        for word in result["result"]:
            if word["end"] - word["start"] > 0.26:
                yield word["word"], word["start"] - 0.3, word["end"] - 0.3
