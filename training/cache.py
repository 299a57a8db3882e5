"""Slow results, made once in numbered shards and kept."""

import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

CACHE = Path(__file__).resolve().parent.parent / ".cache" / "training"
Item = TypeVar("Item")


def shards(name: str, count: int, make: Callable[[int], list[Item]], jobs: int) -> list[Path]:
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(partial(shard, name, make), range(count)))


def unpickled(files: Iterable[Path]) -> list[Any]:
    return [item for file in files for item in pickle.loads(file.read_bytes())]


def shard(name: str, make: Callable[[int], list[Item]], number: int) -> Path:
    file = CACHE / name / f"{number}.pickle"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_bytes(pickle.dumps(make(number)))
        file.with_suffix(".part").replace(file)
        print(f"{name}: made shard {number}", flush=True)
    return file
