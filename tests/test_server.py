"""The page's server, its guards and its limits, over real sockets on loopback."""

import http.client
import json
import re
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from support import COMMAND, play, run

from benchmarks.rig import wait_until
from benchmarks.served import STAND_IN_ADDRESS, ServedGame
from ghost_voice.problem import Problem
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Command, Letter, Source, Spelling
from ghost_voice.web import addresses, limits

GETS = ("", "state", "events", "rounds", "games", "qr.svg", "main.js")
POSTS = ("tap", "list", "start", "resume")


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(closing(ServedGame(*flags)))


@pytest.fixture
def game(serve):
    return serve("--players", "Ann,Ben,Cy")


def begin(address, route="", body=None, **headers):
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=30)
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", url.path + route, data, headers)
    response = connection.getresponse()
    response.hang_up = connection.close
    return response


def ask(address, route="", body=None, **headers):
    response = begin(address, route, body, **headers)
    answer = response.status, response.read().decode()
    response.hang_up()
    return answer


def got(address, route="state", body=None):
    status, text = ask(address, route, body)
    assert status == 200, text
    return json.loads(text)


def tap(address, offer, text="", **more):
    return ask(address, "tap", {"moment": got(address)["moment"], "offer": offer, "text": text, **more})


def states(stream):
    return (json.loads(line[5:]) for line in stream if line.startswith(b"data: {"))


def connected(address):
    url = urlsplit(address)
    return socket.create_connection((url.hostname, url.port), timeout=30)


def test_a_tap_is_a_move_and_is_saved(game):
    assert tap(game.for_phones, "move.letter", "c", seat=0) == (204, "")
    state = got(game.for_phones)
    assert [state[key] for key in ("fragment", "turn", "took", "took_from")] == ["C", "Ben", "C", "tap"]
    game.close()
    assert play("", "--resume")[0]["fragment"] == "C"


def test_of_many_taps_and_a_voice_under_one_expectation_only_one_moves(game):
    for turn in range(3):
        sent = {"moment": got(game.for_phones)["moment"], "offer": "move.letter", "text": "z"}
        with ThreadPoolExecutor(6) as phones:
            answers = list(phones.map(lambda body: ask(game.for_phones, "tap", body), [sent] * 6))
        assert sorted(status for status, _ in answers) == [204, *[409] * 5]
        assert all("moved on" in why for status, why in answers if status == 409)
        assert got(game.for_phones)["fragment"] == "Z" * (turn + 1)
    sent["moment"] = got(game.for_phones)["moment"]
    game.hear(Letter("Q"))
    assert ask(game.for_phones, "tap", sent)[1].endswith("Last taken: Q.")
    assert got(game.for_phones)["fragment"] == "ZZZQ"


def test_a_voice_that_a_tap_overtook_makes_no_move_and_is_not_shown_as_taken(game):
    late = Heard(Letter("B"), Source.VOICE, game.loop.conversation.expectation)
    tap(game.for_phones, "move.letter", "c")
    game.do(lambda: game.sharing.deliver(late))
    assert [got(game.for_phones)[key] for key in ("fragment", "took")] == ["C", "C"]


def test_the_page_is_told_while_the_referee_speaks(game):
    reading = states(begin(game.for_phones, "events"))
    for speaking, activity in ((True, "speaking"), (False, "typing")):
        game.loop.speaker = SimpleNamespace(speaking=speaking)
        assert any(state["activity"] == activity for state in reading)


def test_the_evenings_rounds_follow_the_game(game):
    for lines, words in (("c", []), ("a;r;d", ["CARD"]), ("m;i;l;k", ["CARD", "MILK"]), ("undo", ["CARD"])):
        game.type(lines)
        assert [each["word"] for each in got(game.for_phones, "rounds")["rounds"]] == words


def test_a_verdict_stays_when_the_computer_starts_the_next_round_at_once(serve):
    game = serve("--players", "Ann,Ben", "--computer", "easy")
    game.type("c;challenge;card")
    state = got(game.for_phones)
    assert state["fragment"] and "Card is a word" in state["verdict"] and state["meaning"].startswith("Card:")
    game.type("q")
    assert [got(game.for_phones)[key] for key in ("verdict", "meaning")] == ["", ""]


def test_a_sheets_column_is_chosen_in_a_box_and_not_by_a_flag(game):
    sheet = b"Monday,Friday\notter,badger\nstoat,weasel\n"
    assert got(game.for_laptop, "list?name=a.csv&column=Friday", sheet)["kept"] == ["BADGER", "WEASEL"]
    status, why = ask(game.for_laptop, "list?name=a.csv&column=9", sheet)
    assert status == 422 and "Column box" in why and "--" not in why


def test_a_seat_moves_only_on_its_turn_and_only_as_offered(game):
    assert tap(game.for_phones, "move.letter", "c", seat=1) == (409, "That is for Ann to do.")
    assert tap(game.for_phones, "move.letter", "c", seat=99)[0] == 409
    assert tap(game.for_phones, "move.hint")[0] == tap(game.for_phones, "answer.yes")[0] == 409
    assert got(game.for_phones)["fragment"] == ""


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff\xfe{",
        b"[" * 8000,
        {"offer": "move.letter", "text": "c"},
        {"moment": True, "offer": "move.letter", "text": "c"},
        {"moment": 1, "offer": ["move.letter"]},
        {"moment": 1, "offer": "move.letter", "text": "c", "seat": "Ann"},
        *(
            {"moment": 1, "offer": "move.letter", "text": text}
            for text in ("", "ca", "é", "\x1b", "\ud800", 7)
        ),
    ],
    ids=lambda body: ascii(body)[:60],
)
def test_a_malformed_tap_is_refused_in_words(game, body):
    status, why = ask(game.for_phones, "tap", body)
    assert status == 400 and why.endswith(".") and got(game.for_phones)["fragment"] == ""


def test_without_the_token_nothing_can_be_read_or_done(game, serve):
    other = urlsplit(serve("--players", "Di,Ed").for_phones).path
    for address in (game.for_laptop, game.for_phones):
        root = address.rsplit("/", 2)[0]
        for wrong in (f"{root}/", f"{root}//", f"{root}{other}", f"{address[:-2]}/", f"{root}/%ff%00/"):
            answers = [*(ask(wrong, route) for route in GETS), ask(wrong, "tap", {"moment": 1})]
            assert {status for status, _ in answers} == {403} and "Ann" not in str(answers)
    assert ask(game.for_phones, "../routes.py")[0] == ask(game.for_phones, "..%2Froutes.py")[0] == 404
    assert begin(game.for_phones[:-1]).headers["Location"] == urlsplit(game.for_phones).path


def test_the_host_and_the_origin_are_checked(game):
    port, move = game.server.addresses.port, {"moment": 1, "offer": "move.letter", "text": "c"}
    for host in (f"rebound.example:{port}", "127.0.0.1:1", "127.0.0.1", f"127.0.0.1.example:{port}", ""):
        assert ask(game.for_laptop, "state", Host=host)[0] == 403
    for origin in ("http://other.example", "null", f"http://127.0.0.1:{port + 1}", ""):
        assert ask(game.for_laptop, "tap", move, Origin=origin)[0] == 403
        assert ask(game.for_laptop, "state", Origin=origin)[0] == 403
    own = f"localhost:{port}"
    assert ask(game.for_laptop, "tap", move, Host=own, Origin=f"http://{own}")[0] == 204


def test_every_answer_carries_the_policy(game):
    for response in (begin(game.for_phones), begin(game.for_phones, "nothing"), begin(game.for_phones[:-3])):
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
        assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_only_the_laptops_own_page_may_quit_load_files_or_see_other_games(game):
    copied = game.for_laptop.replace(addresses.LOOPBACK, STAND_IN_ADDRESS)
    phones_on_the_laptop = game.for_phones.replace(STAND_IN_ADDRESS, addresses.LOOPBACK)
    for address in (game.for_phones, copied, phones_on_the_laptop):
        answers = [ask(address, "games"), *(ask(address, route, {}) for route in POSTS[1:])]
        assert {*answers, tap(address, "table.quit")} == {(403, "Only the laptop's own page can do that.")}
    assert ask(copied, "games", Host=urlsplit(game.for_laptop).netloc)[0] == 403
    game.do(lambda: game.loop.report("saving", "Cannot write /home/ann/games."))
    assert "/home/ann" in ask(game.for_laptop, "state")[1] and "/home/ann" not in ask(copied, "state")[1]
    game.hear(Command.QUIT)
    assert tap(game.for_phones, "answer.yes")[0] == 403 and not game.loop.quit
    assert tap(game.for_laptop, "answer.yes")[0] == 204 and game.loop.quit


def test_a_phone_learns_nothing_of_the_saved_game_that_is_offered(serve):
    play("c;a", "--players", "Xavier,Yolanda")
    game = serve()
    assert "Yolanda" in ask(game.for_laptop, "state")[1]
    assert "Yolanda" not in ask(game.for_phones, "state")[1] and tap(game.for_phones, "answer.yes")[0] == 403
    tap(game.for_laptop, "answer.no")
    assert "Yolanda" not in ask(game.for_phones, "state")[1] and got(game.for_phones)["question"]


def test_a_bluff_looks_like_any_other_fragment(serve, monkeypatch, tmp_path):
    def seen(letters):
        monkeypatch.setenv("GHOST_VOICE_HOME", str(tmp_path / letters))
        game = serve("--players", "Ann,Ben", "--hints", "Ann=1,Ben=1")
        game.type(";".join(letters))
        return re.sub(rf"(?<![a-z]){letters[-1]}(?![a-z])", "?", ask(game.for_phones, "state")[1])

    assert seen("QUI") == seen("QUZ")


@pytest.mark.parametrize("lines", ["s;h;i;t", "s;h;challenge;shitty", "c;challenge;shit", "define shit"])
def test_a_rude_word_is_never_sent(game, lines):
    game.type(lines)
    sent = ask(game.for_laptop, "state")[1] + ask(game.for_phones, "rounds")[1]
    assert not re.search(r"s\W*h\W*i\W*t", sent, re.IGNORECASE)


def test_a_rude_defence_that_was_heard_is_not_sent_either(game):
    game.type("s;h;challenge")
    game.hear(Spelling("SHIT"))
    assert not re.search(r"s\W*h\W*i\W*t", ask(game.for_phones, "state")[1], re.IGNORECASE)


def test_what_is_too_large_is_refused(game):
    assert ask(game.for_phones, "tap", b" " * (limits.REQUEST_BYTES + 1)) == (
        413,
        "That is too large: the page takes 8,192 bytes at most.",
    )
    assert ask(game.for_phones, "tap", iter([b" " * 5000] * 2))[0] == 413  # with no length given
    assert ask(game.for_laptop, "list", b"word\n" * (limits.LIST_BYTES // 5 + 1))[0] == 413
    assert tap(game.for_phones, "move.letter", "c" * 65)[0] == 413


def test_a_flood_is_refused_and_the_laptop_is_still_served(game):
    for count in range(1000):  # noqa: B007
        status, why = ask(game.for_phones, "tap", {"moment": 0})
        if status != 409:
            break
    assert count >= limits.POSTS.burst and status == 429 and "too fast" in why
    assert tap(game.for_laptop, "move.letter", "c")[0] == 204


def test_pages_past_the_limit_are_refused_until_one_leaves(game):
    pages = [begin(game.for_phones, f"events?page={number}") for number in range(limits.PAGES)]
    assert {page.status for page in pages} == {200}
    status, why = ask(game.for_phones, "events")
    assert status == 503 and "40 pages" in why and begin(game.for_laptop, "events").status == 200
    awake_again = begin(game.for_phones, "events?page=0")
    assert awake_again.status == 200 and pages[0].read()  # which ends, as it has been replaced
    pages[1].hang_up()
    wait_until(lambda: begin(game.for_phones, "events").status == 200, "room for a page")


def test_connections_past_the_limit_are_refused_and_silent_ones_dropped(game, monkeypatch):
    with ExitStack() as held:
        for _ in range(limits.CONNECTIONS_EACH):
            held.enter_context(connected(game.for_phones))
        assert b"Too many connections" in held.enter_context(connected(game.for_phones)).recv(1000)
        assert got(game.for_laptop)["turn"] == "Ann"
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.2)
    url = urlsplit(game.for_laptop)
    with connected(game.for_laptop) as silent, connected(game.for_laptop) as halting:
        halting.sendall(f"POST {url.path}tap HTTP/1.1\nHost: {url.netloc}\nContent-Length: 9\n\n{{".encode())
        assert b" 408 " in halting.recv(1000) and silent.recv(1) == b""


def test_a_stalled_phone_holds_up_nobody_and_is_dropped(game, monkeypatch):
    url, reading = urlsplit(game.for_laptop), states(begin(game.for_laptop, "events"))
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.5)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((url.hostname, url.port))
        stalled.sendall(f"GET {url.path}events HTTP/1.1\nHost: {url.netloc}\n\n".encode())
        watchers = game.server._feed._watchers
        wait_until(lambda: len(watchers) == 2, "the second page")
        for number in range(40):  # far more than the system will buffer
            notice = f"{number}" + " " * 300_000
            game.do(lambda notice=notice: game.loop.screen.notice("saving", notice))
            assert any(state["notices"] == [notice] for state in reading)
        game.type("c")
        assert any(state["fragment"] == "C" for state in reading)
        wait_until(lambda: len(watchers) == 1, "the stalled page to be dropped")


def test_a_tap_that_waited_too_long_never_lands(game, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.3)
    free = threading.Event()
    game.sharing.soon(free.wait)
    status, why = tap(game.for_phones, "move.letter", "c")
    free.set()
    game.type("q")
    assert status == 503 and "nothing was done" in why and got(game.for_phones)["fragment"] == "Q"


@pytest.mark.parametrize(
    ("form", "status", "why"),
    [
        ({"seats": []}, 422, "."),
        ({"seats": [["Ann"], ["ann"]]}, 422, "nn"),
        ({"seats": [[name] for name in "ABCDEFGHI"]}, 422, "."),
        ({"seats": ["Ann", "Ben"]}, 400, "seats"),
        ({"seats": [["Ann"], ["B\x1b[2Jen"]]}, 400, "plain text"),
        ({"seats": [["Ann"], ["Ben"]], "dictionary": "/etc/hosts"}, 400, "common, standard, large"),
        ({"seats": [["Ann"], ["Ben"]], "variant": {}}, 400, "ghost, superghost"),
        ({"seats": [["Ann"], ["Ben"]], "list": 7}, 409, "again"),
    ],
)
def test_a_form_that_will_not_do_leaves_the_game_in_play(game, form, status, why):
    answer = ask(game.for_laptop, "start", form)
    assert answer[0] == status and why in answer[1] and "--" not in answer[1]
    game.type("c")
    assert [seat["name"] for seat in got(game.for_phones)["seats"]] == ["Ann", "Ben", "Cy"]


def test_a_list_is_reported_on_with_rude_words_masked(game):
    report = got(game.for_laptop, "list?name=../week.txt", b"otter\nshit\nbadger\nshit-head\n")
    assert sorted(report["kept"]) == ["BADGER", "OTTER", "•••"] and "shit" not in str(report).lower()
    assert [each["line"] for each in report["left_out"]] == [4]
    assert ask(game.for_laptop, "list", b"")[0] == ask(game.for_laptop, "resume", {"number": 9})[0] == 422


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.1.2.3"}, "10.1.2.3"),
        ({"utun3": "10.8.0.2", "vboxnet0": "192.168.56.1", "en0": "172.20.10.4"}, "172.20.10.4"),
        ({"eth0": "203.0.113.9", "Wi-Fi": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan0": ("fe80::1", 0, 0)}, None),
    ],
)
def test_phones_are_given_the_address_that_they_can_reach(interfaces, chosen, monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()
    ]
    monkeypatch.delenv("GHOST_VOICE_ADDRESS", raising=False)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    if chosen:
        assert addresses.on_the_network() == chosen
    else:
        with pytest.raises(Problem, match="on no network"):
            addresses.on_the_network()


def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("--typed", "--mute", "--web", "--port", port, "--players", "Ann,Ben")
    assert done.returncode == 1 and f"Port {port} is in use" in done.stderr and "--port" in done.stderr


@pytest.fixture
def command(monkeypatch, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(
        f'#!/bin/sh\necho noise; echo "$1" > {tmp_path}/opening; mv {tmp_path}/opening {tmp_path}/opened\n'
    )
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("GHOST_VOICE_ADDRESS", STAND_IN_ADDRESS)
    with ExitStack() as stack:

        def start(*flags):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            arguments = [COMMAND, "--typed", "--mute", "--json", "--players", "Ann,Ben", *flags]
            process = stack.enter_context(subprocess.Popen(arguments, encoding="utf-8", **pipes))
            stack.callback(process.kill)
            deadline = threading.Timer(90, process.kill)  # or a line that never comes would hang the tests
            deadline.start()
            stack.callback(deadline.cancel)
            return process

        yield start


def printed_address(process):
    """With all that was printed before it."""
    before = ""
    while "http://" not in (line := process.stderr.readline()):
        assert line, before
        before += line
    return re.search(r"http://\S+", line)[0], before


def test_the_command_serves_this_machine_until_phones_are_asked_for(command, tmp_path):
    process = command("--web")
    laptop, _ = printed_address(process)
    wait_until((tmp_path / "opened").exists, "the browser")
    assert (tmp_path / "opened").read_text().strip() == laptop
    with pytest.raises(ConnectionRefusedError):
        ask(laptop.replace(addresses.LOOPBACK, STAND_IN_ADDRESS))
    process.stdin.write("show it on our phones\n")
    process.stdin.close()  # the page alone keeps the game going
    phones, code = printed_address(process)
    assert STAND_IN_ADDRESS in phones and "▀" in code
    wait_until(lambda: got(laptop)["phones_address"] == phones, "the invitation")
    assert ask(laptop, "qr.svg")[1].count("<svg") == 1
    watching = begin(phones, "events")
    assert tap(phones, "move.letter", "c")[0] == tap(laptop, "table.quit")[0] == 204
    assert tap(laptop, "answer.yes")[0] == 204
    assert process.wait(30) == 0 and watching.read().endswith(b"event: closed\ndata:\n\n")
    assert [json.loads(line)["fragment"] for line in process.stdout][-1] == "C"
    assert "Traceback" not in process.stderr.read()


def test_phones_can_be_asked_for_in_a_game_that_began_with_no_page(command):
    process = command()
    print("c\nshow it on our phones", file=process.stdin, flush=True)
    assert got(printed_address(process)[0])["fragment"] == "C"
