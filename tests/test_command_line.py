import json
import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, play, run

from ghost_voice.referee.intents import Command
from ghost_voice.storage import preferences


def test_json_gives_the_state_after_each_announcement():
    states = play("c;c a;b;challenge;c a b i n", "--players", "Ann, Ben, Cy")
    assert len(states) == 6
    expected = {"say": "C, A. Cy's turn.", "fragment": "CA", "turn": "Cy", "winners": []}
    assert states[2].items() >= {**expected, "losses": {"Ann": 0, "Ben": 0, "Cy": 0}}.items()
    assert (states[4]["turn"], states[5]["losses"]["Ann"]) == ("Cy", 1)


def test_a_finished_game_has_winners_and_no_turn():
    last = play("c;surrender;" * 5, "--players", "Ann,Ben")[-1]
    assert (last["turn"], last["fragment"], last["winners"]) == (None, "", ["Ann"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players Ann", "2 to 8 players"),
        ("--players A,B,C,D,E,F,G,H,I", "2 to 8 players"),
        ("--players Ann,ANN", "same name"),
        ("--players Ann,,Ben", "empty"),
        ("--players A,B --dictionary nowhere.txt", "nowhere.txt"),
        ("--players A,B --dictionary .", "Cannot read"),
        ("--players A,B --audio nowhere.wav", "nowhere.wav"),
        ("--players A,B --variant hangman", "invalid choice"),
        ("--players A,B --rate 9000", "80 to 320"),
        ("--players A,B --voice nosuchvoice", "No voice has"),
        ("--players A --computer genius", "easy, medium or hard"),
        ("--players A,B --computer A=easy --computer B=easy", "at least one person"),
        ("--players A,B --typed --record a.wav", "no audio to record"),
        ("--resume", "no saved game"),
        ("solve c4t", "letters A to Z"),
        ("hear", "Give recordings"),
        ("hear --list nowhere.tsv", "nowhere.tsv"),
    ],
)
def test_bad_arguments_are_explained_and_change_nothing(home, arguments, cause):
    done = run(*arguments.split())
    assert done.returncode != 0
    assert cause in done.stderr
    assert not done.stdout
    assert not home.exists()


def test_names_in_any_script_stay_plain_text():
    states = play("c", "--players", "Zoë,李雷,[red]\x1b[2J<b>")
    assert list(states[0]["losses"]) == ["Zoë", "李雷", "[red] [2J<b>"]
    narrow = run(
        "--typed",
        "--mute",
        "--players",
        "Zoë,李雷",
        lines="c",
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert narrow.stdout.endswith("C. ??'s turn.\n")


def test_with_no_model_it_says_how_to_get_one_and_plays_by_keyboard(monkeypatch):
    monkeypatch.delenv("GHOST_VOICE_MODEL")
    monkeypatch.delenv("GHOST_VOICE_WHISPER")
    done = run("--players", "Ann,Ben", "--mute", lines="c")
    assert done.returncode == 0
    assert all(part in done.stderr for part in ("no speech model", "--model", "play by typing"))
    assert done.stdout.endswith("C. Ben's turn.\n")


def test_with_no_such_devices_it_says_so_and_plays_by_keyboard():
    done = run("--players", "Ann,Ben", "--input", "no such thing", "--output", "no such thing", lines="c")
    assert done.returncode == 0
    assert all(part in done.stderr for part in ("No microphone", "No speaker"))
    assert done.stdout.endswith("C. Ben's turn.\n")


def test_a_typed_game_loads_no_recognizer_downloader_or_solver():
    script = (
        "import sys; from ghost_voice.cli import main; main(['--typed', '--mute', '--players', 'A,B']);"
        "print([name for name in ('vosk', 'ctranslate2', 'requests', 'textual',"
        " 'ghost_voice.solver') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", script], input="c\n", capture_output=True, text=True)
    assert done.stdout.endswith("Over to B.\n[]\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send one child a Ctrl-C")
def test_ctrl_c_leaves_cleanly_with_the_game_saved():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [COMMAND, "--typed", "--mute", "--players", "Ann,Ben"],
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        **pipes,
    ) as process:
        print("c", file=process.stdin, flush=True)
        assert [process.stdout.readline() for _ in range(2)][-1] == "C. Ben's turn.\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
        assert process.stderr.read().strip() == "The game is saved. Carry on with: ghost-voice --resume 1"
    assert play("", "--resume")[0]["fragment"] == "C"


def test_speech_settings_are_remembered(home):
    play("slower;louder", "--players", "Ann,Ben", "--rate", "200", "--verbosity", "brief")
    kept = preferences.load(home)
    assert (kept.rate, kept.volume) == (180, 1.4)
    assert kept.adjusted(Command.FASTER).adjusted(Command.QUIETER).volume == 1
    assert play("c", "--players", "Ann,Ben")[-1]["say"] == "C. Ben."


@pytest.mark.parametrize("content", ['{"format": 2}', "{oops"])
def test_settings_that_cannot_be_read_are_left_alone(home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    done = run("--typed", "--mute", "--players", "A,B", lines="faster;c")
    assert (done.returncode, (home / "settings.json").read_text()) == (0, content)
    assert "settings.json" in done.stderr


def test_history_shows_rounds_losers_and_wins():
    assert run("history").stdout.startswith("No games yet")
    play(
        "c;a;r;d;c;a;challenge;c a b i n;z;surrender;z;surrender;play again;q",
        "--players=Ann,Ben",
        "--finish=fixed",
    )
    shown = " ".join(run("history").stdout.split())
    assert "Ann, Ben. Ben won. 1 CARD Ben completed a word 2 CABIN Ann challenged a real word" in shown
    assert "Unfinished: ghost-voice --resume 1" in shown
    assert json.loads(run("history", "--json").stdout)["wins"] == {"Ben": 1, "Ann": 0}
