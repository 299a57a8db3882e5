"""What interpreting takes, and what it gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ghost_voice.hearing.recognize import Evidence
from ghost_voice.referee.intents import Intent

Features = dict[str, float]

# A feature named with one of these tells what was likely before any sound was heard.
PRIOR, WORD_LIST = "prior: ", "prior: word list: "
# Every candidate but talk has one of these features.
SORTS = LETTER, PHRASE, SPELLED, NOT_UNDERSTOOD = "letter", "phrase", "spelled", "not understood"
TOO_SHORT = "too short for a word"
UNLISTED = -10.0  # the log score of whatever a recognizer did not think worth listing


@dataclass(frozen=True, eq=False)
class Observation:
    """An utterance without its sound."""

    start: float
    end: float
    decibels: float
    over_noise: float
    evidence: Mapping[str, Evidence] = field(default_factory=dict)  # by recognizer; none if it was too long
    under_usual: float = 0.0  # decibels below this player's other moves
    pitch: float = 0.0  # in hertz

    @property
    def unprompted(self) -> Evidence | None:
        """From the recognizer that has the letter head, and no grammar to lead it on."""
        return next((each for each in self.evidence.values() if each.spotted is not None), None)

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass(frozen=True, eq=False)
class Candidate:
    label: str  # for people
    intent: Intent | None  # None if it needs no reply
    features: Features
    covers: tuple[Observation, ...] = ()
    patience: float = 0.0  # seconds of quiet after which no more of it will come
    unfinished: str = ""  # how it is incomplete, if it is
    letter: str = ""  # if it sounds like one alone
    worth_asking: Intent | None = None  # what it is no reason to do, and a good reason to ask about
    idle: bool = False  # if so, nobody is listening for a reply

    @property
    def sort(self) -> str:
        """Each sort has its own weights."""
        return next((each for each in SORTS if each in self.features), "")

    def without(self, prefix: str) -> "Candidate":
        kept = {name: value for name, value in self.features.items() if not name.startswith(prefix)}
        return replace(self, features=kept)

    def stalled(self) -> "Candidate":
        """Once the quiet has outlasted its patience."""
        told = {f"{PRIOR}{self.unfinished}, and nothing followed": 1.0} if self.unfinished else {}
        return replace(self, features=self.features | told, patience=0.0)


TALK = Candidate("talk", None, {})  # every other score is measured against this one


def scaled(log_score: float) -> float:
    """From 0 for an unlisted reading to 1 for the best."""
    return 1 - max(log_score, UNLISTED) / UNLISTED
