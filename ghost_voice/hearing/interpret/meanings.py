"""What one recognizer's readings mean under an expectation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import nlargest

from ghost_voice.hearing.interpret.candidates import UNLISTED
from ghost_voice.language import Language
from ghost_voice.language.letters import Way
from ghost_voice.language.parse import Reading
from ghost_voice.language.templates import Words
from ghost_voice.referee.intents import Doubt, Intent, Letter, Spelling
from ghost_voice.rules import End

Readings = dict[Words, float]
_READ, _JOINED = 30, 16  # of the best readings. Parsing more would only keep the table waiting.


@dataclass(frozen=True)
class Shape:
    """How a letter was put, whichever letter it was."""

    way: Way = Way.NAME
    end: End | None = End.BACK
    mend: bool = False
    whole: bool = False  # after the fragment
    framed: bool = False  # in a sentence
    twice: bool = False  # or stammered
    rethought: bool = False  # after another, which it replaces

    @classmethod
    def of(cls, letter: Letter, reading: Reading) -> "Shape":
        assert reading.run
        whole, framed = len(reading.run.letters) > 1, bool(reading.frame or reading.asides)
        twice = set(reading.unsaid) == {letter.letter}
        return cls(
            reading.run.way, letter.end, letter.mend, whole, framed, twice, bool(reading.unsaid) and not twice
        )


@dataclass
class Meanings:
    """The best score of each. The tables are filled best reading first."""

    letters: dict[str, float] = field(default_factory=dict)
    written_letters: dict[str, float] = field(default_factory=dict)  # not by a word that sounds like one
    accented_letters: dict[str, float] = field(default_factory=dict)  # by a word that is one in some accent
    sounds: set[str] = field(default_factory=set)  # letters given as "buh" or "kuh"
    shapes: dict[Shape, tuple[float, Reading]] = field(default_factory=dict)
    puts: dict[tuple[Shape, str], float] = field(default_factory=dict)  # each letter in each shape
    others: dict[Intent | None, tuple[float, Reading]] = field(default_factory=dict)
    talk: float = UNLISTED
    said_alone: float = UNLISTED  # talk such as "yeah" or "eight"
    nothing: float = UNLISTED
    best: Words = ()

    @property
    def fits_a_template(self) -> bool:
        """Whether the best words do, as they are or with a letter for one that may stand for it."""
        return any(score == 0 for score, _ in (*self.shapes.values(), *self.others.values()))


def meanings_of(
    language: Language, readings: Readings, read: Callable[[Words], Reading | None], spotted: str = ""
) -> Meanings:
    """`spotted` is the last letter that the head is sure of."""
    ranked = nlargest(_READ, readings.items(), key=lambda each: each[1])
    found = Meanings(nothing=readings.get((), UNLISTED), best=ranked[0][0])
    for words, score in ranked:
        if words and read(words) is None:
            found.talk = max(found.talk, score)
            if len(words) == 1 and words[0] in language.said_alone:
                found.said_alone = max(found.said_alone, score)
        for wording, tables in _wordings(language, words, found, "" if score else spotted):
            reading = read(wording)
            if reading is None:
                continue
            for intent in reading.intent.options if isinstance(reading.intent, Doubt) else (reading.intent,):
                if isinstance(intent, Letter):
                    found.shapes.setdefault(shape := Shape.of(intent, reading), (score, reading))
                    found.puts.setdefault((shape, intent.letter), score)
                    found.sounds.update(intent.letter if shape.way is Way.SOUND else "")
                    for table in tables:
                        table.setdefault(intent.letter, score)
                elif wording is words and not isinstance(intent, Spelling):
                    found.others.setdefault(intent, (score, reading))
    return found


def _wordings(
    known: Language, words: Words, found: Meanings, spotted: str
) -> Iterator[tuple[Words, list[dict[str, float]]]]:
    """As written, then with a letter for any one word that may stand for it."""
    yield words, [found.written_letters, found.letters, found.accented_letters]
    for place, word in enumerate(words):
        if letter := known.by_sound.get(word) or known.accents.get(word):
            tables = [found.letters] if word in known.by_sound else []
            yield (*words[:place], letter.lower(), *words[place + 1 :]), [*tables, found.accented_letters]
    if mended := ending_with(known, words, spotted):
        yield mended, [found.accented_letters]


def ending_with(known: Language, words: Words, spotted: str) -> Words:
    """A sentence's last letter is often written as a word: "down for us". Empty if none can have been."""
    unwritten = spotted and len(words) > 1 and spotted not in map(known.letter_like, words)
    return (*words[:-1], spotted.lower()) if unwritten and words[-1] not in known.by_name else ()


def joined(first: Readings, second: Readings) -> Readings:
    """The readings of two utterances, taken as one."""
    pairs = ((a + b, one + other) for a, one in first.items() for b, other in second.items() if a and b)
    return dict(nlargest(_JOINED, pairs, key=lambda each: each[1])) or {(): 0.0}
