"""Saves one utterance with pyttsx3, or lists its voices, and exits.

A fresh process for each is the one way that holds on all three systems: Windows speaks only an
engine's first utterance, macOS needs the main thread, and any engine can hang.
"""

import json
import sys
import threading
from pathlib import Path

import pyttsx3


def main() -> None:
    order = json.load(sys.stdin)
    engine = pyttsx3.init()
    if "text" not in order:
        voices = {voice.id: voice.name for voice in engine.getProperty("voices")}
        Path(order["file"]).write_text(json.dumps(voices), encoding="ascii")
        return
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    if order["voice"]:
        engine.setProperty("voice", order["voice"])
    engine.setProperty("rate", order["rate"])
    engine.save_to_file(order["text"], order["file"])
    engine.runAndWait()
    # With eSpeak that call often returns early. Windows has saved by now, and never sends the event.
    if engine.driver_name != "sapi5":
        finished.wait(30)  # the parent's timeout covers an event that never comes


if __name__ == "__main__":
    main()
