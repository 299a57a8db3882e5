"""What may be downloaded, as models/model.toml pins it."""

import os
import tomllib
from dataclasses import dataclass, replace

from ghost_voice import bundled


@dataclass(frozen=True)
class PinnedFile:
    bytes: int
    sha256: str
    sources: list[str]

    @property
    def name(self) -> str:
        return self.sources[0].rpartition("/")[2]


@dataclass(frozen=True)
class Pinned:
    name: str
    licence: str
    files: list[PinnedFile]

    @property
    def bytes(self) -> int:
        return sum(file.bytes for file in self.files)


def pinned(key: str) -> Pinned:
    entry = tomllib.loads((bundled.folder("models") / "model.toml").read_text(encoding="utf-8"))[key]
    files = [PinnedFile(**each) for each in entry["files"]]
    if mirror := os.environ.get("GHOST_VOICE_MIRROR"):
        files = [replace(each, sources=[f"{mirror.rstrip('/')}/{each.name}"]) for each in files]
    return Pinned(entry["name"], entry["licence"], files)
