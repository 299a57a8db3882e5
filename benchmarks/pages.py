"""How soon a move shows on twelve open pages, and whether they delay its readback. Linux only.

The installed command hears a synthetic player on the virtual devices. Spells with no page and with twelve
alternate. The browser runs on the same machine, so it competes with the hearing as real phones would not.
"""

import argparse
import io
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import closing

import numpy as np
import soundfile
from playwright.sync_api import Browser, Page

from benchmarks import room
from benchmarks.rig import LiveGame, Rig, Tap, wait_until
from benchmarks.served import PHONE, STAND_IN_ADDRESS, TELEVISION, chromium
from ghost_voice.audio.chunks import RATE, Samples, resampled

# Notes when the frame that holds a new fragment is drawn.
_WATCH = """() => new MutationObserver(() => requestAnimationFrame(() => { window.drawnAt = Date.now(); }))
    .observe(document.getElementById("tiles"), {childList: true})"""


def _spoken(text: str) -> Samples:
    wav = subprocess.check_output(["flite", "-voice", "rms", "-t", text, "-o", "/dev/stdout"])
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    speech = room.at_level(room.trimmed(resampled(samples, rate, RATE).astype(np.float64)), 6)
    return np.asarray(speech, np.float32)


def _open(browser: Browser, address: str, count: int) -> list[Page]:
    pages = []
    for width, height in [TELEVISION, *[PHONE] * count][:count]:
        page = browser.new_page(viewport={"width": width, "height": height})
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
    return announced, answered - ended


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=12)
    parser.add_argument("--moves", type=int, default=10, help="in each spell")
    parser.add_argument("--spells", type=int, default=2, help="of each kind")
    args = parser.parse_args()
    speech, seconds = _spoken("Q, as in queen."), defaultdict(list)
    with tempfile.TemporaryDirectory() as home, closing(Rig(echo=False)) as rig, chromium() as browser:
        rig.env |= {"GHOST_VOICE_HOME": home, "GHOST_VOICE_ADDRESS": STAND_IN_ADDRESS, "BROWSER": "true"}
        microphone = Tap("room.monitor", rig.env)
        with closing(LiveGame(rig, "--players", "Ann,Ben", "--web", "lan")) as game:
            wait_until(lambda: "For phones" in "".join(list(game.notices)), "the address")
            address = re.findall(r"http://\S+", "".join(list(game.notices)))[1]
            game.next()
            rig.wait_for_speech(time.monotonic(), then_quiet=5)  # while the letters are made ready
            for count in (0, args.pages) * args.spells:
                pages = _open(browser, address, count)
                for _ in range(args.moves):
                    announced, delay = _move(rig, game, microphone, speech)
                    seconds[f"end of speech to readback, {count} pages"].append(delay)
                    if pages:
                        last = max(page.evaluate("window.drawnAt") for page in pages) / 1000
                        seconds[f"announcement to the last of {count} pages"].append(last - announced)
                    started = time.monotonic()
                    game.type("undo")
                    game.next()
                    rig.wait_for_speech(started, then_quiet=1)
                for page in pages:
                    page.context.close()
        microphone.process.kill()
    for what, times in seconds.items():
        median, high, most = 1000 * np.percentile(times, (50, 90, 100))
        print(
            f"{what}: median {median:.0f} ms, 90% within {high:.0f}, worst {most:.0f}, of {len(times)} moves"
        )


if __name__ == "__main__":
    main()
