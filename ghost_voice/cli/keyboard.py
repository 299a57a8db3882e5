"""The lines that are typed, with ordinary editing on a terminal."""

import io
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ghost_voice.game_loop import LONGEST_LINE

# What an arrow or function key sends. Its last sign is a letter, which would be played.
_KEY_CODES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O[A-Z])")


@contextmanager
def lines() -> Iterator[Iterator[str]]:
    """To be read on a thread that may still be waiting when the game ends."""
    # A Windows console edits lines by itself.
    if sys.platform == "win32" or not all(each and each.isatty() for each in (sys.stdin, sys.stdout)):
        yield _unedited()
        return
    import termios

    terminal = sys.stdin.fileno()
    modes = termios.tcgetattr(terminal)
    over, reading = threading.Event(), threading.Lock()
    try:
        yield _edited(over, reading)
    finally:
        over.set()
        with suppress(termios.error):  # the terminal may have gone
            # If a line has only just been asked for, readline has yet to change the modes.
            for _ in range(100):
                if termios.tcgetattr(terminal) != modes or reading.acquire(timeout=0.01):
                    break
            termios.tcsetattr(terminal, termios.TCSANOW, modes)  # readline is left in the middle of a line


def _edited(over: threading.Event, reading: threading.Lock) -> Iterator[str]:
    try:
        import readline  # noqa: F401 (importing it is what gives `input` its editing)
    except ImportError:  # Python was built without it
        yield from _unedited()
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with suppress(EOFError, OSError):
        while True:
            with reading:
                if over.is_set():
                    return
                line = input()
            yield line


def _unedited() -> Iterator[str]:
    try:
        # Unbuffered, because Python cannot exit while a thread waits inside the buffered one.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            while line := (rest := keyboard.readline(2 * LONGEST_LINE)):
                while rest and not rest.endswith(b"\n") and len(line) > LONGEST_LINE:
                    rest = keyboard.readline(LONGEST_LINE)  # the loop refuses it, so the rest is dropped
                text = line.decode("utf-8-sig", errors="replace")
                yield text if len(line) > LONGEST_LINE else _KEY_CODES.sub("", text)
    except (OSError, AttributeError):
        pass  # no standard input at all
