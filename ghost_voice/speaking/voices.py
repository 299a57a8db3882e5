"""The speech engines. Each turns text into samples at `SPEECH_RATE`."""

import atexit
import json
import re
import subprocess
import sys
import tempfile
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import soundfile

from ghost_voice.audio.chunks import SPEECH_RATE, Samples, resampled, silence
from ghost_voice.problem import Problem

# Windows' first start builds its COM bindings, and a Mac's loads a large voice.
_HUNG_SECONDS = 6.0 if sys.platform == "linux" else 20.0
_PLAIN_VOICES = ("Samantha", "Alex", "Daniel", "Karen", "Microsoft")  # a Mac lists its joke voices first
_PIPER_RATE = 175  # about the words a minute of a Piper voice left alone
INSTALL_VOICE = {
    "darwin": "Add a voice under System Settings, Accessibility, Spoken Content.",
    "win32": "Add a voice under Settings, Time & language, Speech.",
}.get(sys.platform, "On Debian or Ubuntu: sudo apt install espeak-ng")
_NO_SOUND = f"The speech engine made no sound. {INSTALL_VOICE}"


class Voice(Protocol):
    @property
    def name(self) -> str: ...

    def synthesize(self, text: str, rate: int) -> Samples:
        """`rate` is in words a minute."""


class SystemVoice:
    """One of the system's own voices, through pyttsx3."""

    def __init__(self, identifier: str = "") -> None:
        self._chosen = identifier

    @cached_property
    def name(self) -> str:
        # eSpeak's default accent is British, and its American letters are understood more often.
        return self._chosen or ("gmw/en-us" if sys.platform == "linux" else english_voice(_listing()))

    def synthesize(self, text: str, rate: int) -> Samples:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            file = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
            _run(file, text=text, voice=self.name, rate=rate)
            try:
                samples, file_rate = soundfile.read(file, dtype="float32", always_2d=True)
            except soundfile.SoundFileError:
                raise Problem(_NO_SOUND) from None
        if re.search("[A-Za-z0-9]", text) and not samples.any():
            raise Problem(_NO_SOUND)
        return resampled(samples.mean(axis=1), file_rate, SPEECH_RATE)


class PiperVoice:
    def __init__(self, model: Path) -> None:
        self.name, self._piper = str(model), require_piper()
        # On Windows its eSpeak crashes on a path with accents, as a user's name may have.
        data = self._piper.voice.ESPEAK_DATA_DIR
        data = data.relative_to(Path.cwd()) if data.is_relative_to(Path.cwd()) else data
        try:
            self._voice = self._piper.PiperVoice.load(model, espeak_data_dir=data)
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
    return {identifier: name for identifier, name, _ in _listing()["voices"]}


def english_voice(listing: dict[str, Any]) -> str:
    """The system's default, unless that speaks another language and some voice speaks English."""
    english: dict[str, str] = {
        identifier: name for identifier, name, speaks_it in listing["voices"] if speaks_it
    }
    if listing["default"] in english or not english:
        return str(listing["default"] or "")
    return max(english, key=lambda each: english[each].startswith(_PLAIN_VOICES))


def _listing() -> dict[str, Any]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "voices.json")
        _run(file)
        listing: dict[str, Any] = json.loads(file.read_bytes())
    return listing


def find_system_voice(part: str) -> str:
    voices, wanted = system_voices(), part.casefold()
    matching = [key for key, name in voices.items() if wanted in f"{key} {name}".casefold()]
    if not matching:
        raise Problem(f'No voice has "{part}" in its name. See them all with: ghost-voice voices')
    return max(matching, key=lambda key: wanted in (key.casefold(), voices[key].casefold()))


def _run(file: Path, **order: str | int) -> None:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "ghost_voice.speaking.pyttsx3_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        atexit.register(process.kill)  # the game may be left in mid-word
        try:
            process.communicate(json.dumps({"file": str(file), **order}).encode(), _HUNG_SECONDS)
        except subprocess.TimeoutExpired:
            raise Problem(
                "The speech engine has hung. If it keeps on, choose another with --voice."
            ) from None
        finally:
            process.kill()
            atexit.unregister(process.kill)
    if (error := file.with_suffix(".error")).exists():
        why = " ".join(error.read_text("utf-8").split()).rstrip(".")
        raise Problem(f"There is no voice to speak with, as the speech engine failed: {why}. {INSTALL_VOICE}")
    if process.returncode or not file.exists():
        raise Problem(f"There is no voice to speak with. {INSTALL_VOICE}")
