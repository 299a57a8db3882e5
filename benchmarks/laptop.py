"""A family's laptop with no Python, git or uv, and a mirror on loopback for the launchers to fetch from.

The libraries come from the package index, as they do for a family.
"""

import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import threading
import tomllib
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from benchmarks.rig import Rig
from ghost_voice.download.fetch import fetch
from ghost_voice.download.pins import Pinned, PinnedFile
from installer import PINS, SOURCE
from installer.app import Download

UV = Path(sys.executable).with_name("uv")
LINUX = "linux-aarch64" if platform.machine() == "aarch64" else "linux-64"  # as conda-forge names it
OUTSIDE = dict(os.environ)  # before any test has moved the home folder
_PASSED_ON = re.compile(r"(?i)SSL_.*|.*_PROXY|UV_(DEFAULT_)?INDEX.*|LD_LIBRARY_PATH")
_TOOLS = "sh dirname uname getconf tr tail ln mkdir mv rm tar gzip sha256sum curl"
_PYTHON_RELEASES = "https://github.com/astral-sh/python-build-standalone/releases/download"


class Mirror:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder, self.requests = folder, list[str]()
        requests = self.requests

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, *_: object, **__: object) -> None:
                requests.append(self.path)

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def settings(self) -> dict[str, str]:
        # uv knows its own Pythons' checksums, so it is given a list with ours.
        return {
            "GHOST_VOICE_MIRROR": self.url,
            "UV_PYTHON_INSTALL_MIRROR": self.url,
            "UV_PYTHON_DOWNLOADS_JSON_URL": f"{self.url}/pythons.json",
            "no_proxy": "127.0.0.1",
        }

    def add_uv(self, program: Path = UV) -> Path:
        """Packed and named as its makers release it."""
        if program.suffix == ".exe":
            with zipfile.ZipFile(archive := self.folder / "uv-x86_64-pc-windows-msvc.zip", "w") as zipped:
                zipped.write(program, "uv.exe")
        else:
            name = f"uv-{platform.machine()}-unknown-linux-gnu"
            with tarfile.open(archive := self.folder / f"{name}.tar.gz", "w:gz", compresslevel=0) as packed:
                packed.add(program, f"{name}/uv")
        Path(f"{archive}.sha256").write_text(f"{sha256(archive)} *{archive.name}\n")
        return archive

    def add_python(self, parts: dict[str, Path], version: str, system: str = "linux") -> None:
        def wanted(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
            unneeded = r"/(site-packages/.|__pycache__|test$|idlelib$|config-3|terminfo$|include$)|\.(pdb|a)$"
            return None if re.search(unneeded, entry.name) else entry

        with tarfile.open(archive := self.folder / "python.tar.gz", "w:gz", compresslevel=0) as packed:
            for name, path in parts.items():
                packed.add(path, f"python/{name}".rstrip("/"), filter=wanted)
        machine, libc = platform.machine(), "gnu" if system == "linux" else "none"
        entry = {
            **dict(zip(("major", "minor", "patch"), map(int, version.split(".")), strict=True)),
            "name": "cpython",
            "arch": {"family": machine, "variant": None},
            "os": system,
            "libc": libc,
            "prerelease": "",
            "url": f"{_PYTHON_RELEASES}/{archive.name}",
            "sha256": sha256(archive),
            "variant": None,
        }
        listing = {f"cpython-{version}-{system}-{machine}-{libc}": entry}
        (self.folder / "pythons.json").write_text(json.dumps(listing))

    def add_this_python(self) -> str:
        """Gives its release, such as 3.11."""
        release, base = sysconfig.get_python_version(), Path(sys.base_prefix)
        parts = {f"lib/{path.name}": path for path in base.glob(f"lib/libpython{release}.so*")}
        parts[f"bin/python{release}"] = Path(sys.executable).resolve()
        parts[f"lib/python{release}"] = Path(sysconfig.get_path("stdlib"))
        self.add_python(parts, platform.python_version())
        return release

    def add_models(self, download: Path, vosk: Path, wordnet: Path) -> None:
        """Whisper as it is published. The other two are packed here, so the download gets their checksums."""
        pins = tomllib.loads((SOURCE / "models/model.toml").read_text("utf-8"))
        whisper = Pinned("whisper", "", [PinnedFile(**file) for file in pins["whisper"]["files"]])
        (published := SOURCE / ".cache/whisper-as-published").parent.mkdir(exist_ok=True)
        fetch(whisper, published)
        for file in published.iterdir():
            (self.folder / file.name).symlink_to(file)
        files = {key: PinnedFile(**pins[key]["files"][0]) for key in ("vosk", "wordnet")}
        with zipfile.ZipFile(self.folder / files["vosk"].name, "w", zipfile.ZIP_DEFLATED, True, 1) as zipped:
            for path in vosk.rglob("*"):
                zipped.write(path, Path(pins["vosk"]["name"], path.relative_to(vosk)))
        with tarfile.open(self.folder / files["wordnet"].name, "w:gz", compresslevel=1) as packed:
            packed.add(wordnet, "dict")
        for each in files.values():
            replace_in(download / "models/model.toml", each.sha256, sha256(self.folder / each.name))

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class Laptop:
    def __init__(self, folder: Path, mirror: Mirror, warm: bool = True) -> None:
        """A warm one shares this machine's cache of libraries."""
        self.home, self.tools = folder / "Zoë O'Neil & co", folder / "tools"
        self.home.mkdir(parents=True)
        self.tools.mkdir()
        for name in _TOOLS.split():
            (self.tools / name).symlink_to(shutil.which(name) or sys.exit(f"{name} is missing."))
        self.env = {name: value for name, value in OUTSIDE.items() if _PASSED_ON.fullmatch(name)}
        self.env |= {"HOME": str(self.home), "PATH": str(self.tools), "LANG": "C.UTF-8", **mirror.settings}
        self.env["WAKEPY_FAKE_SUCCESS"] = "1"
        if warm:
            self.env["UV_CACHE_DIR"] = subprocess.check_output(
                [UV, "cache", "dir"], env=OUTSIDE, text=True
            ).strip()
        self.app = self.home / ".local/share/ghost-voice-app"

    def plug_into(self, rig: Rig) -> None:
        self.env |= {name: value for name, value in rig.env.items() if name.startswith(("PULSE_", "ALSA_"))}

    def unzip(self, name: str = "ghost-voice (1)", python: str = PINS["PYTHON_RELEASE"]) -> Path:
        Download(SOURCE).copy_to(folder := self.home / "Téléchargements" / name)
        replace_in(folder / "installer/pins.txt", "PYTHON_RELEASE=.*", f"PYTHON_RELEASE={python}")
        for launcher in folder.glob("Play on *"):
            shutil.copymode(SOURCE / launcher.name, launcher)
        return folder

    def run(
        self, *command: str | Path, typed: str = "", **options: Any
    ) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run(
            command,
            input=typed.encode(),
            env=self.env,
            cwd=self.home,
            capture_output=True,
            timeout=900,
            **options,
        )
        printed, said = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
        return subprocess.CompletedProcess(command, done.returncode, printed, said)


def conda(folder: Path, system: str, *packages: str) -> Path:
    """Real builds from conda-forge."""
    program = shutil.which("micromamba") or sys.exit("This needs micromamba on the path.")
    command = [program, "create", "-q", "-y", "-c", "conda-forge", "--platform", system, "-p", str(folder)]
    subprocess.run([*command, *packages], env=OUTSIDE, check=True)
    return folder


def conda_version(folder: Path) -> str:
    return next(folder.glob("conda-meta/python-3*")).name.split("-")[1]


def replace_in(file: Path, pattern: str, text: str) -> None:
    changed, count = re.subn(pattern, text, file.read_text("utf-8"))
    if not count:
        raise LookupError(f"{file} has no {pattern}")
    file.write_text(changed, "utf-8")


def sha256(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
