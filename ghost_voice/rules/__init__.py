"""The rules of Ghost: immutable state, with no I/O and no clock."""

from ghost_voice.rules.game import Game, Rulings
from ghost_voice.rules.house import (
    ALPHABET,
    CHILDRENS_HINTS,
    GHOST,
    HANDICAPS,
    HINTS,
    LIMITS,
    MAX_PLAYERS,
    MIN_LENGTH,
    MIN_LENGTHS,
    MIN_PLAYERS,
    Audience,
    End,
    Finish,
    HouseRules,
    Level,
    Variant,
)
from ghost_voice.rules.names import Name, find_name, names_like, plain_text
from ghost_voice.rules.plays import EDITION, Arrangement, Change, Kind, Move, Outcome, Play, Reason
from ghost_voice.rules.record import Entry, HintGiven, Record, Step, UndoOrRedo
from ghost_voice.rules.refusals import EmptyName, IllegalMove, Refusal, RepeatedName, WrongNumberOfPlayers
from ghost_voice.rules.seating import Player, Seating
from ghost_voice.rules.words import WordList

__all__ = [
    "ALPHABET",
    "CHILDRENS_HINTS",
    "EDITION",
    "GHOST",
    "HANDICAPS",
    "HINTS",
    "LIMITS",
    "MAX_PLAYERS",
    "MIN_LENGTH",
    "MIN_LENGTHS",
    "MIN_PLAYERS",
    "Arrangement",
    "Audience",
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
    "Name",
    "Outcome",
    "Play",
    "Player",
    "Reason",
    "Record",
    "Refusal",
    "RepeatedName",
    "Rulings",
    "Seating",
    "Step",
    "UndoOrRedo",
    "Variant",
    "WordList",
    "WrongNumberOfPlayers",
    "find_name",
    "names_like",
    "plain_text",
]
