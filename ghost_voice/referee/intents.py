"""What someone meant, however it reached the referee."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from ghost_voice.rules import Change, End


class Command(StrEnum):
    """Only the names. Everything else about each is its record, in `commands/`."""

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
    ANOTHER_MEANING = "another_meaning"
    SENTENCE = "sentence"
    SPELL = "spell"
    WHY = "why"
    PLURALS = "plurals"
    NAMES = "names"
    WORD_LENGTH = "word_length"
    ROUNDS_LEFT = "rounds_left"
    SUPERGHOST = "superghost"
    ODD_WORDS = "odd_words"
    RUDE_WORDS = "rude_words"
    BLUFFING = "bluffing"
    CHALLENGING = "challenging"
    WINNING = "winning"
    WHICH_LIST = "which_list"
    HINTS_LEFT = "hints_left"
    TIME_LIMIT = "time_limit"
    ALWAYS_ALLOW = "always_allow"
    NEVER_ALLOW = "never_allow"
    LIST_RULINGS = "list_rulings"
    FORGET_RULING = "forget_ruling"
    FORGET_RULINGS = "forget_rulings"
    CHILDREN = "children"
    ADULTS = "adults"
    FAMILY = "family"
    PHONES = "phones"


VOICE_CHANGES = (Command.SLOWER, Command.FASTER, Command.LOUDER, Command.QUIETER)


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
class TooLate:
    """A correction of a letter that has since been played on."""


@dataclass(frozen=True)
class Unclear:
    """Someone spoke to the referee, and was not understood."""


@dataclass(frozen=True)
class Doubt:
    """What may have been meant: some letters, or any one intent."""

    options: "tuple[Letter, ...] | tuple[Intent]"


@dataclass(frozen=True)
class Choice:
    """An answer at set-up."""

    value: str
    mend: bool = False  # it takes the place of the count, or of the name that was just read back


COMPUTER = "computer"  # names whichever seat the laptop plays
ME = "<me>"  # names the only person playing, or else whoever must speak next


@dataclass(frozen=True)
class Rearranging:
    """A change to who plays, or how. The players are named as they were said, and may be unknown."""

    change: Change
    player: str = ""
    other: str = ""
    value: str = ""


@dataclass(frozen=True)
class Teaming:
    """These share a seat and its losses. They are named as they were said, and may be new."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Starting:
    """Who goes first, said at set-up once they are seated."""

    player: str


@dataclass(frozen=True)
class Defining:
    """A question about a word that is named."""

    word: str
    wanted: Command = Command.MEANING  # or ANOTHER_MEANING, SENTENCE, SPELL, or WORD for whether it counts


@dataclass(frozen=True)
class Ruling:
    """A lasting ruling on a word that is named."""

    word: str
    wanted: Command  # ALWAYS_ALLOW, NEVER_ALLOW or FORGET_RULING


class Silence(Enum):
    LAPSE = auto()  # a question went unanswered
    UNKNOWN = auto()  # a typed line that means nothing here


Intent = (
    Letter | Spelling | Naming | Command | Doubt | Unclear | Choice | Rearranging | Teaming | Defining
    | Ruling | Starting | TooLate | Silence
)  # fmt: skip


class Source(Enum):
    VOICE = auto()
    KEYBOARD = auto()
    TAP = auto()
    COMPUTER = auto()

    @property
    def deliberate(self) -> bool:
        """Whether it is surely meant for the referee, and so is never met with silence."""
        return self in (Source.KEYBOARD, Source.TAP)

    @property
    def fallible(self) -> bool:
        """Whether it may be a mishearing or a slip of the thumb, so that anything costly is confirmed."""
        return self in (Source.VOICE, Source.TAP)
