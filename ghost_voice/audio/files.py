"""Recordings, read as the chunks that a microphone gives, and written."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ghost_voice.audio.chunks import RATE, Chunk, Chunker, Samples
from ghost_voice.audio.downmix import Downmix
from ghost_voice.problem import Problem, cause

_CURE = "Give an M4A, WAV, FLAC, OGG or MP3 recording."
_MOST_WAV_BYTES = 2**32 - 64
_FULL_SCALES = (1, 2**15, 2**23, 2**31)  # some programs write whole numbers as floats
_OVERSHOOT = 8  # true floats may pass their full scale, but not by so much


def read_chunks(path: Path) -> Iterator[Chunk]:
    """Raises at once if the file cannot be opened."""
    blocks = _blocks(path)
    first = list(islice(blocks, 1))
    scale = 1
    if first and first[0].floats and path.is_file():
        peak = max(float(np.abs(each.samples).max(initial=0)) for each in _blocks(path))
        scale = next((each for each in _FULL_SCALES if peak < each * _OVERSHOOT), _FULL_SCALES[-1])
    return _chunks(chain(first, blocks), scale)


class _Block(NamedTuple):
    samples: Samples  # a column for each channel
    rate: int
    floats: bool  # whether they were stored so


def _chunks(blocks: Iterator[_Block], scale: int) -> Iterator[Chunk]:
    for (rate, _), alike in groupby(blocks, lambda block: (block.rate, block.samples.shape[1])):
        downmix, chunker = Downmix(rate), Chunker(rate)
        for block in alike:
            yield from map(
                Chunk,
                chunker.cut(downmix.mono((block.samples / np.float32(scale)).clip(-_OVERSHOOT, _OVERSHOOT))),
            )


def _blocks(path: Path) -> Iterator[_Block]:
    import av  # a live game has no use for it

    begun = False
    try:
        # With no protocols, a playlist cannot send it to other files or the network.
        with (
            path.open("rb") as file,
            av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore") as recording,
        ):
            stream = recording.streams.audio[0]
            codec = stream.codec_context.name
            for packet in recording.demux(stream):
                frames = []
                with suppress(*[av.InvalidDataError] * codec.startswith("mp3")):  # tags lie among its frames
                    frames = packet.decode()
                for frame in frames:
                    begun = True
                    yield _Block(_as_floats(frame), frame.sample_rate, codec.startswith("pcm_f"))
    except (av.FFmpegError, IndexError, AttributeError, ValueError):
        if begun:
            raise Problem(f"{path} is damaged partway through. Copy or record it again.") from None
        raise Problem(f"{path} is not audio that I can read. {_CURE}") from None
    except OSError as error:
        raise Problem(f"Cannot read {path}: {cause(error)}. {_CURE}") from None


def _as_floats(frame: Any) -> Samples:
    stored = frame.to_ndarray()
    stored = stored.T if frame.format.is_planar else stored.reshape(frame.samples, -1)
    if stored.dtype.kind == "f":
        return np.asarray(np.nan_to_num(stored, posinf=0, neginf=0), np.float32)
    half = 2 ** (8 * stored.itemsize - 1)
    return np.asarray(stored / half - (stored.dtype.kind == "u"), np.float32)


class Recorder:
    """Writes a new WAV file that can be played at every moment, even after a kill."""

    def __init__(self, path: Path, rate: int = RATE, replace: bool = False) -> None:
        self._path, self._rate, self._bytes = path, rate, 0
        if path.suffix.lower() != ".wav":
            raise Problem(f"Audio is saved as WAV. Use a name such as {path.stem or 'game'}.wav.")
        try:
            self._file = path.open("wb" if replace else "xb", buffering=0)
        except OSError as error:
            raise Problem(f"Cannot save audio as {path}: {cause(error)}. Choose another name.") from None
        self.write(np.zeros(0, np.float32))

    def write(self, samples: Samples) -> None:
        data = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()
        size = self._bytes + len(data)
        if size > _MOST_WAV_BYTES:
            raise Problem(f"{self._path} is as long as a WAV file can be, so recording has stopped.")
        header = struct.pack(
            "<4sI8sIHHIIHH4sI",
            *(b"RIFF", 36 + size, b"WAVEfmt ", 16, 1, 1, self._rate, 2 * self._rate, 2, 16, b"data", size),
        )
        try:
            self._file.seek(len(header) + self._bytes)
            self._file.write(data)
            self._file.seek(0)
            self._file.write(header)
        except OSError as error:
            raise Problem(f"Recording to {self._path} has stopped: {cause(error)}.") from None
        self._bytes = size

    def close(self) -> None:
        self._file.close()
