"""Step two: an utterance in, readings with scores out. Each recognizer knows nothing of the other."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol, runtime_checkable

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing.segment import Utterance
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation

VOSK, WHISPER = "vosk", "whisper"
GLANCE = "glance"  # Vosk's words, with what the letter head finds before Whisper has done most of its work

# A row for each place where a letter may have been said: the log score of each of the 26, and last, of none.
Slots = Samples


@dataclass(frozen=True)
class LoneWord:
    """The log chance that a short utterance is each thing."""

    other: float  # word or sound
    names: dict[str, float]  # by letter
    nato: dict[str, float]
    keywords: dict[str, float]
    several: float  # letters or keywords


class Spotting(NamedTuple):
    """What our own networks find in the sound. `Evidence` says what each part is."""

    slots: Slots
    keywords: dict[str, float]
    lone_word: LoneWord | None = None


@dataclass(frozen=True, eq=False)
class Evidence:
    readings: dict[Words, float]  # log scores, the best being 0
    confidence: float = 0.0  # the mean log chance of the best reading's tokens, where that is known
    spotted: Slots | None = None  # letters found in the sound itself, whatever the words
    keywords: dict[str, float] = field(default_factory=dict)  # and the log chance of each of a few words
    lone_word: LoneWord | None = None  # if it is short enough for one
    lively: bool = False  # whether it was written down as a question or an exclamation
    unadapted: "Evidence | None" = None  # what Whisper wrote alone, if the adapter shaped these readings

    @cached_property
    def best(self) -> Words:
        return max(self.readings, key=self.readings.__getitem__)


class Recognizer(Protocol):
    def prepare(self, expectation: Expectation) -> None:
        """Someone has begun to speak."""

    def recognize(self, utterance: Utterance, expectation: Expectation) -> Evidence: ...

    def learn(self, player: str, utterance: Utterance) -> None:
        """This was that player's voice."""


@runtime_checkable
class Spotter(Protocol):
    def glance(self, utterance: Utterance) -> Spotting:
        """In a small part of the time that recognizing takes."""
