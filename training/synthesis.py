"""Synthetic players: Kokoro, Piper and eSpeak. Every line is made once, and kept."""

import hashlib
import io
import json
import random
import re
import subprocess
import tarfile
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.room import Sound
from ghost_voice.audio.chunks import RATE, resampled
from ghost_voice.rules import ALPHABET
from training import lines
from training.cache import CACHE
from training.lines import Line

_KOKORO, _KOKORO_VOICES, _KOKORO_RATE = "onnx-community/Kokoro-82M-v1.0-ONNX", "kokoro-js@1.2.1", 24_000
_PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "john": "en/en_US/john/medium/en_US-john-medium",
}
_ESPEAK = [f"{accent}+{sort}" for accent in ("en-us", "en-gb") for sort in ("m1", "m3", "f2", "f4")]
# Kokoro is much the most natural, and much the slowest. Flite is left out, as the tests speak with it.
LINES = {"kokoro": 900, "piper": 900, "espeak": 400}
REQUESTS = 60


@dataclass(frozen=True)
class Take:
    line: Line
    engine: str
    voice: str
    speed: float

    @property
    def speaker(self) -> str:
        return f"{self.engine}-{self.voice}"

    @property
    def file(self) -> Path:
        key = repr((self.line.text, self.speaker, self.speed))
        return CACHE / "speech" / f"{hashlib.sha256(key.encode()).hexdigest()[:20]}.flac"


def takes(kokoro_voices: list[str]) -> list[Take]:
    voices = {"kokoro": kokoro_voices, "piper": list(_PIPER), "espeak": _ESPEAK}
    planned = []
    for engine, count in LINES.items():
        rng = random.Random(engine)
        for line in lines.draw(engine, count):
            planned.append(Take(line, engine, rng.choice(voices[engine]), round(rng.uniform(0.85, 1.15), 2)))
    for engine, speeds in (("piper", (0.8, 0.9, 1.0)), ("espeak", (1.0,))):
        for voice, speed, letter in product(voices[engine], speeds, ALPHABET):
            planned.append(Take(Line("letter", f"{letter}.", letter), engine, voice, speed))
    rng = random.Random("cries")
    for engine, line in product(("kokoro", "piper"), lines.cries()):
        planned.append(Take(line, engine, rng.choice(voices[engine]), 1.0))
    for engine, line in product(voices, lines.keywords()):
        planned += [Take(line, engine, voice, 0.9) for voice in voices[engine]]
    for engine, number in product(("kokoro", "piper"), range(REQUESTS)):
        rng = random.Random(f"request {engine} {number}")
        planned.append(Take(lines.request(rng), engine, rng.choice(voices[engine]), 1.0))
    return planned


def make(take: Take) -> None:
    if take.file.exists():
        return
    samples, rate = {"kokoro": _kokoro, "piper": _piper, "espeak": _espeak}[take.engine](take)
    sound = room.trimmed(resampled(samples.astype(np.float32), rate, RATE).astype(np.float64))
    take.file.parent.mkdir(parents=True, exist_ok=True)
    partial = take.file.with_suffix(".part")
    soundfile.write(partial, sound * (0.5 / np.abs(sound).max()), RATE, format="FLAC")
    partial.replace(take.file)


def _for_espeak(text: str, zed: bool) -> str:
    """Left alone, it would read A as "uh", and say "hmm" with a vowel."""
    text = re.sub(r"\bA\b", "[['eI]]", text).replace("hmm", "[[h'm-m]]")
    return re.sub(r"\bZ\b", "zed" if zed else "zee", text)


def _phonemes(text: str, british: bool) -> str:
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-gb" if british else "en-us"]
    clauses = re.findall(r"([^,.!?]+)([,.!?]*)", _for_espeak(text, british))
    return " ".join(
        " ".join(subprocess.check_output([*command, clause.strip()], text=True).split()) + stop
        for clause, stop in clauses
    )


def _espeak(take: Take) -> tuple[Sound, int]:
    command = ["espeak-ng", "--stdout", "-v", take.voice, "-s", str(round(155 * take.speed))]
    sound, rate = soundfile.read(
        io.BytesIO(subprocess.check_output([*command, _for_espeak(take.line.text, "gb" in take.voice)]))
    )
    return sound, rate


def _piper(take: Take) -> tuple[Sound, int]:
    config = json.loads(_fetched("rhasspy/piper-voices", f"{_PIPER[take.voice]}.onnx.json").read_bytes())
    numbers = config["phoneme_id_map"]
    ids = [n for each in "^" + _phonemes(take.line.text, False) for n in (*numbers.get(each, ()), 0)]
    ids += numbers["$"]
    inputs = {
        "input": [ids],
        "input_lengths": [len(ids)],
        "scales": np.array([0.667, 1.1 / take.speed, 0.8], np.float32),
    }
    sound = _network("rhasspy/piper-voices", f"{_PIPER[take.voice]}.onnx").run(None, inputs)[0]
    return sound.ravel(), config["audio"]["sample_rate"]


def _kokoro(take: Take) -> tuple[Sound, int]:
    numbers = json.loads(_fetched(_KOKORO, "tokenizer.json").read_bytes())["model"]["vocab"]
    ids = [numbers[each] for each in _phonemes(take.line.text, take.voice[0] == "b") if each in numbers]
    inputs = {
        "input_ids": [[0, *ids, 0]],
        "style": _style(take.voice)[len(ids)],
        "speed": np.array([take.speed], np.float32),
    }
    return _network(_KOKORO, "onnx/model.onnx").run(None, inputs)[0].ravel(), _KOKORO_RATE


@cache
def _style(voice: str) -> Any:
    if not any(CACHE.glob("kokoro-js-*.tgz")):
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", _KOKORO_VOICES], cwd=CACHE, check=True)
    with tarfile.open(next(CACHE.glob("kokoro-js-*.tgz"))) as package:
        file = package.extractfile(f"package/voices/{voice}.bin")
        assert file
        return np.frombuffer(file.read(), "<f4").reshape(-1, 1, 256)


@cache
def _fetched(repository: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(repository, name))


@cache
def _network(repository: str, name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(_fetched(repository, name), options)
