"""How soon a move shows on twelve open pages, and whether they delay its readback. Linux only.

The installed command hears a synthetic player on the virtual devices. Three kinds of spell alternate: no
page; twelve, of which Chromium draws one and the rest are only read, as real phones draw on their own
processors; and twelve that are all drawn here. With no graphics card, the pages are set to reduced motion.
"""

import argparse
import http.client
import re
import socket
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import closing, suppress
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import flite, room
from benchmarks.rig import LiveGame, Rig, Tap, wait_until
from benchmarks.served import PHONE, STAND_IN_ADDRESS, TELEVISION, chromium
from ghost_voice.audio.chunks import RATE, Samples

# Notes when the frame that holds a new fragment is drawn.
_WATCH = """() => new MutationObserver(() => requestAnimationFrame(() => { window.drawnAt = Date.now(); }))
    .observe(document.getElementById("tiles"), {childList: true})"""


class Reader:
    """A page that is drawn somewhere else."""

    def __init__(self, address: str) -> None:
        url = urlsplit(address)
        self.arrived = 0.0  # when it was first sent the move
        self._connection = http.client.HTTPConnection(url.netloc)
        self._connection.request("GET", f"{url.path}events")
        threading.Thread(target=self._read, args=(self._connection.getresponse(),), daemon=True).start()

    def close(self) -> None:
        self._connection.sock.shutdown(socket.SHUT_RDWR)

    def _read(self, stream: http.client.HTTPResponse) -> None:
        with suppress(OSError, http.client.HTTPException):
            for line in stream:
                if b'"fragment": ""' in line:
                    self.arrived = 0.0
                elif b'"fragment": "Q"' in line:
                    self.arrived = self.arrived or time.time()


def _spoken(text: str) -> Samples:
    return room.at_level(flite.spoken(text), 6).astype(np.float32)


def _open(browser: Browser, address: str, count: int) -> list[Page]:
    pages = []
    for width, height in [PHONE, TELEVISION, *[PHONE] * count][:count]:
        page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        page.goto(address)
        page.get_by_text("Ann's turn").first.wait_for()
        page.evaluate(_WATCH)
        pages.append(page)
    return pages


def _move(rig: Rig, game: LiveGame, microphone: Tap, speech: Samples) -> tuple[float, float]:
    """When the move was announced, by the wall clock, and the seconds from its last sound to its readback."""
    started = time.monotonic()
    player = subprocess.Popen(
        ["pacat", "-d", "room", "--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"],
        stdin=subprocess.PIPE,
        env=rig.env,
    )
    assert player.stdin
    player.stdin.write(speech.astype("<f4").tobytes())
    player.stdin.close()
    state, announced = game.next(), time.time()
    if not state or state["fragment"] != "Q":
        raise RuntimeError(f"The move was not heard: {state}")
    player.wait()
    rig.wait_for_speech(started)
    ended = max(at for at, samples in microphone.chunks if at > started and np.abs(samples).max() > 0.02)
    answered = next(
        at for at, samples in rig.speaker.chunks if at > started and np.abs(samples).max() > 0.003
    )
    if answered < ended:
        raise RuntimeError("The referee spoke over the move, so the machine is too busy to time.")
    return announced, answered - ended


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=12)
    parser.add_argument("--drawn", type=int, nargs="+", default=[1, 12], help="how many Chromium draws")
    parser.add_argument("--moves", type=int, default=10, help="in each spell")
    parser.add_argument("--spells", type=int, default=2, help="of each kind")
    args = parser.parse_args()
    speech, seconds = _spoken("Quebec."), defaultdict(list)
    with tempfile.TemporaryDirectory() as home, closing(Rig(echo=False)) as rig, chromium() as browser:
        rig.env |= {"GHOST_VOICE_HOME": home, "GHOST_VOICE_ADDRESS": STAND_IN_ADDRESS, "BROWSER": "true"}
        microphone = Tap("room.monitor", rig.env)
        with closing(LiveGame(rig, "--players", "Ann,Ben", "--web", "lan")) as game:
            wait_until(lambda: "For phones" in "".join(list(game.notices)), "the address")
            address = re.findall(r"http://\S+", "".join(list(game.notices)))[1]
            game.next()
            rig.wait_for_speech(time.monotonic(), then_quiet=5)  # while the letters are made ready
            for count, drawn in [(0, 0), *((args.pages, each) for each in args.drawn)] * args.spells:
                pages, spell = _open(browser, address, drawn), f"{count} pages, {drawn} drawn here"
                readers = [Reader(address) for _ in range(count - drawn)]
                for _ in range(args.moves):
                    announced, delay = _move(rig, game, microphone, speech)
                    seconds[f"{spell}: end of speech to readback"].append(delay)
                    if pages:
                        times = [page.evaluate("window.drawnAt") / 1000 for page in pages]
                        times += [reader.arrived for reader in readers]
                        if min(times) < announced - 1:
                            raise RuntimeError("A page never got the move.")
                        seconds[f"{spell}: announcement to the last page"].append(max(times) - announced)
                    started = time.monotonic()
                    game.type("undo")
                    game.next()
                    rig.wait_for_speech(started, then_quiet=1)
                for page in pages:
                    page.context.close()
                for reader in readers:
                    reader.close()
        microphone.process.kill()
    for what, taken in seconds.items():
        median, high, most = 1000 * np.percentile(taken, (50, 90, 100))
        print(
            f"{what}: median {median:.0f} ms, 90% within {high:.0f}, worst {most:.0f}, of {len(taken)} moves"
        )


if __name__ == "__main__":
    main()
