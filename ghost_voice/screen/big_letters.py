"""Lays letters out in whole cells, as large as a space allows.

The cells are painted, not filled with block characters, which do not join up in every terminal.
"""

from dataclasses import dataclass

from ghost_voice.rules import ALPHABET

SIZE = 5
_FONT = """
.###. ####. .#### ####. ##### ##### .#### #...# ##### ..### #...# #.... #...#
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.##
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...#
#...# ####. .#### ####. ##### #.... .###. #...# ##### .###. #...# ##### #...#

#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#.#.# #...# ####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#...
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
"""
_SHAPES = [
    shape
    for half in _FONT.split("\n\n")
    for shape in zip(*map(str.split, half.strip().splitlines()), strict=True)
]
_BLANK, _BAR = "." * SIZE, "#" * SIZE
GLYPHS = {
    **dict(zip(ALPHABET, _SHAPES, strict=True)),
    " ": (_BLANK,) * SIZE,
    "_": (*[_BLANK] * 4, _BAR),
    "-": (_BLANK, _BLANK, ".###.", _BLANK, _BLANK),
}
EMPTY, PAINTED, MARKED = ".", "#", "*"


@dataclass(frozen=True)
class Layout:
    wide: int  # cells for each dot
    tall: int
    per_line: int


def fit(count: int, columns: int, rows: int, underline: bool) -> Layout | None:
    """The largest size at which so many letters fit, if any. A cell is twice as tall as it is wide."""
    sizes = ((wide, tall) for tall in range(1, rows) for wide in range(tall, 2 * tall + 1))
    for wide, tall in sorted(sizes, key=lambda size: -size[0] * size[1]):
        most = (columns + wide) // ((SIZE + 1) * wide)
        lines = -(-count // most) if most else 0
        if lines and lines * (SIZE * tall + 1) - 1 + (2 if underline else 0) <= rows:
            return Layout(wide, tall, -(-count // lines))
    return None


def draw(letters: str, layout: Layout, marked: int | None = None) -> list[str]:
    """Rows of cells. The marked letter is underlined, so that it stands out without colour."""
    rows: list[str] = []
    for start in range(0, len(letters), layout.per_line):
        places = range(start, min(start + layout.per_line, len(letters)))
        shapes = [
            [row.replace(PAINTED, MARKED if place == marked else PAINTED) for row in GLYPHS[letters[place]]]
            for place in places
        ]
        dots = [EMPTY.join(row) for row in zip(*shapes, strict=True) for _ in range(layout.tall)]
        if marked in places:
            dots += [
                EMPTY * len(dots[0]),
                EMPTY.join(MARKED * SIZE if place == marked else _BLANK for place in places),
            ]
        rows += ["", *("".join(dot * layout.wide for dot in row) for row in dots)]
    return rows[1:]
