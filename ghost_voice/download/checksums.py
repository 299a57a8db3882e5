"""Whatever a flat battery or a bad disk does to a model's files, the next start will notice."""

import hashlib
import json
from pathlib import Path

_CHECKSUMS = "checksums-v1.json"


def seal(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file())
    sums = {path.relative_to(folder).as_posix(): digest(path) for path in files}
    (folder / _CHECKSUMS).write_text(json.dumps(sums, indent=1), encoding="ascii")


def sealed(folder: Path) -> bool:
    """The first release sealed nothing."""
    return (folder / _CHECKSUMS).is_file()


def unchanged(folder: Path) -> bool:
    try:
        sums = json.loads((folder / _CHECKSUMS).read_bytes())
        return all(digest(folder / name) == each for name, each in sums.items())
    except (OSError, ValueError, AttributeError):
        return False


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
