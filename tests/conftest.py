import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # so that no test reaches the desktop's own services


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
    for variable in ("HOME", "USERPROFILE"):  # where a game goes that cannot be saved
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GHOST_VOICE_ADDRESS", "127.0.0.2")  # so that "the local network" is loopback too
    monkeypatch.setenv("BROWSER", "true")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model_folder():
    folder = os.environ.get("GHOST_VOICE_MODEL")
    assert folder, "Run the tests with scripts/test, or set GHOST_VOICE_MODEL."
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def vosk(model_folder):
    from ghost_voice.hearing.recognize.vosk_model import VoskModel

    return VoskModel(model_folder)


@pytest.fixture(scope="session")
def whisper_folder():
    folder = os.environ.get("GHOST_VOICE_WHISPER")
    assert folder, "Run the tests with scripts/test, or set GHOST_VOICE_WHISPER."
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def listen_with(vosk, whisper_folder):
    """Makes a listener that has learned nothing yet, on models that are loaded once."""
    from support import shipped

    from ghost_voice.hearing import weights
    from ghost_voice.hearing.caution import Caution
    from ghost_voice.hearing.listener import Listener
    from ghost_voice.hearing.recognize import VOSK, WHISPER
    from ghost_voice.hearing.recognize.vosk_recognizer import VoskRecognizer
    from ghost_voice.hearing.recognize.whisper_model import WhisperModel
    from ghost_voice.hearing.recognize.whisper_recognizer import FILES, WhisperRecognizer
    from ghost_voice.language import Language

    language, everyday = Language.load(), shipped("common")
    whisper = WhisperRecognizer(WhisperModel(whisper_folder), weights.networks(FILES), language)

    def listener(choice="both", caution=Caution.NORMAL):
        both = {VOSK: VoskRecognizer(vosk, everyday, language), WHISPER: whisper}
        return Listener(
            {name: both[name] for name in both if choice in (name, "both")}, everyday, language, caution
        )

    return listener
