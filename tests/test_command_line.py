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
        ("--players A,B --handicap C=2", "C, who is not playing"),
        ("--players A,B --handicap A=5", "0 to 4"),
        ("--players A,B --hints 3", "like Mia=3"),
        ("--players A,B --extra-words nowhere.txt", "nowhere.txt"),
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


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("arguments", ["history", "solve QU", "--typed --mute --players A,B"])
def test_a_full_or_closed_output_gets_no_traceback(arguments):
    def errors(redirection):
        command = ["sh", "-c", f'"$0" {arguments} {redirection}', COMMAND]
        return subprocess.run(command, input="c\n", capture_output=True, text=True).stderr

    full = errors(">/dev/full")
    assert "Cannot write the output: no space left" in full and "Error" not in full + errors(">&-")


def test_a_pipe_closed_as_windows_reports_it_ends_quietly():
    script = (
        "import builtins, sys; from ghost_voice.cli import main\n"
        "def closed(*_, **__): raise OSError(22, 'Invalid argument')\n"
        "builtins.print = closed; sys.exit(main(['history']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_folder_that_cannot_be_entered_is_explained(home):
    # Root may enter any folder, until it gives up the right.
    unprivileged = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    home.mkdir(mode=0)
    for arguments in ("history", "--resume", "--typed --mute --players A,B", f"hear --list {home}/a.tsv"):
        done = subprocess.run(
            [*unprivileged, COMMAND, *arguments.split()], input="c\n", capture_output=True, text=True
        )
        assert "permission denied" in done.stderr and "Traceback" not in done.stderr, done.stderr
    home.chmod(0o700)


@pytest.mark.parametrize("length", [4096, 8192, 50_000])
def test_an_overlong_line_is_refused_whole(length):
    done = run("--typed", "--mute", "--json", "--players", "Ann,Ben", lines=f"{' ' * length}x;{' ' * 4095}c")
    assert [json.loads(line)["fragment"] for line in done.stdout.splitlines()] == ["", "", "C"]
    assert "over 4,096 bytes" in done.stderr


def test_the_display_is_kept_awake_for_the_whole_game():
    script = (
        "import wakepy; from ghost_voice.cli import main; from ghost_voice.screen.lines import PlainLines;"
        "PlainLines.show = lambda *_: print(wakepy.current_mode().name);"
        "main(['--typed', '--mute', '--players', 'A,B']); print(wakepy.modecount())"
    )
    done = subprocess.run([sys.executable, "-c", script], input="c\n", capture_output=True, text=True)
    assert done.stdout.lower().replace("_", ".").split()[1:] == ["keep.presenting", "0"], done.stderr
