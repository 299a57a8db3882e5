"""Writes a game to disk as it is played."""

import os
import secrets
from pathlib import Path

from filelock import FileLock, Timeout

from ghost_voice.problem import Problem, cause
from ghost_voice.rules import Step, UndoOrRedo
from ghost_voice.storage import saved_game
from ghost_voice.storage.home import write_whole
from ghost_voice.storage.saved_game import Header, SavedGame


class InUse(Problem):
    pass


class Journal:
    """Holds the game's lock, which the system drops if the process dies.

    What cannot be written is kept, and written with the next change.
    """

    def __init__(self, path: Path, unwritten: bytes = b"") -> None:
        self.path, self._unwritten, self._size = path, unwritten, 0
        self._lock = FileLock(path.parent / "locks" / path.stem, timeout=0, thread_local=False)
        self._damaged = False

    @classmethod
    def start(cls, folder: Path, header: Header) -> "Journal":
        name = f"{header.started:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.jsonl"
        return cls(folder / name, saved_game.header_line(header))

    @classmethod
    def reopen(cls, path: Path) -> tuple["Journal", SavedGame]:
        journal = cls(path)
        try:
            journal._lock.acquire()
        except Timeout:
            raise InUse(
                "That game is open in another Ghost Voice. Quit that one, or start a new game."
            ) from None
        except OSError:
            pass  # a read-only folder: the game can be played, and `save` will say why it is not kept
        saved = saved_game.read(path)
        journal._size, journal._damaged = saved.sound_bytes, saved.damaged
        return journal, saved

    def save(self, change: Step | UndoOrRedo | None = None) -> str:
        """Give what is wrong, or nothing once everything so far is on disk."""
        self._unwritten += saved_game.change_line(change) if change else b""
        try:
            if self._unwritten:
                self._write()
        except OSError as error:
            return (
                f"The game cannot be saved in {self.path.parent}: {cause(error)}. "
                "Play goes on, and it will be saved once there is room and permission. "
                "GHOST_VOICE_HOME chooses another folder."
            )
        self._size, self._unwritten = self._size + len(self._unwritten), b""
        return ""

    def close(self) -> None:
        self._lock.release(force=True)

    def _write(self) -> None:
        if not self._lock.is_locked:
            self._lock.acquire()
        if not self._size:
            write_whole(self.path, self._unwritten)
            return
        if self._damaged:
            write_whole(self.path.with_suffix(".damaged"), self.path.read_bytes())
            self._damaged = False
        with self.path.open("r+b") as file:
            file.truncate(self._size)  # drops a torn line
            file.seek(self._size)
            file.write(self._unwritten)
            file.flush()
            os.fsync(file.fileno())
