"""Candidates that the templates find and that are no letter: a command, an answer, a defence's word."""

import math
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ghost_voice.hearing.interpret import lone_words
from ghost_voice.hearing.interpret.candidates import (
    UNLISTED,
    Candidate,
    Features,
    Span,
    scaled,
    unadapted_words,
)
from ghost_voice.hearing.interpret.features import PRIOR, Sort
from ghost_voice.hearing.interpret.interpreter import Interpreter, keywords
from ghost_voice.hearing.interpret.meanings import Meanings
from ghost_voice.language.parse import Reading
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Choice, Command, Doubt, Intent, Letter, Naming, Spelling

# Seconds of quiet after which no more is coming.
REMARK, BLOCK, NEXT_LETTER, _THINKING = 0.6, 1.0, 1.8, 2.0
SPOTTED = -3.0  # the head's log chance that makes a keyword a candidate, whatever was written
_OTHERS_EACH = 3
_HUM = re.compile("[HMhm]+")  # "mm" is nobody's name


def phrases(interpreter: Interpreter, span: Span, common: Features) -> Iterator[Candidate]:
    found, spotted = interpreter.meanings(span), keywords(span)
    readings = {
        intent: reading
        for meanings in reversed(found.values())
        for intent, (_, reading) in list(meanings.others.items())[:_OTHERS_EACH]
    }
    alone = interpreter.read(words) if (words := unadapted_words(span)) else None
    if alone and not isinstance(
        alone.intent, Letter | Spelling | Doubt | None
    ):  # the adapter knows fewer words
        readings.setdefault(alone.intent, alone)
    as_one_word = last.keywords if (last := lone_words.last_word(span)) else {}
    for word, score in (*spotted.items(), *as_one_word.items()):
        if score > SPOTTED and (plain := interpreter.read((word,))) and isinstance(plain.intent, Command):
            readings.setdefault(plain.intent, plain)
    if is_a_courtesy(interpreter, span):
        first = {key for each in found.values() for key, (score, _) in each.others.items() if score == 0}
        readings = {intent: reading for intent, reading in readings.items() if intent in first}
    for intent, reading in readings.items():
        features = common | wording(
            reading, found, {name: each.others.get(intent) for name, each in found.items()}
        )
        features["log seconds a word"] = math.log(
            sum(each.seconds for each in span) / len(reading.words) + 0.05
        )
        if own := [score for word, score in spotted.items() if word in reading.words]:
            features |= {"head has its keyword": 1, "head its keyword": scaled(max(own))}
            features["head its keyword's chance"] = math.exp(max(own))
        if said := [word for word in reading.words if word in as_one_word]:
            features |= lone_words.of_one(as_one_word, max(said, key=as_one_word.__getitem__))
        if intent is None:
            begun = "a sentence begun"
            yield Candidate(begun, None, Sort.PHRASE, features | {"opening": 1}, span, NEXT_LETTER, begun)
        elif isinstance(intent, Naming):
            features |= {"naming": 1, f"{PRIOR}names a word": float(interpreter.priors.is_word(intent.word))}
            yield Candidate(f"the word {intent.word}", intent, Sort.PHRASE, features, span, _THINKING)
        elif isinstance(intent, Choice) and _HUM.fullmatch(intent.value):
            continue
        elif (prior := interpreter.priors.of_request(intent)) is not None:
            features |= prior | {"choice" if isinstance(intent, Choice) else "command": 1}
            if isinstance(intent, Choice) and interpreter.expectation.stage is Stage.NAME:
                features |= _as_a_name(features, found)
            label = intent if isinstance(intent, Command) else " ".join(reading.words)
            patience = _patience(interpreter.expectation, intent)
            reworded = features["some recognizer has the wording first"] < 1
            yield Candidate(label, intent, Sort.PHRASE, features, span, patience, reworded=reworded)


def wording(
    reading: Reading, found: dict[str, Meanings], listed: dict[str, tuple[float, Reading] | None]
) -> Features:
    """How well each recognizer's words fit this way of putting it."""
    features = {"log words of the template": math.log1p(reading.frame), "asides": min(reading.asides, 3)}
    for name, meanings in found.items():
        score = (listed[name] or (UNLISTED,))[0]
        likeness = SequenceMatcher(None, "".join(meanings.best), "".join(reading.words), False).ratio()
        features[f"{name} wording"] = scaled(score)
        features[f"{name} wording came first"] = math.exp(score)
        features[f"{name} log words left over"] = math.log1p(max(len(meanings.best) - len(reading.words), 0))
        features[f"{name} wrote something like it"] = likeness
        features[f"{name} wording, the longer the surer"] = math.exp(score) * math.log(len(reading.words))
    features["every recognizer wrote something like it"] = math.prod(
        features[f"{name} wrote something like it"] for name in found
    )
    features["some recognizer has the wording first"] = max(
        features[f"{name} wording came first"] for name in found
    )
    return features


def is_a_courtesy(interpreter: Interpreter, span: Span) -> bool:
    """Such as "thank you", which is so common that it is no command unless a recognizer put one first."""
    words = unadapted_words(span)
    return len(words) > 1 and words in interpreter.language.after


def _as_a_name(features: Features, found: dict[str, Meanings]) -> Features:
    """A grammar turns every name into one on its list, so the recognizers earn other weights here."""
    return {f"{name} wrote the name": features[f"{name} wording came first"] for name in found} | {
        f"{name} wrote something like the name": features[f"{name} wrote something like it"] for name in found
    }


def _patience(expected: Expectation, intent: Intent) -> float:
    """ "No" may be the start of "no, B", and CONCEDE may be a defence that is about to be spelled."""
    if not isinstance(intent, Command):
        return 0.0
    if expected.stage is Stage.DEFENCE and expected.variant.fits(intent.upper(), expected.fragment):
        return _THINKING
    correcting = expected.just_heard or any(isinstance(each, Letter) for each in expected.answers)
    return REMARK if intent is Command.NO and correcting else 0.0
