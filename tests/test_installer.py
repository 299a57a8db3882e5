"""The installer's parts, each alone."""

import io
import os
import plistlib
import re
import struct
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import ROOT

from ghost_voice.download.pins import pinned
from ghost_voice.storage.home import data_folder
from installer import PINS, Failure, libraries, menus, progress, steps, uninstall
from installer.app import App, Download, Release
from installer.finish import DOING
from scripts import bootstrap

posix = pytest.mark.skipif(os.name == "nt", reason="it runs shell scripts")


@pytest.fixture
def app(tmp_path, monkeypatch):
    for variable in ("APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    (folder := tmp_path / "Zoë's $HOME 100%" / "ghost-voice-app").mkdir(parents=True)
    return App(folder)


def download(folder, version="1.0", text=""):
    (folder / "ghost_voice").mkdir(parents=True)
    (folder / "ghost_voice/__init__.py").write_text(f'__version__ = "{version}"\n{text}')
    return Download(folder)


def installed(app, new):
    release = Release(app.folder / new.fingerprint())
    new.copy_to(release.source)
    for path in (
        release.python,
        release.env / "Lib/site-packages/numpy",
        release.env / "lib/python3/site-packages/numpy",
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    app.command.touch()
    app.make_current(release)
    return release


def test_only_a_newer_download_is_installed_and_old_releases_go(app, tmp_path):
    first, second, third = (download(tmp_path / name, "1.9", f"# {name}") for name in "abc")
    releases = []
    for each in (first, second, third):
        assert app.is_newer(each)
        releases.append(installed(app, each))
    assert [release.folder.exists() for release in releases] == [False, True, True]
    assert not any(map(app.is_newer, (first, third, download(tmp_path / "older", "1.8"))))
    assert app.is_newer(download(tmp_path / "later", "1.10"))


def test_what_a_file_manager_leaves_in_the_download_is_no_update(app, tmp_path):
    installed(app, new := download(tmp_path / ".hidden/a"))
    for name in (".DS_Store", "._cli.py", "desktop.ini", "__pycache__/a.pyc"):
        (new.folder / "ghost_voice" / name).parent.mkdir(exist_ok=True)
        (new.folder / "ghost_voice" / name).touch()
    assert new.names() == ["ghost_voice/__init__.py"] and not app.is_newer(new)


@pytest.mark.parametrize("lost", ["**/python*", "**/numpy", "installed.json"])
def test_a_damaged_installation_is_noticed(app, tmp_path, lost):
    installed(app, download(tmp_path / "a"))
    assert app.works()
    for path in filter(Path.is_file, list(app.folder.glob(lost))):
        path.unlink()
    assert not app.works()


def test_a_second_window_does_not_install_over_the_first(app):
    with app.locked(), pytest.raises(Failure, match="another window"), app.locked():
        pass


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [("", ""), ("play", ""), ("--web lan", "--web lan"), ("play --resume", "--resume"),
     ("doctor", None), ("--typed", None), ("play --audio=a.wav", None), ("--version", None)],
)  # fmt: skip
def test_only_a_game_at_a_table_gets_the_page_and_the_sound_check(arguments, flags):
    assert steps.table_flags(arguments.split()) == (None if flags is None else flags.split())


def test_the_size_that_is_stated_covers_every_part():
    parts = progress.BEFORE_MODELS + sum(pinned(key).bytes for key in DOING) / 1e6
    assert parts <= progress.TOTAL + 1 < parts + 20
    assert f"{progress.TOTAL} MB" in (ROOT / "README.md").read_text("utf-8")


def test_the_pins_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == bootstrap.PYTHONS
    assert f"uv=={PINS['UV_RELEASE']}" in (ROOT / "constraints.txt").read_text("utf-8").split()


@posix
@pytest.mark.parametrize(
    ("said", "cure"),
    [
        ("No space left on device", "disk is full"),
        ("av has no usable\n  wheels", "too old"),
        ("dns", "connection"),
    ],
)
def test_a_failure_of_uv_gets_its_own_cure(app, tmp_path, said, cure):
    (uv := tmp_path / "uv").write_text(f"#!/bin/sh\necho '{said}'; exit 2")
    uv.chmod(0o755)
    with pytest.raises(Failure, match=f"(?s){said}.*{cure}"):
        libraries.install(str(uv), Release(app.folder), app.log, progress.Bar())


@posix
def test_a_macs_entries_open_the_launcher_in_terminal(app, tmp_path):
    release = Release(app.folder / "release")
    (release.source / "installer").mkdir(parents=True)
    (release.source / "installer/start.sh").write_text('echo "started $1"')
    (tmp_path / "open").write_text('#!/bin/sh\n[ "$1 $2" = "-a Terminal" ] && exec "$3"')
    (tmp_path / "open").chmod(0o755)
    menus.add(app, release, "darwin")
    for name, argument in menus.ENTRIES.items():
        contents = tmp_path / f"Applications/Ghost Voice/{name}.app/Contents"
        facts = plistlib.loads((contents / "Info.plist").read_bytes())
        icon = (contents / "Resources" / facts["CFBundleIconFile"]).read_bytes()
        assert struct.unpack(">4sI", icon[:8]) == (b"icns", len(icon))
        assert struct.unpack(">2I", icon[32:40]) == (256, 256)
        program, path = contents / "MacOS" / facts["CFBundleExecutable"], f"{tmp_path}:{os.defpath}"
        assert subprocess.check_output([program], env={"PATH": path}, text=True) == f"started {argument}\n"
    menus.remove(app, "darwin")
    assert not [*tmp_path.glob("Applications/*"), *tmp_path.glob(".local/bin/*")]


@posix
def test_a_command_of_the_same_name_is_neither_replaced_nor_removed(app, tmp_path):
    (theirs := tmp_path / ".local/bin/ghost-voice").parent.mkdir(parents=True)
    theirs.write_text("from pip")
    menus.add(app, Release(app.folder / "release"), "linux")
    menus.remove(app, "linux")
    assert theirs.read_text() == "from pip"


@pytest.mark.parametrize(("answer", "kept"), [("", True), ("no\n", True), ("\n", True), ("Yes\n", False)])
def test_saved_games_go_only_on_a_yes_and_other_files_never(app, home, monkeypatch, answer, kept):
    files = (
        "games/1.jsonl",
        "settings.json",
        "letter.txt",
        "models/mine/a",
        f"models/{pinned('vosk').name}/a",
    )
    for name in files:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch()
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    uninstall.uninstall(app)
    assert [(home / name).exists() for name in files] == [kept, kept, True, True, False]


def test_the_app_lies_beside_the_data_folder_that_it_removes(monkeypatch):
    monkeypatch.delenv("GHOST_VOICE_HOME")
    assert uninstall.data_folder(App(data_folder().with_name("ghost-voice-app"))) == data_folder()


def test_the_windows_launcher_is_as_cmd_needs_it():
    text = (ROOT / "Play on Windows.cmd").read_bytes().decode("ascii")
    assert text.count("\n") == text.count("\r\n")
    assert set(re.findall(r"(?:goto |call :)(\w+)", text)) == set(re.findall(r"(?m)^:(\w+)", text))
