"""Starts or resumes a game, hands it to the loop, and sees that it is saved afterwards."""

import argparse
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ghost_voice import lexicon
from ghost_voice.cli import meanings, parts, sitting
from ghost_voice.cli.lineup import computer_flags, levelled, lineup_from
from ghost_voice.cli.sitting import Lists, OpenSitting
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.game_loop import GameLoop
from ghost_voice.referee.announcements import Spelled, Verbosity
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.roster import Givens
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import ALPHABET, Finish, Variant
from ghost_voice.storage.saved_games import SavedGames

_RESCUED = "ghost-voice-rescued"
Found = TypeVar("Found")


class GameOpener:
    def __init__(self, args: argparse.Namespace, saved_games: SavedGames) -> None:
        """Checks the flags and files, so that a mistake is reported before anything starts."""
        self._args, self._saved_games = args, saved_games
        self._opponents = [level for _, level in computer_flags(args)]
        self._sitting: OpenSitting | None = None
        self._referee: Referee | None = None
        self.notes: list[str] = []  # to be shown once there is a screen
        if args.resume is not None:
            self._sitting = sitting.resume(self._to_resume(args.resume), args, self.notes)
            return
        self._lineup = None if args.players is None else lineup_from(args)
        self._lists = Lists.chosen(args, self.notes)

    def run(self, loop: GameLoop, verbosity: Verbosity) -> None:
        if loop.speaker:
            loop.speaker.prepare((Spelled(letter, 0),) for letter in ALPHABET)
        self._show_notes(loop)
        opened = self._sitting = self._sitting or self._set_up(loop)
        self._show_notes(loop)
        if opened is None:
            return
        wording = parts.wording(verbosity)
        knowledge = WordKnowledge(opened.lists.words, opened.lists.extra, meanings.at_hand(), self._args.seed)
        self._referee = Referee(opened.record, knowledge, wording)
        if loop.speaker:
            names = opened.record.game.names
            loop.speaker.prepare(
                (wording.whose_turn(name, moved),) for moved in (True, False) for name in names
            )
        first_ever = not (opened.resumed or self._saved_games.paths())
        loop.play(self._referee, opened.journal, knowledge, opened.resumed, first_ever)

    def close(self) -> str:
        """Tries once more to save the game, and says where it stands."""
        if not (self._sitting and self._referee):
            return ""
        journal, over = self._sitting.journal, self._referee.game.over
        trouble = journal.save().partition(" Play goes on")[0]
        path = journal.rescue(_other_homes()) if trouble else journal.path
        journal.close()
        if path is None:
            return f"{trouble} No other folder would take it either, so what was not saved is lost."
        # By its number, as another game may be played in between.
        which = [str(self._saved_games.number_of(path) or path)]
        quoted = subprocess.list2cmdline(which) if sys.platform == "win32" else shlex.join(which)
        command = f"ghost-voice --resume {quoted}"
        if trouble:
            return f"{trouble} It is in {path.parent} instead. Carry on with: {command}"
        if over:
            self._saved_games.mark_finished(path)
        return "" if over else f"The game is saved. Carry on with: {command}"

    def _to_resume(self, which: int | Path) -> Path:
        if isinstance(which, Path):
            return which.expanduser().absolute()
        return self._saved_games.numbered(which) if which else self._saved_games.to_resume(self.notes.append)

    def _show_notes(self, loop: GameLoop) -> None:
        while self.notes:
            loop.screen.notice("", self.notes.pop(0))

    def _set_up(self, loop: GameLoop) -> OpenSitting | None:
        args, folder = self._args, self._saved_games.games
        if self._lineup:
            return sitting.start(self._lineup, self._lists, folder)
        offer, last = self._spared(self._saved_games.to_offer, loop), self._spared(self._last_time, loop)
        givens = Givens(
            last[0] if last else None,
            offer.record.game.names if offer else (),
            Variant(args.variant) if args.variant else None,
            Finish(args.finish) if args.finish else None,
            args.table_calls,
            self._opponents,
        )
        setup = Setup(givens)
        if not (loop.set_up(setup) and (result := setup.result)):
            return None
        if result.lineup is None:
            assert offer
            return sitting.resume(offer.path, args, self.notes)
        lists = last[1] if last and result.same_as_last else self._lists
        return sitting.start(levelled(result.lineup, args, self.notes.append), lists, folder)

    def _last_time(self) -> tuple[Lineup, Lists] | None:
        """The table and its lists as they were left, if a game could be played so."""
        last = next(self._saved_games.latest_first(), None)
        if not (last and (again := last.next_game)):
            return None
        words, extra = sitting.kept_lists(last)
        if self._args.dictionary or again.dictionary:
            words = None if self._args.dictionary else lexicon.shipped(again.dictionary)
        return Lineup.of(again), Lists(words or self._lists.words, self._lists.extra or extra)

    def _spared(self, look_back: Callable[[], Found | None], loop: GameLoop) -> Found | None:
        """Set-up only offers what it finds in the saved games, so nothing in them may stop it."""
        try:
            return look_back()
        except Exception:
            loop.screen.notice(
                "", f"The last game in {self._saved_games.games} cannot be used, so it is not offered."
            )
            return None


def _other_homes() -> Iterator[Path]:
    """The most lasting first."""
    for folder in (Path.home, Path.cwd, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError, RuntimeError):
            yield folder() / _RESCUED
