"""Runs our speech process with pyttsx3's real Windows or Mac driver, over a thin fake of that system's API.

Its arguments are the driver's name and the default voice. It prints what the fake was asked to say.
"""

import json
import sys
from types import SimpleNamespace

import numpy as np
import pyttsx3.engine
import soundfile

from ghost_voice.speaking import pyttsx3_process

FAILING, MUTE = "This fails.", "This is silent."


def check(text):
    if text == FAILING:
        raise OSError("the voice's data is missing")


def speak(file, text, voice, rate, **kind):
    check(text)
    soundfile.write(file, np.full(1000 * len(text), 0.0 if text == MUTE else 0.2), 22050, **kind)
    print(json.dumps({"text": text, "voice": voice, "rate": rate}))


def windows(default):
    def token(name, language):
        attributes = {"Language": language, "Gender": "Female", "Age": "Adult"}
        return SimpleNamespace(
            Id=name, GetDescription=lambda: f"Microsoft {name}", GetAttribute=attributes.get
        )

    tokens = {
        each.Id: each for each in (token("Hedda", "407"), token("Zira", "409;9"), token("Hazel", "809"))
    }

    class FileStream:
        def Open(self, file, mode):
            self.file = file
            soundfile.write(file, np.zeros(0), 22050, format="WAV")

        def close(self):
            pass

    class SpeechVoice:
        """It saves before it returns, and sends no event. The PC has no speaker."""

        Voice, GetVoices = tokens[default], tokens.values

        def __getattr__(self, name):
            raise OSError(f"{name}: there is no audio device")  # as until it is given a stream

        def Speak(self, text, flags=0):
            speak(self.AudioOutputStream.file, text, self.Voice.Id, self.Rate, format="WAV")

    kinds = {"SAPI.SPVoice": SpeechVoice, "SAPI.SPFileStream": FileStream, "SAPI.SpMemoryStream": object}
    client = SimpleNamespace(
        CreateObject=lambda name: kinds[name](),
        GetEvents=lambda *_: None,
    )
    return {
        "comtypes": SimpleNamespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
        "pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None),
    }


def mac(default):
    locales, due, later = (
        {"Albert": "en_US", "Amélie": "fr_CA", "Samantha": "en_US", "Moira": "en_IE"},
        [],
        [],
    )

    class Object:
        shouldStop = False
        alloc = classmethod(lambda cls: cls())
        addRunLoopStopper_toRunLoop_ = removeRunLoopStopperFromRunLoop_ = staticmethod(lambda *_: None)

        def shouldRun(self):
            return not self.shouldStop

    class RunLoop:
        """With nothing due, it says that it has no sources. Speech finishes only while it runs."""

        limitDateForMode_ = staticmethod(lambda _: None)

        def runMode_beforeDate_(self, *_):
            return bool(due) and (due.pop()() or True)

        def runUntilDate_(self, _):
            while later:
                later.pop(0)()

    class Synthesizer(Object):
        availableVoices = staticmethod(locales.keys)
        attributesForVoice_ = staticmethod(
            lambda name: {"VoiceIdentifier": name, "VoiceName": name, "VoiceLocaleIdentifier": locales[name]}
        )
        now = {"voice": default, "volume": 1.0}  # noqa: RUF012

        def __getattr__(self, name):
            if name.startswith("set"):
                return lambda value: self.now.update({name[3:-1].lower(): value})
            return lambda *_: self.now.get(name, self)

        def startSpeakingString_toURL_(self, text, file):
            check(text)
            later.append(lambda: speak(file, text, self.voice(), self.rate(), format="AIFF"))
            later.append(lambda: self.delegate().speechSynthesizer_didFinishSpeaking_(self, True))

    def schedule(_, target, selector, *__):
        due.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    helper = SimpleNamespace(PyObjCAppHelperRunLoopStopper=Object, stopEventLoop=lambda: None)
    return {
        "objc": SimpleNamespace(
            python_method=lambda method: method, super=lambda _, self: SimpleNamespace(init=lambda: self)
        ),
        "AppKit": SimpleNamespace(NSSpeechSynthesizer=Synthesizer),
        "Foundation": SimpleNamespace(
            NSURL=SimpleNamespace(fileURLWithPath_=str),
            NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
            NSDefaultRunLoopMode="",
            NSObject=Object,
            NSRunLoop=SimpleNamespace(currentRunLoop=RunLoop),
            NSTimer=SimpleNamespace(
                scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule
            ),
        ),
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
    }


if __name__ == "__main__":
    driver, default_voice = sys.argv[1:]
    sys.modules |= {"sapi5": windows, "nsss": mac}[driver](default_voice)
    pyttsx3.engine.default_engine_by_sys_platform = lambda: driver
    pyttsx3_process.main()
