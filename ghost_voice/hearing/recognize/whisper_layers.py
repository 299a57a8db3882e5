"""Cuts a converted Whisper down to its first few layers, as CTranslate2 gives only a model's last.

It is done as the model loads, so a folder that an earlier release converted will do.
"""

import io
import re
import struct
from collections.abc import Iterator
from typing import BinaryIO

_LAYER = re.compile(rb"(en|de)coder/layer_(\d+)/")
_FOR_EACH_TOKEN = (b"decoder/embeddings/weight", b"decoder/projection/weight")


def first_layers(model: BinaryIO, count: int) -> io.BytesIO:
    """Both are in the format of `model.bin`. Of the decoder, just enough is left for it to load."""
    opening, kept = opening_of(model), []
    for name, shape, kind, size in variables(model):
        if name[2:].startswith(_FOR_EACH_TOKEN):
            size, shape[0] = size // shape[0], 1
        if _is_kept(name, count):
            about = struct.pack(f"<B{len(shape)}IBI", len(shape), *shape, kind, size)
            kept.append(name + about + model.read(size))
    every_alias = [(_text(model), _text(model)) for _ in range(_number(model, "I"))]
    aliases = [b"".join(pair) for pair in every_alias if all(_is_kept(name, count) for name in pair)]
    counted = (part for each in (kept, aliases) for part in (struct.pack("<I", len(each)), *each))
    return io.BytesIO(b"".join((opening, *counted)))


def opening_of(model: BinaryIO) -> bytes:
    """The format, the kind of model and its revision."""
    return model.read(4) + _text(model) + model.read(4)


def variables(model: BinaryIO) -> Iterator[tuple[bytes, list[int], int, int]]:
    """After the opening: each one's name, shape, type and size, with the file standing at its values."""
    for _ in range(_number(model, "I")):
        name = _text(model)
        shape = [_number(model, "I") for _ in range(_number(model, "B"))]
        kind, size = _number(model, "B"), _number(model, "I")
        end = model.tell() + size
        yield name, shape, kind, size
        model.seek(end)


def _is_kept(name: bytes, count: int) -> bool:
    layer = _LAYER.search(name)
    return not layer or int(layer[2]) < (count if layer[1] == b"en" else 1)


def _number(model: BinaryIO, code: str) -> int:
    return int.from_bytes(model.read(struct.calcsize(code)), "little")


def _text(model: BinaryIO) -> bytes:
    """With its length before it, as it is stored."""
    length = model.read(2)
    return length + model.read(int.from_bytes(length, "little"))
