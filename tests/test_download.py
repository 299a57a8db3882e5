"""Fetching and loading models, against a server of the test's own on loopback."""

import hashlib
import io
import json
import shutil
import tarfile
import threading
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import soundfile
from speech import recording
from support import run

from ghost_voice.audio.chunks import RATE
from ghost_voice.cli import meanings, recognizers
from ghost_voice.download import fetch
from ghost_voice.download.install import installed, single_file, unzip
from ghost_voice.download.pins import Pinned, PinnedFile, pinned
from ghost_voice.hearing.recognize.vosk_model import VoskModel
from ghost_voice.lexicon import wordnet
from ghost_voice.problem import Problem


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


GOOD = zipped({"tiny/am/final.mdl": b"x" * 200_000})


class Server:
    """The first part of a path says how it behaves."""

    def __init__(self):
        self.data, self.requests, self.release = GOOD, Counter(), threading.Event()

    def pin(self, *behaviours, data=GOOD, name="tiny"):
        self.data = data
        sources = [f"{self.url}/{each}" for each in behaviours]
        return Pinned(name, "none", [PinnedFile(len(data), hashlib.sha256(data).hexdigest(), sources)])

    def answer(self, request):
        how = request.path.split("/")[1]
        self.requests[how] += 1
        if how == "silent":
            self.release.wait(120)
        elif how == "missing" or (how == "flaky" and self.requests[how] == 1):
            request.send_error(404 if how == "missing" else 503)
        else:
            request.send_response(200)
            request.send_header("Content-Length", str(len(self.data)))
            request.end_headers()
            half = self.data[: len(self.data) // 2]
            request.wfile.write(
                {"corrupt": self.data[::-1], "cut": half, "stalled": half}.get(how, self.data)
            )
            if how == "stalled":
                self.release.wait(30)


@pytest.fixture
def server(monkeypatch):
    ours = Server()
    handler = type(
        "Handler",
        (BaseHTTPRequestHandler,),
        {"do_GET": lambda self: ours.answer(self), "log_message": lambda *_: None},
    )
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))  # between retries
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,)).start()
        ours.url = f"http://127.0.0.1:{listening.server_port}"
        yield ours
        ours.release.set()
        listening.shutdown()


def install(pin, folder, patience=None):
    return installed(pin, folder, unzip, lambda path: path, patience)


def visible(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock"]


@pytest.mark.parametrize("sources", ["good", "flaky", "missing good", "corrupt good", "cut good"])
def test_it_tries_again_and_then_the_next_source(server, tmp_path, capsys, sources):
    folder = install(server.pin(*sources.split()), tmp_path)
    assert (folder / "am/final.mdl").stat().st_size == 200_000
    assert visible(tmp_path) == ["tiny"]
    told = capsys.readouterr().err
    assert told.startswith("Downloading tiny (1 MB)") and "100%" in told


def test_once_installed_it_needs_no_network(server, tmp_path):
    assert install(server.pin("good"), tmp_path) == install(server.pin("missing"), tmp_path)
    assert server.requests == {"good": 1}


@pytest.mark.parametrize(
    ("behaviour", "data", "cause"),
    [
        ("corrupt", GOOD, "checksum"),
        ("cut", GOOD, "connection failed"),
        ("stalled", GOOD, "timed out"),
        ("missing", GOOD, "error 404"),
        ("good", b"no zip", "not a sound zip"),
        ("good", zipped({"tiny/a": "", "../outside": ""}), "outside"),
    ],
    ids=["corrupt", "cut", "stalled", "missing", "no zip", "stray path"],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, monkeypatch, behaviour, data, cause):
    monkeypatch.setattr(fetch, "TIMEOUT_SECONDS", 0.3 if behaviour == "stalled" else 20)
    with pytest.raises(Problem, match=cause):
        install(server.pin(behaviour, data=data), tmp_path / "models")
    assert (visible(tmp_path), visible(tmp_path / "models")) == (["models"], [])


def test_an_interruption_leaves_no_model_and_the_next_try_works(server, tmp_path, monkeypatch):
    def interrupted(archive, into):
        archive.extract(archive.namelist()[0], into)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(zipfile.ZipFile, "extractall", interrupted)
        install(server.pin("good"), tmp_path)
    assert visible(tmp_path) == []
    (tmp_path / ".tiny.partial/tiny/stale").mkdir(parents=True)  # as a kill would leave it
    assert not (install(server.pin("good"), tmp_path) / "stale").exists()


def test_copies_that_start_at_once_share_one_download(server, tmp_path):
    pin = server.pin("good")
    with ThreadPoolExecutor(4) as pool:
        folders = list(pool.map(lambda _: install(pin, tmp_path), range(4)))
    assert all((each / "am/final.mdl").stat().st_size == 200_000 for each in folders)
    assert server.requests == {"good": 1}


@pytest.mark.parametrize("spoil", [lambda file: file.write_bytes(b"y" * 200_000), lambda file: file.unlink()])
def test_a_damaged_model_of_ours_is_named_and_fetched_again(server, tmp_path, capsys, spoil):
    file = install(server.pin("good"), tmp_path) / "am/final.mdl"
    spoil(file)
    install(server.pin("good"), tmp_path)
    assert (
        file.read_bytes() == b"x" * 200_000 and f"{tmp_path / 'tiny'} is damaged" in capsys.readouterr().err
    )


def test_a_voice_is_one_file_and_is_checked_too(server, tmp_path):
    single_file(server.pin("good"), tmp_path).write_bytes(b"cut")
    assert single_file(server.pin("good"), tmp_path).read_bytes() == GOOD


@pytest.mark.parametrize("key", ["vosk", "whisper", "piper", "piper_config", "wordnet"])
def test_the_mirror_covers_every_download(monkeypatch, key):
    monkeypatch.setenv("GHOST_VOICE_MIRROR", "http://127.0.0.1:1/models/")
    assert all(each.sources == [f"http://127.0.0.1:1/models/{each.name}"] for each in pinned(key).files)


def test_wordnet_is_fetched_where_the_system_has_none(server, tmp_path, monkeypatch):
    packed, system = io.BytesIO(), meanings.at_hand()._folder
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name in wordnet.FILES:
            archive.add(system / name, f"dict/{name}")
    monkeypatch.setenv("GHOST_VOICE_WORDNET", str(tmp_path / "nowhere"))
    with pytest.raises(Problem, match="Meanwhile I can give no meanings"):
        meanings.fetched(5)
    pin = server.pin("good", data=packed.getvalue())
    monkeypatch.setattr(meanings, "pinned", lambda _: pin)
    assert meanings.at_hand() is None
    assert meanings.fetched().define("MICE").base == meanings.at_hand().define("MICE").base == "MOUSE"


def cut_graph(folder):
    graph = folder / "graph/HCLr.fst"
    graph.write_bytes(graph.read_bytes()[: graph.stat().st_size // 2])


def test_the_real_vosk_model_installs_and_a_cut_one_from_an_earlier_release_is_replaced(
    server, home, model_folder, monkeypatch
):
    name = pinned("vosk").name
    files = {f"{name}/{path.relative_to(model_folder).as_posix()}": path for path in model_folder.rglob("*")}
    data = zipped({name: path.read_bytes() for name, path in files.items() if path.is_file()})
    monkeypatch.setattr(recognizers, "pinned", lambda _: replace(server.pin("good", data=data), name=name))
    cut_graph(shutil.copytree(model_folder, home / "models" / name))
    assert recognizers.vosk_model(None).knows("bravo") and server.requests == {"good": 1}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "no model folder"),
        (lambda folder: shutil.rmtree(folder / "am"), "not a Vosk model"),
        (
            lambda folder: (folder / "graph/HCLr.fst").rename(folder / "graph/HCLG.fst"),
            "does not support grammars",
        ),
        (lambda folder: (folder / "conf/mfcc.conf").unlink(), "has lost conf/mfcc.conf"),
        (lambda folder: (folder / "am/final.mdl").write_bytes(b"junk"), "damaged"),
        (cut_graph, "damaged"),
    ],
)
def test_an_unfit_model_that_was_named_is_refused_clearly_and_left_alone(
    model_folder, tmp_path, spoil, cause
):
    spoil(shutil.copytree(model_folder, tmp_path / "model"))
    before = sorted(tmp_path.glob("model/**/*"))
    with pytest.raises(Problem, match=cause):
        recognizers.new_listener("both", tmp_path / "model")
    assert sorted(tmp_path.glob("model/**/*")) == before


@pytest.mark.parametrize("name", ["model.bin", "vocabulary.json", "silence.npy"])
def test_a_cut_whisper_model_is_named(whisper_folder, tmp_path, name):
    folder = shutil.copytree(whisper_folder, tmp_path / "whisper")
    (folder / name).write_bytes((folder / name).read_bytes()[:5000])
    with pytest.raises(Problem, match=r"Whisper model in .*whisper is missing or damaged"):
        recognizers.whisper_model(folder)


@pytest.mark.parametrize(
    ("lacking", "left"), [("GHOST_VOICE_MODEL", "Whisper"), ("GHOST_VOICE_WHISPER", "Vosk")]
)
def test_with_one_model_and_a_silent_network_it_plays_and_says_so_once(
    server, tmp_path, monkeypatch, lacking, left
):
    monkeypatch.delenv(lacking)
    monkeypatch.setenv("GHOST_VOICE_MIRROR", f"{server.url}/silent")
    soundfile.write(tmp_path / "game.wav", recording("Charlie;Alpha"), RATE)
    done = run("--json", "--players", "Ann,Ben", "--audio", tmp_path / "game.wav")
    assert json.loads(done.stdout.splitlines()[-1])["fragment"] == "CA"
    assert done.stderr.count(f"with {left} alone") == 1
    assert server.requests == {"silent": 1}  # asked once, with no download to time out and retry


def test_only_the_chosen_recognizer_is_fetched_and_a_typed_game_fetches_nothing(
    server, tmp_path, monkeypatch
):
    monkeypatch.delenv("GHOST_VOICE_WHISPER")
    monkeypatch.setenv("GHOST_VOICE_MIRROR", f"{server.url}/missing")
    recognizers.new_listener("vosk")
    monkeypatch.delenv("GHOST_VOICE_MODEL")
    assert run("--typed", "--mute", "--players", "Ann,Ben").returncode == 0
    assert not server.requests


def test_an_old_flat_model_in_an_accented_folder_loads_and_is_not_edited(model_folder, tmp_path):
    folder = tmp_path / "modèle"
    shutil.copytree(model_folder / "ivector", folder / "ivector")
    for path in model_folder.rglob("*.*"):
        if path.parent.name != "ivector" and path.name != "model.conf":
            shutil.copy(path, folder)
    before = sorted(folder.rglob("*"))
    assert VoskModel(folder).knows("bravo")
    assert sorted(folder.rglob("*")) == before
