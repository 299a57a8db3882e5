"""The Windows launcher, under Wine."""

import contextlib
import json
import shutil
import sys
from ast import literal_eval

import pytest
import soundfile
from speech import recording
from wine import WindowsPC

from benchmarks.laptop import Mirror
from benchmarks.rig import wait_until
from ghost_voice.audio.chunks import RATE
from ghost_voice.lexicon.wordnet import DEBIAN
from installer import SOURCE
from installer.app import Download

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it runs Wine")]
LAUNCHER = ("cmd", "/c", "Play on Windows.cmd")
SHORTCUT = """
import pythoncom, sys
from win32com.shell import shell
link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, 1, shell.IID_IShellLink)
link.QueryInterface(pythoncom.IID_IPersistFile).Load('Ghost Voice Doctor.lnk')
print(ascii([link.GetPath(0)[0], link.GetArguments(), link.GetIconLocation()[0]]))
"""


def fragment(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])["fragment"]


def refuses_what_it_should(pc, download):
    shutil.copy(download / LAUNCHER[-1], download.parent)
    alone = pc.run(*LAUNCHER, cwd=download.parent)
    assert alone.returncode == 1 and "Extract All" in alone.stderr
    sound = pc.uv_archive.read_bytes()
    pc.uv_archive.write_bytes(sound + b"\0")
    spoiled = pc.run(*LAUNCHER, cwd=download)
    pc.uv_archive.write_bytes(sound)
    assert spoiled.returncode == 1 and "published checksum" in spoiled.stderr
    assert "Press any key" in spoiled.stderr


def plays_and_is_removed(pc, download):
    soundfile.write(download / "game.wav", recording("Charlie;Alpha"), RATE)
    first = pc.run(*LAUNCHER, "--json", "--players", "Ann,Ben", "--audio", "game.wav", cwd=download)
    assert fragment(first) == "CA" and "alone" not in first.stderr

    shutil.rmtree(download)
    app, menu = pc.user / "AppData/Local/ghost-voice-app", next(pc.user.glob("**/Programs/Ghost Voice"))
    python = next(app.glob("*/env/Scripts/python.exe"))
    assert "Could not find module" in pc.run(python, "-c", "import ctranslate2").stderr  # without our help
    target, argument, icon = literal_eval(pc.run(python, "-c", SHORTCUT, cwd=menu).stdout)
    assert argument == "doctor" and icon.endswith("ghost-voice-app\\icon.ico")
    later = pc.run("cmd", "/c", target, "--typed", "--mute", "--json", "--resume", typed="r\n")
    assert fragment(later) == "CAR" and "%" not in later.stderr

    removed = pc.run("cmd", "/c", target, "uninstall", typed="no\n")
    assert "is removed" in removed.stderr and not menu.exists(), removed.stderr
    wait_until(lambda: not app.exists(), "the program's folder to go")
    data = app.with_name("ghost-voice")
    assert list(data.glob("games/*.jsonl")) and not (data / "models").exists()


def test_from_a_download_to_a_game_and_removal(tmp_path, model_folder):
    with (
        contextlib.closing(Mirror(tmp_path / "mirror")) as mirror,
        contextlib.closing(WindowsPC(tmp_path, mirror)) as pc,
    ):
        Download(SOURCE).copy_to(download := tmp_path / "Téléchargements (1) & co/ghost voice")
        mirror.add_models(download, model_folder, DEBIAN)
        refuses_what_it_should(pc, download)
        plays_and_is_removed(pc, download)
