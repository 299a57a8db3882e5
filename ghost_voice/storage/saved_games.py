"""All the saved games, and the word lists that they were played with."""

import contextlib
import gzip
import hashlib
import zlib
from collections.abc import Iterator
from pathlib import Path

from ghost_voice.problem import Problem, cause
from ghost_voice.rules import WordList
from ghost_voice.storage import saved_game
from ghost_voice.storage.home import write_whole
from ghost_voice.storage.journal import InUse, Journal
from ghost_voice.storage.saved_game import Header, SavedGame


def digest(words: WordList) -> str:
    return hashlib.sha256(words.text.encode()).hexdigest()


class SavedGames:
    def __init__(self, home: Path) -> None:
        self.games, self._words = home / "games", home / "words-v1"

    def paths(self) -> list[Path]:
        """Oldest first. A game's number is its place here, from 1."""
        try:
            return sorted(self.games.glob("*.jsonl"))
        except OSError:
            return []

    def number_of(self, path: Path) -> int:
        """For `--resume`, or 0 if it is not there."""
        return next((number for number, each in enumerate(self.paths(), 1) if each == path), 0)

    def latest_first(self) -> Iterator[SavedGame]:
        for path in self._last_played_first():
            with contextlib.suppress(Problem):  # `history` reports these
                yield saved_game.read(path)

    def to_resume(self, number: int = 0) -> Path:
        paths = self.paths()
        if number:
            if not 1 <= number <= len(paths):
                raise Problem(f"There is no saved game number {number}. See them with: ghost-voice history")
            return paths[number - 1]
        if not paths:
            raise Problem("There is no saved game to resume. Start one with: ghost-voice")
        latest = saved_game.read(self._last_played_first()[0])
        return next((saved.path for saved in self.latest_first() if saved.unfinished), latest.path)

    def to_offer(self) -> SavedGame | None:
        """The last game played, if it was left unfinished. An older one was passed over once already."""
        saved = next((each for each in self.latest_first() if each.record.past or each.record.future), None)
        if not (saved and saved.unfinished):
            return None
        try:
            Journal.reopen(saved.path)[0].close()
        except InUse:
            return None
        return saved

    def keep_words(self, words: WordList) -> None:
        """Copy a table's own list, which is fixed for the game even if its file changes."""
        path = self._words / f"{digest(words)}.txt.gz"
        try:
            if not path.exists():
                write_whole(path, gzip.compress(words.text.encode(), compresslevel=1))
        except OSError as error:
            raise Problem(
                f"The word list cannot be kept in {self._words}: {cause(error)}. "
                "To resume this game, give --dictionary again."
            ) from None

    def kept_words(self, header: Header) -> WordList | None:
        try:
            data = gzip.decompress((self._words / f"{header.digest}.txt.gz").read_bytes())
        except (OSError, EOFError, zlib.error):
            return None
        return WordList(header.dictionary, data.decode().split())

    def _last_played_first(self) -> list[Path]:
        played = {path: path.stat().st_mtime_ns for path in self.paths() if path.is_file()}
        return sorted(played, key=lambda path: (played[path], path), reverse=True)
