import errno
import gzip
import json
import os
import random
import shlex
import shutil
import subprocess
import time
from datetime import datetime

import pytest
from support import COMMAND, ROOT, Table, play, run, sit

from ghost_voice.problem import Problem
from ghost_voice.referee.lineup import Lineup
from ghost_voice.storage import preferences, rulings, saved_game
from ghost_voice.storage.journal import Journal
from ghost_voice.storage.saved_game import Header
from ghost_voice.storage.saved_games import SavedGames

PLAYERS = ("--players", "Ann,Ben,Cy")
# Every line changes the game, and it can be played over and over.
LOOP = (  # noqa: SIM905
    "c;a;d;no b;Dee joins;challenge;undo;redo;c a b i n;skip Dee;c;a;r;d;swap Ann and Cy;z;discard;"
    "Dee is back;q;rename Dee to Di;challenge;concede;rename Di to Dee;Dee is leaving;play again"
).split(";")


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
def test_a_write_that_the_system_cuts_short_does_not_stop_the_game(home):
    import resource

    play("c;a", *PLAYERS)
    room = only_game(home).stat().st_size + 20  # for part of a third move
    shutil.rmtree(home)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = run("--typed", "--mute", *PLAYERS, lines="c;a;b;i", preexec_fn=limit)
    assert done.stdout.endswith("C, A, B, I. Ben.\n")
    assert "cannot be saved" in done.stderr
    assert "The game is saved" not in done.stderr and "is lost" in done.stderr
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
    path.write_text('{"format": 4}\n')
    with pytest.raises(Problem, match="newer Ghost Voice"):
        Journal.reopen(path)
    assert path.read_text() == '{"format": 4}\n'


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


@pytest.mark.parametrize("number", ["1", "2", "3"])
def test_a_format_1_game_is_upgraded_in_place_with_its_undo_history(home, number):
    shutil.copytree(ROOT / "tests" / "format-1", home)
    paths, listed = SavedGames(home).paths(), json.loads(run("history", "--json").stdout)["games"]
    path = paths[int(number) - 1]
    before, old = path.read_bytes(), saved_game.read(path).record
    play("repeat", "--resume", number)
    assert path.read_bytes() == before
    assert "Dee joins" in play("Dee joins", "--resume", number)[1]["say"]
    assert SavedGames(home).paths() == paths and path.read_bytes().startswith(b'{"format": 3')
    assert saved_game.read(path).record.past == (*old.past, old.game)
    play("undo", "--resume", number)
    assert json.loads(run("history", "--json").stdout)["games"] == listed


def test_format_2_always_opens(home):
    """As with format 1, never edit or regenerate these files."""
    shutil.copytree(ROOT / "tests" / "format-2", home)
    opening, hinted, _, lost = play("hint;r at the end;b at the end", "--resume")
    assert (opening["fragment"], opening["turn"], opening["losses"]) == (
        "ZO",
        "Mia",
        {"Ann": 0, "Mia": 0, "Dad": 2},
    )
    assert hinted["say"].endswith("towards zorb. 1 hint left.") and "Zorb." in lost["say"]
    first, second = json.loads(run("history", "--json").stdout)["games"]
    assert (first["players"], second["variant"]) == (["Ann", "Benji", "Dad", "Mia"], "superghost")


def test_what_is_deleted_in_mid_game_is_written_again(home, tmp_path):
    (tmp_path / "ours.txt").write_text("zorb\n")
    for last_line in ("r\n", ""):
        with start(*PLAYERS, "--dictionary", tmp_path / "ours.txt") as process:
            print("z", "o", sep="\n", file=process.stdin, flush=True)
            assert [json.loads(process.stdout.readline())["fragment"] for _ in range(3)][-1] == "ZO"
            shutil.rmtree(home / "words-v1")
            shutil.rmtree(home / "games") if os.name != "nt" else only_game(home).unlink()
            process.communicate(last_line)
        assert "B. Zorb." in play("b" if last_line else "r;b", "--resume")[-1]["say"]


def test_a_game_that_cannot_be_saved_is_put_where_it_can_be(home, tmp_path):
    home.write_text("a file is in the way")
    (tmp_path / "ours.txt").write_text("zorb\n")
    done = run("--typed", "--mute", *PLAYERS, "--dictionary", tmp_path / "ours.txt", lines="z;o;r")
    command = shlex.split(done.stderr.rpartition("Carry on with: ")[2], posix=os.name != "nt")
    assert "cannot be saved" in done.stderr and command[:2] == ["ghost-voice", "--resume"]
    assert "B. Zorb." in play("b", "--resume", command[2].strip('"'))[-1]["say"]


@pytest.mark.parametrize("content", [b"", b"\0\0\0", b"[1]\n"])
def test_an_unreadable_newest_file_does_not_hide_the_one_before(home, content):
    play("c;a", *PLAYERS)
    (home / "games" / "99999999.jsonl").write_bytes(content)
    done = run("--typed", "--mute", "--resume")
    assert "passed over" in done.stderr and "C, A. Cy" in done.stdout


@pytest.mark.parametrize("content", [b"rubbish", gzip.compress(b"\xff\nOTHER\n", mtime=0)])
def test_a_damaged_copy_of_the_word_list_is_explained_and_mended(home, tmp_path, content):
    (tmp_path / "ours.txt").write_text("zorb\n")
    play("z;o", *PLAYERS, "--dictionary", tmp_path / "ours.txt")
    next((home / "words-v1").iterdir()).write_bytes(content)
    assert "lost or damaged. Resume with --dictionary" in run("--typed", "--mute", "--resume").stderr
    play("r", "--resume", "--dictionary", tmp_path / "ours.txt")
    assert "B. Zorb." in play("b", "--resume")[-1]["say"]


@pytest.mark.parametrize(
    "key", ["format", "started", "players", "computers", "variant", "dictionary", "digest", "hints"]
)
def test_a_header_edited_by_hand_is_refused_in_words(home, key):
    play("c", *PLAYERS)
    header, rest = only_game(home).read_text().split("\n", 1)
    for value in (None, [1, 2], {"Ann": []}):
        only_game(home).write_text(json.dumps(json.loads(header) | {key: value}) + "\n" + rest)
        with pytest.raises(Problem, match="first line is damaged"):
            saved_game.read(only_game(home))


def test_control_codes_in_a_saved_game_never_reach_the_terminal(home):
    play("c;challenge;cabin;Dee joins", *PLAYERS)
    text = only_game(home).read_text()
    for word in ("Ann", "CABIN", "Dee"):
        text = text.replace(word, f"{word}\\u001b[2J")
    only_game(home).write_text(text)
    shown = run("history").stdout + run("--typed", "--mute", "--resume", lines="repeat;undo;repeat").stdout
    assert all(f"{word} [2J" in shown for word in ("Ann", "CABIN", "Dee")) and "\x1b" not in shown


def test_finished_games_are_replayed_once_and_again_only_if_they_change(home, monkeypatch):
    play("c;a", *PLAYERS)
    for _ in range(2):
        play("c;surrender;" * 5, "--players", "Di,Ed")
    (home / "finished-v2.json").unlink()
    saved, reads, read = SavedGames(home), [], saved_game.read
    monkeypatch.setattr(saved_game, "read", lambda path: reads.append(path) or read(path))
    assert [saved.to_resume(print) for _ in range(2)] == [saved.paths()[0]] * 2 and len(reads) == 4
    play("undo", "--resume", "2")
    assert saved.to_resume(print) == saved.paths()[1]


def test_a_game_from_before_a_rule_changed_replays_as_it_was(home):
    """These were saved under the second edition of the rules. Never edit or regenerate them."""
    shutil.copytree(ROOT / "tests" / "format-2-old-rules", home)
    for upgraded in (False, True):
        saved = [saved_game.read(path) for path in SavedGames(home).paths()]
        sat_out, came_back, hinted, twins = (each.record.game for each in saved)
        assert not any(each.damaged for each in saved)
        assert all(each.path.read_bytes().startswith(b'{"format": 3') == upgraded for each in saved)
        assert sat_out.winners == ("Cy",)
        assert (came_back.names, came_back.player, came_back.challenged) == (("Ann", "Cy", "Ben"), "Cy", True)
        assert (hinted.hints(0), len(hinted.deferred)) == (0, 1)
        assert (twins.names, twins.fragment) == (("Ann", "Ben", "Mary Jo", "Mary Jo 2"), "CAB")
        for number in () if upgraded else "1234":
            sit("rename Ann to Anna;undo", "--resume", number)


def test_format_3_always_opens(home):
    """As with the earlier formats, never edit or regenerate these files."""
    shutil.copytree(ROOT / "tests" / "format-3", home)
    (opening, *_, lost), _ = sit("r;b", "--resume")
    assert (opening["fragment"], opening["losses"]) == ("ZO", {"Ann and Ben": 0, "Cy": 0, "Dee": 0})
    assert "First to three" in opening["say"] and "three letters" in opening["say"]
    assert "a ball that you roll in" in lost["say"] and "Good try" in lost["say"]
    assert rulings.load(home) == (("YEET", True),)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"seat": 1', '"seat": 1.0'), ('"seat": 1', '"seat": true'), ('"seat": 1', '"seat": 9'),
     ('{"change": "skip", "seat": 1, "other": null, "value": "", "name": ""}', "[]"),
     ("[[null,", "[[1.0,"), ('"name": ""', '"name": 7'), ('"skip"', '"limit"'), ('"skip"', '"audience"'),
     ('[[null, null]], "edition": 3', '[[null, null]], "edition": 9')],
)  # fmt: skip
def test_a_line_edited_by_hand_is_damage_and_no_crash(home, old, new):
    sit("c;skip Ben;a", *PLAYERS)
    text = only_game(home).read_text()
    assert old in text
    only_game(home).write_text(text.replace(old, new))
    (opening,), notes = sit("", "--resume")
    assert "damaged" in notes and (opening["fragment"], opening["turn"]) == ("C", "Ben")


def test_resume_opens_a_table_that_is_ready_for_its_next_game():
    sit("c;a", *PLAYERS)
    sit("surrender;" * 9 + "play again;Dee joins", "--players=Di,Ed")
    assert sit("", "--resume")[0][0]["players"] == ["Di", "Ed", "Dee"]


def test_a_game_won_by_the_others_leaving_was_played(home):
    sit("c;Ben is leaving", "--players=Ann,Ben")
    assert [game.winners for game in saved_game.read(only_game(home)).played_games()] == [("Ann",)]
