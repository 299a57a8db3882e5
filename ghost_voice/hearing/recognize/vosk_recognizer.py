"""Vosk as a recognizer: under the expectation's grammar, and adapted to the player's voice."""

from collections import defaultdict

import numpy as np

from ghost_voice.audio.chunks import RATE, Samples, silence
from ghost_voice.hearing.recognize import Evidence
from ghost_voice.hearing.recognize.grammar import grammar_for
from ghost_voice.hearing.recognize.vosk_model import Decoder, VoskModel
from ghost_voice.hearing.segment import LEAD_SECONDS, TAIL_SECONDS, Utterance
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation
from ghost_voice.rules import WordList

_VOICE_SECONDS = 2.0  # of a player's accepted moves, replayed to adapt the model
_FLUSH_SECONDS = 0.9  # of quiet after them, so that none is still in the network when the move comes
_AFTER_SECONDS = 0.2  # of quiet after the move, for the network to look ahead into


class VoskRecognizer:
    def __init__(self, model: VoskModel, everyday: WordList, language: Language) -> None:
        self._model, self._everyday, self._language = model, everyday, language
        self._speech: defaultdict[str, Samples] = defaultdict(lambda: silence(0))
        self._room = silence(0)
        self._grammar: tuple[Expectation, str] | None = None
        self._ready: tuple[Expectation, Decoder] | None = None

    def prepare(self, expectation: Expectation) -> None:
        speech = self._speech[expectation.player]
        if len(speech) and not (self._ready and self._ready[0] is expectation):
            self._ready = expectation, self._decoder(expectation, speech, self._room)

    def recognize(self, utterance: Utterance, expectation: Expectation) -> Evidence:
        self.prepare(expectation)
        speech, room = _apart(utterance)
        if self._ready and self._ready[0] is expectation:
            decoder, self._ready = self._ready[1], None
        else:  # before a player's first move, the utterance itself is all that there is to go on
            decoder = self._decoder(expectation, speech[: round(_VOICE_SECONDS * RATE)], room)
        return Evidence(decoder.decode(np.concatenate([utterance.samples, _looped(room, _AFTER_SECONDS)])))

    def learn(self, player: str, utterance: Utterance) -> None:
        speech, room = _apart(utterance)
        if len(room):
            self._speech[player] = np.concatenate([self._speech[player], speech])[
                -round(_VOICE_SECONDS * RATE) :
            ]
            self._room = room

    def _decoder(self, expectation: Expectation, speech: Samples, room: Samples) -> Decoder:
        if not (self._grammar and self._grammar[0] is expectation):
            self._grammar = (
                expectation,
                self._model.grammar(grammar_for(self._language, expectation, self._everyday)),
            )
        # After digital silence, the room's own noise would be heard as an H.
        voice = np.concatenate([speech, _looped(room, _FLUSH_SECONDS)]) if len(room) else room
        return self._model.decoder(self._grammar[1], voice)


def _apart(utterance: Utterance) -> tuple[Samples, Samples]:
    """The speech, and some of the room's noise from before it, if the recording has any."""
    lead = round(LEAD_SECONDS * RATE)
    if utterance.start < LEAD_SECONDS:
        return utterance.samples, silence(0)
    return utterance.samples[lead * 4 // 5 : -round(TAIL_SECONDS * RATE / 2)], utterance.samples[: lead // 2]


def _looped(room: Samples, seconds: float) -> Samples:
    return np.resize(np.concatenate([room, room[::-1]]), round(seconds * RATE))
