"""The downloader, against a server of the test's own on loopback."""

import hashlib
import io
import shutil
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ghost_voice.download.fetch import Pinned, fetch, pinned
from ghost_voice.download.install import find_model, install
from ghost_voice.hearing.recognizer import SpeechModel
from ghost_voice.problem import Problem


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


GOOD = zipped({"tiny/am/final.mdl": b"x" * 200_000})


@pytest.fixture
def serve():
    """Gives a pin for some bytes, whose sources each behave as named."""
    body, release = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            data = body[0]
            if self.path == "/missing":
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write({"/good": data, "/corrupt": data[::-1]}.get(self.path, data[: len(data) // 2]))
            if self.path == "/stalled":
                release.wait(30)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def pin(*behaviours, data=GOOD):
            body[:] = [data]
            sources = [f"http://127.0.0.1:{server.server_port}/{each}" for each in behaviours]
            return Pinned("tiny", "none", len(data), hashlib.sha256(data).hexdigest(), sources)

        yield pin
        release.set()
        server.shutdown()


def visible(folder):
    return [path.name for path in folder.iterdir() if path.name != ".lock"]


@pytest.mark.parametrize("first", ["good", "missing", "corrupt", "cut"])
def test_the_second_source_covers_for_the_first(serve, tmp_path, capsys, first):
    folder = install(serve(first, "good"), tmp_path, unzip=True)
    assert (folder / "am/final.mdl").stat().st_size == 200_000
    assert visible(tmp_path) == ["tiny"]
    assert "100%" in capsys.readouterr().err


def test_once_installed_it_needs_no_network(serve, tmp_path):
    folder = install(serve("good"), tmp_path, unzip=True)
    assert install(replace(serve(), sources=[]), tmp_path, unzip=True) == folder


def test_a_stalled_source_times_out(serve, tmp_path):
    with pytest.raises(Problem, match="timed out"):
        fetch(serve("stalled"), tmp_path / "file", timeout=0.3)


@pytest.mark.parametrize(
    ("behaviour", "data", "cause"),
    [
        ("corrupt", GOOD, "checksum"),
        ("cut", GOOD, "Could not download"),
        ("good", b"no zip", "not a sound zip"),
        ("good", zipped({"tiny/a": "", "../outside": ""}), "outside"),
    ],
    ids=["corrupt", "cut", "no zip", "stray path"],
)
def test_a_bad_download_leaves_nothing(serve, tmp_path, behaviour, data, cause):
    with pytest.raises(Problem, match=cause):
        install(serve(behaviour, data=data), tmp_path / "models", unzip=True)
    assert (visible(tmp_path), visible(tmp_path / "models")) == (["models"], [])


def test_an_interruption_leaves_no_model_and_the_next_try_works(serve, tmp_path, monkeypatch):
    def interrupted(archive, into):
        archive.extract(archive.namelist()[0], into)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(zipfile.ZipFile, "extractall", interrupted)
        install(serve("good"), tmp_path, unzip=True)
    assert visible(tmp_path) == []
    (tmp_path / ".partial/unpacked/tiny/stale").mkdir(parents=True)  # as a kill would leave it
    assert visible(install(serve("good"), tmp_path, unzip=True)) == ["am"]


def test_the_real_model_installs_and_is_found_and_loads(serve, home, model_folder, monkeypatch):
    name = pinned("vosk").name
    files = {f"{name}/{path.relative_to(model_folder).as_posix()}": path for path in model_folder.rglob("*")}
    data = zipped({name: path.read_bytes() for name, path in files.items() if path.is_file()})
    monkeypatch.delenv("GHOST_VOICE_MODEL")
    folder = install(replace(serve("good", data=data), name=name), home / "models", unzip=True)
    assert find_model(None, home) == folder
    assert SpeechModel(folder).knows("bravo")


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
    ],
)
def test_an_unfit_model_is_refused_clearly(model_folder, tmp_path, spoil, cause):
    spoil(shutil.copytree(model_folder, tmp_path / "model"))
    with pytest.raises(Problem, match=cause):
        SpeechModel(tmp_path / "model")


def test_an_old_flat_model_in_an_accented_folder_loads_and_is_not_edited(model_folder, tmp_path):
    folder = tmp_path / "modèle"
    shutil.copytree(model_folder / "ivector", folder / "ivector")
    for path in model_folder.rglob("*.*"):
        if path.parent.name != "ivector" and path.name != "model.conf":
            shutil.copy(path, folder)
    before = sorted(folder.rglob("*"))
    assert SpeechModel(folder).knows("bravo")
    assert sorted(folder.rglob("*")) == before
