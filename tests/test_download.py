"""Fetching and loading models, against a server of the test's own on loopback."""

import contextlib
import errno
import hashlib
import io
import json
import os
import shutil
import sys
import tarfile
import threading
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import soundfile
from speech import recording
from support import run

from ghost_voice import cli
from ghost_voice.audio.chunks import RATE
from ghost_voice.cli import meanings, recognizers
from ghost_voice.download import fetch
from ghost_voice.download.install import installed, single_file, unzip
from ghost_voice.download.pins import Pinned, PinnedFile, pinned
from ghost_voice.hearing.recognize.vosk_model import VoskModel
from ghost_voice.lexicon import wordnet
from ghost_voice.problem import DamagedModel, Problem


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


SIZE = 1_000_000
GOOD = zipped({"tiny/am/final.mdl": b"x" * SIZE})


class Server:
    """The first part of a path says how it behaves."""

    def __init__(self):
        self.data, self.requests, self.release = GOOD, Counter(), threading.Event()
        self.resumed_at = []

    def pin(self, *behaviours, data=GOOD, name="tiny"):
        self.data = data
        sources = [f"{self.url}/{each}" for each in behaviours]
        return Pinned(name, "none", [PinnedFile(len(data), hashlib.sha256(data).hexdigest(), sources)])

    def answer(self, request):
        how = request.path.split("/")[1]
        self.requests[how] += 1
        first = self.requests[how] == 1
        if how == "slow":
            self.release.wait(1.7)
        if how == "silent":
            self.release.wait(120)
        elif how == "missing" or (how == "flaky" and first):
            request.send_error(404 if how == "missing" else 503)
        else:
            asked = request.headers["Range"] if how not in ("cut", "stalled", "no-ranges") else None
            start = int(asked.removeprefix("bytes=").rstrip("-")) if asked else 0
            rest = (self.data[::-1] if how == "corrupt" else self.data)[start:]
            request.send_response(206 if asked else 200)
            request.send_header("Content-Length", str(len(rest)))
            if asked:
                request.send_header("Content-Range", f"bytes {start}-{len(self.data) - 1}/{len(self.data)}")
                self.resumed_at.append(start)
            request.end_headers()
            if how in ("cut", "stalled") or (how in ("drops", "no-ranges") and first):
                rest = rest[: len(rest) * 9 // 10]
            with contextlib.suppress(ConnectionError):
                request.wfile.write(rest[:100_000] if how == "stutters" else rest)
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
    monkeypatch.setattr(fetch, "PAUSES", [0] * len(fetch.PAUSES))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,)).start()
        ours.url = f"http://127.0.0.1:{listening.server_port}"
        yield ours
        ours.release.set()
        listening.shutdown()


def install(pin, folder, hurry=None):
    return installed(pin, folder, unzip, lambda path: path, hurry)


def visible(folder):
    return [path.name for path in folder.iterdir() if not path.name.startswith(".")]


@pytest.mark.parametrize(
    "sources", ["good", "flaky", "no-ranges", "missing good", "corrupt good", "cut good", "silent good"]
)
def test_it_tries_again_and_then_the_next_source(server, tmp_path, capsys, sources):
    folder = install(server.pin(*sources.split()), tmp_path)
    assert (folder / "am/final.mdl").stat().st_size == SIZE
    assert visible(tmp_path) == ["tiny"] and not (tmp_path / ".tiny.partial").exists()
    told = capsys.readouterr().err
    assert told.startswith("Downloading tiny (1 MB)") and "100%" in told


def test_a_dead_first_source_is_not_waited_for(server, tmp_path, monkeypatch):
    """It is still holding its one request when the model is in place."""
    monkeypatch.setattr(fetch, "STALL_SECONDS", 100)
    install(server.pin("silent", "good"), tmp_path)
    assert server.requests == {"silent": 1, "good": 1}


def test_a_slow_server_is_waited_for_even_by_a_table_in_a_hurry(server, tmp_path):
    assert install(server.pin("slow"), tmp_path, recognizers.TABLE_WAITING).is_dir()


def test_a_source_that_was_silent_gets_a_short_wait_for_a_day(server, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Problem, match="did not answer"):
        patch.setattr(fetch, "ANSWER_SECONDS", 0.1)
        install(server.pin("silent"), tmp_path, 0.1)
    with pytest.raises(Problem, match="did not answer"):
        install(server.pin("slow"), tmp_path, 0.1)
    os.utime(tmp_path / ".tiny.partial/silent", (0, 0))
    assert install(server.pin("slow"), tmp_path, 0.1).is_dir()


def test_a_download_that_drops_near_its_end_carries_on(server, tmp_path):
    install(server.pin("drops"), tmp_path)
    assert len(server.resumed_at) == 1 and server.resumed_at[0] > 0.8 * SIZE


def test_it_carries_on_for_as_long_as_it_gets_further(server, tmp_path):
    install(server.pin("stutters"), tmp_path)
    assert len(server.resumed_at) >= 10


def test_the_next_start_carries_on_too(server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "PAUSES", ())
    with pytest.raises(Problem, match="carry on from where it stopped"):
        install(server.pin("drops"), tmp_path)
    assert install(server.pin("drops"), tmp_path).is_dir() and server.resumed_at[0] > 0.8 * SIZE


@pytest.mark.parametrize("size", [500, 3 * SIZE])
def test_a_spoiled_beginning_is_fetched_afresh(server, tmp_path, size):
    (tmp_path / ".tiny.partial/files").mkdir(parents=True)
    (tmp_path / ".tiny.partial/files/good").write_bytes(b"?" * size)
    assert install(server.pin("good"), tmp_path).is_dir()


@pytest.mark.parametrize(("refusals", "moved"), [(3, True), (1000, False)])
def test_a_download_that_a_virus_scanner_holds_is_kept(server, tmp_path, monkeypatch, refusals, moved):
    rename, left = Path.rename, iter(range(refusals))

    def held(path, target):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", held)
        patch.setattr("ghost_voice.download.install.RENAME_PAUSES", [0] * 5)
        assert (install(server.pin("good"), tmp_path) / "am/final.mdl").stat().st_size == SIZE
    assert (tmp_path / "tiny").exists() == moved
    assert install(server.pin("good"), tmp_path) == tmp_path / "tiny" and server.requests == {"good": 1}


def test_a_sound_model_that_will_not_load_is_not_fetched_again(server, tmp_path):
    def refuse(_):
        try:
            raise RuntimeError("no int8 on this processor")
        except RuntimeError:
            raise DamagedModel("It is damaged.") from None

    for _ in range(2):
        with pytest.raises(Problem, match="would not load: no int8 on this processor"):
            installed(server.pin("good"), tmp_path, unzip, refuse)
    assert server.requests == {"good": 1}


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.EIO])
def test_only_a_full_disk_is_blamed_on_the_disk(server, tmp_path, monkeypatch, capsys, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    with pytest.raises(Problem) as raised:
        installed(server.pin("good"), tmp_path, fail, Path)
    monkeypatch.setattr(cli, "_run", fail)
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    assert cli.main([]) == 1
    for said in (str(raised.value).lower(), capsys.readouterr().err):
        assert os.strerror(code).lower() in said and ("free some space" in said) == (code == errno.ENOSPC)


NO_RUNTIME = "Could not find module 'ctranslate2.dll' (or one of its dependencies)"


@pytest.mark.parametrize(
    ("library", "code", "cause", "left"),
    [
        ("ctranslate2", f"raise FileNotFoundError({NO_RUNTIME!r})", NO_RUNTIME, "Vosk"),
        ("ctranslate2", "import os; os.abort()", "ctranslate2 crashes on this computer", "Vosk"),
        ("vosk", "raise OSError('libatomic.so.1: cannot open')", "sudo apt install libatomic1", "Whisper"),
    ],
    ids=["no runtime", "crash", "no libatomic"],
)
def test_a_recognizer_that_will_not_load_is_named_and_the_other_plays(tmp_path, library, code, cause, left):
    (tmp_path / f"{library}.py").write_text(code)
    soundfile.write(tmp_path / "game.wav", recording("Charlie"), RATE)
    broken = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = run("--json", "--players", "Ann,Ben", "--audio", tmp_path / "game.wav", env=broken, cwd=tmp_path)
    assert json.loads(done.stdout.splitlines()[-1])["fragment"] == "C"
    assert cause in done.stderr and f"with {left} alone" in done.stderr and "space" not in done.stderr


@pytest.mark.parametrize("error", [FileNotFoundError(NO_RUNTIME), ImportError(NO_RUNTIME)])
def test_any_other_library_that_will_not_load_is_named(monkeypatch, capsys, error):
    def fail(_):
        raise error

    monkeypatch.setattr(cli, "_run", fail)
    monkeypatch.setattr(sys, "platform", "win32")
    assert cli.main([]) == 1
    assert f"{NO_RUNTIME}. Install Microsoft's latest Visual C++" in capsys.readouterr().err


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
def test_a_bad_download_leaves_no_model(server, tmp_path, monkeypatch, behaviour, data, cause):
    monkeypatch.setattr(fetch, "STALL_SECONDS", 0.3 if behaviour == "stalled" else 20)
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
    (tmp_path / ".tiny.partial/building/tiny/stale").mkdir(parents=True)  # as a kill would leave it
    assert not (install(server.pin("good"), tmp_path) / "stale").exists()


def test_copies_that_start_at_once_share_one_download(server, tmp_path):
    pin = server.pin("good")
    with ThreadPoolExecutor(4) as pool:
        folders = list(pool.map(lambda _: install(pin, tmp_path), range(4)))
    assert all((each / "am/final.mdl").stat().st_size == SIZE for each in folders)
    assert server.requests == {"good": 1}


@pytest.mark.parametrize("spoil", [lambda file: file.write_bytes(b"y" * SIZE), lambda file: file.unlink()])
def test_a_damaged_model_of_ours_is_named_and_fetched_again(server, tmp_path, capsys, spoil):
    file = install(server.pin("good"), tmp_path) / "am/final.mdl"
    spoil(file)
    install(server.pin("good"), tmp_path)
    assert file.read_bytes() == b"x" * SIZE and f"{tmp_path / 'tiny'} is damaged" in capsys.readouterr().err


def test_a_voice_is_one_file_and_is_checked_too(server, tmp_path):
    single_file(server.pin("good"), tmp_path).write_bytes(b"cut")
    assert single_file(server.pin("good"), tmp_path).read_bytes() == GOOD


@pytest.mark.parametrize("key", ["vosk", "whisper", "piper", "piper_config", "wordnet"])
def test_the_mirror_covers_every_download(monkeypatch, key):
    monkeypatch.setenv("GHOST_VOICE_MIRROR", "http://127.0.0.1:1/models/")
    assert all(each.sources == [f"http://127.0.0.1:1/models/{each.name}"] for each in pinned(key).files)


def test_wordnet_is_fetched_where_the_system_has_none(server, tmp_path, monkeypatch):
    packed, system = io.BytesIO(), meanings.at_hand().folder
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
    server, tmp_path, monkeypatch, capsys, lacking, left
):
    monkeypatch.delenv(lacking)
    monkeypatch.setenv("GHOST_VOICE_MIRROR", f"{server.url}/silent")
    soundfile.write(tmp_path / "game.wav", recording("Charlie;Alpha"), RATE)
    monkeypatch.setattr(fetch, "ANSWER_SECONDS", 0.3)
    assert cli.main(["--json", "--players", "Ann,Ben", "--audio", str(tmp_path / "game.wav")]) == 0
    done = capsys.readouterr()
    state = json.loads(done.out.splitlines()[-1])
    asked = left == "Whisper" and state["fragment"] == "C" and state["say"].startswith("Alpha, or")
    assert state["fragment"] == "CA" or asked  # test_hearing has that question as an expected failure
    assert done.err.count(f"with {left} alone") == 1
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
