"""Has uv make a release's environment, and install Ghost Voice and its pinned libraries into it."""

import re
import subprocess
import sys
from pathlib import Path

from installer import PINS, Failure
from installer.app import Release
from installer.progress import BEFORE_LIBRARIES, BEFORE_MODELS, Bar

# Nothing is compiled on a family's laptop. These two are plain Python.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "srt", "--no-binary", "ghost-voice")
_DOING = "Fetching the libraries"
_CURES = {
    "no space left|not enough space|quota": "The disk is full. Free 2 GB, then open this again.",
    "no usable wheels|no wheels|matching platform tag": "This system is too old for one of the libraries. "
    "Ghost Voice needs Windows 10, macOS 11 or a Linux from 2019, or later.",
    "access is denied|used by another process": "A file is in use, perhaps by a virus scanner or by a game. "
    "Close Ghost Voice, wait a minute, then open this again.",
    "": "Check the connection, then open this again. It will carry on from where it stopped.",
}


def install(uv: str, release: Release, log: Path, bar: Bar) -> None:
    python = PINS["PYTHON_RELEASE"]
    if sys.platform == "win32":
        python = f"cpython-{python}-windows-x86_64-none"
    # Relative paths, as uv splits a constraints file's at its spaces.
    pinned = ("--constraints", "source/constraints.txt", "--build-constraints", "source/constraints.txt")
    bar.show(BEFORE_LIBRARIES, _DOING)
    for arguments in (
        ("venv", "--clear", "--no-project", "--python", python, "env"),
        ("pip", "install", "--python", "env", *pinned, *WHEELS_ONLY, "./source"),
    ):
        _run([uv, "--color", "never", *arguments], release.folder, log, bar)


def _run(command: list[str], folder: Path, log: Path, bar: Bar) -> None:
    lines, sizes, done = [], {}, float(BEFORE_LIBRARIES)
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if begun := re.match(r"Downloading (\S+) \(([\d.]+)MiB\)", line):
                sizes[begun[1]] = float(begun[2])
            elif ended := re.match(r" Download\w+ (\S+)", line):
                done += sizes.get(ended[1], 0)
                bar.show(min(done, BEFORE_MODELS), _DOING)
    log.write_text(said := "".join(lines), "utf-8")
    if process.returncode:
        cure = next(
            cure for signs, cure in _CURES.items() if re.search(signs, " ".join(said.lower().split()))
        )
        why = said[max(said.find("error:"), 0) :].splitlines()[:3]
        raise Failure("\n".join(["Could not install the libraries.", *why, f"(More is in {log}.)", cure]))
