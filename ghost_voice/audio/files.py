"""Recordings, read as the chunks that a microphone gives, and written."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from ghost_voice.audio.chunks import RATE, Chunk, Chunker, Samples
from ghost_voice.problem import Problem, cause

_CURE = "Give a WAV, FLAC, OGG or MP3 recording."
_MOST_WAV_BYTES = 2**32 - 64


def read_chunks(path: Path) -> Iterator[Chunk]:
    """Raises at once if the file cannot be opened."""
    try:
        with path.open("rb"):
            pass
        return _chunks(soundfile.SoundFile(path), path)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {cause(error)}. {_CURE}") from None
    except (soundfile.SoundFileError, TypeError):
        raise Problem(f"{path} is not audio that I can read. {_CURE}") from None


def _chunks(file: soundfile.SoundFile, path: Path) -> Iterator[Chunk]:
    chunker = Chunker(file.samplerate)
    with file:
        try:
            while len(block := file.read(file.samplerate, dtype="float32", always_2d=True)):
                yield from map(Chunk, chunker.cut(np.nan_to_num(block).mean(axis=1).clip(-1, 1)))
        except soundfile.SoundFileError:
            raise Problem(f"{path} is damaged partway through. Copy or record it again.") from None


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
