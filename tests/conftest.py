import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def dead_port():
    """A loopback port that is ours, and refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, dead_port):
    """No test touches the real data folder or the network."""
    monkeypatch.setenv("GHOST_VOICE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GHOST_VOICE_MIRROR", f"http://127.0.0.1:{dead_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model_folder():
    folder = os.environ.get("GHOST_VOICE_MODEL")
    assert folder, "Run the tests with scripts/test, or set GHOST_VOICE_MODEL."
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def model(model_folder):
    from ghost_voice.hearing.recognizer import SpeechModel

    return SpeechModel(model_folder)
