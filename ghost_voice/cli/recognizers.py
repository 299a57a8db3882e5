"""Finds or fetches the speech models, and builds the listener."""

import ctypes
import os
import platform
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ghost_voice import bundled, lexicon
from ghost_voice.cli import parts
from ghost_voice.cli.libraries import try_import
from ghost_voice.download.install import installed, unzip
from ghost_voice.download.pins import pinned
from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.listener import Listener
from ghost_voice.hearing.recognize import VOSK, WHISPER, Recognizer
from ghost_voice.language import Language
from ghost_voice.problem import DamagedModel, Problem, would_not_load
from ghost_voice.rules import WordList
from ghost_voice.storage.home import data_folder

if TYPE_CHECKING:
    from ghost_voice.hearing.recognize.vosk_model import VoskModel
    from ghost_voice.hearing.recognize.whisper_model import WhisperModel

# The seconds that a game which can do without a download waits for a source that was silent lately.
TABLE_WAITING = 0.5
_M_ARENA_MAX = -8
_WITHOUT = {VOSK: "letters", WHISPER: "sentences, spellings and children"}


def new_listener(
    choice: str = "both",
    vosk_folder: Path | None = None,
    caution: Caution = Caution.NORMAL,
    hurry: float | None = None,
    tell: Callable[[str], None] = parts.tell,
) -> Listener:
    if platform.libc_ver()[0] == "glibc":  # which would keep a heap for each thread, at 30 MB in all
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    everyday = lexicon.shipped("common")
    return Listener(
        recognizers(choice, vosk_folder, everyday, hurry, tell), everyday, Language.load(), caution
    )


def recognizers(
    choice: str,
    vosk_folder: Path | None,
    everyday: WordList,
    hurry: float | None,
    tell: Callable[[str], None],
) -> dict[str, Recognizer]:
    """As many of those chosen as can be had. A folder that someone named must work."""
    named = {VOSK: named_vosk(vosk_folder), WHISPER: named_whisper()}
    at_hand = {name for name in named if named[name] or os.access(_models() / pinned(name).name, os.F_OK)}
    ready: dict[str, Recognizer] = {}
    missing: dict[str, Problem] = {}
    wanted = [name for name in (WHISPER, VOSK) if choice in (name, "both")]
    for name in sorted(wanted, key=lambda name: (not named[name], name not in at_hand)):
        has_another = ready or (at_hand - {name, *missing}).intersection(wanted)
        try:
            ready[name] = _recognizer(name, named[name], everyday, hurry if has_another else None)
        except Problem as problem:
            if isinstance(problem.__context__, MemoryError):
                missing[name] = would_not_load(name.capitalize(), problem.__context__)
            elif named[name]:
                raise
            else:
                missing[name] = problem
        except Exception as error:  # whatever its library raises, the other may still work
            missing[name] = would_not_load(name.capitalize(), error)
    if not ready:
        causes = " ".join(map(str, missing.values()))
        by_hand = (
            "" if VOSK in at_hand else " Or unpack Vosk's file yourself, and pass its folder to --model."
        )
        raise Problem(f"There is no speech model. {causes}{by_hand}")
    for name, why in missing.items():
        alone = next(iter(ready)).capitalize()
        tell(f"{why} Meanwhile I listen with {alone} alone, and hear {_WITHOUT[name]} less well.")
    return ready


def named_vosk(folder: Path | None) -> Path | None:
    dropped_in = sorted(path.parent for path in bundled.folder("models").glob("*/am"))
    return folder.expanduser() if folder else _named("GHOST_VOICE_MODEL") or next(iter(dropped_in), None)


def named_whisper() -> Path | None:
    return _named("GHOST_VOICE_WHISPER")


def vosk_model(named: Path | None, hurry: float | None = None) -> "VoskModel":
    # Each library is imported only if it is used, for the memory and the time.
    from ghost_voice.hearing.recognize.vosk_trial import load_safely

    def load_ours(folder: Path) -> "VoskModel":
        try:
            return load_safely(folder, _models() / "tried")
        except Problem as problem:  # whatever is wrong with ours, fetching it again is the cure
            raise DamagedModel(str(problem)) from None

    if named:
        return load_safely(named, _models() / "tried")
    return installed(pinned(VOSK), _models(), unzip, load_ours, hurry)


def whisper_model(named: Path | None, hurry: float | None = None) -> "WhisperModel":
    from ghost_voice.hearing.recognize.whisper_model import WhisperModel, convert

    return (
        WhisperModel(named) if named else installed(pinned(WHISPER), _models(), convert, WhisperModel, hurry)
    )


def _recognizer(name: str, named: Path | None, everyday: WordList, hurry: float | None) -> Recognizer:
    if name == VOSK:
        from ghost_voice.hearing.recognize.vosk_recognizer import VoskRecognizer

        return VoskRecognizer(vosk_model(named, hurry), everyday, Language.load())
    try_import("ctranslate2", _models() / "tried")
    from ghost_voice.hearing.recognize.whisper_recognizer import FILES, WhisperRecognizer

    return WhisperRecognizer(whisper_model(named, hurry), weights.networks(FILES), Language.load())


def _named(variable: str) -> Path | None:
    return Path(os.environ[variable]).expanduser() if os.environ.get(variable) else None


def _models() -> Path:
    return data_folder() / "models"
