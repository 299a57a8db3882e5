"""The data folder, and writing into it safely."""

import contextlib
import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("GHOST_VOICE_HOME")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("ghost-voice", False)
    )


def write_whole(path: Path, data: bytes) -> None:
    """Leave the old contents or the new, whatever happens."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    # The new name must survive a flat battery too. Windows cannot open a folder, and needs no such step.
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
