"""An address as a QR code, for a terminal or a page."""

import io

import segno

INK, PAPER = "#000000", "#ffffff"  # whatever the theme: not every phone reads light on dark
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_MARGIN = 2


def _code(address: str) -> segno.QRCode:
    return segno.make_qr(address, error="l")  # the smallest, so that it fits 24 rows


def rows(address: str) -> list[str]:
    """To be drawn in ink on paper. A cell holds two dots, one above the other."""
    dots = [list(row) for row in _code(address).matrix_iter(border=_MARGIN)]
    dots.append([0] * len(dots))
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    ]


def svg(address: str) -> bytes:
    picture = io.BytesIO()
    _code(address).save(picture, kind="svg", dark=INK, light=PAPER, border=3, omitsize=True)
    return picture.getvalue()
