"""All the saved games, and which of them to carry on."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from stat import S_ISREG

from ghost_voice.problem import Problem, cause
from ghost_voice.storage import saved_game
from ghost_voice.storage.home import write_whole
from ghost_voice.storage.journal import InUse, Journal
from ghost_voice.storage.saved_game import SavedGame, TooNew


class SavedGames:
    def __init__(self, home: Path) -> None:
        self.games, self._finished = home / "games", home / "finished-v2.json"
        self.trouble = ""  # why the folder could not be read, if it could not

    def paths(self) -> list[Path]:
        """Oldest first. A game's number is its place here, from 1."""
        return [self.games / name for name in self._names()]

    def number_of(self, path: Path) -> int:
        """For `--resume`, or 0 if it is not there."""
        names = self._names() if path.parent == self.games else []
        return names.index(path.name) + 1 if path.name in names else 0

    def latest_first(self) -> Iterator[SavedGame]:
        for name in self._stamps():
            with contextlib.suppress(Problem):  # `history` reports these
                yield saved_game.read(self.games / name)

    def numbered(self, number: int) -> Path:
        names = self._names()
        if not 1 <= number <= len(names):
            raise Problem(
                self.trouble or f"There is no saved game number {number}. See them with: ghost-voice history"
            )
        return self.games / names[number - 1]

    def to_resume(self, tell: Callable[[str], None]) -> Path:
        """The last unfinished game, or else the last. `tell` hears of any newer that cannot be read."""
        stamps, latest = self._stamps(), None
        finished = (known := self._known_finished()) & set(stamps.values())
        try:
            for name, stamp in stamps.items():
                try:
                    if stamp not in finished and saved_game.read(self.games / name).unfinished:
                        return self.games / name
                    finished.add(stamp)
                    latest = latest or self.games / name
                except Problem as problem:
                    if not latest and (isinstance(problem, TooNew) or name == next(reversed(stamps))):
                        raise
                    if not latest:
                        tell(f"{problem} It was passed over.")
        finally:
            if finished != known:
                self._note_finished(finished)
        if not latest:
            raise Problem(self.trouble or "There is no saved game to resume. Start one with: ghost-voice")
        return latest

    def to_offer(self) -> SavedGame | None:
        """The last game played, if it was left unfinished. An older one was passed over once already."""
        saved = next((each for each in self.latest_first() if each.record.past or each.record.future), None)
        if not (saved and saved.in_mid_game):
            return None
        try:
            Journal.reopen(saved.path)[0].close()
        except InUse:
            return None
        return saved

    def mark_finished(self, path: Path) -> None:
        with contextlib.suppress(OSError):
            self._note_finished(self._known_finished() | {_stamp(path.name, path.stat())})

    def _names(self) -> list[str]:
        try:
            return sorted(name for name in os.listdir(self.games) if name.endswith(".jsonl"))  # noqa: PTH208
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.trouble = f"Cannot read {self.games}: {cause(error)}. Allow it, or set GHOST_VOICE_HOME."
            return []

    def _stamps(self) -> dict[str, str]:
        """By name, the last played first. A stamp changes whenever its file does."""
        found = {}
        for name in self._names():
            with contextlib.suppress(OSError):
                if S_ISREG((status := (self.games / name).stat()).st_mode):  # reading a pipe would never end
                    found[name] = status
        names = sorted(found, key=lambda name: (found[name].st_mtime_ns, name), reverse=True)
        return {name: _stamp(name, found[name]) for name in names}

    def _known_finished(self) -> set[str]:
        """A cache, which spares replaying every old game to find one that is not over."""
        try:
            return set(json.loads(self._finished.read_bytes()))
        except (OSError, ValueError, TypeError):
            return set()

    def _note_finished(self, stamps: set[str]) -> None:
        with contextlib.suppress(OSError):
            write_whole(self._finished, json.dumps(sorted(stamps)).encode())


def _stamp(name: str, status: os.stat_result) -> str:
    return f"{name} {status.st_size} {status.st_mtime_ns}"
