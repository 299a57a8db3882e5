import errno
import json
import os
import random
import shutil
import subprocess
import time
from datetime import datetime

import pytest
from support import COMMAND, ROOT, Table, play, run

from ghost_voice.problem import Problem
from ghost_voice.referee.lineup import Lineup
from ghost_voice.storage import preferences, saved_game
from ghost_voice.storage.journal import Journal
from ghost_voice.storage.saved_game import Header
from ghost_voice.storage.saved_games import SavedGames

PLAYERS = ("--players", "Ann,Ben,Cy")
# Every line changes the game, and it can be played over and over.
LOOP = "c;a;d;no b;challenge;undo;redo;c a b i n;c;a;r;d;z;discard;q;challenge;concede;play again".split(";")  # noqa: SIM905


def start(*arguments):
    command = [COMMAND, "--typed", "--mute", "--json", *arguments]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )


def only_game(home):
    (path,) = SavedGames(home).paths()
    return path


def journal_for(table, folder):
    return Journal.start(folder, Header(Lineup(table.game.house), datetime.now(), "standard"))


def test_resume_restores_the_open_challenge_and_the_undo_history():
    before = play("surrender;c;a;challenge;concede;undo", *PLAYERS)
    opening, redone, *_, undone = play("redo;undo;undo;undo", "--resume")
    assert {**opening, "say": "", "topic": ""} == {**before[-1], "say": "", "topic": ""}
    assert opening["challenge"]
    assert redone["losses"] == {"Ann": 1, "Ben": 0, "Cy": 1}
    assert (undone["fragment"], undone["turn"]) == ("C", "Cy")


@pytest.mark.parametrize("kills", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_a_kill_at_any_moment_loses_nothing_that_was_announced(home, kills):
    chance, lines, table = random.Random(kills), LOOP * 20, Table()
    records = [table.referee.record]
    for line in lines:
        table.type(line)
        records.append(table.referee.record)
    for _ in range(kills):
        shutil.rmtree(home, ignore_errors=True)
        with start(*PLAYERS) as process:
            print(*lines, sep="\n", file=process.stdin, flush=True)
            announced = chance.randrange(1, 120)
            for _ in range(announced):
                process.stdout.readline()
            time.sleep(chance.uniform(0, 0.003))
            process.kill()
            announced += process.stdout.read().count("\n")
        # At most one more move was saved than announced.
        saved = saved_game.read(only_game(home)).record
        assert saved in records[announced - 1 : announced + 1]
        resumed = play("", "--resume")[0]
        assert (resumed["fragment"], resumed["turn"]) == (saved.game.fragment, saved.game.player)


def test_a_write_torn_at_any_byte_loses_only_itself(home):
    play("c;a;b", *PLAYERS)
    path = only_game(home)
    whole = path.read_bytes()
    last_line = len(whole.splitlines()[-1]) + 1
    for cut in range(1, last_line + 1):
        path.write_bytes(whole[:-cut])
        assert saved_game.read(path).record.game.fragment == "CA"
    path.write_bytes(whole[:-9] + bytes(200))
    assert play("r", "--resume")[-1]["fragment"] == "CAR"
    assert play("", "--resume")[0]["fragment"] == "CAR"


def test_damage_in_the_middle_resumes_before_it_and_keeps_a_copy(home):
    play("c;a;b", *PLAYERS)
    path = only_game(home)
    damaged = path.read_bytes().replace(b'"CA"', b'"C?')
    path.write_bytes(damaged)
    done = run("--typed", "--mute", "--resume", lines="o")
    assert "damaged" in done.stderr
    assert done.stdout.endswith("C, O. Cy's turn.\n")
    assert path.with_suffix(".damaged").read_bytes() == damaged


def test_a_full_disk_is_reported_and_caught_up_on(tmp_path, monkeypatch):
    table = Table()
    journal = journal_for(table, tmp_path)
    assert journal.save() == ""

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for letter in "ca":
            table.type(letter)
            assert "no space left" in journal.save(table.replies[-1].change)
    table.type("b")
    assert journal.save(table.replies[-1].change) == ""
    assert saved_game.read(journal.path).record == table.referee.record


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size")
def test_a_write_that_the_system_cuts_short_does_not_stop_the_game():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (420, 420))

    done = run("--typed", "--mute", *PLAYERS, lines="c;a;b;i", preexec_fn=limit)
    assert done.stdout.endswith("C, A, B, I. Ben.\n")
    assert "cannot be saved" in done.stderr
    assert "The game is saved" not in done.stderr
    assert play("", "--resume")[0]["fragment"] == "CA"


def test_an_unwritable_folder_is_reported_and_used_once_it_can_be(home):
    home.write_text("a file is in the way")
    done = run("--typed", "--mute", *PLAYERS, lines="c")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "C. Ben's turn.")
    assert "GHOST_VOICE_HOME" in done.stderr
    with start(*PLAYERS) as process:
        print("c", file=process.stdin, flush=True)
        assert [json.loads(process.stdout.readline())["fragment"] for _ in range(2)] == ["", "C"]
        home.unlink()
        process.communicate("a\n")
    assert play("", "--resume")[0]["fragment"] == "CA"


@pytest.mark.parametrize(
    "change", [lambda path: path.write_text("zorp\n"), os.remove], ids=["edited", "deleted"]
)
def test_the_word_list_stays_fixed_when_its_file_changes(tmp_path, change):
    path = tmp_path / "ours.txt"
    path.write_text("zorb\n")
    play("z;o;r", *PLAYERS, "--dictionary", path)
    change(path)
    assert "B. Zorb." in play("b", "--resume")[-1]["say"]


def test_a_lost_copy_of_the_word_list_asks_for_the_file(home, tmp_path):
    (tmp_path / "ours.txt").write_text("zorb\n")
    play("z;o;r", *PLAYERS, "--dictionary", tmp_path / "ours.txt")
    shutil.rmtree(home / "words-v1")
    assert "Resume with --dictionary" in run("--typed", "--mute", "--resume").stderr
    assert "B. Zorb." in play("b", "--resume", "--dictionary", tmp_path / "ours.txt")[-1]["say"]


def test_two_copies_never_share_a_game(home):
    with start(*PLAYERS) as first:
        print("c", file=first.stdin, flush=True)
        assert [json.loads(first.stdout.readline())["fragment"] for _ in range(2)] == ["", "C"]
        refused = run("--typed", "--mute", "--resume", lines="x")
        assert (refused.returncode, "open in another" in refused.stderr) == (1, True)
        assert "unfinished" not in play("")[0]["say"]
        play("z", "--players", "Di,Ed")
        first.communicate("a\n")
    assert [saved.record.game.fragment for saved in SavedGames(home).latest_first()] == ["CA", "Z"]


def test_a_new_game_never_destroys_an_unfinished_one():
    play("c;a", *PLAYERS)
    play("surrender;" * 9, "--players", "Di,Ed")
    assert play("", "--resume")[0]["fragment"] == "CA"


def test_a_file_from_a_newer_version_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_text('{"format": 3}\n')
    with pytest.raises(Problem, match="newer Ghost Voice"):
        Journal.reopen(path)
    assert path.read_text() == '{"format": 3}\n'


def test_a_play_is_saved_with_its_seat_and_end_and_older_lines_infer_them(home):
    play("a;a in front;b in front;challenge", *PLAYERS, "--variant=superghost")
    path = only_game(home)
    header, *lines = map(json.loads, path.read_text().splitlines())
    assert [line.pop("by") for line in lines] == [[[0, "back"]], [[1, "front"]], [[2, "front"]], [[0, None]]]
    path.write_text("".join(json.dumps(line) + "\n" for line in (header | {"format": 1}, *lines)))
    assert saved_game.read(path).record.game.moves == (
        (0, "A", "back"),
        (1, "AA", "back"),
        (2, "BAA", "front"),
    )


def test_format_1_always_opens(home):
    """Never edit or regenerate these files: they stand for what users have stored."""
    shutil.copytree(ROOT / "tests" / "format-1", home)
    opening, redone = play("redo", "--resume", "3")
    assert (opening["fragment"], opening["turn"], opening["challenge"]) == ("OR", "Ben", True)
    assert redone["say"].startswith("Redone. Zorb is a word.")
    games = json.loads(run("history", "--json").stdout)["games"]
    assert [len(game["rounds"]) for game in games] == [3, 1, 1]
    assert (preferences.load(home).rate, preferences.load(home).verbosity) == (150, "full")
