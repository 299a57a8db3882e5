"""The table view, drawn by the real Textual."""

import asyncio
import os
import re
import select
import signal
import subprocess
import sys
import threading
from itertools import product

import pytest
from support import COMMAND, Table, play
from textual.events import Key, Paste

from benchmarks.rig import wait_until
from ghost_voice.game_loop import GameLoop, Typed
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Doubt, Letter, Silence, Source
from ghost_voice.rules import ALPHABET
from ghost_voice.screen import Activity, big_letters, qr_code, widgets
from ghost_voice.screen.table_view import TableApp, TableScreen

LONG_NAMES = " ".join(f"{name}-Featherstonehaugh" for name in "Al Bo Cy Di Ed Flo Gus Hal".split())  # noqa: SIM905


def played(table, lines=""):
    screen = TableScreen()
    GameLoop(map(Typed, lines.split(";")), screen).play(table.referee, None)
    return screen


def drawn(screen, size=(80, 24), typed=print, then=()):
    """The text on the screen, with a # for each painted cell."""

    async def draw():
        app = TableApp(screen, typed)
        async with app.run_test(size=size) as pilot:
            for event in then:  # all at once, as from a fast typist
                app.post_message(event)
            for _ in range(1 + len(then)):
                await pilot.pause()
            return "\n".join(
                "".join(
                    "#" * len(text) if style.reverse and text.isspace() else text for text, style, _ in strip
                )
                for strip in app.screen._compositor.render_strips()
            )

    return asyncio.run(draw())


def shows_large(picture, letters, marked=None):
    """The cells in each dot of the letters, with the newest underlined, or 0 if they are not drawn."""
    for wide, tall, per_line in product(range(16, 0, -1), range(8, 0, -1), range(len(letters), 0, -1)):
        rows = big_letters.draw(letters, big_letters.Layout(wide, tall, per_line), marked)
        cells = [row.replace(".", " ").replace("*", "#").strip() for row in rows]
        if all(f" {row} " in picture for row in cells) and picture.count("#") >= "".join(cells).count("#"):
            return wide * tall
    return 0


def test_every_letter_has_its_own_shape():
    assert len({big_letters.GLYPHS[letter] for letter in ALPHABET}) == len(ALPHABET)


def test_it_shows_the_whole_state():
    screen = played(Table(), "c;a;r;d;g;h")
    screen.pulse(Activity.LISTENING, -20)
    picture = drawn(screen)
    for part in (
        "Round 2",
        "▶ Ann",
        "G, H. Ann.",
        "Listening",
        "mic █████",
        "heard H",
        "challenge",
    ):
        assert part in picture
    assert shows_large(picture, "GH", 1) and shows_large(drawn(screen, (120, 40)), "ANN")
    assert re.search(r"Ann +G····", picture) and re.search(r"Ben +·····", picture)


def test_the_fragment_grows_with_the_window():
    screen = played(Table(), "c;a;b")
    small, large = (shows_large(drawn(screen, size), "CAB", 2) for size in ((80, 24), (200, 60)))
    assert 2 <= small < large


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
def test_eight_long_names_and_twenty_letters_fit(size):
    fragment = "ZQUNCHARACTERISTICAL"
    picture = drawn(played(Table(LONG_NAMES), ";".join(fragment)), size)
    assert shows_large(picture, fragment, 19)
    assert all(name[:15] in picture for name in LONG_NAMES.split())
    assert "Say: a letter" in picture and "or type here" in picture


def test_a_challenge_a_pause_and_a_winner_are_shown():
    challenged = drawn(played(Table(), "c;a;challenge"))
    assert "CHALLENGE" in challenged and "▶ Ben" in challenged
    assert "‖ Paused" in drawn(played(Table(), "pause"))
    won = drawn(played(Table("Ann Ben"), ";".join(["c", "surrender"] * 5)))
    assert "Game over" in won and "★ Ann" in won and "Ann wins!" in won


def test_a_question_stays_up_until_it_lapses():
    table = Table()
    screen = played(table, "c")
    loop = GameLoop(iter(()), screen)
    for intent, shown in ((Doubt((Letter("B"), Letter("D"))), True), (Silence.LAPSE, False)):
        loop.deliver(Heard(intent, Source.VOICE, table.referee.expectation), table.referee)
        assert [part in drawn(screen) for part in ("Bravo, or delta?", " bravo    delta ")] == [shown] * 2


def test_names_are_never_markup():
    picture = drawn(played(Table("[bold]Ann[/] 李明 :smile:")))
    assert all(name in picture for name in ("[bold]Ann[/]", "李明", ":smile:"))


def test_the_losing_word_stays_large_until_the_next_letter():
    assert shows_large(drawn(played(Table(), "c;a;r;d;score")), "CARD")
    assert shows_large(drawn(played(Table(), "c;a;challenge;cabin")), "CABIN")
    later = drawn(played(Table(), "c;a;r;d;z"))
    assert shows_large(later, "Z", 0) and not shows_large(later, "CARD") and "Card." not in later


def test_the_large_letters_use_no_block_characters():
    assert not set("█▀▄") & set(drawn(played(Table(), "c;a;b")))


def test_no_line_is_dropped_when_typed_or_pasted_quickly():
    lines, names = [], {"\r": "enter", " ": "space", "\b": "backspace"}
    keys = [Key(names.get(each, each), each) for each in "c\ra\rno x\bb\rch"]
    drawn(played(Table()), typed=lines.append, then=[*keys, Paste("allenge\r\ncabin\nq"), Key("enter", "\r")])
    assert lines == ["c", "a", "no b", "challenge", "cabin", "q"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(("no_color", "ending"), [("", ""), ("1", "SIGTERM"), ("", "SIGHUP")])
def test_a_game_on_a_real_terminal(no_color, ending, tmp_path):
    import termios

    ours, theirs = os.openpty()
    modes = termios.tcgetattr(theirs)
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "COLUMNS": "80", "LINES": "24"}
    flags = ["--mute", "--model", str(tmp_path), "--players", "Ann,Ben"]
    game = subprocess.Popen(
        [COMMAND, *flags],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=env | {"NO_COLOR": "1"} if no_color else env,
    )
    shown = bytearray()

    def read():
        while b"--resume" not in shown:
            shown.extend(os.read(ours, 65536))

    threading.Thread(target=read, daemon=True).start()
    try:
        wait_until(lambda: b"standard word list" in shown, "the table")
        os.write(ours, b"q\r")
        wait_until(lambda: b"Q. Ben's turn." in shown, "the readback")
        game.send_signal(signal.Signals[ending]) if ending else os.write(ours, b"\x03")
        assert game.wait(30) == (128 + signal.Signals[ending] if ending else 0)
        wait_until(lambda: b"\x1b[?1049l" in shown, "the usual screen")
        assert termios.tcgetattr(theirs) == modes
    finally:
        game.send_signal(signal.SIGKILL)
    colours = {tuple(each) for each in re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", bytes(shown))}
    assert any(len(set(colour)) > 1 for colour in colours) != bool(no_color)
    assert b"\x1b[?1049h" in shown and play("", "--resume")[0]["fragment"] == "Q"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("ending", [b"\x04", b"quit\r", signal.SIGTERM], ids=str)
def test_plain_lines_have_line_editing_and_leave_the_terminal_as_it_was(ending):
    import termios

    ours, theirs = os.openpty()
    modes, shown = termios.tcgetattr(theirs), bytearray()
    game = subprocess.Popen(
        [COMMAND, "--typed", "--plain", "--mute", "--players", "Ann,Ben"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
    )

    def see(text):
        def arrived():
            while select.select([ours], [], [], 0)[0]:
                shown.extend(os.read(ours, 4096))
            return text in shown and not termios.tcgetattr(theirs)[3] & termios.ICANON

        wait_until(arrived, repr(text))

    up, down, right, left = (b"\x1b[" + each for each in (b"A", b"B", b"C", b"D"))
    try:
        see(b"say a letter")
        os.write(ours, up + down + right + left + b"\rz\r")
        see(b"Z. Ben's turn.")
        os.write(ours, up + b"\r")
        see(b"Z, Z. Ann")
        os.write(ours, b"n q" + left + left + b"o\r")
        see(b"Z, Q. Ann")
        os.write(ours, ending) if isinstance(ending, bytes) else game.send_signal(ending)
        assert game.wait(30) == (0 if isinstance(ending, bytes) else 128 + ending)
        assert termios.tcgetattr(theirs) == modes
    finally:
        game.kill()


def test_arrow_keys_play_no_letter_where_lines_cannot_be_edited():
    assert play("\x1b[A;\x1bOB;\x1b[Dc;\x1b[3~", "--players", "Ann,Ben")[-1]["fragment"] == "C"


def test_the_code_for_phones_fits_a_small_terminal_until_the_next_letter():
    address, table = "http://192.168.100.100:54321/abcdefghjkmnpqrs/", Table(LONG_NAMES)
    screen = played(table, "c")
    screen.invite(address)
    picture = drawn(screen).replace("#", " ")
    assert all(row in picture for row in qr_code.rows(address)) and "or type here" in picture
    GameLoop(iter([Typed("a")]), screen).play(table.referee, None)
    assert "▀" not in drawn(screen)


def test_a_meaning_and_a_skipped_player_are_shown():
    picture = drawn(played(Table(), "skip Cy;b;u;r;s"), (120, 40))
    assert "Burs: plural of bur." in picture and "‖ Cy" in picture


def test_hints_that_do_not_fit_are_left_out_whole():
    things = ["a letter", "challenge", "what does that mean", "help"]
    assert widgets.hints(things, 80).plain == "Say: a letter · challenge · what does that mean · help"
    assert widgets.hints(things, 40).plain == "Say: a letter · challenge · help"
