"""Puts a download in place whole, or not at all."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from ghost_voice import bundled
from ghost_voice.download.fetch import Pinned, fetch, pinned
from ghost_voice.problem import Problem, cause


def find_model(named: Path | None, home: Path) -> Path | None:
    """The model that the table chose or already has."""
    if chosen := named or os.environ.get("GHOST_VOICE_MODEL"):
        return Path(chosen).expanduser()
    dropped_in = sorted(path.parent for path in bundled.folder("models").glob("*/am"))
    folders = [*dropped_in, home / "models" / pinned("vosk").name]
    return next((folder for folder in folders if folder.is_dir()), None)


def model_folder(named: Path | None, home: Path) -> Path:
    try:
        return find_model(named, home) or install(pinned("vosk"), home / "models", unzip=True)
    except Problem as problem:
        raise Problem(
            f"There is no speech model. {problem} "
            "Or unpack that file yourself, and pass its folder to --model."
        ) from None


def piper_file(home: Path) -> Path:
    install(pinned("piper_config"), home / "models")
    return install(pinned("piper"), home / "models")


def install(pin: Pinned, folder: Path, unzip: bool = False) -> Path:
    target = folder / pin.name
    if target.exists():
        return target
    try:
        with _workshop(folder) as workshop:
            if not target.exists():  # another copy may have finished while this one waited
                made = workshop / "download"
                fetch(pin, made)
                (_unzip(made, workshop / "unpacked", pin) if unzip else made).rename(target)
    except OSError as error:
        raise Problem(
            f"Cannot write to {folder}: {cause(error)}. Free some space, or set GHOST_VOICE_HOME."
        ) from None
    return target


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """An empty folder on the same disk, so that one rename finishes the job."""
    folder.mkdir(parents=True, exist_ok=True)
    workshop = folder / ".partial"
    with FileLock(folder / ".lock"):
        shutil.rmtree(workshop, ignore_errors=True)  # left by a kill
        workshop.mkdir()
        try:
            yield workshop
        finally:
            shutil.rmtree(workshop, ignore_errors=True)


def _unzip(archive: Path, into: Path, pin: Pinned) -> Path:
    try:
        with zipfile.ZipFile(archive) as packed:
            top = (into / pin.name).resolve()
            if not all((into / name).resolve().is_relative_to(top) for name in packed.namelist()):
                raise Problem(f"The download holds files outside {pin.name}, so it was not unpacked.")
            packed.extractall(into)
    except zipfile.BadZipFile:
        raise Problem(f"The download of {pin.name} is not a sound zip file. Try again.") from None
    for path in into.rglob("*"):
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file.fileno())  # or a flat battery could leave the names without their contents
    return into / pin.name
