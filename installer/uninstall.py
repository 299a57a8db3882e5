"""Removes all but the app's own folder, which the launcher removes once this Python has left it."""

import contextlib
import os
import shutil
import sys
import tomllib
from pathlib import Path

from installer import SOURCE, Failure, menus
from installer.app import App

_MADE_AGAIN = ("speech-v1", "models/tried", "models/.*.partial", "models/.*.lock")
_THE_FAMILYS = ("games", "settings.json", "rulings.json", "finished-v[0-9].json", "words-v1")


def data_folder(app: App) -> Path:
    """Where `ghost_voice.storage.home` has it. That needs an environment, which may be broken."""
    chosen = os.environ.get("GHOST_VOICE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else app.folder.with_name("ghost-voice")


def uninstall(app: App) -> None:
    if sys.stdin.isatty() and not _agrees("Remove Ghost Voice from this computer?"):
        raise Failure("Nothing was removed.")
    data = data_folder(app)
    pins = tomllib.loads((SOURCE / "models/model.toml").read_text("utf-8"))
    menus.remove(app)
    _delete(data, *_MADE_AGAIN, *(f"models/{pin['name']}" for pin in pins.values()))
    with contextlib.suppress(OSError):  # a model that someone put there stays
        (data / "models").rmdir()
    if not data.is_dir():
        return
    games = len(list(data.glob("games/*.jsonl")))
    if any(data.iterdir()) and not _agrees(f"Delete the saved games ({games}) and the settings too?"):
        print(f"They are kept in {data}.", file=sys.stderr)
        return
    # A folder that someone chose may hold other things.
    _delete(data, *(_THE_FAMILYS if os.environ.get("GHOST_VOICE_HOME") else ["*"]))
    with contextlib.suppress(OSError):
        data.rmdir()


def _agrees(question: str) -> bool:
    print(f"{question} Type yes or no: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _delete(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
