"""Runs our speech process with pyttsx3's real Windows driver, over a thin fake of its COM objects."""

import sys
import wave
from types import SimpleNamespace

import pyttsx3.engine

from ghost_voice.speaking import pyttsx3_process


class FileStream:
    def Open(self, file, mode):
        self.file = file

    def close(self):
        pass


class SpeechVoice:
    Voice = SimpleNamespace(Id="zira")
    AudioOutputStream = None

    def GetVoices(self):
        return [self.Voice]

    def Speak(self, text, flags=0):
        with wave.open(self.AudioOutputStream.file, "wb") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes(b"\0\x10" * 1000 * len(text))


client = SimpleNamespace(
    CreateObject=lambda name: {"SAPI.SPVoice": SpeechVoice, "SAPI.SPFileStream": FileStream}[name](),
    GetEvents=lambda *_: None,
)
if __name__ == "__main__":
    sys.modules |= {
        "comtypes": SimpleNamespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
        "pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None),
    }
    pyttsx3.engine.default_engine_by_sys_platform = lambda: "sapi5"
    pyttsx3_process.main()
