"""The training, on too little speech to be of use, and the contract between features and weights."""

import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from speech import said
from support import ROOT

from benchmarks import room, talk
from ghost_voice.audio.chunks import RATE
from ghost_voice.hearing import weights
from ghost_voice.hearing.interpret.candidates import Candidate
from ghost_voice.hearing.interpret.features import Sort
from ghost_voice.hearing.recognize import VOSK, voice_print
from ghost_voice.hearing.recognize.whisper_recognizer import FILES
from training import cache, moments, recordings
from training.head import HEADS
from training.plan import FOLDS, Plan


@pytest.fixture
def corpus(tmp_path):
    rng = np.random.default_rng(0)
    clips = [
        ("room", "", "", room.made_up_response(0.3, rng) / 10),
        ("noise", "", "", rng.normal(0, 0.1, RATE)),
    ]
    for speaker, text in enumerate(("we could see the sea from there", "nobody has fed the cat today")):
        clips.append(("talk", text, f"talker {speaker}", said(text)))
    rows = ["audio\tkind\ttext\tspeaker\tsource\tuse", "missing.flac\tletter\ta\tsomeone\tmade\ttest"]
    for number, (kind, text, speaker, sound) in enumerate(clips):
        soundfile.write(tmp_path / f"{number}.flac", sound, RATE)
        rows.append(f"{number}.flac\t{kind}\t{text}\t{speaker}\tmade\ttrain")
    (tmp_path / "manifest.tsv").write_text("\n".join(rows) + "\n")
    return tmp_path


@pytest.mark.skipif(sys.platform != "linux", reason="the training needs Debian's sox and espeak-ng")
def test_one_command_rebuilds_every_weights_file_and_reads_no_test_clip(corpus):
    out = corpus / "out"
    command = [sys.executable, "-m", "training", corpus, "--tiny", "--jobs", "1", "--out", out]
    done = subprocess.run([*command, "--cache", corpus / "cache"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    committed = [*(ROOT / "ghost_voice").rglob("*.npz"), *weights.FOLDER.glob("*.json")]
    assert {each.name for each in out.iterdir()} == {each.name for each in committed}
    assert sum(each.stat().st_size for each in committed) <= 6_000_000
    assert weights.fitted(out).keys() == weights.fitted().keys()
    for name in (*FILES, voice_print.FILE):
        rebuilt, ours = weights.network(name, out), weights.network(name)
        assert {layer: each.shape for layer, each in rebuilt.items()} == {
            n: each.shape for n, each in ours.items()
        }
        assert all(np.isfinite(each).all() for each in rebuilt.values())
    assert "development loss" in done.stdout and "read talk" in done.stdout
    folds = sorted((corpus / "cache" / "folds").iterdir())
    assert [weights.fitted(each).keys() for each in folds] == [weights.fitted().keys()] * FOLDS
    heard = {each: json.loads((each / talk.SPEAKERS_HEARD).read_bytes()) for each in folds}
    sentences = list(talk.sentences(corpus, corpus, corpus / "cache" / "folds"))
    assert {each.speaker for each in sentences} == {"talker 0", "talker 1"}
    for sentence in sentences:
        assert [fold for fold in folds if sentence.speaker not in heard[fold]] == [sentence.fold]


def test_a_cache_is_keyed_by_what_made_it(corpus, monkeypatch):
    def keys(edited=None):
        read = type(ROOT).read_bytes
        with monkeypatch.context() as patched:
            patched.setattr(type(ROOT), "read_bytes", lambda path: read(path) + b"#" * (path == edited))
            cache.key.cache_clear()
            cache.digest.cache_clear()
            return [cache.key(each, Plan((corpus,))) for each in (HEADS, recordings.PLAY, moments.MOMENTS)]

    def changed(edited):
        return [one != other for one, other in zip(keys(edited), keys(), strict=True)]

    hearing = ROOT / "ghost_voice" / "hearing"
    assert changed(corpus / "manifest.tsv") == changed(ROOT / "training/acoustics.py") == [True, True, True]
    assert changed(hearing / "segment.py") == changed(ROOT / "grammars/moves.toml") == [False, True, True]
    assert changed(hearing / "interpret/priors.py") == [False, False, True]
    assert changed(hearing / "decide.py") == [False, False, False]


@pytest.mark.parametrize("spoil", [lambda rows: rows.pop("vosk score"), lambda rows: rows.update(gone=1.0)])
def test_weights_that_do_not_name_exactly_the_features_are_refused(tmp_path, spoil):
    stored = json.loads((weights.FOLDER / weights.FILE).read_bytes())
    spoil(stored[VOSK][Sort.LETTER])
    (tmp_path / weights.FILE).write_text(json.dumps(stored))
    with pytest.raises(ValueError, match=r"vosk score|gone"):
        weights.fitted(tmp_path)


def test_a_renamed_feature_is_an_error_and_not_a_silence():
    with pytest.raises(KeyError, match="vosk's score"):
        weights.fitted()[VOSK].scores([Candidate("B", None, Sort.LETTER, {"vosk's score": 1})])


def test_every_weight_does_something():
    """A feature that training never met is left at nothing."""
    stored = json.loads((weights.FOLDER / weights.FILE).read_bytes())
    assert not [
        (recognizers, sort, name)
        for recognizers, sorts in stored.items()
        for sort, weighed in sorts.items()
        for name, weight in weighed.items()
        if not weight
    ]
