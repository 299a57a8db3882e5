"""Puts a download in place whole or not at all, and fetches it again if it is later found damaged."""

import contextlib
import os
import shutil
import sys
import tarfile
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from ghost_voice.download import checksums
from ghost_voice.download.pins import Pinned
from ghost_voice.problem import DamagedModel, Problem, cause, cure_for_writing, would_not_load

Model = TypeVar("Model")
Build = Callable[[Path, Path], None]  # makes the second path from the folder of downloaded files
RENAME_PAUSES = (0.1, 0.2, 0.5, 1.0, 2.0, 4.0)  # while a virus scanner has the new files open
_SILENCE_REMEMBERED_SECONDS = 24 * 3600
_FILES, _BUILDING, _BUILT, _SILENT = "files", "building", "built", "silent"  # in a workshop


def installed(
    pin: Pinned, folder: Path, build: Build, load: Callable[[Path], Model], hurry: float | None = None
) -> Model:
    """The loaded model, fetched first if need be.

    `hurry` is for a caller that can do without it: the seconds to wait for sources that were silent lately.
    """
    target = folder / pin.name
    if found := _identity(target):
        if not checksums.sealed(target):
            with contextlib.suppress(DamagedModel):
                return load(target)
        elif checksums.unchanged(target):
            return _load_sound(pin, target, load)
        print(f"The model in {target} is damaged, so it will be fetched again.", file=sys.stderr)
    with _workshop(pin, folder) as workshop:
        built = workshop / _BUILDING / pin.name
        if _identity(target) == found:  # or another copy has done it while this one waited
            if not ((workshop / _BUILT).exists() and built.exists()):
                _fetch(pin, workshop, None, hurry)
                _build(pin, workshop, build)
            if not _move_in(built, target):
                # It is as good where it is, and the next start will move it.
                return _load_sound(pin, built, load)
        shutil.rmtree(workshop, ignore_errors=True)
    return _load_sound(pin, target, load)


def download_ahead(pin: Pinned, folder: Path, progress: Callable[[int], None]) -> None:
    """For a caller with a display of its own. `installed` then finds the files, and says nothing."""
    with _workshop(pin, folder) as workshop:
        _fetch(pin, workshop, progress, None)


def single_file(pin: Pinned, folder: Path) -> Path:
    def checked(file: Path) -> Path:
        if checksums.digest(file) != pin.files[0].sha256:
            raise DamagedModel(f"{file} is damaged. Delete it and try again.")
        return file

    def copy(files: Path, target: Path) -> None:
        shutil.copyfile(files / pin.files[0].name, target)

    return installed(pin, folder, copy, checked)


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


@contextlib.contextmanager
def _workshop(pin: Pinned, folder: Path) -> Iterator[Path]:
    """A folder on the same disk, so that one rename finishes the job. It outlives a failure."""
    workshop, lock = folder / f".{pin.name}.partial", FileLock(folder / f".{pin.name}.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print(
                f"Waiting for another copy of Ghost Voice, which is downloading {pin.name}.", file=sys.stderr
            )
            lock.acquire()
        workshop.mkdir(exist_ok=True)
        yield workshop
    except OSError as error:
        raise Problem(f"Cannot write to {folder}: {cause(error)}. {cure_for_writing(error)}") from None
    finally:
        lock.release()


def _fetch(pin: Pinned, workshop: Path, progress: Callable[[int], None] | None, hurry: float | None) -> None:
    # Imported late, as most starts need no network.
    from ghost_voice.download import fetch

    silent = workshop / _SILENT
    lately = silent.exists() and time.time() - silent.stat().st_mtime < _SILENCE_REMEMBERED_SECONDS
    try:
        fetch.fetch(pin, workshop / _FILES, progress, hurry if lately else None)
    except fetch.NoAnswer:
        if not lately:
            silent.touch()
        raise


def _build(pin: Pinned, workshop: Path, build: Build) -> None:
    built = workshop / _BUILDING / pin.name
    (workshop / _BUILT).unlink(missing_ok=True)
    shutil.rmtree(built.parent, ignore_errors=True)  # left by a kill
    built.parent.mkdir(exist_ok=True)
    build(workshop / _FILES, built)
    if built.is_dir():
        checksums.seal(built)
    (workshop / _BUILT).touch()


def _move_in(built: Path, target: Path) -> bool:
    """False if something has the files open, and will not let go."""
    for pause in (0, *RENAME_PAUSES):
        time.sleep(pause)
        with contextlib.suppress(PermissionError):
            if target.exists():
                target.rename(built.with_name(f"damaged-{time.time_ns()}"))
            built.rename(target)
            return True
    return False


def _load_sound(pin: Pinned, path: Path, load: Callable[[Path], Model]) -> Model:
    """Its files are as they were made, so a failure is no damage, and fetching them again no cure."""
    try:
        return load(path)
    except DamagedModel as problem:
        why: BaseException = problem
        while why.__context__:
            why = why.__context__
        raise would_not_load(pin.name, "its library crashed" if isinstance(why, Problem) else why) from None


def _identity(target: Path) -> tuple[int, int] | None:
    return (target.stat().st_ino, target.stat().st_mtime_ns) if os.access(target, os.F_OK) else None
