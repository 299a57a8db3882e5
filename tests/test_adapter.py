"""The adapter between Whisper's encoder and decoder, in voices that its training never heard."""

import sys

import numpy as np
import pytest
from speech import VOICES, in_a_room, said

from benchmarks import room
from ghost_voice.hearing import weights
from ghost_voice.hearing.recognize.whisper_model import START, WhisperModel
from ghost_voice.hearing.recognize.whisper_recognizer import FILES, WhisperRecognizer
from ghost_voice.hearing.segment import Segmenter
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Stage
from training.decoder import Decoder
from training.transcripts import written

ON_A_MOVE = Expectation(Stage.MOVE, "CA")


@pytest.fixture(scope="module")
def whisper(whisper_folder):
    return WhisperRecognizer(WhisperModel(whisper_folder), weights.networks(FILES), Language.load())


def utterance(text, voice=VOICES[0]):
    segmenter = Segmenter()
    return next(filter(None, (segmenter.feed(each, 5) for each in room.pieces(in_a_room(said(text, voice))))))


def test_a_sentences_last_letter_is_written_as_a_letter_more_often(whisper):
    adapted = alone = 0
    for voice in VOICES:
        for letter in "RUYNBS":
            heard = whisper.recognize(utterance(f"Then I had better say {letter}", voice), ON_A_MOVE)
            adapted += heard.best[-1] == letter.lower()
            alone += heard.unadapted.best[-1] == letter.lower()
    assert adapted > alone and adapted >= 4 * len(VOICES)


@pytest.mark.parametrize("text", ["the window in the kitchen is open", "we have not finished our dinner"])
def test_talk_is_still_written_as_it_was_said(whisper, text):
    assert whisper.recognize(utterance(text), ON_A_MOVE).best == tuple(text.split())


def test_a_name_and_a_lone_letter_are_left_to_whisper_alone(whisper):
    assert not whisper.recognize(utterance("My name is Beatrice"), Expectation(Stage.NAME)).unadapted
    assert not whisper.recognize(utterance("B"), ON_A_MOVE).unadapted


@pytest.mark.skipif(sys.platform != "linux", reason="the training is only run on Linux")
def test_the_decoder_that_it_is_trained_through_is_the_one_that_runs(whisper, whisper_folder):
    import torch

    model, decoder = whisper.model, Decoder(whisper_folder)
    states = model.encode(utterance("the window in the kitchen is open").samples)
    numbers, logits = model.decode(states, 20)
    tokens = decoder.tokens_of(written("the window in the kitchen is open"))
    assert tokens[len(START) : -1] == numbers
    heard = torch.from_numpy(np.concatenate([states, model.silence_after(len(states))])).to(decoder.type)
    after = decoder.states(torch.tensor([tokens[:-1]]), heard[None])[0, len(START) - 1 :]
    ours = (after @ decoder.embeddings(slice(None)).T).float().numpy()
    assert np.abs(ours - logits).mean() < logits.std() / 4
    assert ours.argmax(axis=1).tolist() == tokens[len(START) :]
