"""Turns tellings into what the fit learns from: the candidates at each moment, and which were right."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing import weights
from ghost_voice.hearing.ear import GLANCE_SECONDS, heard_by, with_latest
from ghost_voice.hearing.interpret import interpret
from ghost_voice.hearing.interpret.candidates import TALK, Candidate, Features, Observation
from ghost_voice.hearing.interpret.features import PRIOR, Sort, declared
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.names import as_it_sounds
from ghost_voice.hearing.interpret.noises import without_noises
from ghost_voice.hearing.recognize import GLANCE, WHISPER
from ghost_voice.referee.intents import Choice, Intent, Letter, Spelling, Unclear
from training import recordings
from training.cache import Cached
from training.plan import Plan
from training.positions import commonness
from training.recordings import Recording
from training.tellings import Telling, interpreter_for, tellings

_PUT = {"letter": "by name", "nato": "by nato", "sound": "by sound", "paused": "whole", "spelled": "whole"}
_ONLY_LETTERS = ("paused", "misquote", "slow defence")


@dataclass(frozen=True)
class Moment:
    kind: str
    speaker: str
    fold: int
    for_development: bool
    weight: float
    values: dict[Sort, Samples]  # a row for each candidate but talk
    right: dict[Sort | None, list[bool]]


def shards(plan: Plan) -> range:
    return range(len(recordings.play_shards(plan)) + len(recordings.talk_shards(plan)))


def told(plan: Plan, shard: int) -> Iterator[Telling]:
    talk = shard - len(recordings.play_shards(plan))
    return tellings(recordings.PLAY.get(plan, shard) if talk < 0 else recordings.TALK.get(plan, talk), shard)


def _by_recognizers(plan: Plan, shard: int) -> dict[str, list[Moment]]:
    found: dict[str, list[Moment]] = {weights.key(each): [] for each in weights.RECOGNIZERS}
    for telling in told(plan, shard):
        interpreter = interpreter_for(telling.recording.expectation, telling.templated)
        for recognizers in (each for each in weights.RECOGNIZERS if telling.templated or WHISPER in each):
            found[weights.key(recognizers)] += _moments(telling, interpreter, recognizers)
    return found


MOMENTS = Cached(
    "moments",
    _by_recognizers,
    (
        "training/moments.py",
        "training/tellings.py",
        "ghost_voice/hearing/voices.py",
        "ghost_voice/hearing/weights.py",
        "ghost_voice/hearing/interpret/*.py",
        "ghost_voice/language/**/*.py",
        "ghost_voice/language/**/*.npz",
    ),
    (recordings.PLAY, recordings.TALK),
)


def _moments(telling: Telling, interpreter: Interpreter, recognizers: tuple[str, ...]) -> Iterator[Moment]:
    recording, weight = telling.recording, telling.weight
    if isinstance(recording.meant, Letter):  # the scripts say Z as often as E
        weight *= commonness(recording.meant.letter)
    heard = without_noises([heard_by(each, recognizers) for each in recording.observations])
    own = [
        each
        for each in heard
        if min(each.end, recording.end - 0.05) > max(each.start, recording.start + 0.05)
    ]
    window: list[Observation] = []
    for latest in heard:
        window = with_latest(window, latest)
        if recording.kind == "quick" and latest is heard[0]:  # which has been told alone
            continue
        if GLANCE in recognizers and latest.seconds >= GLANCE_SECONDS:
            continue
        candidates = interpret(interpreter, window, telling.memory)
        right = _right(recording, candidates, latest, own)
        guessed = any(ok and each.sort is Sort.GUESS for ok, each in zip(right, candidates, strict=False))
        if not any(right) or all(right) or not (telling.templated or guessed):
            continue
        if latest is heard[-1] and any(each.unfinished for each in candidates):
            weight /= 2
            yield _moment(recording, [each.stalled() for each in candidates], right, weight, recognizers)
        yield _moment(recording, candidates, right, weight, recognizers)


def is_meant(intent: Intent | None, meant: Intent | None) -> bool:
    if isinstance(intent, Choice) and isinstance(meant, Choice):
        return as_it_sounds(intent.value) == as_it_sounds(meant.value)
    return intent == meant


def _right(
    recording: Recording, candidates: list[Candidate], latest: Observation, own: list[Observation]
) -> list[bool]:
    meant, kind = recording.meant, recording.kind
    if not own or latest.start < own[0].start:
        return [each.intent is None and "so far" not in each.features for each in candidates]
    if latest.start < own[-1].start and (meant or kind == "musing"):  # more of it is to come
        if kind == "choice" and any(spelling := [each.sort is Sort.SPELLING for each in candidates]):
            return [ok and own[0] in each.covers for ok, each in zip(spelling, candidates, strict=True)]
        if kind == "slow defence" and any(begun := [_begins(each, meant, own[0]) for each in candidates]):
            return begun
        if kind in _ONLY_LETTERS:
            return [each.patience > 1 and {own[0], latest} <= {*each.covers} for each in candidates]
        if kind in ("twice", "rethink"):  # played or held, it comes out right
            return []
        held = [each.sort is Sort.FALSE_START and kind in ("block", "stammer") for each in candidates]
        return held if any(held) else [_waits(each) for each in candidates]
    right = [is_meant(each.intent, meant) for each in candidates]
    so_far = ["so far" in each.features and own[0] in each.covers for each in candidates]
    if kind == "musing" and any(so_far):
        return so_far
    if kind == "letter cried" and any(cries := [f"{PRIOR}a cry" in each.features for each in candidates]):
        return cries  # it is as clear as a move, which other talk is not
    if meant is None:  # more follows a false start or the fragment, and talk must not be waited on
        unlike = {"so far", PRIOR + ("a cry" if latest.start < own[-1].start else "a remark begun")}
        return [
            ok and each.sort is not Sort.FALSE_START and unlike.isdisjoint(each.features)
            for ok, each in zip(right, candidates, strict=True)
        ]
    if kind == "quick":
        return [ok and own[0] in each.covers for ok, each in zip(right, candidates, strict=True)]
    # Where the way that it was put is known, a candidate that is right by luck earns nothing.
    exactly = [ok and _PUT.get(kind, "") in each.features for ok, each in zip(right, candidates, strict=True)]
    if any(exactly):
        return exactly
    if any(right) or latest is not own[-1]:
        return right
    if isinstance(meant, Spelling):  # not quite, but it would be read back, and put right
        return [isinstance(each.intent, Spelling) for each in candidates]
    return [each.intent == Unclear() for each in candidates]


def _begins(candidate: Candidate, meant: Intent | None, first: Observation) -> bool:
    said = candidate.intent
    if not (isinstance(said, Spelling) and isinstance(meant, Spelling) and first in candidate.covers):
        return False
    return meant.letters.startswith(said.letters)


def _waits(candidate: Candidate) -> bool:
    return candidate is TALK or (candidate.patience > 0 and candidate.sort is not Sort.FALSE_START)


def _moment(
    recording: Recording,
    candidates: list[Candidate],
    right: list[bool],
    weight: float,
    recognizers: tuple[str, ...],
) -> Moment:
    features: dict[Sort, list[dict[str, float]]] = {}
    by_sort: dict[Sort | None, list[bool]] = {}
    for candidate, ok in zip(candidates, right, strict=True):
        by_sort.setdefault(candidate.sort, []).append(ok)
        if candidate.sort:
            features.setdefault(candidate.sort, []).append(candidate.features)
    values = {sort: _table(rows, _places(sort, recognizers)) for sort, rows in features.items()}
    return Moment(
        recording.kind, recording.speaker, recording.fold, recording.for_development, weight, values, by_sort
    )


def _table(candidates: list[Features], places: dict[str, int]) -> Samples:
    values = np.zeros((len(candidates), len(places)), "f2")
    for row, features in zip(values, candidates, strict=True):
        for name, value in features.items():
            if value:
                row[places[name]] = value
    return values


@cache
def _places(sort: Sort, recognizers: tuple[str, ...]) -> dict[str, int]:
    return {name: place for place, name in enumerate(declared(sort, recognizers))}
