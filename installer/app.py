"""The app's folder. Each download is installed beside the last, so a failed update spoils nothing.

installed.json      which release is current
ghost-voice(.cmd)   what the menu runs; it hands over to the current release's launcher
FINGERPRINT/source  a copy of the download, so that the download can be deleted
FINGERPRINT/env     its virtual environment
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from installer import Failure

FORMAT = 1
_FOLDERS = ("ghost_voice", "grammars", "installer")
_FILES = ("Play on *", "pyproject.toml", "constraints.txt", "models/model.toml", "README.md", "LICENSE")
_LITTER = re.compile(r"(^|/)(\.|__pycache__/|desktop\.ini$|Thumbs\.db$)")


@dataclass(frozen=True)
class Download:
    """An unzipped copy of the project."""

    folder: Path

    def names(self) -> list[str]:
        patterns = (*_FILES, *(f"{name}/**/*" for name in _FOLDERS))
        paths = (path for pattern in patterns for path in self.folder.glob(pattern) if path.is_file())
        names = (path.relative_to(self.folder).as_posix() for path in paths)
        return sorted(name for name in names if not _LITTER.search(name))

    def fingerprint(self) -> str:
        whole = hashlib.sha256()
        for name in self.names():
            whole.update(name.encode() + hashlib.sha256((self.folder / name).read_bytes()).digest())
        return whole.hexdigest()[:8]

    def version(self) -> list[int]:
        text = (self.folder / "ghost_voice/__init__.py").read_text("utf-8")
        return [int(number) for number in re.findall(r'__version__ = "([\d.]*\d)', text)[0].split(".")]

    def copy_to(self, folder: Path) -> None:
        """The contents alone, without the marks that make a system warn of a download."""
        for name in self.names():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((self.folder / name).read_bytes())


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def source(self) -> Path:
        return self.folder / "source"

    @property
    def env(self) -> Path:
        return self.folder / "env"

    @property
    def python(self) -> Path:
        return self.env / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def packages(self) -> set[str]:
        pattern = "Lib/site-packages/*" if os.name == "nt" else "lib/python*/site-packages/*"
        return {path.name for path in self.env.glob(pattern)} - {"__pycache__"}


@dataclass
class Installed:
    fingerprints: list[str] = field(default_factory=list)  # of every release so far; the last is current
    version: list[int] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)


class App:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.command = folder / ("ghost-voice.cmd" if os.name == "nt" else "ghost-voice")
        self.log, self.sound_checked = folder / "setup.log", folder / "sound-checked"
        self._record = folder / "installed.json"

    def installed(self) -> Installed:
        try:
            record = json.loads(self._record.read_bytes())
            if record["format"] > FORMAT:
                raise Failure("A later Ghost Voice is installed. Open it from the menu, or use its download.")
            return Installed(record["fingerprints"], record["version"], record["packages"])
        except (OSError, ValueError, KeyError, TypeError):
            return Installed()

    def current(self) -> Release | None:
        fingerprints = self.installed().fingerprints
        return Release(self.folder / fingerprints[-1]) if fingerprints else None

    def works(self) -> bool:
        current = self.current()
        return bool(
            current
            and current.python.exists()
            and self.command.exists()
            and current.packages() >= set(self.installed().packages)
        )

    def is_newer(self, download: Download) -> bool:
        """The version need not change between downloads, but one that was once installed is not new."""
        installed = self.installed()
        return (
            download.version() >= installed.version and download.fingerprint() not in installed.fingerprints
        )

    def make_current(self, release: Release) -> None:
        earlier = [each for each in self.installed().fingerprints if each != release.folder.name]
        now = Installed(
            [*earlier, release.folder.name], Download(release.source).version(), sorted(release.packages())
        )
        partial = self._record.with_suffix(".partial")
        partial.write_text(json.dumps({"format": FORMAT, **asdict(now)}), "ascii")
        partial.replace(self._record)
        for folder in self.folder.glob("[0-9a-f]" * 8):
            if folder.name not in now.fingerprints[-2:]:  # a game may still be running from the last
                shutil.rmtree(folder, ignore_errors=True)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """An impatient second double-click must not install over the first."""
        with (self.folder / "setup.lock").open("a") as file:
            try:
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                raise Failure("Ghost Voice is being set up in another window. Let that one finish.") from None
            yield
