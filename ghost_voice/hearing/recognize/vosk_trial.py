"""Tries a Vosk model in a process of its own, since a damaged graph takes the whole process down."""

import contextlib
import hashlib
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from ghost_voice.audio.chunks import silence
from ghost_voice.hearing.recognize.vosk_model import VoskModel, damaged
from ghost_voice.problem import Problem


def load_safely(folder: Path, passes: Path) -> VoskModel:
    """`passes` keeps a mark for each model that has passed, so that it is tried once until it changes."""
    files = sorted(
        path for pattern in ("*", "*/*") for path in folder.resolve().glob(pattern) if path.is_file()
    )
    state = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    mark = passes / hashlib.sha256(ascii(state).encode()).hexdigest()[:24]
    if files and not os.access(mark, os.F_OK):
        trial = [sys.executable, "-P", "-m", __name__, str(folder)]
        if subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True).returncode:
            raise damaged(folder)
        with contextlib.suppress(OSError):
            passes.mkdir(parents=True, exist_ok=True)
            mark.touch()
    return VoskModel(folder)


if __name__ == "__main__":
    with contextlib.suppress(Problem):  # the real load will explain it
        model = VoskModel(Path(sys.argv[1]))
        model.decoder(model.grammar(Counter(["a", "challenge"])), silence(0)).decode(silence(0.3))
