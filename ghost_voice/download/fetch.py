"""Downloads a pinned model's files, carrying on from whatever an earlier try left."""

import contextlib
import io
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import requests
import smart_open.http
import truststore
import urllib3
from tqdm import tqdm

from ghost_voice.download.checksums import digest
from ghost_voice.download.pins import Pinned, PinnedFile
from ghost_voice.problem import Problem

Progress = Callable[[int], None]  # is told how many bytes there are so far
ANSWER_SECONDS, STALL_SECONDS = 15.0, 20.0
PAUSES = (0.5, 2.0)  # before each further try, after one that got no further
_FIRST_CHOICE_SECONDS = 1.0  # a source's start over the next
_PIECE = 2**16
_LOST = "the connection failed or timed out"
_NETWORK_ERRORS = (OSError, ValueError, urllib3.exceptions.HTTPError)

truststore.inject_into_ssl()  # Python from python.org on a Mac has no certificates of its own


class NoAnswer(Problem):
    """The sources neither answered nor refused."""


class _Failed(Exception):
    """Says why a source was no use."""

    def __init__(self, why: str, passing: bool = False) -> None:
        super().__init__(why)
        self.passing = passing  # it may work in a moment


def fetch(pin: Pinned, folder: Path, progress: Progress | None = None, patience: float | None = None) -> None:
    """Leave every file in the folder, checked, or raise. `patience` is the seconds to wait for an answer."""
    folder.mkdir(exist_ok=True)
    wanted = [file for file in pin.files if not _sound(file, folder / file.name)]
    if not wanted:
        return
    with contextlib.nullcontext(progress) if progress else _bar(pin) as show:
        done = pin.bytes - sum(file.bytes for file in wanted)
        for file in wanted:
            _Download(pin.name, file, folder / file.name, patience or ANSWER_SECONDS).run(show, done)
            done += file.bytes
        show(done)


@contextlib.contextmanager
def _bar(pin: Pinned) -> Iterator[Progress]:
    print(f"Downloading {pin.name} ({max(pin.bytes / 1e6, 1):.0f} MB). This happens once.", file=sys.stderr)
    with tqdm(total=pin.bytes, unit="B", unit_scale=True, ncols=79) as bar:
        yield lambda so_far: bar.update(min(so_far, pin.bytes) - bar.n)


class _Download:
    def __init__(self, name: str, file: PinnedFile, path: Path, patience: float) -> None:
        self._name, self._file, self._path, self._patience = name, file, path, patience
        self._failures: dict[str, _Failed] = {}
        self._untried = list(file.sources)

    def run(self, show: Progress, before: int) -> None:
        pauses, furthest, flowed = iter(PAUSES), self._size(), False
        while True:
            for source, stream in self._answers():
                try:
                    with stream:
                        return self._take(stream, lambda: show(before + self._size()))
                except _Failed as failure:
                    self._failures[source] = failure
            if self._size() > furthest:
                pauses, furthest, flowed = iter(PAUSES), self._size(), True
            # If nothing has come, there is no network, and a second try would only delay the game.
            self._untried = [
                source
                for source, failure in self._failures.items()
                if failure.passing or (flowed and str(failure) == _LOST)
            ]
            if not self._untried or (pause := next(pauses, None)) is None:
                raise Problem(self._complaint())
            time.sleep(pause)

    def _take(self, stream: Any, show: Callable[[], None]) -> None:
        with self._path.open("ab") as file:
            with _as_failure():
                try:
                    resumed = stream.seek(file.tell())
                except io.UnsupportedOperation:
                    file.truncate(0)
                    raise _Failed("it cannot resume a download", passing=True) from None
            while file.tell() <= 2 * self._file.bytes:  # a wrong file need not fill the disk
                show()
                with _as_failure():
                    piece = stream.read(_PIECE)
                if not piece:
                    break
                file.write(piece)
        if not _sound(self._file, self._path):
            self._path.unlink()
            raise _Failed("the checksum was wrong", passing=bool(resumed))  # it may be the old part's fault

    def _answers(self) -> Iterator[tuple[str, Any]]:
        """Each source that opens, the promptest first, so that a dead one holds nothing up."""
        while self._untried:
            answers: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
            unasked, deadline = list(self._untried), time.monotonic() + self._patience
            while self._untried:
                if unasked:  # in a thread, as no timeout covers looking up a name
                    threading.Thread(target=_ask, args=(unasked.pop(0), answers), daemon=True).start()
                wait = max(deadline - time.monotonic(), 0)
                try:
                    source, answer = answers.get(
                        timeout=min(_FIRST_CHOICE_SECONDS, wait / 2) if unasked else wait
                    )
                except queue.Empty:
                    if unasked:
                        continue
                    raise NoAnswer(self._complaint(silent=self._untried)) from None
                self._untried.remove(source)
                if not isinstance(answer, _Failed):
                    yield source, answer
                    break  # any other answer is stale by now
                self._failures[source] = answer

    def _complaint(self, silent: Sequence[str] = ()) -> str:
        whys = {**self._failures, **dict.fromkeys(silent, "it did not answer")}
        causes = "; ".join(f"{source}: {why}" for source, why in whys.items())
        kept = " It will carry on from where it stopped." if self._size() else ""
        return f"Could not download {self._name} ({causes}). Check the connection and try again.{kept}"

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0


def _ask(source: str, answers: queue.SimpleQueue[tuple[str, Any]]) -> None:
    try:
        with _as_failure(begun=False):
            stream = smart_open.http.open(source, "rb", timeout=STALL_SECONDS, buffer_size=_PIECE)
        answers.put((source, stream))
    except _Failed as failure:
        answers.put((source, failure))


@contextlib.contextmanager
def _as_failure(begun: bool = True) -> Iterator[None]:
    """Around the network's calls only, so that the disk's errors stay the disk's."""
    try:
        yield
    except _NETWORK_ERRORS as error:
        match error:
            case requests.HTTPError(response=response) if response is not None:
                code = response.status_code
                raise _Failed(f"error {code}", passing=code >= 500 or code in (408, 429)) from None
            case requests.exceptions.SSLError():
                raise _Failed("its certificate is not trusted") from None
            case ValueError() if not begun:
                raise _Failed("that is no web address") from None
        raise _Failed(_LOST, passing=begun) from None


def _sound(file: PinnedFile, path: Path) -> bool:
    return path.is_file() and digest(path) == file.sha256
