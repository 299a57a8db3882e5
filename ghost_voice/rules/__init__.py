"""The rules of Ghost: immutable state, with no I/O and no clock."""

from ghost_voice.rules.game import Game, IllegalMove, Kind, Move, Outcome, Play, Reason
from ghost_voice.rules.house import (
    ALPHABET,
    GHOST,
    MAX_PLAYERS,
    MIN_LENGTH,
    End,
    Finish,
    HouseRules,
    Variant,
    plain_name,
)
from ghost_voice.rules.record import Record, Step, Travel
from ghost_voice.rules.words import WordList

__all__ = [
    "ALPHABET",
    "GHOST",
    "MAX_PLAYERS",
    "MIN_LENGTH",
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
    "Step",
    "Travel",
    "Variant",
    "WordList",
    "plain_name",
]
