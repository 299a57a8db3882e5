"""The commands that take or make audio files."""

import json
import shutil
from types import SimpleNamespace

import av
import numpy as np
import pytest
import soundfile
from speech import recording, said
from support import run

from benchmarks import room
from ghost_voice.audio.chunks import RATE, resampled
from ghost_voice.download.pins import pinned


def saved(path, lines, rate=RATE, channels=1):
    samples = resampled(recording(lines).astype(np.float32), RATE, rate)
    soundfile.write(path, np.tile(samples[:, None], channels), rate)
    return path


def printed(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_hear_takes_each_format_rate_and_layout(tmp_path):
    kinds = [("wav", 8000, 1), ("wav", 96000, 2), ("flac", 22050, 1), ("ogg", 48000, 2), ("mp3", 44100, 2)]
    files = [
        saved(tmp_path / f"{rate}.{suffix}", "Romeo", rate, channels) for suffix, rate, channels in kinds
    ]
    rows = printed(run("hear", "--json", "--fragment", "CA", *files))
    assert [row["audio"] for row in rows] == list(map(str, files))
    assert [[act["letter"] for act in row["heard"]] for row in rows] == [["R"]] * len(files)


def test_hear_follows_a_list_and_goes_on_past_a_bad_file(tmp_path):
    saved(tmp_path / "move.wav", "C, A, R")
    saved(tmp_path / "command.wav", "I challenge")
    (tmp_path / "bad.wav").write_text("not audio")
    rows = "".join(f"{name}.wav\tCA\tAnn\n" for name in ("move", "bad", "command"))
    (tmp_path / "list.tsv").write_text(f"audio\tfragment\tplayer\n{rows}")
    done = run("hear", "--json", "--list", tmp_path / "list.tsv")
    move, bad, command = (row["heard"] for row in printed(done))
    assert (move[0]["letter"], bad, command[0]["command"]) == ("R", [], "challenge")
    assert 0.6 < move[0]["at"] < soundfile.info(tmp_path / "move.wav").duration
    assert done.returncode == 1 and "bad.wav is not audio" in done.stderr


def test_hear_takes_a_defence_and_explains_itself_by_adding_keys(tmp_path):
    saved(tmp_path / "defence.wav", "Cabin. C, A, B, I, N")
    saved(tmp_path / "move.wav", "let's do R")
    (tmp_path / "list.tsv").write_text(
        "audio\tfragment\tplayer\tstage\ndefence.wav\tCA\tAnn\tdefence\nmove.wav\tCA\tBen\n"
    )
    plain, explained = (
        printed(run("hear", "--json", "--list", tmp_path / "list.tsv", *more)) for more in ([], ["--explain"])
    )
    assert [(act["act"], act["letters"]) for act in plain[0]["heard"]] == [("defence", "CABIN")]
    (why,) = explained[1]["explain"]
    assert [{key: row[key] for key in row if key != "explain"} for row in explained] == plain
    assert why["action"] == "act" and why["candidates"][0]["meaning"].startswith("R (")
    ways = [each for each in why["candidates"] if each["meaning"].startswith("R (")]
    assert sum(each["chance"] for each in ways) > 0.5
    assert any("vosk score" in each["features"] for each in ways)
    text = run("hear", "--explain", "--fragment", "CA", tmp_path / "move.wav").stdout
    assert all(part in text for part in ("R at", "vosk heard:", "meant for the referee", "vosk score"))


def test_an_unknown_stage_is_explained(tmp_path):
    (tmp_path / "list.tsv").write_text("audio\tfragment\tplayer\tstage\na.wav\tCA\tAnn\tattack\n")
    assert "Use move or defence" in run("hear", "--list", tmp_path / "list.tsv").stderr


def test_a_clip_with_no_quiet_around_it_is_heard_and_so_is_the_next(tmp_path):
    speech = said("R")
    loud = room.loud_frames(speech) * room.FRAME
    soundfile.write(tmp_path / "trimmed.wav", speech[loud[0] : loud[-1]], RATE)
    rows = printed(
        run(
            "hear",
            "--json",
            "--fragment",
            "CA",
            tmp_path / "trimmed.wav",
            saved(tmp_path / "padded.wav", "R"),
        )
    )
    assert [[act.get("letter") for act in row["heard"]] for row in rows] == [["R"], ["R"]]


def test_a_recorded_sitting_replays_the_same(tmp_path, monkeypatch):
    game = saved(tmp_path / "game.ogg", "Charlie;Alpha;Romeo;Delta", 44100, 2)
    flags = ("play", "--json", "--players", "Ann,Ben", "--audio")
    first = printed(run(*flags, game, "--record", tmp_path / "kept.wav"))
    assert first[-1]["losses"] == {"Ann": 0, "Ben": 1}
    monkeypatch.setenv("GHOST_VOICE_HOME", str(tmp_path / "another"))  # a first game opens with a tip
    assert printed(run(*flags, tmp_path / "kept.wav")) == first


def test_no_audio_is_kept_unless_asked_and_none_is_overwritten(tmp_path, home):
    game = saved(tmp_path / "game.wav", "Charlie")
    before, flags = game.read_bytes(), ("play", "--players", "Ann,Ben", "--audio", game)
    assert "C. Ben's turn." in run(*flags).stdout
    assert {path.suffix for path in home.rglob("*.*")} <= {".jsonl", ".lock"}
    assert "Choose another name" in run(*flags, "--record", game).stderr and game.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"RIFF"])
def test_a_file_that_is_no_recording_is_explained(tmp_path, home, content):
    (tmp_path / "game.wav").write_bytes(content)
    done = run("play", "--players", "Ann,Ben", "--audio", tmp_path / "game.wav")
    assert done.returncode == 1 and "WAV, FLAC, OGG or MP3" in done.stderr and not home.exists()


@pytest.mark.parametrize("recognizer", ["vosk", "whisper"])
def test_either_recognizer_alone_plays_the_demo_to_a_winner(recognizer):
    done = run("demo", "--mute", "--json", "--recognizer", recognizer)
    assert done.returncode == 0 and printed(done)[-1]["winners"], done.stderr


def test_the_demo_plays_to_a_winner_and_saves_its_sound(tmp_path):
    done = run("demo", "--mute", "--json", "--save", tmp_path / "demo.wav")
    assert done.returncode == 0, done.stderr
    last = printed(done)[-1]
    assert last["winners"] and sum(last["losses"].values()) == 4
    sound, rate = soundfile.read(tmp_path / "demo.wav")
    assert len(sound) > 30 * rate and sound.std() > 0.02


def encoded(path, samples, codec, seekable=True):
    with path.open("wb") as file:
        target = file if seekable else SimpleNamespace(write=file.write, name=path.name)
        with av.open(target, "w") as container:
            stream = container.add_stream(codec, RATE, layout="mono")
            frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
            frame.sample_rate = RATE
            container.mux([*stream.encode(frame), *stream.encode(None)])


def test_recordings_as_real_devices_make_them(tmp_path):
    sound = recording("Romeo")
    soundfile.write(tmp_path / "opposite phase.flac", np.c_[sound, -sound], RATE)
    soundfile.write(tmp_path / "one dead channel.flac", np.c_[0 * sound, sound], RATE)
    soundfile.write(tmp_path / "offset.wav", sound / 10 + 0.3, RATE)
    soundfile.write(tmp_path / "whole numbers.wav", sound * 32767, RATE, "FLOAT")
    soundfile.write(tmp_path / "eight bits.wav", sound * 3, RATE, "PCM_U8")
    encoded(tmp_path / "mémo.m4a", sound, "aac")
    encoded(tmp_path / "streamed.flac", sound, "flac", seekable=False)
    encoded(tmp_path / "tagged.mp3", sound, "mp3")
    with (tmp_path / "tagged.mp3").open("ab") as file:
        file.write(b"APETAGEX" + bytes(600))
    done = run("hear", "--json", "--fragment", "CA", *tmp_path.glob("*.*"))
    assert [[act["letter"] for act in row["heard"]] for row in printed(done)] == [["R"]] * 8
    assert not done.stderr


def test_a_list_may_have_blank_rows_and_capitals(tmp_path):
    saved(tmp_path / "move.wav", "Romeo")
    (tmp_path / "list.tsv").write_text("\nAudio\tFRAGMENT\tPlayer \n\n\t\t\nmove.wav\tca\tAnn\n \n")
    done = run("hear", "--json", "--list", tmp_path / "list.tsv")
    assert done.returncode == 0 and [row["heard"][0]["letter"] for row in printed(done)] == ["R"]


def test_both_models_load_from_a_folder_with_spaces_and_accents(
    tmp_path, monkeypatch, model_folder, whisper_folder
):
    models = tmp_path / "Zoë 李 Müller" / "models"
    for name, variable, folder in (("vosk", "MODEL", model_folder), ("whisper", "WHISPER", whisper_folder)):
        shutil.copytree(folder, models / pinned(name).name)
        monkeypatch.delenv(f"GHOST_VOICE_{variable}")
    monkeypatch.setenv("GHOST_VOICE_HOME", str(models.parent))
    done = run("hear", "--json", saved(tmp_path / "move.wav", "Romeo"))
    assert printed(done)[0]["heard"][0]["letter"] == "R" and not done.stderr
