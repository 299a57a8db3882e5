"""Turns recordings into what the fit learns from: the candidates at each moment, and which were right."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing import weights
from ghost_voice.hearing.ear import with_latest
from ghost_voice.hearing.interpret import interpret
from ghost_voice.hearing.interpret.candidates import TALK, Candidate, Observation
from ghost_voice.hearing.interpret.scene import Scene
from ghost_voice.hearing.recognize import VOSK, WHISPER, letter_head
from ghost_voice.language.phrases import phrases
from ghost_voice.referee.intents import Letter, Spelling, Unclear
from ghost_voice.rules import Variant
from training import scripts
from training.recordings import Recording, word_list

RECOGNIZERS = ((VOSK, WHISPER), (VOSK,), (WHISPER,))
_PUT = {"letter": "by name", "nato": "by nato", "paused": "whole", "spelled": "whole"}
_ONLY_LETTERS = ("paused", "misquote", "slow defence")


@dataclass(frozen=True)
class Moment:
    kind: str
    names: list[str]
    values: Samples  # a row for each candidate, and talk's first
    sorts: list[str]
    right: list[bool]
    weight: float
    recognizers: str = ""
    speaker: str = ""


def moments(
    recordings: list[Recording], heads: Mapping[str, Mapping[str, Samples]], seed: int
) -> list[Moment]:
    """For each choice of recognizers. `heads` has, by speaker, a letter head that never heard them."""
    rng, found = np.random.default_rng([3, seed]), []
    slips: defaultdict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    recordings = [_with_head(each, heads[each.speaker], rng) for each in recordings]
    strays = [
        each.observations[0]
        for each in recordings
        if each.kind in ("word", "aside")
        and len(each.observations) == 1
        and each.observations[0].seconds < 0.7
    ]
    for recording in recordings:
        for retold, weight in (*_retellings(recording, rng), *_trailing_off(recording, strays, rng)):
            scene = Scene(replace(retold.expectation, words=word_list("standard")), word_list("common"))
            for names in RECOGNIZERS:
                key = weights.key(names)
                heard = [
                    replace(each, evidence={name: each.evidence[name] for name in names if each.evidence})
                    for each in retold.observations
                ]
                learned = slips[key, retold.player] if retold.player else Counter()
                found += [
                    replace(each, recognizers=key, speaker=recording.speaker)
                    for each in _moments(retold, scene, heard, learned, weight)
                ]
        _teach(recording, slips, rng)
    return found


def _with_head(recording: Recording, head: Mapping[str, Samples], rng: Generator) -> Recording:
    # Now and then a player leans back, or mumbles.
    fainter = rng.uniform(0, 14) if recording.meant and rng.random() < 0.12 else 0.0
    observations = []
    for each, steps in zip(recording.observations, recording.steps, strict=True):
        evidence = dict(each.evidence)
        if evidence:
            spotted, keywords = letter_head.spot(head, steps.astype(np.float32))
            evidence[WHISPER] = replace(evidence[WHISPER], spotted=spotted, keywords=keywords)
        observations.append(replace(each, evidence=evidence, under_usual=each.under_usual + fainter))
    return replace(recording, observations=observations)


def _teach(
    recording: Recording, slips: Mapping[tuple[str, str], Counter[tuple[str, str]]], rng: Generator
) -> None:
    """As the table would: it corrects what was misheard, and is asked about some of the rest."""
    if recording.kind != "letter" or not recording.observations or not isinstance(recording.meant, Letter):
        return
    scene, heard = (
        Scene(recording.expectation, word_list("common")),
        max(recording.observations, key=lambda each: each.decibels),
    )
    asked = rng.random() < 0.15
    for names in RECOGNIZERS:
        like = scene.sounds_most_like(
            replace(heard, evidence={name: heard.evidence[name] for name in names if heard.evidence})
        )
        if asked or like != recording.meant.letter:
            slips[weights.key(names), recording.player][like, recording.meant.letter] += 1


def _retellings(recording: Recording, rng: Generator) -> Iterator[tuple[Recording, float]]:
    """The same sound at other moments of a game, which costs no more recognition. Each has its weight."""
    yield recording, 1.0
    meant, known = recording.meant, phrases()
    if recording.kind not in ("letter", "nato") or not isinstance(meant, Letter):
        return
    letter, expected = meant.letter, recording.expectation
    yield (
        replace(recording, expectation=scripts.on(scripts.fragment_before(letter, rng, bluffs=0.5), rng)),
        1.0,
    )
    way = rng.random()
    if way < 0.15 or (way < 0.5 and recording.kind == "nato"):
        other = Letter(scripts.any_letter(rng))
        offered = meant if rng.random() < 0.9 else Letter(scripts.any_letter(rng))
        yield (
            replace(recording, expectation=replace(expected, answers=(offered, other, *scripts.YES_OR_NO))),
            1.0,
        )
    elif way < 0.2 and expected.fragment:
        asked = replace(expected, variant=Variant.SUPERGHOST)
        yield replace(recording, expectation=asked, meant=Letter(letter, None)), 1.0
    elif way < 0.24:  # a stray letter, after a finished defence
        word = scripts.any_word(rng)
        asked = replace(scripts.challenged(word, rng), answers=scripts.YES_OR_NO, spelled=word)
        yield replace(recording, kind="stray letter", expectation=asked, meant=None), 1.0
    # Nothing in the sound tells these from a move, so each is told both ways, in shares that we guessed.
    sounds_alike = known.nato[letter] if recording.kind == "nato" else letter
    doubtful = [(replace(expected, names=(sounds_alike,)), 0.6)] if rng.random() < 0.1 else []
    if recording.kind == "letter" and letter in known.exclamations:
        doubtful.append((replace(scripts.on("", rng), after_loss=True), 0.8))
    if rng.random() < 0.25:
        fragment = scripts.any_word(rng, letter)[: rng.integers(1, 4)]
        doubtful.append((scripts.on(fragment, rng), 4.0 if recording.kind == "letter" else 0.02))
    for expectation, no_move in doubtful:
        yield replace(recording, kind="twin", expectation=expectation), 0.3
        yield replace(recording, kind="twin", expectation=expectation, meant=None), 0.3 * no_move


def _trailing_off(
    recording: Recording, strays: list[Observation], rng: Generator
) -> Iterator[tuple[Recording, float]]:
    """Someone says the fragment, and then "um" or some such word in place of a letter."""
    if recording.kind != "musing" or not recording.observations:
        return
    last = recording.observations[-1]
    for place in rng.permutation(len(strays))[:3]:
        start = last.end + rng.uniform(0.25, 0.9)
        end, level = start + strays[place].seconds, last.decibels + rng.uniform(-5, 2)
        stray = replace(strays[place], start=start, end=end, decibels=level, under_usual=last.under_usual)
        yield replace(recording, end=end, observations=[*recording.observations, stray]), 0.5


def _moments(
    recording: Recording,
    scene: Scene,
    heard: list[Observation],
    slips: Counter[tuple[str, str]],
    weight: float,
) -> Iterator[Moment]:
    own = [
        each
        for each in heard
        if min(each.end, recording.end - 0.05) - max(each.start, recording.start + 0.05) > 0
    ]
    window: list[Observation] = []
    for latest in heard:
        window = with_latest(window, latest)
        candidates = interpret(scene, window, slips)
        right = _right(recording, candidates, latest, own)
        if not any(right) or all(right):
            continue
        if latest is heard[-1] and any(each.unfinished for each in candidates):
            weight /= 2
            yield _moment(recording.kind, [each.stalled() for each in candidates], right, weight)
        yield _moment(recording.kind, candidates, right, weight)


def _right(
    recording: Recording, candidates: list[Candidate], latest: Observation, own: list[Observation]
) -> list[bool]:
    meant = recording.meant
    if not own or latest.start < own[0].start:
        return [each.intent is None for each in candidates]
    if latest.start < own[-1].start and (meant or recording.kind == "musing"):  # more of it is to come
        if recording.kind in _ONLY_LETTERS:
            return [each.patience > 1 and own[0] in each.covers for each in candidates]
        return [each.patience > 0 or each is TALK for each in candidates]
    right = [each.intent == meant for each in candidates]
    # Where the way that it was put is known, a candidate that is right by luck earns nothing.
    exactly = [
        ok and _PUT.get(recording.kind, "") in each.features
        for ok, each in zip(right, candidates, strict=True)
    ]
    if any(exactly):
        return exactly
    if any(right) or latest is not own[-1]:
        return right
    if isinstance(meant, Spelling):  # not quite, but it would be read back, and put right
        return [isinstance(each.intent, Spelling) for each in candidates]
    return [each.intent == Unclear() for each in candidates]


def _moment(kind: str, candidates: list[Candidate], right: list[bool], weight: float) -> Moment:
    places = {
        name: place
        for place, name in enumerate({name: None for each in candidates for name in each.features})
    }
    values = weights.table([each.features for each in candidates], places)
    return Moment(kind, list(places), values, [each.sort for each in candidates], right, weight)
