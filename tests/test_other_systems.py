"""What differs on Windows and macOS, as far as it can be shown on any system."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import other_systems
import pytest
import soundfile
from support import ROOT

from benchmarks.laptop import OUTSIDE, UV
from ghost_voice.audio import devices, stream, worker
from ghost_voice.audio.messages import Wanted
from ghost_voice.cli import doctor
from ghost_voice.referee.intents import Command
from ghost_voice.speaking.voices import english_voice
from ghost_voice.storage.preferences import Preferences
from installer.app import Download
from scripts import bootstrap


@pytest.fixture
def engine(tmp_path):
    def order(driver, default, **order):
        command = [sys.executable, Path(__file__).with_name("other_systems.py"), driver, default]
        order = json.dumps({"file": str(tmp_path / "out"), **order}).encode()
        done = subprocess.run(
            command, input=order, stdout=subprocess.PIPE, check=True, timeout=25
        )  # it gives up at 30
        return json.loads(done.stdout or (tmp_path / "out").read_bytes())

    return order


@pytest.mark.parametrize(
    ("driver", "default", "voice"), [("sapi5", "Hedda", "Zira"), ("nsss", "Amélie", "Moira")]
)
def test_speech_is_saved_whole_in_the_voice_asked_for(engine, tmp_path, driver, default, voice):
    assert engine(driver, default, text="Your turn.", voice=voice, rate=170)["voice"] == voice
    assert soundfile.info(tmp_path / "out").frames == 10_000


@pytest.mark.parametrize(
    ("driver", "default", "chosen"),
    [
        ("sapi5", "Hedda", "Zira"),
        ("sapi5", "Hazel", "Hazel"),
        ("nsss", "Amélie", "Samantha"),
        ("nsss", "Moira", "Moira"),
    ],
)
def test_an_english_voice_is_chosen_only_if_the_default_is_not_one(engine, driver, default, chosen):
    assert english_voice(engine(driver, default)) == chosen


def test_every_step_of_speed_is_another_speed_on_windows(engine):
    steps = [Preferences()]
    for _ in range(3):
        steps = [steps[0].adjusted(Command.SLOWER), *steps, steps[-1].adjusted(Command.FASTER)]
    speeds = [engine("sapi5", "Zira", text="A.", voice="", rate=each.rate)["rate"] for each in steps]
    assert speeds == [-3, -2, -1, 0, 1, 2, 3]


def test_a_mac_is_never_given_a_lone_capital(engine):
    assert engine("nsss", "Samantha", text="A.", voice="", rate=170)["text"] == "a."


@pytest.fixture
def speak_on(monkeypatch):
    """Has the product's own voice start the fake system's process."""

    def on(*system):
        command, start = [sys.executable, other_systems.__file__, *system], subprocess.Popen
        monkeypatch.setattr(subprocess, "Popen", lambda _, **options: start(command, **options))

    return on


@pytest.mark.parametrize("system", [("sapi5", "Zira"), ("nsss", "Moira")])
@pytest.mark.parametrize(
    ("text", "cause"),
    [(other_systems.FAILING, "the voice's data is missing"), (other_systems.MUTE, "no sound")],
)
def test_the_doctor_names_a_drivers_failure(speak_on, monkeypatch, capsys, system, text, cause):
    speak_on(*system)
    monkeypatch.setattr(doctor, "_PROMPT", text)
    (checkup := doctor.Checkup(None)).voice()
    report = capsys.readouterr().out
    assert checkup.failed and cause in report and "It speaks" not in report


def test_a_voice_that_has_been_removed_leaves_the_usual_one(engine):
    assert engine("sapi5", "Zira", text="A.", voice="Gone", rate=170)["voice"] == "Zira"


def test_on_windows_both_devices_open_on_the_thread_that_has_com(monkeypatch):
    threads = []
    monkeypatch.setattr(worker, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(stream.Stream, "open", lambda _: threads.append(threading.current_thread()))
    worker.Worker(Wanted(True, True))
    assert threads == [threading.current_thread()] * 2


@pytest.fixture
def microphone(monkeypatch):
    def on(platform, opening):
        system = SimpleNamespace(InputStream=opening, PortAudioError=RuntimeError)
        monkeypatch.setattr(stream, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(devices, "portaudio", lambda: system)
        monkeypatch.setattr(devices, "choose", lambda *_: devices.Device(0, "Array", 48000, 4, True))
        return stream.Stream("input", None, print)

    return on


@pytest.mark.parametrize(("code", "blocked"), [(-9999, True), (-9985, False)])
def test_a_microphone_that_windows_blocks_gets_that_cure(microphone, code, blocked):
    def refuse(*_, **__):
        raise RuntimeError("Error opening InputStream", code)

    (opened := microphone("win32", refuse)).open()
    assert "would not open" in opened.trouble and (devices.UNMUTE in opened.trouble) == blocked


def test_while_a_mac_asks_for_permission_it_says_so_and_then_listens_in_stereo(microphone):
    asked = []

    def wait_for_a_person(rate, block, device, channels, *_, **__):
        opened.called = time.monotonic() - 60
        asked.append((opened.trouble, channels))
        return SimpleNamespace(start=lambda: None)

    (opened := microphone("darwin", wait_for_a_person)).open()
    assert asked == [(devices.AWAITING_PERMISSION, 2)] and opened.trouble == ""


@pytest.mark.slow
def test_a_clone_sets_itself_up_mends_itself_and_then_needs_no_network(tmp_path):
    Download(ROOT).copy_to(clone := tmp_path / "Zoë 李")
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    python = clone / bootstrap.PYTHON.relative_to(ROOT)

    def remove_numpy():
        subprocess.run([UV, "pip", "uninstall", "-q", "--python", python, "numpy"], check=True)

    env = OUTSIDE | {"PATH": os.defpath + os.pathsep + str(Path(sys._base_executable).parent)}
    for harm in (list, remove_numpy, python.unlink, lambda: env.update(UV_OFFLINE="1", UV_NO_CACHE="1")):
        harm()
        command = [sys.executable, clone / "scripts/play", "--typed", "--mute", "--players", "Ann,Ben"]
        home = {"GHOST_VOICE_HOME": str(tmp_path / "home")}
        done = subprocess.run(command, input="c\n", env=env | home, capture_output=True, text=True)
        assert "C. Ben" in done.stdout, done.stderr
