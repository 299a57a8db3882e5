"""The Linux launcher, run for real. The slow one adds the models and the sound check."""

import configparser
import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time

import pytest
import soundfile
from speech import recording, said

from benchmarks.laptop import LINUX, UV, Laptop, Mirror, conda, conda_version, replace_in
from benchmarks.rig import Rig, wait_until
from ghost_voice.audio.chunks import RATE
from ghost_voice.lexicon.wordnet import DEBIAN
from installer import PINS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the laptop is made of Linux's tools")
LAUNCHER = "Play on Linux.sh"
TYPED = ("--typed", "--mute", "--json")


@pytest.fixture
def mirror(tmp_path):
    yield (mirror := Mirror(tmp_path / "mirror"))
    mirror.close()


@pytest.fixture
def laptop(tmp_path, mirror):
    return Laptop(tmp_path, mirror)


def fragment(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])["fragment"]


def test_from_a_download_to_a_game_an_update_and_removal(laptop, mirror, model_folder, whisper_folder):
    mirror.add_uv()
    python = mirror.add_this_python()
    laptop.env |= {"GHOST_VOICE_MODEL": str(model_folder), "GHOST_VOICE_WHISPER": str(whisper_folder)}
    download = laptop.unzip(python=python)
    before = sorted(download.rglob("*"))
    soundfile.write(laptop.home / "game.wav", recording("Charlie;Alpha"), RATE)
    first = laptop.run(download / LAUNCHER, "--json", "--players", "Ann,Ben", "--audio", "game.wav")
    assert fragment(first) == "CA" and sorted(download.rglob("*")) == before
    heading, bar, *_ = first.stderr.split("\n")
    percents = [int(each) for each in re.findall(r"\r\[[# ]{30}\] +(\d+)%", bar)]
    assert f"{PINS['TOTAL_MB']} MB" in heading and percents == sorted(percents), first.stderr
    assert (percents[0], percents[-1]) == (0, 100) and len(percents) == first.stderr.count("%") > 4
    assert not list(laptop.app.rglob("*ghost_voice*.pth"))

    # The menu's entry needs neither the download nor the network.
    download = download.rename(laptop.home / "bin")
    menu = configparser.ConfigParser(interpolation=None)
    menu.read(laptop.home / ".local/share/applications/ghost-voice.desktop", "utf-8")
    entry, asked = shlex.split(menu["Desktop Entry"]["Exec"]), len(mirror.requests)
    later = laptop.run(*entry, *TYPED, "--resume", typed="r\n")
    assert fragment(later) == "CAR" and len(mirror.requests) == asked and "%" not in later.stderr
    assert os.access(menu["Desktop Entry"]["Icon"], os.R_OK)

    # An update that fails leaves it playing, and one that works is not undone by the older download.
    newer = laptop.unzip("ghost-voice (2)", python)
    replace_in(newer / "ghost_voice/__init__.py", '__version__ = ".*"', '__version__ = "99.0"')
    (newer / "README.md").rename(laptop.home / "README.md")
    failed = laptop.run(newer / LAUNCHER, "--version")
    assert failed.returncode == 1 and "Could not install" in failed.stderr
    assert laptop.run(download / LAUNCHER, "--version").stdout.startswith("ghost-voice 0.")
    (laptop.home / "README.md").rename(newer / "README.md")
    updated = laptop.run(newer / LAUNCHER, *TYPED, "--resume")
    assert fragment(updated) == "CAR" and "saved games are kept" in updated.stderr
    for command in (download / LAUNCHER, laptop.home / ".local/bin/ghost-voice"):
        assert laptop.run(command, "--version").stdout == "ghost-voice 99.0\n"

    removed = laptop.run(*shlex.split(menu["Desktop Action uninstall"]["Exec"]), typed="no\n")
    assert removed.returncode == 0 and "Delete the saved games (1)" in removed.stderr
    left = [
        path.relative_to(laptop.home / ".local")
        for path in laptop.home.glob(".local/**/*")
        if not path.is_dir()
    ]
    assert any(path.suffix == ".jsonl" for path in left) and not laptop.app.exists()
    assert {path.parts[:2] for path in left} == {("share", "ghost-voice")}


@pytest.mark.slow
def test_a_double_click_fetches_everything_checks_the_sound_and_plays(tmp_path, mirror, model_folder):
    laptop, python = Laptop(tmp_path, mirror, warm=False), tmp_path / "python"
    conda(python, LINUX, f"python={PINS['PYTHON_RELEASE']}")
    mirror.add_uv(), mirror.add_python({"": python}, conda_version(python))
    mirror.add_models(download := laptop.unzip(), model_folder, DEBIAN)
    stand_in(laptop, "browser", f'echo "$1" > {tmp_path}/opened')
    laptop.env |= {"GHOST_VOICE_WORDNET": "nowhere", "BROWSER": "browser"}
    with contextlib.closing(Rig()) as rig, (tmp_path / "window").open("wb") as window:

        def shown():
            return (tmp_path / "window").read_bytes().decode()

        laptop.plug_into(rig)
        streams = {"stdin": subprocess.DEVNULL, "stdout": window, "stderr": window}
        with subprocess.Popen([download / LAUNCHER], env=laptop.env, **streams) as game:
            try:
                while "sound check" not in shown():
                    assert game.poll() is None, shown()
                    time.sleep(0.1)
                rig.wait_for_speech(time.monotonic())
                rig.say(said("B") * 2)
                wait_until(lambda: "Let's play Ghost" in shown(), "the welcome")
                rig.wait_for_speech(time.monotonic())
            finally:
                game.terminate()
                print(shown())
    assert all(line in shown() for line in ("Say the letter B", "It heard B", "Vosk and Whisper loaded"))
    assert "PROBLEM" not in shown() and "Downloading" not in shown()
    assert shown().split("\n")[1].count("%") == shown().count("%") > 50
    assert (tmp_path / "opened").read_text().startswith("http://")
    assert laptop.run(download / LAUNCHER, "uninstall", typed="yes\n").returncode == 0
    assert not [path for path in laptop.home.glob(".local/**/*") if not path.is_dir()]


@pytest.fixture
def small_uv(tmp_path):
    """It leaves a mark if it is ever run."""
    (tmp_path / "uv").write_text(f"#!/bin/sh\n: > {tmp_path}/ran\n")
    (tmp_path / "uv").chmod(0o755)
    return tmp_path / "uv"


@pytest.mark.parametrize("downloader", ["curl", "wget"])
def test_a_uv_that_does_not_match_its_checksum_is_never_run(laptop, mirror, small_uv, tmp_path, downloader):
    (laptop.tools / "curl").unlink()
    (laptop.tools / downloader).symlink_to(shutil.which(downloader))
    with mirror.add_uv(small_uv).open("ab") as archive:
        archive.write(b"\0")
    done = laptop.run(laptop.unzip() / LAUNCHER)
    assert done.returncode == 1 and "published checksum" in done.stderr
    assert not (tmp_path / "ran").exists() and not list(laptop.app.glob("*uv*"))


def test_uv_is_taken_from_the_path_and_a_missing_python_is_explained(laptop, mirror):
    (laptop.tools / "uv").symlink_to(UV)
    done = laptop.run(laptop.unzip() / LAUNCHER)
    assert done.returncode == 1 and "Could not fetch Python" in done.stderr
    assert set(mirror.requests) == {"/pythons.json"}


def test_the_window_stays_open_on_an_error_with_the_cure(laptop):
    ours, window = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), window)
    with subprocess.Popen([laptop.unzip() / LAUNCHER], env=laptop.env, **streams) as process:
        os.close(window)
        shown = b""
        while b"Press Enter" not in shown:
            shown += os.read(ours, 1000)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        os.write(ours, b"\n")
    os.close(ours)
    assert process.returncode == 1 and b"Could not download uv" in shown and b"Check the connection" in shown


def stand_in(laptop, name, line):
    (laptop.tools / name).unlink(missing_ok=True)
    (laptop.tools / name).write_text(f"#!/bin/sh\n{line}\n")
    (laptop.tools / name).chmod(0o755)


def test_run_by_a_file_manager_it_opens_a_terminal(laptop):
    stand_in(laptop, "konsole", 'echo "$@"')
    laptop.env["DISPLAY"] = "none"
    download = laptop.unzip()
    assert laptop.run(download / LAUNCHER).stdout == f"-e /bin/sh {download}/installer/start.sh\n"


@pytest.mark.parametrize(
    ("system", "machine", "release", "outcome"),
    [
        ("Darwin", "arm64", "13.6", "/uv-aarch64-apple-darwin.tar.gz.sha256"),
        ("Darwin", "x86_64", "11.7", "/uv-x86_64-apple-darwin.tar.gz.sha256"),
        ("Linux", "aarch64", "", "/uv-aarch64-unknown-linux-gnu.tar.gz.sha256"),
        ("Darwin", "x86_64", "10.15.7", "needs macOS 11"),
        ("Linux", "armv7l", "", "not built for this computer"),
    ],
)
def test_each_system_asks_for_its_own_uv_or_is_told_why_not(
    laptop, mirror, system, machine, release, outcome
):
    stand_in(laptop, "uname", f'[ "$1" = -s ] && echo {system} || echo {machine}')
    stand_in(laptop, "sw_vers", f"echo {release}")
    done = laptop.run(laptop.unzip() / ("Play on Mac.command" if system == "Darwin" else LAUNCHER))
    assert done.returncode == 1 and (mirror.requests == [outcome] or outcome in done.stderr)
