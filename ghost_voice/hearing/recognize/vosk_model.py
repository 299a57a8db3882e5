"""Loads a Vosk model with our own options, and decodes with it."""

import contextlib
import json
import os
import re
import shutil
import string
import tempfile
from collections import Counter
from functools import lru_cache
from pathlib import Path

import numpy as np
import vosk

from ghost_voice.audio.chunks import RATE, Samples
from ghost_voice.language.templates import Words
from ghost_voice.problem import DamagedModel, Problem, cause

_CURE = "Use the folder of a small or lgraph English model from https://alphacephei.com/vosk/models"
_NEEDED = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst", "graph/disambig_tid.int")
_OPTIONAL = ("graph/words.txt", "graph/phones/word_boundary.int", "conf/pitch.conf", "conf/fbank.conf")
_OPTIONS = {
    "beam": 11.0,
    "lattice-beam": 7.5,  # the stock 2 leaves one alternative; past 8 the lattice can take seconds
    "max-active": 700,  # a sixth quicker than 3,000, with the same readings
    "acoustic-scale": 1.0,
    "frames-per-chunk": 51,  # a quarter quicker than the stock 21
    # Building the lattice piece by piece can take seconds and 50 MB on a string of letters. Do it once.
    "determinize-max-delay": 100_000,
    "determinize-min-chunk-size": 50_000,
}
_ALTERNATIVES = 80
_OLD_LAYOUT_OPTIONS = "--frame-subsampling-factor=3\n--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10\n"


class VoskModel:
    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
            try:
                _copy_with_our_options(folder.resolve(), Path(private))
                # A relative path, because Vosk on Windows cannot open one with accents in it.
                with contextlib.chdir(private) if os.name == "nt" else contextlib.nullcontext():
                    self._model = vosk.Model("." if os.name == "nt" else private)
            except OSError as error:
                raise Problem(f"Cannot read the model in {folder}: {cause(error)}. {_CURE}") from None
            except Problem:
                raise
            except Exception:  # all that Vosk raises
                raise damaged(folder) from None
        self.knows = lru_cache(8192)(self._knows)
        if not all(map(self.knows, [*string.ascii_lowercase, "challenge", "repeat"])):
            raise Problem(f"The model in {folder} does not know the English letters and commands. {_CURE}")

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def grammar(self, weights: Counter[str]) -> str:
        """Each phrase as many times as its weight, less those with a word that the model lacks."""
        known = {
            phrase: n for phrase, n in weights.items() if phrase and all(map(self.knows, phrase.split()))
        }
        return json.dumps(list(Counter(known).elements()))

    def decoder(self, grammar: str, voice: Samples) -> "Decoder":
        return Decoder(vosk.KaldiRecognizer(self._model, RATE, grammar), voice)


class Decoder:
    """Good for one utterance. Starting afresh each time keeps talk out of what it has learned of a voice."""

    def __init__(self, kaldi: vosk.KaldiRecognizer, voice: Samples) -> None:
        self._kaldi = kaldi
        if len(voice):
            kaldi.AcceptWaveform(_pcm(voice))
            kaldi.Reset()  # forgets the words, and keeps the adaptation
        kaldi.SetMaxAlternatives(_ALTERNATIVES)

    def decode(self, samples: Samples) -> dict[Words, float]:
        self._kaldi.AcceptWaveform(_pcm(samples))
        # Vosk writes scores in the C locale's style, which may use a decimal comma.
        result = json.loads(re.sub(r"(\d),(\d)", r"\1.\2", self._kaldi.FinalResult()))
        scores: dict[Words, float] = {}
        for alternative in result.get("alternatives", []):
            scores.setdefault(tuple(alternative["text"].split()), alternative["confidence"])
        best = max(scores.values(), default=0.0)
        return {words: score - best for words, score in scores.items()} or {(): 0.0}


def damaged(folder: Path, how: str = "is damaged") -> DamagedModel:
    return DamagedModel(f"The model in {folder} {how}. Delete that folder and get it again.")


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
            raise damaged(folder, f"has lost {name}")
        if path.is_file():
            (private / name).parent.mkdir(parents=True, exist_ok=True)
            # Windows allows links only in developer mode.
            (shutil.copyfile if os.name == "nt" else os.symlink)(path, private / name)
    own = folder / "conf/model.conf"
    options = own.read_text("latin-1") if own.is_file() else _OLD_LAYOUT_OPTIONS
    ours = "".join(f"\n--{name}={value}" for name, value in _OPTIONS.items())
    (private / "conf/model.conf").write_text(f"{options}{ours}\n", "latin-1")
    features = places["conf/mfcc.conf"].read_text("latin-1")
    (private / "conf/mfcc.conf").unlink()  # or the write would follow the link
    (private / "conf/mfcc.conf").write_text(f"{features}\n--dither=0\n", "latin-1")
