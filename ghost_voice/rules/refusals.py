"""Why something cannot be done. The words for each are in the referee's catalogue."""

from enum import Enum, auto


class Refusal(Enum):
    GAME_IS_OVER = auto()
    NOT_ONE_LETTER = auto()
    TOO_SHORT_TO_CALL = auto()
    NOTHING_TO_CHALLENGE = auto()
    NOTHING_TO_DISCARD = auto()
    NOBODY_CHALLENGED = auto()
    CHALLENGE_IS_OPEN = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NOTHING_TO_CORRECT = auto()
    SAME_LETTER = auto()
    NOTHING_TO_OVERRULE = auto()
    NOTHING_TO_REVIEW = auto()
    ROUND_IS_LIVE = auto()
    COMPUTERS_TURN = auto()
    NO_PEEKING = auto()
    NO_WORD_YET = auto()
    NO_HINTS_LEFT = auto()
    TABLE_IS_FULL = auto()
    NAME_TAKEN = auto()
    NO_SUCH_PLAYER = auto()
    SAME_PLAYER = auto()
    NOT_SKIPPED = auto()
    NOT_PLAYING = auto()
    TOO_FEW_TO_SKIP = auto()
    TOO_FEW_TO_START = auto()
    NO_COMPUTER = auto()
    NOT_A_COMPUTER = auto()
    HANDICAP_TOO_LARGE = auto()
    TOO_MANY_HINTS = auto()
    NO_SUCH_LENGTH = auto()
    NO_SUCH_LIMIT = auto()
    SEVERAL_PLAYERS = auto()
    ONE_TEAM_LEFT = auto()
    TEAM_TOO_LARGE = auto()
    NOT_A_PERSON = auto()
    NOT_IN_A_TEAM = auto()
    NO_WORD_TO_RULE_ON = auto()
    NOT_ONE_WORD = auto()
    NO_RULINGS_NOW = auto()
    RUDE_NAME = auto()
    NO_SUCH_RULING = auto()


class IllegalMove(Exception):
    def __init__(self, refusal: Refusal, name: str = "") -> None:
        self.refusal, self.name = refusal, name


class WrongNumberOfPlayers(ValueError):
    pass


class EmptyName(ValueError):
    pass


class RepeatedName(ValueError):
    """Its argument is the name."""
