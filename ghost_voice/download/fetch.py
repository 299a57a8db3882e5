"""Downloads a pinned model's files, with Pooch."""

import contextlib
import queue
import sys
import threading
from pathlib import Path

import pooch
import requests
import truststore

from ghost_voice.download.pins import Pinned, PinnedFile
from ghost_voice.problem import Problem

TIMEOUT_SECONDS, RETRIES = 20.0, 2
_CURE = "Check the connection and try again."

truststore.inject_into_ssl()  # Python from python.org on a Mac has no certificates of its own
pooch.get_logger().setLevel("ERROR")


def fetch(pin: Pinned, folder: Path) -> None:
    """Leave every file in the folder, checked, or raise."""
    size = max(sum(each.bytes for each in pin.files) / 1e6, 1)
    print(f"Downloading {pin.name} ({size:.0f} MB). This happens once.", file=sys.stderr, flush=True)
    for file in pin.files:
        failures = []
        for source in file.sources:
            try:
                _download(file, source, folder)
                break
            except (requests.RequestException, ValueError) as error:
                failures.append(f"{source}: {_cause(error)}")
        else:
            raise Problem(f"Could not download {pin.name} ({'; '.join(failures)}). {_CURE}")


def require_answer(pin: Pinned, seconds: float) -> None:
    """Raise unless a source answers in that time. Threads, as no timeout covers looking up a name."""
    answers: queue.SimpleQueue[bool] = queue.SimpleQueue()

    def ask(source: str) -> None:
        try:
            with requests.get(source, stream=True, timeout=seconds) as response:
                answers.put(response.ok or response.status_code >= 500)  # a busy server is worth the retries
        except (requests.RequestException, ValueError):
            answers.put(False)

    sources = pin.files[0].sources
    for source in sources:
        threading.Thread(target=ask, args=(source,), daemon=True).start()
    with contextlib.suppress(queue.Empty):
        if any(answers.get(timeout=seconds) for _ in sources):
            return
    raise Problem(f"Could not download {pin.name}, as its sources did not answer. {_CURE}")


def _download(file: PinnedFile, source: str, folder: Path) -> None:
    store = pooch.Pooch(folder, "", {file.name: file.sha256}, {file.name: source}, retry_if_failed=RETRIES)
    downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=2**16, timeout=TIMEOUT_SECONDS)
    store.fetch(file.name, downloader=downloader)


def _cause(error: Exception) -> str:
    match error:
        case requests.HTTPError(response=response) if response is not None:
            return f"error {response.status_code}"
        case requests.exceptions.SSLError():
            return "its certificate is not trusted"
        case requests.RequestException() if isinstance(error, ValueError):
            return "that is no web address"
        case requests.RequestException():
            return "the connection failed or timed out"
    return "the checksum was wrong"
