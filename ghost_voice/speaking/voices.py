"""The speech engines. Each turns text into samples at `SPEECH_RATE`."""

import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import soundfile

from ghost_voice.audio.chunks import SPEECH_RATE, Samples, resampled, silence
from ghost_voice.problem import Problem

_HUNG_SECONDS = 6.0
_PIPER_RATE = 175  # about the words a minute of a Piper voice left alone
INSTALL_VOICE = {
    "darwin": "Add a voice under System Settings, Accessibility, Spoken Content.",
    "win32": "Add a voice under Settings, Time & language, Speech.",
}.get(sys.platform, "On Debian or Ubuntu: sudo apt install espeak-ng")


class Voice(Protocol):
    name: str

    def synthesize(self, text: str, rate: int) -> Samples:
        """`rate` is in words a minute."""


class SystemVoice:
    """One of the system's own voices, through pyttsx3."""

    def __init__(self, identifier: str = "") -> None:
        # eSpeak's default accent is British, and its American letters are understood more often.
        self.name = identifier or ("gmw/en-us" if sys.platform == "linux" else "")

    def synthesize(self, text: str, rate: int) -> Samples:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            file = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
            _run(file, text=text, voice=self.name, rate=rate)
            try:
                samples, file_rate = soundfile.read(file, dtype="float32", always_2d=True)
            except soundfile.SoundFileError:
                raise Problem(f"The speech engine made no sound. {INSTALL_VOICE}") from None
        return resampled(samples.mean(axis=1), file_rate, SPEECH_RATE)


class PiperVoice:
    def __init__(self, model: Path) -> None:
        self.name, self._piper = str(model), require_piper()
        try:
            self._voice = self._piper.PiperVoice.load(model)
        except Exception:  # ONNX Runtime's errors share no narrower class
            raise Problem(
                f"{model} is not a Piper voice. Give its .onnx file, with the .onnx.json file beside it."
            ) from None

    def synthesize(self, text: str, rate: int) -> Samples:
        # Without the noise that varies its delivery, a letter sounds the same every time.
        config = self._piper.SynthesisConfig(
            length_scale=_PIPER_RATE / rate, noise_scale=0.3, noise_w_scale=0.0
        )
        parts = [part.audio_float_array for part in self._voice.synthesize(text, config)]
        return resampled(np.concatenate([silence(0), *parts]), self._voice.config.sample_rate, SPEECH_RATE)


piper_voice = cache(PiperVoice)  # loading takes a second


def require_piper() -> Any:
    try:
        import piper
    except ImportError:
        raise Problem(
            'Piper is not installed. In the project\'s folder, run: pip install ".[piper]"'
        ) from None
    return piper


def system_voices() -> dict[str, str]:
    """Each voice's identifier, with its name."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "voices.json")
        _run(file)
        voices: dict[str, str] = json.loads(file.read_bytes())
    return voices


def find_system_voice(part: str) -> str:
    voices, wanted = system_voices(), part.casefold()
    matching = [key for key, name in voices.items() if wanted in f"{key} {name}".casefold()]
    if not matching:
        raise Problem(f'No voice has "{part}" in its name. See them all with: ghost-voice voices')
    return max(matching, key=lambda key: wanted in (key.casefold(), voices[key].casefold()))


def _run(file: Path, **order: str | int) -> None:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "ghost_voice.speaking.pyttsx3_process"],
            input=json.dumps({"file": str(file), **order}).encode(),
            capture_output=True,
            timeout=_HUNG_SECONDS,
            start_new_session=True,
        )
    except subprocess.TimeoutExpired:
        raise Problem("The speech engine has hung. If it keeps on, choose another with --voice.") from None
    if done.returncode or not file.exists():
        raise Problem(f"There is no voice to speak with. {INSTALL_VOICE}")
