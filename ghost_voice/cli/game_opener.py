"""Starts or resumes a game, and hands it to the loop."""

import argparse
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ghost_voice import lexicon
from ghost_voice.cli import parts
from ghost_voice.cli.lineup import computer_flags, lineup_from
from ghost_voice.game_loop import GameLoop
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import Spelled, Verbosity
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.roster import Givens
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import ALPHABET, Finish, Game, Record, Variant, WordList
from ghost_voice.storage.journal import Journal
from ghost_voice.storage.saved_game import Header
from ghost_voice.storage.saved_games import SavedGames, digest

if TYPE_CHECKING:
    from ghost_voice.computer.knowledge import GameKnowledge


@dataclass(frozen=True)
class OpenGame:
    lineup: Lineup
    record: Record
    words: WordList
    journal: Journal
    resumed: bool = False
    notes: tuple[str, ...] = ()


class GameOpener:
    def __init__(self, args: argparse.Namespace, saved_games: SavedGames) -> None:
        """Checks the flags and files, so that a mistake is reported before anything starts."""
        self._args, self._saved_games = args, saved_games
        self._opponents = [level for _, level in computer_flags(args)]
        self.game: OpenGame | None = None
        self.report = ""  # on a table's own word list
        if args.resume is not None:
            self.game = self._resume(saved_games.to_resume(args.resume))
            return
        self._lineup = None if args.players is None else lineup_from(args)
        self._words, self.report = lexicon.load(args.dictionary or lexicon.DEFAULT)

    def run(self, loop: GameLoop, verbosity: Verbosity) -> None:
        if loop.speaker:
            loop.speaker.prepare((Spelled(letter, 0),) for letter in ALPHABET)
        game = self.game = self.game or self._set_up(loop)
        if game is None:
            return
        for note in game.notes:
            loop.screen.notice("", note)
        lineup, wording = game.lineup, parts.wording(game.lineup.house, verbosity)

        @cache
        def knowledge() -> "GameKnowledge":
            from ghost_voice.computer.knowledge import (
                GameKnowledge,  # a table that uses none of it never waits for it
            )

            return GameKnowledge(game.words, lineup.house.variant)

        computers = knowledge().players(lineup.computers, self._args.seed) if lineup.computers else {}
        referee = Referee(
            game.record, game.words, wording, lineup.computers, lambda game: knowledge().review(game)
        )
        if loop.speaker:
            players = lineup.house.players
            loop.speaker.prepare(
                (wording.whose_turn(name, moved),) for moved in (True, False) for name in players
            )
        try:
            loop.play(
                referee, game.journal, computers, game.resumed, first_ever=not self._saved_games.paths()
            )
        finally:
            game.journal.close()

    def how_to_resume(self) -> str:
        """By its number, as another game may be played in between."""
        number = self._saved_games.number_of(self.game.journal.path) if self.game else 0
        return f"ghost-voice --resume {number or ''}".strip()

    def _set_up(self, loop: GameLoop) -> OpenGame | None:
        if self._lineup:
            return self._start(self._lineup, self._words)
        args, last, offer = (
            self._args,
            next(self._saved_games.latest_first(), None),
            self._saved_games.to_offer(),
        )
        variant, finish = (
            Variant(args.variant) if args.variant else None,
            Finish(args.finish) if args.finish else None,
        )
        unfinished = offer.header.lineup.house.players if offer else ()
        setup = Setup(
            Givens(
                last.next_lineup if last else None,
                unfinished,
                variant,
                finish,
                args.table_calls,
                self._opponents,
            )
        )
        if not (loop.set_up(setup) and (result := setup.result)):
            return None
        if result.lineup is None:
            assert offer
            return self._resume(offer.path)
        same_words = last and result.same_as_last and not args.dictionary and self._words_of(last.header)
        return self._start(result.lineup, same_words or self._words)

    def _start(self, lineup: Lineup, words: WordList) -> OpenGame:
        notes, own = [], not isinstance(words, lexicon.Shipped)
        header = Header(lineup, datetime.now().astimezone(), words.name, digest(words) if own else "")
        try:
            if own:
                self._saved_games.keep_words(words)
        except Problem as problem:
            notes.append(str(problem))
        journal = Journal.start(self._saved_games.games, header)
        return OpenGame(lineup, Record(Game(lineup.house)), words, journal, notes=tuple(notes))

    def _resume(self, path: Path) -> OpenGame:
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
        return OpenGame(saved.header.lineup, saved.record, words, journal, True, tuple(notes))

    def _words_of(self, header: Header) -> WordList | None:
        if header.digest:
            return self._saved_games.kept_words(header)
        return lexicon.shipped(header.dictionary) if header.dictionary in lexicon.SIZES else None
