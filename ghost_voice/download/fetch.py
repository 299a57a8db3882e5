"""Downloads one pinned file."""

import hashlib
import http.client
import os
import sys
import tomllib
import urllib.request
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from ghost_voice import bundled
from ghost_voice.problem import Problem

TIMEOUT_SECONDS = 20.0


@dataclass(frozen=True)
class Pinned:
    name: str
    licence: str
    bytes: int
    sha256: str
    sources: list[str]


def pinned(key: str) -> Pinned:
    table = tomllib.loads((bundled.folder("models") / "model.toml").read_text(encoding="utf-8"))
    pin = Pinned(**table[key])
    if mirror := os.environ.get("GHOST_VOICE_MIRROR"):
        return replace(pin, sources=[f"{mirror.rstrip('/')}/{pin.sources[0].rpartition('/')[2]}"])
    return pin


def fetch(pin: Pinned, file: Path, timeout: float = TIMEOUT_SECONDS) -> None:
    """Leave the checked download in `file`, or raise."""
    failures = []
    print(f"Downloading {pin.name} ({pin.bytes / 1e6:.0f} MB). This happens once.", file=sys.stderr)
    for source in pin.sources:
        try:
            if _save(source, pin, file, timeout) == pin.sha256:
                return
            failures.append(f"{source}: the checksum was wrong")
        except (OSError, ValueError, http.client.HTTPException) as error:
            failures.append(f"{source}: {getattr(error, 'reason', error)}")
    raise Problem(
        f"Could not download {pin.name} ({'; '.join(failures)}). Check the connection and try again."
    )


def _save(source: str, pin: Pinned, file: Path, timeout: float) -> str:
    digest = hashlib.sha256()
    with (
        urllib.request.urlopen(source, timeout=timeout) as response,
        file.open("wb") as out,
        tqdm(total=pin.bytes, unit="B", unit_scale=True, file=sys.stderr) as bar,
    ):
        while out.tell() <= pin.bytes and (block := response.read(2**16)):
            out.write(block)
            digest.update(block)
            bar.update(len(block))
        out.flush()
        os.fsync(out.fileno())
    return digest.hexdigest()
