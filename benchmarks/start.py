"""Installs with the Linux launcher, then times starts from the menu's entry to the first sound."""

import argparse
import contextlib
import os
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from benchmarks.laptop import LINUX, Laptop, Mirror, conda, conda_version
from benchmarks.rig import Rig, wait_until
from ghost_voice.cli.recognizers import named_vosk
from ghost_voice.lexicon.wordnet import DEBIAN
from installer import PINS


def seconds_to_speak(laptop: Laptop, rig: Rig) -> float:
    """In a terminal, as the menu runs it."""
    ours, window = os.openpty()
    began, command = time.monotonic(), [laptop.app / "ghost-voice"]
    with subprocess.Popen(
        command, env=laptop.env, stdin=window, stdout=window, stderr=window, start_new_session=True
    ) as launcher:
        os.close(window)
        (reader := threading.Thread(target=_read_until_closed, args=(ours,))).start()
        try:
            wait_until(lambda: rig.speaker.last_sound > began, "the referee to speak")
            spoke = time.monotonic()
            rig.wait_for_speech(began)
        finally:
            os.killpg(launcher.pid, signal.SIGTERM)
            reader.join()
    return spoke - began


def _read_until_closed(terminal: int) -> None:
    with os.fdopen(terminal, "rb", 0) as screen, contextlib.suppress(OSError):
        while screen.read(2**16):
            pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    args = parser.parse_args()
    vosk = named_vosk(None) or parser.error("Set GHOST_VOICE_MODEL to Vosk's model.")
    with tempfile.TemporaryDirectory() as scratch, contextlib.closing(Rig()) as rig:
        with contextlib.closing(Mirror(Path(scratch, "mirror"))) as mirror:
            python = conda(Path(scratch, "python"), LINUX, f"python={PINS['PYTHON_RELEASE']}")
            laptop = Laptop(Path(scratch), mirror, warm=False)
            mirror.add_uv()
            mirror.add_python({"": python}, conda_version(python))
            mirror.add_models(download := laptop.unzip(), vosk, DEBIAN)
            began = time.monotonic()
            laptop.run(download / "Play on Linux.sh", "--version").check_returncode()
        kilobytes = int(subprocess.check_output(["du", "-sk", laptop.home / ".local"]).split()[0])
        print(f"setting up: {time.monotonic() - began:.0f} s, {kilobytes / 1000:.0f} MB of disk", flush=True)
        laptop.plug_into(rig)
        laptop.env |= {"BROWSER": "/bin/true", "TERM": "xterm-256color"}
        (laptop.app / "sound-checked").touch()
        print(f"the first start: {seconds_to_speak(laptop, rig):.2f} s", flush=True)
        later = sorted(seconds_to_speak(laptop, rig) for _ in range(args.starts))
        print(
            f"later starts, with no mirror: median {later[len(later) // 2]:.2f} s, slowest {later[-1]:.2f} s"
        )


if __name__ == "__main__":
    main()
