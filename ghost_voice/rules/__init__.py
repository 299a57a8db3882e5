"""The rules of Ghost: immutable state, with no I/O and no clock."""

from ghost_voice.rules.game import Game, Kind, Move, Outcome, Play, Reason
from ghost_voice.rules.house import (
    ALPHABET,
    GHOST,
    MAX_PLAYERS,
    MIN_LENGTH,
    MIN_PLAYERS,
    End,
    Finish,
    HouseRules,
    Variant,
    plain_name,
)
from ghost_voice.rules.record import Record, Step, UndoOrRedo
from ghost_voice.rules.refusals import EmptyName, IllegalMove, Refusal, RepeatedName, WrongNumberOfPlayers
from ghost_voice.rules.words import WordList

__all__ = [
    "ALPHABET",
    "GHOST",
    "MAX_PLAYERS",
    "MIN_LENGTH",
    "MIN_PLAYERS",
    "EmptyName",
    "End",
    "Finish",
    "Game",
    "HouseRules",
    "IllegalMove",
    "Kind",
    "Move",
    "Outcome",
    "Play",
    "Reason",
    "Record",
    "Refusal",
    "RepeatedName",
    "Step",
    "UndoOrRedo",
    "Variant",
    "WordList",
    "WrongNumberOfPlayers",
    "plain_name",
]
