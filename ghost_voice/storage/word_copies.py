"""Copies of a table's own word lists, which are fixed for a game even if their files change."""

import gzip
import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path

from ghost_voice.rules import MIN_LENGTHS, WordList


@dataclass(frozen=True)
class WordCopy:
    digest: str
    packed: bytes

    @classmethod
    def of(cls, words: WordList) -> "WordCopy":
        text = words.text.encode()
        return cls(hashlib.sha256(text).hexdigest(), gzip.compress(text, compresslevel=1, mtime=0))

    @classmethod
    def find(cls, home: Path, digest: str) -> "WordCopy | None":
        """None if it is lost or damaged."""
        try:
            packed = cls(digest, b"").path(home).read_bytes()
            sound = hashlib.sha256(gzip.decompress(packed)).hexdigest() == digest
        except (OSError, EOFError, zlib.error):
            return None
        return cls(digest, packed) if sound else None

    def path(self, home: Path) -> Path:
        return home / "words-v1" / f"{self.digest}.txt.gz"

    def words(self, name: str) -> WordList:
        return WordList(name, gzip.decompress(self.packed).decode().split(), MIN_LENGTHS[0])
