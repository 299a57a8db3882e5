"""What someone meant, however it reached the referee."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from ghost_voice.rules import Change, End


class Command(StrEnum):
    """Each has its wordings in grammars/commands.toml."""

    CHALLENGE = "challenge"
    CONCEDE = "concede"
    SURRENDER = "surrender"
    WORD = "word"
    IS_A_WORD = "is_a_word"
    NOT_A_WORD = "not_a_word"
    REPEAT = "repeat"
    WHOSE_TURN = "whose_turn"
    SCORE = "score"
    UNDO = "undo"
    REDO = "redo"
    DISCARD = "discard"
    REVIEW = "review"
    MEANING = "meaning"
    HINT = "hint"
    PASS = "pass"
    PAUSE = "pause"
    RESUME = "resume"
    HELP = "help"
    HOW_TO_PLAY = "how_to_play"
    PLAY_AGAIN = "play_again"
    QUIT = "quit"
    SLOWER = "slower"
    FASTER = "faster"
    LOUDER = "louder"
    QUIETER = "quieter"
    YES = "yes"
    NO = "no"
    NEITHER = "neither"
    FRONT = "front"
    BACK = "back"
    DONE = "done"


EVERYDAY = (Command.CHALLENGE, Command.CONCEDE, Command.REPEAT, Command.UNDO, Command.HELP)
VOICE_CHANGES = (Command.SLOWER, Command.FASTER, Command.LOUDER, Command.QUIETER)
# These change the game with no "yes" to come, so a doubtful one is asked about.
UNCONFIRMED = (Command.CHALLENGE, Command.WORD, Command.UNDO, Command.REDO, Command.PAUSE)
# These mean nothing unless a question is open.
ANSWERS = (Command.YES, Command.NO, Command.NEITHER, Command.FRONT, Command.BACK, Command.DONE)


@dataclass(frozen=True)
class Letter:
    """One new letter."""

    letter: str
    end: End | None = End.BACK  # None when a Superghost player did not say
    mend: bool = False  # "no, B": it replaces the last letter


@dataclass(frozen=True)
class Spelling:
    """A defence, or several letters that make no move."""

    letters: str
    goes_on: bool = False  # from the defence that has just been read back


@dataclass(frozen=True)
class Naming:
    """A defence's word, said and not yet spelled."""

    word: str


@dataclass(frozen=True)
class Unclear:
    """Someone spoke to the referee, and was not understood."""


@dataclass(frozen=True)
class Doubt:
    """The hearing is unsure. It lists what may have been said."""

    options: tuple[Letter, ...] | tuple[Command]


@dataclass(frozen=True)
class Choice:
    """An answer at set-up."""

    value: str


COMPUTER = "computer"  # names whichever seat the laptop plays


@dataclass(frozen=True)
class Rearranging:
    """A change to who plays, or how. The players are named as they were said, and may be unknown."""

    change: Change
    player: str = ""
    other: str = ""
    value: str = ""


@dataclass(frozen=True)
class Defining:
    word: str


class Silence(Enum):
    LAPSE = auto()  # a question went unanswered
    UNKNOWN = auto()  # a typed line that means nothing here


Intent = Letter | Spelling | Naming | Command | Doubt | Unclear | Choice | Rearranging | Defining | Silence


class Source(Enum):
    VOICE = auto()
    KEYBOARD = auto()
    COMPUTER = auto()
