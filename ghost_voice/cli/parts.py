"""Builds the parts that several commands share."""

import argparse
import contextlib
import sys
from dataclasses import replace
from pathlib import Path

from ghost_voice import lexicon
from ghost_voice.language import Language
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.catalogue import Wording
from ghost_voice.rules import MIN_LENGTH, WordList
from ghost_voice.speaking import voices
from ghost_voice.speaking.clips import Clips
from ghost_voice.speaking.speaker import Delivery
from ghost_voice.storage import preferences
from ghost_voice.storage.home import data_folder
from ghost_voice.storage.preferences import Preferences

PIPER = "piper"


def tell(message: str) -> None:
    if message:
        with contextlib.suppress(OSError):  # the terminal may have gone
            print(message, file=sys.stderr, flush=True)


def word_list(args: argparse.Namespace, min_length: int = MIN_LENGTH) -> WordList:
    words, report = lexicon.load(args.dictionary or lexicon.DEFAULT, min_length, args.column)
    tell(report)
    return words


def remembered() -> Preferences:
    try:
        return preferences.load(data_folder())
    except Problem as problem:
        tell(str(problem))
        return Preferences()


def chosen_preferences(args: argparse.Namespace) -> Preferences:
    """The remembered ones, with any given now, which are remembered in turn."""
    before = chosen = remembered()
    if args.voice is not None:
        chosen = replace(chosen, voice=_voice_identifier(args.voice))
        clips(chosen)  # a voice that will not load is not worth remembering
    chosen = replace(
        chosen, rate=args.rate or chosen.rate, verbosity=Verbosity(args.verbosity or chosen.verbosity)
    )
    try:
        if chosen != before:
            preferences.save(data_folder(), chosen)
    except Problem as problem:
        tell(str(problem))
    return chosen


def _voice_identifier(choice: str) -> str:
    if choice.lower() in ("", "default"):
        return ""
    if choice.lower() == PIPER:
        return PIPER
    return (
        str(Path(choice).expanduser().resolve())
        if choice.endswith(".onnx")
        else voices.find_system_voice(choice)
    )


def clips(chosen: Preferences) -> Clips:
    voice: voices.Voice
    if chosen.voice == PIPER:
        from ghost_voice.download.install import single_file
        from ghost_voice.download.pins import pinned

        voices.require_piper()  # before the download
        single_file(pinned("piper_config"), data_folder() / "models")
        voice = voices.piper_voice(single_file(pinned("piper"), data_folder() / "models"))
    elif chosen.voice.endswith(".onnx"):
        voice = voices.piper_voice(Path(chosen.voice))
    else:
        voice = voices.SystemVoice(chosen.voice)
    return Clips(voice, data_folder() / "speech-v1")


def delivery(chosen: Preferences, sounds: bool = True) -> Delivery:
    return Delivery(chosen.rate, chosen.volume, chosen.verbosity, Language.load().nato, sounds)


def wording(verbosity: Verbosity = Verbosity.NORMAL) -> Wording:
    language = Language.load()
    return Wording(language.nato, language.mistaken_for, verbosity)
