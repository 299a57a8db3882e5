"""Vosk: one burst in, every reading that it might be out."""

import contextlib
import json
import re
import shutil
import string
import tempfile
from functools import lru_cache
from pathlib import Path

import numpy as np
import vosk

from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.hearing import tuning
from ghost_voice.hearing.grammar import Grammar
from ghost_voice.hearing.views import View
from ghost_voice.language.phrases import Words
from ghost_voice.problem import Problem, cause

Evidence = dict[Words, float]  # how well each run of words matches the sound; the best is 0

_CURE = "Use the folder of a small or lgraph English model from https://alphacephei.com/vosk/models"
_NEEDED = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst", "graph/disambig_tid.int")
_OPTIONAL = ("graph/words.txt", "graph/phones/word_boundary.int", "conf/pitch.conf", "conf/fbank.conf")
_OPTIONS = {
    "beam": tuning.BEAM,
    "lattice-beam": tuning.LATTICE_BEAM,
    "max-active": 3000,
    "acoustic-scale": 1.0,
    "frames-per-chunk": 51,  # a quarter quicker than the stock 21
    # Building the lattice piece by piece can take seconds and 50 MB on a string of letters. Do it once.
    "determinize-max-delay": 100_000,
    "determinize-min-chunk-size": 50_000,
}
_OLD_LAYOUT_OPTIONS = "--frame-subsampling-factor=3\n--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10\n"


class SpeechModel:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
            try:
                _copy_with_our_options(folder.resolve(), Path(private))
                # A relative path, because Vosk on Windows cannot open one with accents in it.
                with contextlib.chdir(private):
                    self._model = vosk.Model(".")
            except OSError as error:
                raise Problem(f"Cannot read the model in {folder}: {cause(error)}. {_CURE}") from None
            except Problem:
                raise
            except Exception:  # all that Vosk raises
                raise Problem(
                    f"The model in {folder} is damaged. Delete that folder and get it again."
                ) from None
        self.knows = lru_cache(8192)(self._knows)
        if not all(map(self.knows, [*string.ascii_lowercase, "challenge", "repeat"])):
            raise Problem(f"The model in {folder} does not know the English letters and commands. {_CURE}")

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def recognizer(self, grammar: Grammar, voice: Samples, view: View) -> "Recognizer":
        return Recognizer(vosk.KaldiRecognizer(self._model, RATE, grammar.json), grammar, voice, view)


class Recognizer:
    """Good for one burst. Starting afresh each time keeps talk out of what it has learned of a voice."""

    def __init__(self, kaldi: vosk.KaldiRecognizer, grammar: Grammar, voice: Samples, view: View) -> None:
        self._kaldi, self._grammar, self._view = kaldi, grammar, view
        if len(voice):
            kaldi.AcceptWaveform(_pcm(view(voice)))
            kaldi.Reset()  # forgets the words, and keeps the adaptation
        kaldi.SetMaxAlternatives(tuning.ALTERNATIVES)

    def decode(self, samples: Samples) -> Evidence:
        self._kaldi.AcceptWaveform(_pcm(self._view(samples)))
        # Vosk writes scores in the C locale's style, which may use a decimal comma.
        result = json.loads(re.sub(r"(\d),(\d)", r"\1.\2", self._kaldi.FinalResult()))
        scores: Evidence = {}
        for alternative in result.get("alternatives", []):
            words = tuple(alternative["text"].split())
            scores.setdefault(words, alternative["confidence"] + self._grammar.cost(words))
        best = max(scores.values(), default=0.0)
        return {words: score - best for words, score in scores.items()} or {(): 0.0}


def _pcm(samples: Samples) -> bytes:
    # Kaldi's own dither differs on every run. With this in its place, a recording replays as it was heard.
    dither = np.random.default_rng(0).standard_normal(len(samples), np.float32)
    return np.asarray((samples * 32767 + dither).round().clip(-32767, 32767), "<i2").tobytes()


def _copy_with_our_options(folder: Path, private: Path) -> None:
    """Vosk reads its options from the model's folder, and the user's own is not ours to edit."""
    if not folder.is_dir():
        raise Problem(f"There is no model folder at {folder}. {_CURE}")
    places = {name: folder / name for name in (*_NEEDED, *_OPTIONAL)}
    if (folder / "final.mdl").is_file():  # older models keep every file at the top
        places = {name: folder / path.name for name, path in places.items()}
    if not places["am/final.mdl"].is_file():
        raise Problem(f"{folder} is not a Vosk model: it has no am/final.mdl. {_CURE}")
    if not places["graph/HCLr.fst"].is_file():
        raise Problem(f"The model in {folder} does not support grammars: it has no graph/HCLr.fst. {_CURE}")
    places |= {f"ivector/{path.name}": path for path in folder.glob("ivector/*")}
    for name, path in places.items():
        if not path.is_file() and name in _NEEDED:
            raise Problem(f"The model in {folder} has lost {name}. Delete that folder and get it again.")
        if path.is_file():
            (private / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                (private / name).symlink_to(path)
            except OSError:  # Windows allows links only in developer mode
                shutil.copyfile(path, private / name)
    own = folder / "conf/model.conf"
    options = own.read_text(errors="replace") if own.is_file() else _OLD_LAYOUT_OPTIONS
    ours = "".join(f"\n--{name}={value}" for name, value in _OPTIONS.items())
    (private / "conf/model.conf").write_text(f"{options}{ours}\n")
    features = places["conf/mfcc.conf"].read_text(errors="replace")
    (private / "conf/mfcc.conf").unlink()  # or the write would follow the link
    (private / "conf/mfcc.conf").write_text(f"{features}\n--dither=0\n")
