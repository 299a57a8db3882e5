"""Slow results, made in numbered shards and kept under a key of everything that made them."""

import hashlib
import pickle
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from training.plan import ROOT, Plan

_EVERY_STAGE = ("constraints.txt", "models/model.toml")  # the libraries and the pretrained models


@dataclass(frozen=True)
class Cached:
    name: str
    make: Callable[[Plan, int], Any]
    sources: tuple[str, ...]  # patterns for the code and the data that shape its results
    after: tuple["Cached", ...] = ()

    def get(self, plan: Plan, number: int) -> Any:
        return pickle.loads(self._made(plan, number).read_bytes())

    def each(self, plan: Plan, numbers: Iterable[int]) -> list[Any]:
        self.prepare(plan, numbers := list(numbers))
        return [self.get(plan, number) for number in numbers]

    def prepare(self, plan: Plan, numbers: Iterable[int]) -> None:
        in_parallel(plan, partial(self._made, plan), [n for n in numbers if not self._file(plan, n).exists()])

    def _file(self, plan: Plan, number: int) -> Path:
        return plan.cache / f"{self.name}-{key(self, plan)}" / f"{number}.pickle"

    def _made(self, plan: Plan, number: int) -> Path:
        file = self._file(plan, number)
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.with_suffix(".part").write_bytes(pickle.dumps(self.make(plan, number)))
            file.with_suffix(".part").replace(file)
            print(f"{self.name}: made shard {number}", flush=True)
        return file


@cache
def key(stage: Cached, plan: Plan) -> str:
    digests = [digest(*_EVERY_STAGE, *stage.sources), *(key(each, plan) for each in stage.after)]
    manifests = b"".join((corpus / "manifest.tsv").read_bytes() for corpus in plan.corpora)
    return hashlib.sha256(repr((digests, plan.tiny)).encode() + manifests).hexdigest()[:12]


@cache
def digest(*patterns: str) -> str:
    found = hashlib.sha256()
    for pattern in patterns:
        files = sorted(each for each in ROOT.glob(pattern) if each.is_file())
        assert files, f"Nothing is called {pattern}"
        found.update(b"".join(each.read_bytes() for each in files))
    return found.hexdigest()[:12]


def in_parallel(plan: Plan, work: Callable[[Any], Any], items: list[Any]) -> list[Any]:
    if plan.jobs == 1 or len(items) < 2:
        return list(map(work, items))
    with ProcessPoolExecutor(plan.jobs) as pool:
        return list(pool.map(work, items))
