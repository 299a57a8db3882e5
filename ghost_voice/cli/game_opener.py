"""Starts or resumes a game, hands it to the loop, and sees that it is saved afterwards."""

import argparse
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from ghost_voice import lexicon
from ghost_voice.cli import meanings, parts, sitting
from ghost_voice.cli.arguments import parse_arguments
from ghost_voice.cli.lineup import audience, computer_flags, levelled, lineup_from
from ghost_voice.cli.sitting import Lists, OpenSitting
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.game_loop import GameLoop
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Spelled, Verbosity
from ghost_voice.referee.catalogue import Wording
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.form import Form
from ghost_voice.referee.intents import Command, Source
from ghost_voice.referee.lineup import EVERYDAY_LIST, Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import ALPHABET, Audience, Finish, Rulings, Variant
from ghost_voice.storage import rulings
from ghost_voice.storage.saved_games import SavedGames

_RESCUED = "ghost-voice-rescued"
Found = TypeVar("Found")


class GameOpener:
    def __init__(self, args: argparse.Namespace, saved_games: SavedGames) -> None:
        """Checks the flags and files, so that a mistake is reported before anything starts."""
        self._args, self._saved_games, self._home = args, saved_games, saved_games.games.parent
        self._opponents = [level for _, level in computer_flags(args)]
        self._sitting: OpenSitting | None = None
        self._next: OpenSitting | None = None  # to be played as soon as the loop is free
        self._referee: Referee | None = None
        self._lineup: Lineup | None = None
        self.notes: list[str] = []  # to be shown once there is a screen
        if args.resume is not None:
            self._next = sitting.resume(self._to_resume(args.resume), args, self.notes, self._standing())
            return
        self._lineup = None if args.players is None else lineup_from(args)
        self._lists = Lists.chosen(args, self.notes)

    def run(self, loop: GameLoop, verbosity: Verbosity) -> None:
        if loop.speaker:
            loop.speaker.prepare((Spelled(letter, 0),) for letter in ALPHABET)
        self._show_notes(loop)
        self._next = self._next or self._set_up(loop) or self._next
        while self._next and not loop.quit:
            self.notes += filter(None, [self.close()])
            self._sitting, self._next = self._next, None
            self._show_notes(loop)
            self._play(self._sitting, loop, parts.wording(verbosity))

    def open_form(self, form: Form, own: lexicon.OwnList | None = None, as_extra: bool = True) -> None:
        """Makes a new game the next, or raises `Problem`. `own` is a word list that came with the form."""
        args = self._args
        lineup = form.lineup(args.table_calls, args.adults)
        if form.dictionary not in ("", *lexicon.SIZES):
            raise Problem(f"There is no such word list. Choose from: {', '.join(lexicon.SIZES)}.")
        lists = self._lists if args.resume is None else Lists(lexicon.shipped(lexicon.DEFAULT))
        gentler = EVERYDAY_LIST if form.children and not lists.has_own_dictionary else ""
        lists = lists.switched_to(form.dictionary or gentler)
        if own:
            lists = (
                replace(lists, extra=own.word_list) if as_extra else replace(lists, words=own.word_list)
            ).taught(own)
        self._open_next(self._start(lineup, lists))

    def open_saved(self, number: int) -> None:
        """Makes that saved game the next, or raises `Problem`."""
        path = self._saved_games.numbered(number)
        if self._sitting and path == self._sitting.journal.path:
            raise Problem("That is the game that you are playing.")
        no_flags = parse_arguments(["play"])  # those given were for the game that this began with
        self._open_next(sitting.resume(path, no_flags, self.notes, self._standing()))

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

    def _open_next(self, opened: OpenSitting) -> None:
        if self._next:
            self._next.journal.close()
        self._next = opened

    def _play(self, opened: OpenSitting, loop: GameLoop, wording: Wording) -> None:
        lists, seed = opened.lists, self._args.seed
        knowledge = WordKnowledge(
            lists.words,
            lists.extra,
            meanings.at_hand(),
            seed,
            definitions=lists.definitions,
            sentences=lists.sentences,
        )
        first_of_the_evening = self._referee is None
        referee = self._referee = Referee(opened.record, knowledge, wording, partial(self._remember, loop))
        wanted = audience(self._args)
        if (
            opened.resumed
            and first_of_the_evening
            and wanted not in (Audience.FAMILY, referee.game.house.audience)
        ):
            told = referee.hear(Heard(Command(wanted.value), Source.KEYBOARD, referee.expectation))
            opened.journal.save(told.change)
        if loop.speaker:
            names = referee.game.names
            loop.speaker.prepare(
                (wording.whose_turn(name, moved),) for moved in (True, False) for name in names
            )
        first_ever = not (opened.resumed or self._saved_games.paths())
        loop.play(referee, opened.journal, knowledge, opened.resumed, first_ever)

    def _standing(self) -> Rulings:
        try:
            return rulings.load(self._home)
        except Problem as problem:
            self.notes.append(str(problem))
            return ()

    def _remember(self, loop: GameLoop, before: Rulings, after: Rulings) -> bool:
        try:
            rulings.amend(self._home, before, after)
        except Problem as problem:
            loop.screen.notice("", str(problem))
            return False
        return True

    def _start(self, lineup: Lineup, lists: Lists) -> OpenSitting:
        return sitting.start(lineup, lists, self._saved_games.games, self._standing())

    def _set_up(self, loop: GameLoop, offering: bool = True) -> OpenSitting | None:
        args, lists = self._args, self._lists
        if self._lineup:
            return self._start(self._lineup, lists)
        offer = self._spared(self._saved_games.to_offer, loop) if offering else None
        last = self._spared(self._last_time, loop)
        presets = Presets(
            last[0] if last else None,
            offer.record.game.names if offer else (),
            Variant(args.variant) if args.variant else None,
            Finish(args.finish) if args.finish else None,
            args.table_calls,
            self._opponents,
            audience(args),
            lists.words.name,
            lists.has_own_dictionary or lists.extra is not None,
            is_unfit,
        )
        setup = Setup(presets)
        if not (loop.set_up(setup) and (result := setup.result)):
            return None
        if result.lineup is None:
            assert offer
            try:
                return sitting.resume(offer.path, args, self.notes, self._standing())
            except Problem as problem:  # the table is here to play, so it may still start afresh
                loop.screen.notice("", str(problem))
                return self._set_up(loop, offering=False)
        if last and result.same_as_last:
            lists = last[1]
        # A class keeps its own list when it says that children are playing.
        if not (lists.has_own_dictionary and result.lineup.house.audience is Audience.CHILDREN):
            lists = lists.switched_to(result.dictionary)
        return self._start(levelled(result.lineup, args, self.notes.append), lists)

    def _last_time(self) -> tuple[Lineup, Lists] | None:
        """The table and its lists as they were left, if a game could be played so."""
        last, lists = next(self._saved_games.latest_first(), None), self._lists
        if not (last and (again := last.next_game)):
            return None
        words, extra = sitting.kept_lists(last)
        kept = Lists(words or lists.words, lists.extra or extra).switched_to(again.dictionary)
        if self._args.dictionary or (self._args.children and not kept.has_own_dictionary):
            kept = replace(kept, words=lists.words)
        return Lineup.of(again), kept.taught(last.header).taught(lists)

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
