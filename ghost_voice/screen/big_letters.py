"""Draws letters in blocks, as large as a space allows."""

from dataclasses import dataclass

from ghost_voice.rules import ALPHABET

WIDTH, HEIGHT = 5, 7
_FONT = """
.###. ####. .###. ####. ##### ##### .###. #...# ##### ..### #...# #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.##
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.#
##### ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...#
#...# ####. .###. ####. ##### #.... .###. #...# ##### .##.. #...# ##### #...#

#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#..## #...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...
#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
"""
_SHAPES = [
    shape
    for half in _FONT.split("\n\n")
    for shape in zip(*map(str.split, half.strip().splitlines()), strict=True)
]
GLYPHS = {
    **dict(zip(ALPHABET, _SHAPES, strict=True)),
    " ": (".....",) * HEIGHT,
    "_": (".....",) * 6 + ("#####",),
}
# A cell of a terminal holds two square dots, one above the other.
_CELLS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}

Row = list[tuple[str, bool]]  # runs of cells, each with whether it is the marked letter's


@dataclass(frozen=True)
class Layout:
    scale: int
    per_line: int


def fit(count: int, columns: int, rows: int) -> Layout | None:
    """The largest size at which so many letters fit, or None if none does."""
    for scale in range(rows, 0, -1):
        most = (columns + scale) // ((WIDTH + 1) * scale)
        lines = -(-count // most) if most else 0
        if lines and lines * _rows_per_line(scale) <= rows:
            return Layout(scale, -(-count // lines))
    return None


def draw(letters: str, layout: Layout, marked: int | None = None) -> list[Row]:
    """The marked letter is underlined, so that it stands out without colour."""
    rows: list[Row] = []
    for start in range(0, len(letters), layout.per_line):
        places = range(start, min(start + layout.per_line, len(letters)))
        drawn = [_letter(letters[place], layout.scale, place == marked) for place in places]
        for cells in zip(*drawn, strict=True):
            gaps = ["", *[" " * layout.scale] * len(cells)]
            rows.append(
                [(gap + run, place == marked) for gap, run, place in zip(gaps, cells, places, strict=False)]
            )
    return rows


def _rows_per_line(scale: int) -> int:
    return (HEIGHT * scale + 2 * _bar(scale) + 2) // 2


def _bar(scale: int) -> int:
    return (scale + 1) // 2


def _letter(letter: str, scale: int, marked: bool) -> list[str]:
    dots = ["".join(dot * scale for dot in row) for row in GLYPHS[letter] for _ in range(scale)]
    blank = "." * WIDTH * scale
    dots += [blank] * _bar(scale) + ["#" * len(blank) if marked else blank] * _bar(scale) + [blank] * 2
    pairs = zip(dots[::2], dots[1::2], strict=False)
    rows = ["".join(_CELLS[top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]
    return rows[: _rows_per_line(scale)]
