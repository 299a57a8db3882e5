"""The packages that Linux's wheels leave out. For scripts/bootstrap.py too, so it runs on Python 3.8."""

import os
import shutil
import subprocess
import sys

# Vosk needs libatomic1 on ARM.
TO_PLAY = ["libportaudio2", "espeak-ng", "libasound2-plugins", "libatomic1", "wordnet-base"]


def missing(wanted: "list[str]") -> "list[str]":
    """Off Debian and Ubuntu, none: there the game itself names what it lacks."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return []
    states = subprocess.run(
        ["dpkg-query", "-W", "-f", "${Package} ${db:Status-Status}\\n", *wanted],
        capture_output=True,
        text=True,
    ).stdout.splitlines()
    return [name for name in wanted if f"{name} installed" not in states]


def install(names: "list[str]") -> bool:
    """False if that failed. Standard output stays clear, for `--json`, and standard input unread."""
    if not names:
        return True
    print(
        f"Installing the system packages {', '.join(names)}. This may ask for your password.", file=sys.stderr
    )
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
    if os.geteuid() and shutil.which("sudo"):
        apt.insert(0, "sudo")
    for step in (["update"], ["install", "--no-install-recommends", *names]):
        done = subprocess.run([*apt, *step], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    if done.returncode:
        print(f"That did not work. As root, run: apt-get install {' '.join(names)}", file=sys.stderr)
    return not done.returncode
