"""What happened, as facts. `catalogue/` turns each into a sentence, and withholds what is unfit to say."""

from dataclasses import dataclass
from enum import Enum, auto

from ghost_voice.referee.intents import Command
from ghost_voice.referee.states import Question
from ghost_voice.rules import Arrangement, End, Game, Reason, Refusal


class Remark(Enum):
    """An event that needs nothing but the game to be told."""

    POSITION = auto()  # where the game stands
    LETTER_ADDED = auto()
    CHALLENGED = auto()
    ROUND_LOST = auto()
    NEXT_ROUND = auto()  # or the game's end
    STANDINGS = auto()
    TRY_COMMON_WORDS = auto()
    NO_MEANINGS = auto()
    HELP = auto()
    HOW_TO_PLAY = auto()
    HEARD = auto()  # a spoken move or command was taken
    UNCLEAR = auto()  # spoken to the referee, and not understood
    NOT_UNDERSTOOD = auto()  # likewise, but typed
    SPELL_OR_TYPE = auto()  # a name that was missed
    UNKNOWN_LINE = auto()
    CORRECTED = auto()
    UNDONE = auto()
    REDONE = auto()
    DISCARDED = auto()
    NEW_GAME = auto()
    OVERRULED = auto()
    NOTHING_CHANGES = auto()
    SAY_IT_AGAIN = auto()
    TRY_A_WORD = auto()
    SPELL_IT = auto()
    SPELL_IT_AGAIN = auto()
    ONE_AT_A_TIME = auto()
    TOO_LATE = auto()
    MISQUOTED = auto()
    NOT_IN_THE_LIST = auto()
    NO_HINTS = auto()
    MAY_BE_REMEMBERED = auto()
    NOT_REMEMBERED = auto()
    LIST_RULINGS = auto()
    WITHHELD = auto()
    ON_PHONES = auto()
    NO_PASSING = auto()
    PAUSED = auto()
    STILL_PAUSED = auto()
    GOODBYE = auto()
    WELCOME = auto()  # from here on, at set-up
    STAYS_SAVED = auto()
    NO_EARLIER_GAME = auto()
    NAME_TAKEN = auto()
    NEEDS_A_PERSON = auto()
    COUNT_THE_TEAMS = auto()


@dataclass(frozen=True)
class Opened:
    list_name: str
    resumed: bool
    first_ever: bool


@dataclass(frozen=True)
class Asked:
    question: Question


@dataclass(frozen=True)
class Refused:
    refusal: Refusal
    name: str = ""


@dataclass(frozen=True)
class LossTakenBack:
    player: str


@dataclass(frozen=True)
class ComputerPlayed:
    player: str
    defence: str = ""


@dataclass(frozen=True)
class OftenMisheard:
    player: str


@dataclass(frozen=True)
class VoiceChanged:
    command: Command


@dataclass(frozen=True)
class Noted:
    """An answer at set-up, read back so that "no" can undo it."""

    values: tuple[str, ...]
    instead_of: str = ""


@dataclass(frozen=True)
class Agreed:
    """A rule or a team, at set-up."""

    arrangement: Arrangement


@dataclass(frozen=True)
class TooMany:
    seats: int  # that are left


@dataclass(frozen=True)
class Arranged:
    arrangement: Arrangement
    former_name: str  # of the player whom it is about
    discarded: bool = False  # whether it cost the round


@dataclass(frozen=True)
class Meaning:
    word: str
    sense: str = ""  # empty if there is none to give
    base: str = ""  # for an inflection
    form: str = ""  # which inflection, such as "plural"


@dataclass(frozen=True)
class NoOtherMeaning:
    word: str


@dataclass(frozen=True)
class Example:
    word: str
    sentence: str  # empty if there is none to give


@dataclass(frozen=True)
class SpelledOut:
    word: str
    known: bool = True


@dataclass(frozen=True)
class Checked:
    word: str
    counts: bool


@dataclass(frozen=True)
class Explained:
    """Why the last round was lost."""

    game: Game  # that it belongs to
    name_the_word: bool


@dataclass(frozen=True)
class RuleAsked:
    question: Command
    list_name: str = ""
    own_words: bool = False  # whether a list of the table's own is in play
    hints_left: int = 0


@dataclass(frozen=True)
class Remembered:
    word: str  # empty for every word
    allowed: bool | None  # None if the ruling is forgotten


@dataclass(frozen=True)
class ClassWords:
    came_up: tuple[str, ...]


@dataclass(frozen=True)
class SatOut:
    """They have the fewest losses, but missed too many rounds to win."""

    players: tuple[str, ...]


@dataclass(frozen=True)
class CannotDefend:
    player: str  # who is being skipped


@dataclass(frozen=True)
class InALargerList:
    list_name: str


class Suggestion(Enum):
    LETTER = auto()
    CHALLENGE = auto()
    CALL_WORD = auto()
    CORNERED = auto()  # every real word ends on this player
    DEFEND = auto()
    CONCEDE = auto()


@dataclass(frozen=True)
class Hinted:
    suggestion: Suggestion
    word: str = ""
    letter: str = ""
    end: End = End.BACK
    left: int = 0


@dataclass(frozen=True)
class Advice:
    """A better move than the one that lost. With no letter, it is a challenge."""

    letter: str = ""
    end: End = End.BACK
    towards: str = ""  # an everyday word, if there is one
    wins: bool = True  # or it only keeps the round going


@dataclass(frozen=True)
class Reviewed:
    """The move that lost the last round."""

    player: str
    fragment: str  # as the round ended
    defence: str = ""  # a word that would have defended it, which is then all that there is to say
    bluff: bool = False
    before: str = ""  # what the loser faced
    made: str = ""  # and made of it, unless they challenged or surrendered
    reason: Reason = Reason.COMPLETED
    players: int = 2
    advice: Advice | None = None


Event = (
    Remark | Opened | Asked | Refused | LossTakenBack | ComputerPlayed | OftenMisheard | VoiceChanged
    | Noted | TooMany | Reviewed | Arranged | Meaning | InALargerList | Hinted | Agreed | NoOtherMeaning
    | Example | SpelledOut | Checked | Explained | RuleAsked | Remembered | ClassWords | SatOut | CannotDefend
)  # fmt: skip
