"""Writes a game to disk as it is played."""

import contextlib
import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout

from ghost_voice.problem import Problem, cause
from ghost_voice.rules import Entry, Rulings
from ghost_voice.storage import saved_game
from ghost_voice.storage.home import write_whole
from ghost_voice.storage.saved_game import Header, SavedGame
from ghost_voice.storage.word_copies import WordCopy


class InUse(Problem):
    pass


class Journal:
    """Holds the game's lock, which the system drops if the process dies.

    It holds the whole game too, so whatever is missing from the disk is written with the next change.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.parent / "locks" / path.stem, timeout=0, thread_local=False)
        self._header, self._changes = b"", bytearray()
        self._on_disk: tuple[int, int] | None = None  # the file's size, and how much of the changes it has
        self._as_found = self._damaged = False
        self._copies: dict[WordCopy, bool] = {}  # whether each has been seen to be sound

    @classmethod
    def start(cls, folder: Path, header: Header) -> "Journal":
        journal = cls(folder / f"{header.started:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.jsonl")
        journal.set_header(header)
        return journal

    @classmethod
    def reopen(cls, path: Path, standing: Rulings = ()) -> tuple["Journal", SavedGame]:
        journal = cls(path)
        try:
            journal._lock.acquire()
        except Timeout:
            raise InUse(
                "That game is open in another Ghost Voice. Quit that one, or start a new game."
            ) from None
        except OSError:
            pass  # a read-only folder: the game can be played, and `save` will say why it is not kept
        saved = saved_game.read(path, standing)
        # The first change writes the file afresh, in today's format and without any torn line.
        journal.set_header(saved.header)
        journal._changes, journal._damaged, journal._as_found = bytearray(saved.changes), saved.damaged, True
        return journal, saved

    def set_header(self, header: Header) -> None:
        self._header, self._on_disk, self._as_found = saved_game.header_line(header), None, False

    def keep(self, copy: WordCopy) -> None:
        self._copies[copy] = False

    def save(self, change: Entry | None = None) -> str:
        """Give what is wrong, or nothing once everything so far is on disk."""
        if change:
            self._changes += saved_game.change_line(change)
            self._as_found = False
        try:
            self._write_copies()
            if not (self._as_found and self.path.exists()):
                self._write()
        except OSError as error:
            return (
                f"The game cannot be saved in {self.path.parent}: {cause(error)}. "
                "Play goes on, and it will be saved once there is room and permission. "
                "GHOST_VOICE_HOME chooses another folder."
            )
        return ""

    def rescue(self, homes: Iterable[Path]) -> Path | None:
        """Writes everything in the first of these that will take it."""
        for home in homes:
            with contextlib.suppress(OSError):
                for copy in self._copies:
                    write_whole(copy.path(home), copy.packed)
                write_whole(path := home / "games" / self.path.name, self._header + self._changes)
                return path
        return None

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.release(force=True)

    def _write_copies(self) -> None:
        home = self.path.parent.parent
        for copy, sound in self._copies.items():
            if not (copy.path(home).exists() if sound else WordCopy.find(home, copy.digest)):
                write_whole(copy.path(home), copy.packed)
            self._copies[copy] = True

    def _write(self) -> None:
        if not self.path.exists():  # its lock may have gone with it
            self.close()
            self._on_disk = None
        if not self._lock.is_locked:
            self._lock.acquire()
        size, written = self._on_disk or (0, 0)
        if self._on_disk is None or self.path.stat().st_size < size:
            if self._damaged and self.path.exists():
                write_whole(self.path.with_suffix(".damaged"), self.path.read_bytes())
            self._damaged = False
            write_whole(self.path, self._header + self._changes)
        elif written < len(self._changes):
            with self.path.open("r+b") as file:
                file.truncate(size)  # drops a torn line
                file.seek(size)
                file.write(self._changes[written:])
                file.flush()
                os.fsync(file.fileno())
        self._on_disk = len(self._header) + len(self._changes), len(self._changes)
