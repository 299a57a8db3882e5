"""Whisper's encoder, cut short as it loads."""

import numpy as np
from speech import said

from ghost_voice.hearing.recognize import whisper_model
from ghost_voice.hearing.recognize.whisper_layers import first_layers
from ghost_voice.hearing.recognize.whisper_model import WhisperModel


def test_the_layers_that_are_kept_compute_what_they_did(whisper_folder, monkeypatch):
    sound = said("B as in bravo").astype(np.float32)
    halved = WhisperModel(whisper_folder)
    monkeypatch.setattr(whisper_model, "_EARLY_LAYERS", 6)
    whole = WhisperModel(whisper_folder)
    length = len(whole.encode_halfway(sound)) * whisper_model.FRAME
    uncut = whole._states(whole._network, sound, length)
    assert np.array_equal(whole.encode_halfway(sound), uncut)
    assert not np.allclose(halved.encode_halfway(sound), uncut, atol=0.1)


def test_the_cut_model_leaves_out_the_bulk(whisper_folder):
    file = whisper_folder / "model.bin"
    with file.open("rb") as model:
        assert len(first_layers(model, 3).getvalue()) < file.stat().st_size / 3
