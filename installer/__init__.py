"""What the launchers do once they have a Python. Only `finish` may use more than the standard library."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent
PINS = dict(
    line.split("=", 1) for line in (HERE / "pins.txt").read_text("ascii").splitlines() if line[0] != "#"
)


class Failure(Exception):
    """The message names the cause and the cure."""
