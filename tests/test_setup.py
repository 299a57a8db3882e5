import pytest
from support import play, run

from ghost_voice.language.typed import read_line
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Source
from ghost_voice.referee.setup import Level, Setup
from ghost_voice.rules import Finish, Variant


def answer(lines, **options):
    setup = Setup(**options)
    for line in lines.split(";"):
        reply = setup.hear(Heard(read_line(line, setup.expectation), Source.KEYBOARD, setup.expectation))
    return setup.seating, reply.announcement and reply.announcement.say


def test_count_names_and_variant():
    seating, _ = answer("three;Zoë;李雷;[bold]Cy;fixed rounds;superghost")
    assert seating.house.players == ("Zoë", "李雷", "[bold]Cy")
    assert (seating.house.variant, seating.house.finish) == (Variant.SUPERGHOST, Finish.FIXED)


def test_seat_numbers_fill_the_rest():
    assert answer("3;Ann;seat numbers;ghost")[0].house.players == ("Ann", "Player 2", "Player 3")


def test_no_goes_back_a_step():
    assert answer("2;Dan;no;Ann, Ben;ghost")[0].house.players == ("Ann", "Ben")


@pytest.mark.parametrize(
    ("lines", "explanation"),
    [("9", "Up to 8"), ("0", "Up to 8"), ("2;Ann;ann", "taken"), ("2;A,B,C", "does not fit"),
     ("same", "no earlier game"), ("2;computer;easy;computer", "must be a person"),
     ("many", "How many players?")],
)  # fmt: skip
def test_a_bad_answer_is_asked_again(lines, explanation):
    seating, said = answer(lines)
    assert seating is None
    assert explanation in said


def test_any_seat_can_be_the_laptop_and_one_alone_plays_it():
    seating, _ = answer("3;computer;hard;Ann;computer;easy;ghost")
    assert seating.house.players == ("Laptop", "Ann", "Laptop 2")
    assert seating.computers == {"Laptop": Level.HARD, "Laptop 2": Level.EASY}
    assert answer("just me;Ann;medium;ghost")[0].computers == {"Laptop": Level.MEDIUM}


def test_flags_answer_their_questions():
    seating, _ = answer("1;Ann", variant=Variant.GHOST, opponents=[Level.HARD])
    assert (seating.house.players, seating.computers) == (("Ann", "Laptop"), {"Laptop": Level.HARD})


def test_same_as_last_time_keeps_players_rules_and_list():
    play(
        "surrender;" * 4, "--players=Ann,Ben", "--variant=superghost", "--finish=fixed", "--dictionary=common"
    )
    states = play("same as last time;c")
    assert states[1]["say"].startswith("Superghost, 4 rounds, with the common word list")
    assert (states[0]["turn"], states[-1]["turn"]) == (None, "Ben")


def test_an_unfinished_game_is_offered_and_survives_a_no():
    play("c;a", "--players", "Ann,Ben")
    assert "Ann and Ben have an unfinished game" in play("")[0]["say"]
    assert play("yes")[-1]["fragment"] == "CA"
    assert play("no;2;Cy,Di;ghost;z")[-1]["fragment"] == "Z"
    assert play("", "--resume", "1")[-1]["fragment"] == "CA"


def test_with_no_command_it_plays():
    assert run("--typed", "--mute").stdout.startswith("Let's play Ghost. How many players?")
