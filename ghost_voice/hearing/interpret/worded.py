"""Candidates that the templates find in an utterance: a letter however it is put, a command, an answer."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from heapq import nlargest

from ghost_voice.hearing.interpret.candidates import (
    LETTER,
    NOT_UNDERSTOOD,
    PHRASE,
    PRIOR,
    UNLISTED,
    Candidate,
    Features,
    scaled,
)
from ghost_voice.hearing.interpret.meanings import Meanings, Shape
from ghost_voice.hearing.interpret.scene import HEAD, LETTERS, Scene, Span, only_a_filler
from ghost_voice.hearing.interpret.slots import Strings, best_score
from ghost_voice.language.letters import Run, Way
from ghost_voice.language.parse import Reading
from ghost_voice.language.phrases import phrases
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Choice, Command, Defining, Letter, Naming, Rearranging, Unclear
from ghost_voice.rules import ALPHABET, End, Variant

Slips = Mapping[tuple[str, str], int]  # how often this player's letter sounded like one, and was the other

# Seconds of quiet after which no more is coming.
_REMARK, _NEXT_LETTER, _THINKING = 0.6, 1.8, 2.0
_LONE_SECONDS = 1.5  # any shorter word may be a letter, whatever it was heard as
_SPOTTED = -3.0  # the head's log chance that makes a keyword a candidate, whatever was written
_LETTERS_EACH, _SHAPES_EACH, _OTHERS_EACH = 4, 2, 3
_HUM = re.compile("[HMhm]+")  # "mm" is nobody's name


def worded(scene: Scene, span: Span, common: Features, slips: Slips) -> Iterator[Candidate]:
    found, spotted = scene.meanings(span), scene.slots(span).get(HEAD)
    common = common | scene.recognition(span)
    lone: dict[str, float] = {}
    if spotted is not None:
        none, *scores = map(float, LETTERS.scores(spotted))
        lone = dict(zip(ALPHABET, scores, strict=True))
        common |= {"head no letter": scaled(none), "head one letter": scaled(max(scores))}
        common |= {"head sureness": math.exp(best_score(spotted))}
        common |= {"head a keyword": scaled(max(_keywords(span).values(), default=UNLISTED))}
    if not all(map(only_a_filler, span)):
        yield from _letters(scene, span, found, lone, common, slips)
    yield from _others(scene, span, found, common)
    if len(span) == 1 and scene.expectation.stage in (Stage.MOVE, Stage.DEFENCE):
        yield Candidate(NOT_UNDERSTOOD, Unclear(), common | {NOT_UNDERSTOOD: 1}, span)


def _letters(
    scene: Scene,
    span: Span,
    found: dict[str, Meanings],
    lone: dict[str, float],
    common: Features,
    slips: Slips,
) -> Iterator[Candidate]:
    expected, spotted = scene.expectation, scene.slots(span).get(HEAD)
    shapes = _shapes(scene, span, found)
    tables = (
        lone,
        *(each.letters for each in found.values()),
        *(each.accented_letters for each in found.values()),
    )
    letters = {letter for table in tables for letter in nlargest(_LETTERS_EACH, table, key=table.__getitem__)}
    letters |= {each.letter for each in expected.answers if isinstance(each, Letter)} | set(
        expected.fragment[:1]
    )
    like = scene.sounds_most_like(span[-1]) if slips else ""
    letters |= {meant for heard, meant in slips if heard == like}
    for shape, reading in shapes.items():
        assert reading.run
        initial = reading.run.example[:1].upper()
        proposed = sorted(letters | set(initial) & set(ALPHABET))
        put = common | _how_put(shape, reading, found)
        heard = Strings([_said(each, shape, reading.run) for each in proposed])
        by_head = [] if spotted is None else list(map(float, heard.scores(spotted)))
        for place, letter in enumerate(proposed):
            intent = Letter(letter, shape.end, shape.mend)
            features = put | _which_letter(letter, found)
            if by_head:
                features["head score"] = scaled(by_head[place])
                features["head letter"] = scaled(by_head[place] - max(by_head))
                features["head chance"] = math.exp(by_head[place])
            if initial:
                features["the example fits" if initial == letter else "the example does not fit"] = 1
            if shape.way is Way.NAME and letter in phrases().exclamations:
                features[
                    "also a word, after a filler" if reading.asides and not reading.frame else "also a word"
                ] = 1
            if count := slips.get((like, letter), 0) * (shape.way is Way.NAME):
                features[f"{PRIOR}this player's {'confirmed' if like == letter else 'misheard'} letter"] = (
                    math.log1p(count)
                )
            bare = shape == _bare(scene, shape.way)
            move = Candidate(_label(intent, shape), intent, features, span, letter=letter if bare else "")
            if (prior := scene.priors.of_letter(intent)) is not None:
                yield replace(move, features=features | prior, patience=_patience(scene, intent, shape))
            if bare and expected.stage is Stage.MOVE:
                yield from _no_move(scene, move, shape.way)


def _bare(scene: Scene, way: Way = Way.NAME) -> Shape:
    expected = scene.expectation
    return Shape(way, None if expected.variant is Variant.SUPERGHOST and expected.fragment else End.BACK)


def _shapes(scene: Scene, span: Span, found: dict[str, Meanings]) -> dict[Shape, Reading]:
    shapes: dict[Shape, Reading] = {}
    for meanings in found.values():
        for shape, (_, reading) in list(meanings.shapes.items())[:_SHAPES_EACH]:
            shapes.setdefault(shape, reading)
    one_word = any(len(each.best) <= 1 for each in found.values())
    if (
        one_word
        and len(span) == 1
        and span[0].seconds < _LONE_SECONDS
        and not scene.expectation.stage.setting_up
    ):
        shapes.setdefault(_bare(scene), Reading(None, Run("?", Way.NAME), words=("?",)))
    return shapes


def _said(letter: str, shape: Shape, run: Run) -> str:
    """The letter names and NATO words that the head should find."""
    if shape.whole:
        return letter + run.letters[1:] if shape.end is End.FRONT else run.letters[:-1] + letter
    return letter * 2 if (run.example,) in phrases().by_nato else letter


def _how_put(shape: Shape, reading: Reading, found: dict[str, Meanings]) -> Features:
    features = {
        LETTER: 1.0,
        f"by {shape.way.name.lower()}": 1.0,
        "alone": float(not (shape.framed or shape.whole)),
        "after the fragment": float(shape.whole),
        "log words of the template": math.log1p(reading.frame),
        "asides": float(min(reading.asides, 3)),
    }
    for name, meanings in found.items():
        features |= _wording(name, meanings, meanings.shapes.get(shape, (UNLISTED,))[0], reading)
    return features


def _wording(name: str, meanings: Meanings, score: float, reading: Reading) -> Features:
    """How well a recognizer's words fit this way of putting it."""
    likeness = SequenceMatcher(None, "".join(meanings.best), "".join(reading.words), False).ratio()
    return {
        f"{name} wording": scaled(score),
        f"{name} wording came first": math.exp(score),
        f"{name} log words left over": math.log1p(max(len(meanings.best) - len(reading.words), 0)),
        f"{name} wrote something like it": likeness,
    }


def _which_letter(letter: str, found: dict[str, Meanings]) -> Features:
    features = {}
    for name, meanings in found.items():
        score = meanings.letters.get(letter, UNLISTED)
        features[f"{name} score"] = scaled(score)
        features[f"{name} letter"] = scaled(score - max(meanings.letters.values(), default=UNLISTED))
        features[f"{name} share"] = math.exp(score) / sum(
            map(math.exp, (UNLISTED, *meanings.letters.values()))
        )
        features[f"{name} as written"] = scaled(meanings.written_letters.get(letter, UNLISTED))
        features[f"{name} in an accent"] = scaled(meanings.accented_letters.get(letter, UNLISTED)) - scaled(
            score
        )
    return features


def _patience(scene: Scene, letter: Letter, shape: Shape) -> float:
    """The fragment or "in front" may follow a Superghost letter. "C, A... C" may be a fresh start."""
    again = shape.whole and letter == Letter(scene.expectation.fragment[:1])
    return _NEXT_LETTER if again or (letter.end is None and not letter.mend) else 0.0


def _no_move(scene: Scene, move: Candidate, way: Way) -> Iterator[Candidate]:
    """The same sound, meant as something else. With the same features, only its prior tells it apart."""
    expected, known, letter = scene.expectation, phrases(), move.letter
    if expected.rejected or any(isinstance(each, Letter) for each in expected.answers):
        return

    def instead(what: str, patience: float = 0.0) -> Candidate:
        features = move.features | {f"{PRIOR}{what}": 1}
        unfinished = what if patience else ""
        return Candidate(f"{letter}, as {what}", None, features, move.covers, patience, unfinished, letter)

    if expected.fragment.startswith(letter) and way is not Way.EXAMPLE:
        begun = instead(f"the fragment begun by {way.name.lower()}", _NEXT_LETTER)
        yield replace(begun, worth_asking=move.intent)  # if nothing follows, only its speaker knows
    if way is Way.NAME and letter in known.exclamations:
        yield instead("a remark begun", _REMARK)
        if expected.after_loss:
            yield replace(instead("a cry after a loss"), worth_asking=move.intent, idle=True)
    for name in expected.names:
        if known.mistaken_for(name) == letter and (known.words_of(name) in known.by_nato) == (
            way is Way.NATO
        ):
            yield replace(instead("a player's name"), worth_asking=move.intent, idle=True)


def _others(scene: Scene, span: Span, found: dict[str, Meanings], common: Features) -> Iterator[Candidate]:
    readings = {
        intent: reading
        for meanings in reversed(found.values())
        for intent, (_, reading) in list(meanings.others.items())[:_OTHERS_EACH]
    }
    keywords = _keywords(span)
    for word, score in keywords.items():
        if score > _SPOTTED and (plain := scene.read((word,))):
            readings.setdefault(plain.intent, plain)
    for intent, reading in readings.items():
        features = common | {
            PHRASE: 1,
            "log seconds a word": math.log(sum(each.seconds for each in span) / len(reading.words) + 0.05),
            "log words of the template": math.log1p(reading.frame),
            "asides": min(reading.asides, 3),
        }
        for name, meanings in found.items():
            score = meanings.others.get(intent, (UNLISTED,))[0]
            features |= _wording(name, meanings, score, reading)
        if own := [score for word, score in keywords.items() if word in reading.words]:
            features |= {"head has its keyword": 1, "head its keyword": scaled(max(own))}
            features["head its keyword's chance"] = math.exp(max(own))
        if intent is None:
            yield Candidate(
                "a sentence begun", None, features | {"opening": 1}, span, _NEXT_LETTER, "a sentence begun"
            )
        elif isinstance(intent, Naming):
            features |= {"naming": 1, f"{PRIOR}names a word": float(scene.priors.is_word(intent.word))}
            yield Candidate(f"the word {intent.word}", intent, features, span, _THINKING)
        elif isinstance(intent, Choice) and not _HUM.fullmatch(intent.value):
            yield Candidate(intent.value, intent, features | {"choice": 1}, span)
        elif isinstance(intent, Rearranging | Defining) and scene.expectation.stage is not Stage.PAUSED:
            features |= {"command": 1, **scene.priors.of_request(intent)}
            yield Candidate(" ".join(reading.words), intent, features, span)
        elif isinstance(intent, Command):
            yield from _command(scene, intent, Candidate(intent, intent, features | {"command": 1}, span))


def _keywords(span: Span) -> dict[str, float]:
    found: dict[str, float] = {}
    for evidence in (each for observation in span for each in observation.evidence.values()):
        found |= {word: max(score, found.get(word, score)) for word, score in evidence.keywords.items()}
    return found


def _command(scene: Scene, command: Command, candidate: Candidate) -> Iterator[Candidate]:
    expected, prior = scene.expectation, scene.priors.of_command(command)
    correcting = expected.runner_up or any(isinstance(each, Letter) for each in expected.answers)
    # "No" may be the start of "no, B", and CONCEDE may be a defence that is about to be spelled.
    defending = expected.stage is Stage.DEFENCE and expected.variant.fits(command.upper(), expected.fragment)
    patience = _THINKING if defending else _REMARK if command is Command.NO and correcting else 0.0
    if prior is not None:
        yield replace(candidate, features=candidate.features | prior, patience=patience)


def _label(letter: Letter, shape: Shape) -> str:
    notes = [shape.way.name.lower()]
    for note, applies in (
        ("correction", shape.mend),
        ("after the fragment", shape.whole),
        ("in a sentence", shape.framed),
        ("in front", shape.end is End.FRONT),
    ):
        if applies:
            notes.append(note)
    return f"{letter.letter} ({', '.join(notes)})"
