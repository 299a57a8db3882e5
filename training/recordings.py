"""Plays scripts through the segmenter and both recognizers, and keeps what they made of them."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from benchmarks import room
from ghost_voice import lexicon
from ghost_voice.audio.chunks import RATE
from ghost_voice.hearing.ear import observe
from ghost_voice.hearing.interpret.candidates import Observation
from ghost_voice.hearing.listener import longest
from ghost_voice.hearing.pitch import pitch_of
from ghost_voice.hearing.recognize import VOSK, WHISPER, Evidence, letter_head
from ghost_voice.hearing.recognize.vosk_recognizer import VoskRecognizer
from ghost_voice.hearing.recognize.whisper_recognizer import WhisperRecognizer
from ghost_voice.hearing.segment import Segmenter
from ghost_voice.hearing.voices import Voice
from ghost_voice.referee.expectation import Expectation
from ghost_voice.referee.intents import Intent, Letter
from training import models
from training.acoustics import Seat
from training.material import Material, load
from training.scripts import Script, Writer

PLAY_SHARDS, TALK_SHARDS, CHILD_SHARDS = 36, 6, 8
_TURNS_BEFORE_TALK = 8  # so that a voice is known
PLAYERS, TURNS = 2, 50  # in each shard
_HIGH_VOICE_HZ = 165  # a man's, raised, is nothing like a child's
_LEAD, _TAIL = 0.9, 0.9
word_list = cache(lexicon.shipped)


@dataclass(frozen=True)
class Recording:
    kind: str
    speaker: str
    player: str
    expectation: Expectation
    meant: Intent | None
    start: float  # of what was meant
    end: float
    observations: list[Observation]
    steps: list[NDArray[np.float16]]  # for the letter head, which is trained later


def recordings(corpus: Path, shard: int) -> list[Recording]:
    material, rng = load(corpus), np.random.default_rng([2, shard])
    return [each for number in range(PLAYERS) for each in _sitting(material, f"{shard}-{number}", rng, shard)]


def _sitting(material: Material, player: str, rng: Generator, shard: int) -> list[Recording]:
    speaker, seat = _speaker(material, rng), Seat.drawn(material, rng, children=0.15, noisiest=9)
    small_child = shard >= PLAY_SHARDS + TALK_SHARDS
    if small_child:
        while pitch_of((sample := _sample(material, speaker)).astype(np.float32)) < _HIGH_VOICE_HZ:
            speaker = _speaker(material, rng)
        seat = seat.of_a_small_child(sample, rng)
    writer, voice, made = Writer(material, speaker, rng), Voice(), []
    vosk, whisper = (
        VoskRecognizer(models.vosk(), word_list("common")),
        WhisperRecognizer(models.whisper(), {}),
    )
    for turn in range(TURNS // 2 if small_child else TURNS):
        talking = shard >= PLAY_SHARDS and turn > _TURNS_BEFORE_TALK
        script = writer.draw_childs() if small_child else writer.draw_talk() if talking else writer.draw()
        # Someone else's move is their first, and they sit elsewhere. Talk falls in this player's turn.
        own = script.speaker == speaker
        guest = not own and script.meant is not None
        expectation = replace(script.expectation, player="" if guest else player)
        sound, start, end = _recorded(script, seat if own else Seat.drawn(material, rng, 0.1, 11), rng)
        segmenter, observations, steps = Segmenter(), [], []
        found = [segmenter.feed(piece, longest(expectation)) for piece in room.pieces(sound)]
        utterances = [each for each in (*found, segmenter.finish()) if each]
        for utterance in utterances:
            evidence, states = {}, np.zeros((0, 1), np.float32)
            if count := len(utterance.samples):
                states = whisper.model.encode(utterance.samples)
                evidence = {
                    VOSK: vosk.recognize(utterance, expectation),
                    WHISPER: Evidence(*whisper.read(states, count / RATE)),
                }
                states = letter_head.steps(states, count)
            observations.append(observe(utterance, evidence, Voice() if guest else voice))
            steps.append(states.astype(np.float16))
        if own and isinstance(script.meant, Letter):
            for utterance in utterances:
                if utterance.start < end and utterance.end > start:
                    vosk.learn(player, utterance)
                    voice.levels.append(utterance.decibels)
        made.append(
            Recording(
                script.kind,
                script.speaker,
                expectation.player,
                expectation,
                script.meant,
                start,
                end,
                observations,
                steps,
            )
        )
    return made


def _sample(material: Material, speaker: str) -> room.Sound:
    return np.concatenate([takes[0].sound for takes in material.letters[speaker].values()])


def _speaker(material: Material, rng: Generator) -> str:
    """Whole alphabets by real people are few, and are the nearest thing to a game."""
    real = {each.speaker for each in material.speech["letter"] if each.real}
    likes = {
        name: 8.0
        if name in real
        else 0.4
        if name.startswith("espeak")
        else 2.0
        if len(letters) == 26
        else 1.0
        for name, letters in material.letters.items()
        if len(letters) >= 12
    }
    return str(rng.choice(list(likes), p=np.array(list(likes.values())) / sum(likes.values())))


def _recorded(script: Script, seat: Seat, rng: Generator) -> tuple[room.Sound, float, float]:
    """What the microphone gets, and the seconds between which the player speaks."""
    sound = seat.voiced(script.sound)
    seconds = len(sound) / RATE
    recorded = seat.recorded(np.r_[room.quiet(_LEAD), sound, room.quiet(_TAIL)], rng)
    if script.meant is None and rng.random() < 0.4:  # talk comes from further off as well
        recorded *= 10 ** (rng.uniform(-12, 0) / 20)
    return recorded, _LEAD + seconds * script.before, _LEAD + seconds * (1 - script.after)
