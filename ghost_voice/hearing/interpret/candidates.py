"""What interpreting takes, and what it gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.interpret.features import PRIOR, Sort
from ghost_voice.hearing.interpret.names import would_do_for
from ghost_voice.hearing.recognize import Evidence
from ghost_voice.language.templates import Words
from ghost_voice.referee.intents import Choice, Intent

Features = dict[str, float]
UNLISTED = -10.0  # the log score of whatever a recognizer did not think worth listing


@dataclass(frozen=True, eq=False)
class Observation:
    """An utterance without its sound."""

    start: float
    end: float
    decibels: float
    over_noise: float
    evidence: Mapping[str, Evidence] = field(default_factory=dict)  # by recognizer; none if it was too long
    pitch: float = 0.0  # in hertz
    rise: float = 0.0  # of that pitch, in octaves
    voice_print: Samples | None = None
    gated: bool = False
    glance: Evidence | None = None  # if both recognizers are at work

    @property
    def unprompted(self) -> Evidence | None:
        """From the recognizer that has the letter head. Except at a glance, no grammar led it on."""
        return next((each for each in self.evidence.values() if each.spotted is not None), None)

    @property
    def unadapted(self) -> Evidence | None:
        """That recognizer's words, without the adapter's leaning to letters."""
        return (free := self.unprompted) and (free.unadapted or free)

    @property
    def seconds(self) -> float:
        return self.end - self.start


Span = tuple[Observation, ...]


def unadapted_words(span: Span) -> Words:
    return tuple(word for each in span if each.unadapted for word in each.unadapted.best)


@dataclass(frozen=True, eq=False)
class Memory:
    """What the sitting has taught, as it bears on one player's turn."""

    # How often this player's letter sounded like one, and was the other.
    slips: Mapping[tuple[str, str], int] = field(default_factory=dict)
    usual_decibels: float | None = None
    voice_print: Samples | None = None
    moves: int = 0  # that the print was made from
    other_prints: tuple[Samples, ...] = ()
    last_move: Observation | None = None  # by anyone
    last_letter: str = ""


@dataclass(frozen=True, eq=False)
class Candidate:
    label: str  # for people
    intent: Intent | None  # None if it needs no reply
    sort: Sort | None
    features: Features
    covers: Span = ()
    patience: float = 0.0  # seconds of quiet after which no more of it will come
    unfinished: str = ""  # how it is incomplete, if it is
    letter: str = ""  # if it sounds like one alone, and nothing has followed it
    worth_asking: Intent | None = None  # what it is no reason to do, and a good reason to ask about
    idle: bool = False  # if so, nobody is listening for a reply
    attentive: bool = False  # it needs no reply, but its speaker would notice a move that was made of it
    awaited: bool = False  # the table is waiting for it, so to ask for it again interrupts nobody
    only_asked: bool = False  # a guess that could lose the round
    reworded: bool = False  # a guess or a command, where no template has the words that were likeliest
    second_thought: bool = False  # a correction that puts right no mishearing

    def sounds_like(self, choice: Choice) -> bool:
        return isinstance(self.intent, Choice) and would_do_for(choice.value, self.intent.value)

    def stalled(self) -> "Candidate":
        """Once the quiet has outlasted its patience."""
        told = {f"{PRIOR}{self.unfinished}, and nothing followed": 1.0} if self.unfinished else {}
        return replace(self, features=self.features | told, patience=0.0)

    def after(self, seconds: float) -> "Candidate":
        """Once nothing has been said for so long."""
        return replace(self, patience=self.patience - seconds) if self.patience > seconds else self.stalled()


# Every other score is measured against this one. Its patience is the longest usual pause within a sentence.
TALK = Candidate("talk", None, None, {}, patience=0.6)


def scaled(log_score: float) -> float:
    """From 0 for an unlisted reading to 1 for the best."""
    return 1 - max(log_score, UNLISTED) / UNLISTED
