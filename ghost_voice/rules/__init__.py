"""The rules of Ghost: immutable state, with no I/O and no clock."""

from ghost_voice.rules.game import Game
from ghost_voice.rules.house import (
    ALPHABET,
    GHOST,
    HANDICAPS,
    HINTS,
    MAX_PLAYERS,
    MIN_LENGTH,
    MIN_PLAYERS,
    End,
    Finish,
    HouseRules,
    Level,
    Variant,
    plain_name,
)
from ghost_voice.rules.plays import Arrangement, Change, Kind, Move, Outcome, Play, Reason
from ghost_voice.rules.record import Entry, HintGiven, Record, Step, UndoOrRedo
from ghost_voice.rules.refusals import EmptyName, IllegalMove, Refusal, RepeatedName, WrongNumberOfPlayers
from ghost_voice.rules.seating import Player, Seating
from ghost_voice.rules.words import WordList

__all__ = [
    "ALPHABET",
    "GHOST",
    "HANDICAPS",
    "HINTS",
    "MAX_PLAYERS",
    "MIN_LENGTH",
    "MIN_PLAYERS",
    "Arrangement",
    "Change",
    "EmptyName",
    "End",
    "Entry",
    "Finish",
    "Game",
    "HintGiven",
    "HouseRules",
    "IllegalMove",
    "Kind",
    "Level",
    "Move",
    "Outcome",
    "Play",
    "Player",
    "Reason",
    "Record",
    "Refusal",
    "RepeatedName",
    "Seating",
    "Step",
    "UndoOrRedo",
    "Variant",
    "WordList",
    "WrongNumberOfPlayers",
    "plain_name",
]
