import random
import shutil

import pytest
from support import play, read_line, run, sit

from ghost_voice import lexicon
from ghost_voice.cli.arguments import parse_arguments
from ghost_voice.cli.game_opener import GameOpener
from ghost_voice.game_loop import Errand, GameLoop, Typed
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.form import Form
from ghost_voice.referee.intents import Source
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import Finish, Level, Variant
from ghost_voice.screen.lines import JsonLines
from ghost_voice.storage import saved_game
from ghost_voice.storage.saved_games import SavedGames


def answer(lines, **options):
    setup = Setup(Presets(**options))
    for line in lines.split(";"):
        reply = setup.hear(Heard(read_line(line, setup.expectation), Source.KEYBOARD, setup.expectation))
    return setup.result and setup.result.lineup, reply.announcement and reply.announcement.say


def test_count_names_and_variant():
    lineup, _ = answer("three;Zoë;李雷;[bold]Cy;fixed rounds;superghost")
    assert lineup.house.players == ("Zoë", "李雷", "[bold]Cy")
    assert (lineup.house.variant, lineup.house.finish) == (Variant.SUPERGHOST, Finish.FIXED)


def test_seat_numbers_fill_the_rest():
    assert answer("3;Ann;seat numbers;ghost")[0].house.players == ("Ann", "Player 2", "Player 3")


def test_a_seat_may_be_called_by_its_number():
    assert answer("2;Player 1;Player 2;ghost")[0].house.players == ("Player 1", "Player 2")


@pytest.mark.parametrize("line", ["no, three", "no, 3", "I said three", "three, not two", "theres 3 of us"])
def test_the_count_is_corrected_in_one_breath(line):
    assert answer(f"2;{line}")[1].startswith("3. Who starts?")
    for lines in (f"2;Ann;{line};Ben;Cy", f"2;Ann;Ben;{line};Cy"):
        assert answer(f"{lines};ghost")[0].house.players == ("Ann", "Ben", "Cy")


@pytest.mark.parametrize(
    ("lines", "players"),
    [("3;Ann;Ben;sorry, two", "Ann Ben"), ("3;Ann;Ben;Cy;only two of us;Cy;Ben", "Cy Ben"),
     ("1;Ann;hard;actually two of us;Ben", "Ann Ben"), ("3;Ann;Ben;Cy;no, four;no", "Ann Ben Cy"),
     ("3;computer;easy;no, just one;Ann;easy", "Ann Laptop")],
)  # fmt: skip
def test_a_new_count_keeps_the_names_that_still_fit(lines, players):
    assert answer(f"{lines};ghost")[0].house.players == tuple(players.split())


@pytest.mark.parametrize(
    ("lines", "players"),
    [("add Cy", "Ann Ben Cy"), ("Kwabena joins after Ann", "Ann Kwabena Ben"), ("add Cy;no", "Ann Ben"),
     ("someone else wants to play;Cy", "Ann Ben Cy"), ("add a computer;easy", "Ann Ben Laptop"),
     ("Ben has to go;easy", "Ann Laptop"), ("add a computer;remove the computer", "Ann Ben"),
     ("add Cy;Ann and Ben are a team;Ben is leaving", "Ann Cy"), ("Ben goes first", "Ben Ann"),
     ("add Cy;let Ben start", "Ben Cy Ann"), ("Ben goes first;no", "Ann Ben"),
     ("add Cy;swap Ann and Cy", "Cy Ben Ann"), ("rename Ann to Zoë", "Zoë Ben"),
     ("it's Anne, not Ann", "Anne Ben"), ("my friend Mia would like a go too", "Ann Ben Mia"),
     ("add a computer;rename the computer to Hal;easy", "Ann Ben Hal")],
)  # fmt: skip
def test_the_table_can_change_before_the_game_is_chosen(lines, players):
    house = answer(f"2;Ann;Ben;{lines};superghost")[0].house
    assert (house.players, house.variant) == (tuple(players.split()), Variant.SUPERGHOST)


@pytest.mark.parametrize(
    ("lines", "reply"),
    [("2;Ann;Ben;remove Zed", "Nobody called Zed is playing. The players are Ann and Ben."),
     ("8;seat numbers;add Cy", "The table is full"), ("1;Ann;remove Ann", "At least one player must be"),
     ("2;Ann;Ben;rename Ann to BEN", "That name is taken"),
     ("2;Ann;Ben;swap Ann and Zed", "Nobody called Zed"),
     ("3;that's everyone", "At least one player must be")],
)  # fmt: skip
def test_a_change_that_cannot_be_made_at_set_up_says_why(lines, reply):
    assert answer(lines)[1].startswith(reply)


@pytest.mark.parametrize("line", ["that's everyone", "no one else", "just the two of us"])
def test_the_names_may_end_before_the_count(line):
    assert answer(f"4;Ann;Ben;{line};ghost")[0].house.players == ("Ann", "Ben")


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_second_thoughts_ends_in_a_table_that_can_play(seed):
    rng, finished = random.Random(seed), 0
    thoughts = (
        "1;3;8;9;Ann;Ben;Cy and Dee;computer;seat numbers;easy;hard;ghost;no;yes;no, Eve;no, two;sorry, one;"
        "no, 12;that's everyone;add Flo;add a computer;new player;Gus joins after Ben;remove Ann;"
        "remove the computer;Ann and Ben are a team;children are playing;Ben starts;swap Ann and Cy;"
        "rename Ben to Ann;rename Ann to Hal;rename the computer to Ben;rename Cy to Dee"
    )
    for _ in range(40):
        setup = Setup(Presets(opponents=[Level.EASY] * rng.randrange(2)))
        for line in rng.choices(thoughts.split(";"), k=60):
            setup.hear(Heard(read_line(line, setup.expectation), Source.KEYBOARD, setup.expectation))
        if lineup := setup.result and setup.result.lineup:
            finished += 1
            players = lineup.house.players
            assert 2 <= len(set(players)) == len(players) <= 8 and set(lineup.computers) < set(players)
    assert finished > 10


def test_one_of_a_team_is_renamed_and_a_renamed_computer_still_plays():
    lineup, _ = answer(
        "3;Ann;Ben;computer;hard;Ann and Ben are a team;rename Ben to Bo;rename Laptop to Hal;ghost"
    )
    assert (lineup.house.players, lineup.computers) == (("Ann and Bo", "Hal"), {"Hal": Level.HARD})


@pytest.mark.parametrize("line", ["no preference", "you pick", "we don't mind", "let's just start"])
def test_a_table_with_no_opinion_plays_plain_ghost(line):
    house = answer(f"2;Ann;Ben;{line}")[0].house
    assert (house.players, house.variant) == (("Ann", "Ben"), Variant.GHOST)


@pytest.mark.parametrize("line", ["ladies first", "youngest first", "you choose", "no clue", "no worries"])
def test_a_way_of_choosing_or_a_shrug_seats_and_renames_nobody(line):
    assert answer(f"2;Ann;{line};Ben;ghost")[0].house.players == ("Ann", "Ben")


def test_no_one_is_no_count():
    assert "laptop" not in answer("3;Ann;no one")[1]


@pytest.mark.parametrize("line", ["Ann first;Ben", "Ann starts, then Ben", "Ann first, Ben second"])
def test_names_are_seated_in_the_order_given(line):
    assert answer(f"2;{line};ghost")[0].house.players == ("Ann", "Ben")


def test_a_rule_that_is_taken_back_is_said_to_be():
    assert answer("fixed rounds;no")[1] == "Undone. How many players?"
    assert answer("fixed rounds;no;2;Ann;Ben;ghost")[0].house.finish is Finish.ELIMINATION


def test_no_goes_back_a_step():
    assert answer("2;Dan;no;Ann, Ben;ghost")[0].house.players == ("Ann", "Ben")


@pytest.mark.parametrize(
    ("line", "name"),
    [("no, Bob", "Bob"), ("no its bob", "Bob"), ("Bob, not Rob!", "Bob"), ("not Rob, Róisín", "Róisín"),
     ("I said Kwabena", "Kwabena"), ("No, Grandma Jo", "Grandma Jo")],
)  # fmt: skip
def test_a_name_is_corrected_in_one_breath(line, name):
    assert answer(f"2;Rob;{line}")[1].startswith(f"{name}, not Rob. Who is next")
    assert answer(f"2;Ann;Rob;{line};ghost")[0].house.players == ("Ann", name)


@pytest.mark.parametrize(
    ("line", "names"),
    [("P-R-I-Y-A", "Priya"), ("my name is z o ë", "Zoë"), ("Siobhan, S-I-O-B-H-A-N", "Siobhan"),
     ("Shivon, spelled S I O B H A N", "Siobhan"), ("Ann and b e n", "Ann;Ben"), ("Priya, 8", "Priya"),
     ("Priya, 8 and Tom, 10", "Priya;Tom"), ("A, B, C", "A;B;C"), ("J. R. R.", "J. R. R."), ("1, 2", "1;2")],
)  # fmt: skip
def test_a_typed_name_may_be_spelled_out_or_have_an_age(line, names):
    assert play(f"4;{line}")[-1]["players"] == names.split(";")


def test_no_after_a_corrected_name_asks_for_it_again():
    assert answer("2;Rob;no, Bob;no;Cy;Di;ghost")[0].house.players == ("Cy", "Di")


@pytest.mark.parametrize("line", ["no idea", "no, wait", "No, Ghost", "no thanks", "no, sorry", "No, Normal"])
def test_other_words_after_a_no_seat_nobody(line):
    assert set(play(f"2;Ann;Rob;{line}")[-1]["players"]) <= {"Ann", "Rob"}


def test_a_name_that_is_taken_corrects_nothing():
    assert answer("3;Ann;Rob;no, Ann;Cy;ghost")[0].house.players == ("Ann", "Rob", "Cy")


@pytest.mark.parametrize(
    ("line", "name"),
    [("Priya.", "Priya"), ("Priya!!", "Priya"), ("It's Priya?", "Priya"), ("Priya...", "Priya"),
     ("J.J.", "J.J."), ("Bob Jr.", "Bob Jr."), ("Sam B.", "Sam B.")],
)  # fmt: skip
def test_the_end_of_a_sentence_is_no_part_of_a_name(line, name):
    assert answer(f"2;Ann;{line};ghost")[0].house.players == ("Ann", name)
    assert answer(f"Ann and {line};ghost".replace("It's ", ""))[0].house.players == ("Ann", name)
    assert ".." not in answer(f"2;{line}")[1]


@pytest.mark.parametrize(
    ("lines", "explanation"),
    [("9", "Up to 8"), ("0", "Up to 8"), ("2;Ann;ann", "taken"), ("2;A,B,C", "does not fit"),
     ("same", "no earlier game"), ("2;computer;easy;computer", "must be a person"),
     ("many", "Say a number")],
)  # fmt: skip
def test_a_bad_answer_is_asked_again(lines, explanation):
    lineup, said = answer(lines)
    assert lineup is None
    assert explanation in said


def test_any_seat_can_be_the_laptop_and_one_alone_plays_it():
    lineup, _ = answer("3;computer;hard;Ann;computer;easy;ghost")
    assert lineup.house.players == ("Laptop", "Ann", "Laptop 2")
    assert lineup.computers == {"Laptop": Level.HARD, "Laptop 2": Level.EASY}
    assert answer("just me;Ann;medium;ghost")[0].computers == {"Laptop": Level.MEDIUM}


def test_flags_answer_their_questions():
    lineup, _ = answer("1;Ann", variant=Variant.GHOST, opponents=[Level.HARD])
    assert (lineup.house.players, lineup.computers) == (("Ann", "Laptop"), {"Laptop": Level.HARD})


def test_same_as_last_time_keeps_players_rules_and_list():
    play(
        "surrender;" * 4, "--players=Ann,Ben", "--variant=superghost", "--finish=fixed", "--dictionary=common"
    )
    states = play("same as last time;c")
    assert states[1]["say"].startswith("Superghost, 4 rounds, with the common word list")
    assert (states[0]["turn"], states[-1]["turn"]) == (None, "Ann")
    assert states[1]["turn"] == "Ben"  # the first seat has moved on


@pytest.mark.parametrize(
    ("last", "players"), [([], ["Ben", "Ann", "Laptop"]), (["--computer=easy"], ["Ben", "Laptop", "Ann"])]
)
def test_same_as_last_time_honours_the_computer_flag(home, last, players):
    play("", "--players=Ann,Ben", *last)
    assert list(play("same again", "--computer=hard")[-1]["losses"]) == players
    assert next(SavedGames(home).latest_first()).header.lineup.computers == {"Laptop": Level.HARD}


@pytest.mark.parametrize(
    "lines",
    ["There are three of us;my name is Oliver;I'm Maria;call me Cy.", "3;Oliver, Maria and Cy",
     "Oliver, Maria and Cy", "um, 3 please;Oliver and Maria;Cy"],
)  # fmt: skip
def test_answers_as_people_give_them(lines):
    assert answer(f"{lines};let's play ghost")[0].house.players == ("Oliver", "Maria", "Cy")


def test_after_an_answer_that_it_did_not_understand_it_asks_in_other_words():
    asked = [answer(";".join(["rhubarb"] * times))[1] for times in (1, 2)]
    assert len({*asked, "How many players?"}) == 3


def test_the_roster_is_shown_as_it_grows():
    assert [state["players"] for state in play("3;Ann;Ben")] == [[], [], ["Ann"], ["Ann", "Ben"]]
    assert "(so far: Ann, Ben)" in run("--typed", "--mute", lines="3;Ann;Ben").stdout


def test_only_a_first_ever_game_mentions_how_to_play():
    assert ["how to play" in play("", "--players=Ann,Ben")[0]["say"] for _ in range(2)] == [True, False]


def test_an_unfinished_game_is_offered_and_survives_a_no():
    play("c;a", "--players", "Ann,Ben")
    assert "Ann and Ben have an unfinished game" in play("")[0]["say"]
    assert play("yes")[-1]["fragment"] == "CA"
    assert play("no;2;Cy,Di;ghost;z")[-1]["fragment"] == "Z"
    assert play("", "--resume", "1")[-1]["fragment"] == "CA"


def test_with_no_command_it_plays():
    assert run("--typed", "--mute").stdout.startswith("Let's play Ghost. How many players?")


@pytest.mark.parametrize(
    ("lines", "flags"),
    [("play again;Ben is leaving", []), ("Ben is leaving", []),
     ("play again;Ann is leaving;Ben is leaving", ["--computer=easy", "--computer=easy"])],
)  # fmt: skip
def test_a_table_that_broke_up_does_not_stop_the_next_game(lines, flags):
    sit(lines, "--players=Ann,Ben", *flags)
    states, notes = sit("no;Cy and Di;ghost;c")
    assert states[-1]["fragment"] == "C" and "cannot be used" not in notes


def test_no_fault_in_reading_a_saved_game_stops_a_new_one(monkeypatch):
    sit("c", "--players=Ann,Ben")
    monkeypatch.setattr(saved_game, "read", lambda path: 1 / 0)
    states, notes = sit("Cy and Di;ghost;z")
    assert states[-1]["say"] == "Z. Di's turn." and "not offered" in notes


def test_an_offered_game_that_will_not_open_leaves_set_up_going(home, tmp_path):
    (tmp_path / "ours.txt").write_text("zorb\n")
    sit("z", "--players=Ann,Ben", "--dictionary", tmp_path / "ours.txt")
    shutil.rmtree(home / "words-v1")
    states, notes = sit("yes;Cy and Di;ghost;c")
    assert "lost or damaged" in notes and states[-1]["turn"] == "Di"


def test_a_form_or_a_saved_game_takes_the_place_of_set_up_or_of_a_game(home):
    opener = GameOpener(parse_arguments(["--typed"]), saved := SavedGames(home))
    own = lexicon.read_bytes(b"zorb\n", "week.txt")

    def then(open_next):
        return Errand(lambda: (open_next(), loop.leave()))

    events = [
        then(lambda: opener.open_form(Form((("Ann", "Ben"), ("Cy",)), children=True), own)), Typed("z"),
        then(lambda: opener.open_form(Form((("Di",), ("Ed",))))), Typed("c"),
        then(lambda: opener.open_saved(1)), *map(Typed, "orb"),
    ]  # fmt: skip
    loop = GameLoop(iter(events), JsonLines())
    opener.run(loop, Verbosity.NORMAL)
    opener.close()
    first, second = (saved_game.read(path) for path in saved.paths())
    assert (first.header.dictionary, first.record.game.last_word) == ("common", "ZORB")
    assert (second.header.dictionary, second.record.game.fragment) == ("standard", "C")
