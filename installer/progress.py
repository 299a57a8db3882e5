"""The one bar of a first run. The launcher begins it, and each later process carries it on."""

import sys

from installer import PINS

TOTAL = int(PINS["TOTAL_MB"])
BEFORE_LIBRARIES = int(PINS["UV_MB"]) + int(PINS["PYTHON_MB"])
BEFORE_MODELS = BEFORE_LIBRARIES + int(PINS["LIBRARIES_MB"])
_WIDTH = 30


class Bar:
    def __init__(self) -> None:
        self._drawn, self._furthest = "", 0.0

    def show(self, megabytes: float, doing: str) -> None:
        self._furthest = max(self._furthest, megabytes)
        self._draw(min(self._furthest / TOTAL, 0.99), doing)

    def finish(self) -> None:
        self._draw(1, "Ready")
        print(file=sys.stderr)

    def _draw(self, share: float, doing: str) -> None:
        line = f"\r[{'#' * int(_WIDTH * share):<{_WIDTH}}] {int(100 * share):3}%  {doing:<32}"
        if line != self._drawn:
            self._drawn = line
            print(line, end="", file=sys.stderr, flush=True)
