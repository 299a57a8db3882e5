"""Starts or resumes a game, and plays it through a sitting."""

import argparse
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ghost_voice import lexicon
from ghost_voice.cli import parts
from ghost_voice.cli.seating import computer_flags, seating_from
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Spelled, Verbosity
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.setup import Seating, Setup
from ghost_voice.rules import ALPHABET, Finish, Game, Record, Variant, WordList
from ghost_voice.sitting import Sitting
from ghost_voice.storage.journal import Journal
from ghost_voice.storage.saved_game import Header
from ghost_voice.storage.shelf import Shelf, digest

if TYPE_CHECKING:
    from ghost_voice.computer.seats import Seats


@dataclass(frozen=True)
class Table:
    seating: Seating
    record: Record
    words: WordList
    journal: Journal
    resumed: bool = False
    notes: tuple[str, ...] = ()


class Evening:
    def __init__(self, args: argparse.Namespace, shelf: Shelf) -> None:
        """Checks the flags and files, so that a mistake is reported before anything starts."""
        self._args, self._shelf = args, shelf
        self._opponents = [level for _, level in computer_flags(args)]
        self.table: Table | None = None
        self.report = ""  # on a table's own word list
        if args.resume is not None:
            self.table = self._resume(shelf.to_resume(args.resume))
            return
        self._seating = None if args.players is None else seating_from(args)
        self._words, self.report = lexicon.load(args.dictionary or lexicon.DEFAULT)

    def run(self, sitting: Sitting, verbosity: Verbosity) -> None:
        if sitting.speaker:
            sitting.speaker.prepare((Spelled(letter, 0),) for letter in ALPHABET)
        table = self.table = self.table or self._set_up(sitting)
        if table is None:
            return
        for note in table.notes:
            sitting.screen.notice("", note)
        seating, wording = table.seating, parts.wording(table.seating.house, verbosity)

        @cache
        def seats() -> "Seats":
            from ghost_voice.computer.seats import Seats  # a table that uses none of it never waits for it

            return Seats(table.words, seating.house.variant)

        computers = seats().players(seating.computers, self._args.seed) if seating.computers else {}
        referee = Referee(
            table.record, table.words, wording, seating.computers, lambda game: seats().review(game)
        )
        if sitting.speaker:
            turns = (Game(seating.house, turn=seat) for seat in range(len(seating.house.players)))
            sitting.speaker.prepare((wording.whose_turn(game),) for game in turns)
        try:
            sitting.play(referee, table.journal, computers, table.resumed)
        finally:
            table.journal.close()

    def _set_up(self, sitting: Sitting) -> Table | None:
        if self._seating:
            return self._start(self._seating, self._words)
        args, last, offer = self._args, next(self._shelf.latest_first(), None), self._shelf.to_offer()
        setup = Setup(
            last.header.seating if last else None,
            offer.header.seating.house.players if offer else (),
            Variant(args.variant) if args.variant else None,
            Finish(args.finish) if args.finish else None,
            args.table_calls,
            self._opponents,
        )
        if not sitting.set_up(setup):
            return None
        if setup.seating is None:
            assert offer
            return self._resume(offer.path)
        same_words = last and setup.same_as_last and not args.dictionary and self._words_of(last.header)
        return self._start(setup.seating, same_words or self._words)

    def _start(self, seating: Seating, words: WordList) -> Table:
        notes, own = [], not isinstance(words, lexicon.Shipped)
        header = Header(seating, datetime.now().astimezone(), words.name, digest(words) if own else "")
        try:
            if own:
                self._shelf.keep_words(words)
        except Problem as problem:
            notes.append(str(problem))
        journal = Journal.start(self._shelf.games, header)
        return Table(seating, Record(Game(seating.house)), words, journal, notes=tuple(notes))

    def _resume(self, path: Path) -> Table:
        journal, saved = Journal.reopen(path)
        args, notes, words = self._args, [], self._words_of(saved.header)
        if words is None and not args.dictionary:
            raise Problem(
                f"The copy of this game's word list, {saved.header.dictionary}, is lost. "
                "Resume with --dictionary and that list's file."
            )
        if saved.damaged:
            notes.append(
                f"{path.name} is damaged, so play resumes from its last sound move. A copy is kept beside it."
            )
        if words and (args.players or args.variant or args.finish or args.dictionary or args.computer):
            notes.append("A resumed game keeps its own players, rules and word list.")
        words = words or parts.word_list(args.dictionary)
        return Table(saved.header.seating, saved.record, words, journal, True, tuple(notes))

    def _words_of(self, header: Header) -> WordList | None:
        if header.digest:
            return self._shelf.kept_words(header)
        return lexicon.shipped(header.dictionary) if header.dictionary in lexicon.SIZES else None
