"""The installed command, live on a virtual microphone and speaker, with the echo looped back."""

import os
import re
import signal
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest
from speech import VOICES, said
from support import COMMAND, run

from benchmarks import room
from benchmarks.readback import Ear
from benchmarks.rig import LiveGame, Rig, wait_until
from ghost_voice.audio.chunks import RATE
from ghost_voice.storage.preferences import Preferences

pytestmark = pytest.mark.rig


class Night:
    def __init__(self, rig, game):
        self.rig, self.game, self.since = rig, game, time.monotonic()
        self.state = game.next()
        assert self.state, game.notices

    def let_it_finish(self):
        self.rig.wait_for_speech(self.since, then_quiet=0.9)  # a busy machine lengthens its pauses

    def say(self, words):
        """Speak once the referee has stopped, and give its reply."""
        sound = np.r_[said(words, VOICES[self.state["turn"] == "Ben"]) * 2, room.quiet(0.1)]
        self.let_it_finish()
        self.rig.say(sound)
        self.since, self.state = time.monotonic(), self.game.next()
        assert self.state, (words, self.game.notices)
        return self.state["say"]

    def type(self, line):
        self.since = time.monotonic()
        self.game.type(line)
        self.state = self.game.next()
        return self.state["say"]

    def settle(self):
        """Let it finish what it says of a device."""
        self.since = time.monotonic()
        self.let_it_finish()


@pytest.fixture
def rig(home):
    with closing(Rig()) as rig:
        yield rig


@pytest.fixture
def start(rig):
    with ExitStack() as games:
        yield lambda *flags: Night(
            rig, games.enter_context(closing(LiveGame(rig, "--players", "Ann,Ben", *flags)))
        )


def test_a_whole_game_aloud(start, vosk):
    night = start("--finish", "fixed")
    assert night.say("W") == "W. Ben's turn."
    assert night.say("let's do Alpha") == "W, A. Ann."
    assert night.say("no, O") == "Corrected. W, O. Ann."
    assert night.say("W, O, R") == "W, O, R. Ben."
    night.let_it_finish()
    assert Ear(vosk, Preferences()).letters_before("ben", night.rig.speaker.since(night.since)) == "WOR"
    assert night.say("K as in kitchen").startswith("W, O, R, K. Work. Ben loses, and has G.")

    night.say("Foxtrot")
    assert night.say("I'm going to challenge that").startswith("Ben challenges Ann.")
    assert night.say("F | I | R | E | done") == "F, I, R, E. Is that right?"
    assert night.say("yes").startswith("Fire is a word. Ben gets H.")

    night.say("X")
    night.say("challenge")
    assert night.say("X | Q | R | L") == "X, Q, R, L. Is that right?"
    assert night.say("yes").startswith("X, Q, R, L is not an allowed word. Ann gets G.")

    assert night.say("I surrender") == "Ben, do you surrender?"
    assert "Ann wins!" in night.say("yes")
    assert (night.state["winners"], night.state["losses"]) == (["Ann"], {"Ann": 1, "Ben": 3})
    assert night.say("quit the game") == "Goodbye."
    assert night.game.process.wait(30) == 0 and not night.game.notices


def test_a_microphone_muted_from_the_start_is_a_fault_and_later_only_a_note(rig, start):
    rig.pactl("set-source-mute", "mic", "1")
    night = start()
    night.game.wait_for_notice("muted, or not allowed")
    assert night.type("c") == "C. Ben's turn."
    night.let_it_finish()
    rig.pactl("set-source-mute", "mic", "0")
    night.game.wait_for_notice("The microphone is working again.")
    night.settle()
    assert night.say("Alpha") == "C, A. Ann."
    night.let_it_finish()
    quiet_since = time.monotonic()
    rig.pactl("set-source-mute", "mic", "1")
    night.game.wait_for_notice("noise suppression")
    time.sleep(1)
    assert rig.speaker.last_sound < quiet_since


# Tests are dealt out in pairs, so this long one is kept apart from the first.
def test_a_whole_night_aloud(start):
    night = start("--finish", "fixed", "--handicap", "Ben=1")

    def agree(words, read_back):
        assert night.say(words) == f"{read_back}. Is that right?"
        return night.say("yes")

    agree("Emma wants to join", "Emma joins")
    agree("Emma gets three hints", "Emma gets 3 hints")
    night.say("Whiskey")
    night.say("Oscar")
    assert re.match(r"Try [A-Z], towards wo\w+\. 2 hints left", night.say("give me a hint"))
    night.say("Romeo")
    assert "Work. Ann loses" in night.say("Kilo")
    assert night.say("what does that mean").startswith("Work: ")
    agree("Ben has to go", "Ben is leaving")
    assert night.state["losses"] == {"Ann": 1, "Emma": 0}
    assert "from the next game" in agree("switch to super ghost", "Switching to Superghost")
    assert night.say("play again").endswith("Start a new one?")
    assert night.say("yes") == "New game of Superghost, 4 rounds. Emma starts."
    night.say("Alpha")
    assert night.say("Sierra in front") == "S in front. S, A. Emma."


def workers(night):
    children = Path(f"/proc/{night.game.process.pid}/task").glob("*/children")
    return [Path(f"/proc/{child}") for each in children for child in each.read_text().split()]


def ended(process):
    try:
        return "zombie" in (process / "status").read_text()
    except OSError:
        return True


def test_what_is_said_while_it_is_suspended_is_never_played(start):
    night = start()
    night.say("Charlie")
    night.let_it_finish()
    before = workers(night)
    night.game.process.send_signal(signal.SIGSTOP)
    night.rig.say(np.r_[said("Romeo") * 2, room.quiet(1)])
    wait_until(lambda: all(map(ended, before)), "it to stop listening")
    night.game.process.send_signal(signal.SIGCONT)
    night.since = time.monotonic()
    assert before and night.game.next()["say"] == "C. Ben's turn."
    assert night.say("Alpha") == "C, A. Ann."


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_being_told_to_end_leaves_nothing_behind(rig, start, tmp_path, ending):
    rig.env["TMPDIR"] = str(scratch := tmp_path / "scratch")
    scratch.mkdir()
    night = start("--recognizer", "vosk")
    night.type("how to play")
    wait_until(lambda: any(scratch.iterdir()), "it to be making speech")
    before = workers(night)
    night.game.process.send_signal(signal.Signals[ending])
    assert night.game.process.wait(30) == 128 + signal.Signals[ending]
    wait_until(lambda: all(map(ended, before)), "its processes to end")
    assert before and not list(scratch.iterdir())


@pytest.mark.parametrize("mishap", ["unplugged", "stalled"])
def test_lost_devices_are_explained_and_come_back(start, mishap):
    night = start()
    night.let_it_finish()
    rig = night.rig
    rig.unplug() if mishap == "unplugged" else rig.stall()
    night.game.wait_for_notice("You can play by typing.")
    assert night.type("c") == "C. Ben's turn."
    rig.plug_in() if mishap == "unplugged" else rig.recover()
    night.game.wait_for_notice("The microphone is working again.")
    night.settle()
    assert night.say("Alpha") == "C, A. Ann."
    night.let_it_finish()


def test_a_hung_speech_engine_is_explained_and_speaks_again(rig, start, tmp_path):
    # The real engine, held up at its start for as long as a file exists.
    held = tmp_path / "held"
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys, time\n"
        f"while 'pyttsx3' in sys.orig_argv[-1] and os.path.exists({str(held)!r}): time.sleep(0.1)\n"
    )
    held.touch()
    rig.env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), rig.env.get("PYTHONPATH", "")])
    night = start()
    night.game.wait_for_notice("The speech engine has hung.")
    held.unlink()
    rig.say(said("Charlie") * 2)
    assert night.game.next()["fragment"] == "C"
    night.game.wait_for_notice("The voice is working again.")
    night.let_it_finish()


@pytest.mark.alone
def test_a_move_cuts_a_readback_short(start):
    night = start()
    night.let_it_finish()
    night.type("how to play")  # half a minute of speech
    # It does not listen as it speaks until the cancellers have proved themselves, which takes a few seconds.
    wait_until(lambda: len(night.rig.speaker.since(night.since)) > 10 * RATE, "it to get going")
    spoke_at = time.monotonic()
    night.rig.say(said("Foxtrot") * 4)
    assert night.game.next()["fragment"] == "F"
    night.let_it_finish()
    assert len(night.rig.speaker.since(spoke_at)) < 13 * RATE


@pytest.mark.parametrize(("gain", "finding"), [(2, "It heard B."), (80, "It is clipping.")])
def test_the_doctor_listens_for_a_test_letter(rig, gain, finding):
    started = time.monotonic()
    with subprocess.Popen([COMMAND, "doctor"], env=rig.env, stdout=subprocess.PIPE, text=True) as doctor:
        rig.wait_for_speech(started)
        rig.say((said("Bravo") * gain).clip(-1, 1))
        report = doctor.communicate(timeout=30)[0]
    assert finding in report and doctor.returncode == (gain > 2), report


def test_devices_are_listed_and_chosen_by_part_of_a_name(rig, start):
    assert "default" in run("devices", env=rig.env).stdout
    assert start("--input", "DEFA", "--output", "efault").say("Kilo") == "K. Ben's turn."
    done = run("doctor", "--input", "studio", env=rig.env)
    assert done.returncode == 1 and 'No microphone has "studio" in its name' in done.stdout
