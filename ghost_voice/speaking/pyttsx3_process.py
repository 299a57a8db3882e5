"""Saves one utterance with pyttsx3, or lists its voices, and exits.

A fresh process for each is the one way that holds on all three systems: Windows speaks only an
engine's first utterance, macOS needs the main thread, and any engine can hang.
"""

import json
import math
import os
import re
import sys
import threading
import time
from pathlib import Path
from typing import Any, NoReturn

import pyttsx3

_WINDOWS, _MAC, _ESPEAK = "sapi5", "nsss", "espeak"
_SPEECH = "speech"  # names our utterance in pyttsx3's events
_USUAL_RATE, _RATE_STEP = 170, 20
_WINDOWS_RATE, _WINDOWS_STEP = 156.63, 1.11  # from which pyttsx3 works out one of Windows' 21 speeds
_LANGUAGE_BITS, _ENGLISH = 0x3FF, 0x09  # of a Windows language code
# eSpeak clips these letters' consonants, so that C is taken for Z and T for D. These draw them out.
_PHONEMES = {"C.": "sss'i:", "D.": "d#'i:", "N.": "'En@-", "P.": "ph'i:", "S.": "'Ess", "T.": "th'i:"}
_PHONEMES_DRAWL = 1.2  # it takes so much longer over phonemes than over the same letter as text
_GIVE_UP_SECONDS = 30  # the parent's timeout comes first, unless the parent has gone


def main() -> None:
    order = json.load(sys.stdin)
    try:
        engine = pyttsx3.init()
        if "text" in order:
            _save(engine, order["text"], order["voice"], order["rate"], order["file"])
        else:
            listing = {"default": engine.getProperty("voice"), "voices": _voices(engine)}
            Path(order["file"]).write_text(json.dumps(listing), encoding="ascii")
    except Exception as error:  # each driver has its own kinds
        _give_up(order["file"], error)


def _give_up(file: str, error: Exception) -> NoReturn:
    """At once, since a driver that has failed may never leave its loop."""
    Path(file).with_suffix(".error").write_text(str(error) or type(error).__name__, "utf-8", "replace")
    os._exit(1)


def _voices(engine: Any) -> list[tuple[str, str, bool]]:
    """Each one's identifier, its name, and whether it speaks English."""
    if engine.driver_name != _WINDOWS:
        return [
            (each.id, each.name, any(re.match("en([-_]|$)", str(code)) for code in each.languages))
            for each in engine.getProperty("voices")
        ]
    # pyttsx3's own list fails on a voice with several language codes, such as "409;9".
    tokens = engine.proxy._driver._tts.GetVoices()
    return [(token.Id, token.GetDescription(), _speaks_english(token)) for token in tokens]


def _speaks_english(token: Any) -> bool:
    try:
        return int(token.GetAttribute("Language").split(";")[0], 16) & _LANGUAGE_BITS == _ENGLISH
    except Exception:  # a COM error, from a voice that does not say
        return False


def _save(engine: Any, text: str, voice: str, rate: float, file: str) -> None:
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    # A driver's failure comes only as this event. A voice or speed that is refused leaves the usual one.
    engine.connect("error", lambda name, exception: name == _SPEECH and _give_up(file, exception))
    if engine.driver_name == _MAC and re.fullmatch(r"[A-Z]\W*", text):
        text = text.lower()  # or it is "capital A"
    if voice.startswith("gmw/en") and text in _PHONEMES:
        from pyttsx3.drivers import _espeak

        _espeak.ENDPAUSE |= _espeak.PHONEMES  # the driver has no other way to be given a flag
        text, rate = f"[[{_PHONEMES[text]}]].", round(rate * _PHONEMES_DRAWL)
    if voice:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", _for_windows(rate) if engine.driver_name == _WINDOWS else rate)
    if engine.driver_name == _WINDOWS:
        from comtypes.client import CreateObject

        # The driver first asks what the output was, which fails on a PC with no speaker.
        engine.proxy._driver._tts.AudioOutputStream = CreateObject("SAPI.SpMemoryStream")
    if engine.driver_name == _ESPEAK:
        _let_espeak_take_its_settings(engine)
    engine.save_to_file(text, file, _SPEECH)
    engine.runAndWait()
    # Windows has saved by now, and never sends the event. With the others, that call may return early.
    if engine.driver_name == _MAC:
        _run_the_mac_loop(finished)
    elif engine.driver_name != _WINDOWS:
        finished.wait(_GIVE_UP_SECONDS)


def _let_espeak_take_its_settings(engine: Any) -> None:
    """It queues them, and pyttsx3 cancels that queue as it starts, so a busy machine would lose the speed."""
    from pyttsx3.drivers import _espeak

    engine.proxy.setBusy(False)  # which hands them over
    _espeak.Synchronize()
    engine.proxy.setBusy(True)


def _for_windows(rate: float) -> float:
    """pyttsx3 rounds toward Windows' usual speed, so 150 and 170 would be alike. Each step gets its own."""
    steps = int(abs(rate - _USUAL_RATE) / _RATE_STEP + 0.5)
    return float(_WINDOWS_RATE * _WINDOWS_STEP ** math.copysign(steps + 0.5, rate - _USUAL_RATE))


def _run_the_mac_loop(finished: threading.Event) -> None:
    """The event comes only through the main thread's run loop."""
    from Foundation import NSDate, NSRunLoop

    deadline = time.monotonic() + _GIVE_UP_SECONDS
    while not finished.wait(0.001) and time.monotonic() < deadline:
        NSRunLoop.currentRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(0.01))


if __name__ == "__main__":
    main()
