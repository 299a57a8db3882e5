"""Tries a compiled library in a process of its own, since one that does not suit the machine may crash."""

import contextlib
import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path


def try_import(module: str, passes: Path) -> None:
    """Raise ImportError if importing it crashes. `passes` keeps a mark, so that it is tried once."""
    if module in sys.modules or not (found := importlib.util.find_spec(module)) or not found.origin:
        return
    state = (found.origin, Path(found.origin).stat().st_mtime_ns)
    mark = passes / hashlib.sha256(ascii(state).encode()).hexdigest()[:24]
    if os.access(mark, os.F_OK):
        return
    trial = [sys.executable, "-P", "-c", f"import ghost_voice, {module}"]
    status = subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True).returncode
    if status not in (0, 1):  # 1 is an exception, which the real import will explain
        raise ImportError(f"{module} crashes on this computer (status {status})")
    if not status:
        with contextlib.suppress(OSError):
            passes.mkdir(parents=True, exist_ok=True)
            mark.touch()
