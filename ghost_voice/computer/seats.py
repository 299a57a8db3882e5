"""Lets the laptop think about its move while the game goes on listening."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol

from ghost_voice.referee.intents import Intent
from ghost_voice.rules import Game

_GLANCE_SECONDS = 0.05  # most moves are found in this time, and so keep their place among typed lines


class Player(Protocol):
    def prepare(self, game: Game) -> None: ...

    def choose(self, game: Game) -> Intent: ...


class ComputerSeats:
    def __init__(self, player: Player, patient: bool) -> None:
        """If not `patient`, nobody is listening, and each move is simply waited for."""
        self._player, self._patient = player, patient
        self._game: Game | None = None
        self._thought: Future[Intent | None] = Future()
        self._one_at_a_time = threading.Lock()

    def move(self, game: Game) -> Intent | None:
        """None if it is no computer's turn, or while it is still thinking."""
        if not self._patient:
            return self._player.choose(game) if game.computers_turn else None
        if game is not self._game:
            self._game, self._thought = (
                game,
                self._begin(self._player.choose if game.computers_turn else self._player.prepare, game),
            )
            try:
                return self._thought.result(_GLANCE_SECONDS if game.computers_turn else 0)
            except TimeoutError:
                return None
        return self._thought.result() if self._thought.done() else None

    def _begin(self, think: Callable[[Game], Intent | None], game: Game) -> "Future[Intent | None]":
        thought: Future[Intent | None] = Future()

        def work() -> None:
            with self._one_at_a_time:
                try:
                    thought.set_result(think(game))
                except Exception as failure:  # raised again in the loop
                    thought.set_exception(failure)

        threading.Thread(target=work, daemon=True).start()  # a pool's thread would hold up leaving
        return thought
