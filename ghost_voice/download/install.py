"""Puts a download in place whole or not at all, and fetches it again if it is later found damaged."""

import hashlib
import json
import os
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from ghost_voice.download.pins import Pinned
from ghost_voice.problem import DamagedModel, Problem, cause

Model = TypeVar("Model")
Build = Callable[[Path, Path], None]  # makes the second path from the folder of downloaded files
_CHECKSUMS = "checksums-v1.json"


def installed(
    pin: Pinned, folder: Path, build: Build, load: Callable[[Path], Model], patience: float | None = None
) -> Model:
    """The loaded model, fetched first if need be. `patience` is the seconds that a source has to answer."""
    target = folder / pin.name
    if found := _identity(target):
        try:
            _verify(target)
            return load(target)
        except DamagedModel:
            print(f"The model in {target} is damaged, so it will be fetched again.", file=sys.stderr)
    # Imported late, as most starts need no network.
    from ghost_voice.download import fetch

    if patience:
        fetch.require_answer(pin, patience)
    try:
        with _workshop(folder, pin.name) as workshop:
            if _identity(target) == found:  # or another copy has done it while this one waited
                fetch.fetch(pin, workshop / "files")
                build(workshop / "files", workshop / pin.name)
                _seal(workshop / pin.name)
                if found:
                    target.rename(workshop / "damaged")
                (workshop / pin.name).rename(target)
    except OSError as error:
        raise Problem(
            f"Cannot write to {folder}: {cause(error)}. Free some space, or set GHOST_VOICE_HOME."
        ) from None
    return load(target)


def single_file(pin: Pinned, folder: Path) -> Path:
    def checked(file: Path) -> Path:
        if _digest(file) != pin.files[0].sha256:
            raise DamagedModel(f"{file} is damaged. Delete it and try again.")
        return file

    def move(files: Path, target: Path) -> None:
        (files / pin.files[0].name).rename(target)

    return installed(pin, folder, move, checked)


def unzip(files: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(next(files.iterdir())) as packed:
            if not all(
                (target.parent / name).resolve().is_relative_to(target.resolve())
                for name in packed.namelist()
            ):
                raise Problem(f"The download holds files outside {target.name}, so it was not unpacked.")
            packed.extractall(target.parent)
    except zipfile.BadZipFile:
        raise Problem(f"The download of {target.name} is not a sound zip file. Try again.") from None


def untar(names: Sequence[str], files: Path, target: Path) -> None:
    """Only the files with these names, from whichever folder of the archive."""
    target.mkdir()
    try:
        with tarfile.open(next(files.iterdir())) as packed:
            for member in packed:
                name = member.name.rpartition("/")[2]
                if name in names and (file := packed.extractfile(member)):
                    (target / name).write_bytes(file.read())
    except tarfile.TarError:
        raise Problem(f"The download of {target.name} is not a sound archive. Try again.") from None


@contextmanager
def _workshop(folder: Path, name: str) -> Iterator[Path]:
    """An empty folder on the same disk, so that one rename finishes the job."""
    folder.mkdir(parents=True, exist_ok=True)
    workshop, lock = folder / f".{name}.partial", FileLock(folder / f".{name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another copy of Ghost Voice, which is downloading {name}.", file=sys.stderr)
        lock.acquire()
    try:
        shutil.rmtree(workshop, ignore_errors=True)  # left by a kill
        workshop.mkdir()
        yield workshop
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
        lock.release()


def _identity(target: Path) -> tuple[int, int] | None:
    return (target.stat().st_ino, target.stat().st_mtime_ns) if os.access(target, os.F_OK) else None


def _seal(target: Path) -> None:
    """Whatever a flat battery or a bad disk does to the files, the next start will notice."""
    if target.is_dir():
        files = (path for path in target.rglob("*") if path.is_file())
        sums = {path.relative_to(target).as_posix(): _digest(path) for path in files}
        (target / _CHECKSUMS).write_text(json.dumps(sums, indent=1), encoding="ascii")


def _verify(target: Path) -> None:
    if not (target / _CHECKSUMS).is_file():  # as earlier releases left it
        return
    try:
        sound = all(
            _digest(target / name) == each
            for name, each in json.loads((target / _CHECKSUMS).read_bytes()).items()
        )
    except (OSError, ValueError, AttributeError):
        sound = False
    if not sound:
        raise DamagedModel(f"The model in {target} is damaged.")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
