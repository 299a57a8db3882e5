"""A name is cleaned once and found however it is typed, and several names can share a seat."""

import pytest
from support import Table, sit

from ghost_voice.language import Language
from ghost_voice.problem import Problem
from ghost_voice.referee.announcements import as_spoken
from ghost_voice.referee.form import Form
from ghost_voice.referee.intents import ME, Choice, Command, Rearranging, Source, Teaming
from ghost_voice.rules import Change, Finish, Level, Name, find_name

EVERYONE = [
    "O'Neil",
    "J.J.",
    "Søren",
    "Łukasz",
    "Jose",
    "José",
    "Grandma Jo",
    "Benjamin",
    "😀",
    "🦊",
    "Mia and Zoë",
]


def typed(table, *intents):
    return [table.type(each) if type(each) is str else table.give(each, Source.KEYBOARD) for each in intents][
        -1
    ]


def losses(table):
    return {seat.name: seat.losses for seat in table.referee.view.seats}


@pytest.mark.parametrize(
    ("said", "found"),
    [("oneil", "O'Neil"), ("o’neil", "O'Neil"), ("o neil", "O'Neil"), ("jj", "J.J."), ("soren", "Søren"),
     ("lukasz", "Łukasz"), ("JOSE", "Jose"), ("jose\u0301", "José"), ("Grandma", "Grandma Jo"),
     ("jo", "Grandma Jo"),
     ("Ben", "Benjamin"), ("🦊", "🦊"), ("zoe", "Zoë"), ("Zoë & Mia", "Mia and Zoë"),
     ("Jos", None), ("🐸", None), ("Be", None), ("and", None), ("", None)],
)  # fmt: skip
def test_a_name_is_found_only_where_one_fits(said, found):
    assert find_name(said, EVERYONE) == found


@pytest.mark.parametrize(
    ("said", "left"), [("José", "José"), ("jose", "Jose"), ("🦊", "🦊"), ("soren", "Søren")]
)
def test_the_right_player_leaves(said, left):
    table = Table("Jose José 😀 🦊 Søren")
    typed(table, Rearranging(Change.LEAVE, said))
    assert set(table.game.house.players) - set(table.game.names) == {left}


def test_a_nickname_that_fits_two_seats_moves_nobody():
    table = Table("Grandma Jo,Grandma Sue,Ann,Anna")
    assert "whole name" in typed(table, Rearranging(Change.LEAVE, "Grandma"))
    assert "Nobody called Ann" in typed(table, *[Rearranging(Change.LEAVE, "Ann")] * 2)
    assert table.game.names == ("Grandma Jo", "Grandma Sue", "Anna")


def test_a_typed_name_is_clean_before_it_is_said_or_saved():
    states, _ = sit("new player;Mary  Jo\x1b[2J\u202e;c;new player;Mary Jo;a", "--players=Ann,Ben")
    assert states[-1]["players"] == ["Ann", "Ben", "Mary Jo"] and "is taken" in states[-2]["say"]
    assert not any("\x1b" in state["say"] for state in states)
    resumed, notes = sit("", "--resume")
    assert resumed[0]["fragment"] == "CA" and "damaged" not in notes
    assert Name(" Ann\t\u202eB\x1bc ") == "Ann B c"


@pytest.mark.parametrize("answer", ["<same>", "\x1b"])
def test_what_is_no_name_seats_nobody(answer):
    table = Table()
    assert "Spell it, or type it" in typed(table, "new player", Choice(answer)) and len(table.game.names) == 3


def test_a_rude_name_is_refused_and_a_real_one_is_not():
    table = Table()
    assert "shit" not in typed(table, Rearranging(Change.JOIN, "Mr Shit")).lower()
    assert "shit" not in typed(table, Rearranging(Change.LEAVE, "Mr Shit")).lower()
    typed(table, Rearranging(Change.RENAME, "Ann", value="Fanny"))
    assert table.game.names == ("Fanny", "Ben", "Cy")
    assert sit("2;Shit;Ann")[0][-1]["players"] == ["Ann"]


def test_a_name_in_capitals_is_spoken_as_a_word_and_initials_are_kept_from_the_fragment():
    assert as_spoken("MUM and ZOË's turn, JJ. I think") == "Mum and Zoë's turn, JJ. I think"
    assert [Table(f"Ann {name}").type("c") for name in ("J.J.", "DJ", "JO")] == [
        "C. Over to J.J..", "C. Over to DJ.", "C. JO's turn."
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("before", "names", "seats", "turn"),
    [
        ("repeat", "Ben Cy", {"Ann": 0, "Ben and Cy": 0}, "Ann"),
        ("surrender", "Cy Ann", {"Ben": 0, "Cy and Ann": 1}, "Ben"),
        ("repeat", "Ben Priya Sam", {"Ann": 0, "Ben and Priya and Sam": 0, "Cy": 0}, "Ann"),
        ("repeat", "Priya Sam", {"Ann": 0, "Ben": 0, "Cy": 0, "Priya and Sam": 0}, "Ann"),
        ("c", "Ann Ben", {"Ann and Ben": 0, "Cy": 0}, "Cy"),
        ("c;a", "Ann Ben", {"Ann and Ben": 0, "Cy": 0}, "Cy"),
        ("c;challenge", "Ann Ben", {"Ann and Ben": 0, "Cy": 0}, "Ann and Ben"),
    ],
)
def test_a_team_shares_a_seat_and_its_losses(before, names, seats, turn):
    table = Table()
    assert " are a team" in typed(table, before, Teaming(tuple(names.split())))
    assert (losses(table), table.game.player) == (seats, turn) and not table.game.challenged
    assert typed(table, "undo").startswith("Undone") and table.game.names == ("Ann", "Ben", "Cy")


def test_a_team_is_several_in_speech_and_its_members_come_and_go():
    table = Table()
    assert typed(table, Teaming(("Ann", "Ben")), "surrender") == (
        "Ann and Ben surrender. Ann and Ben lose, and have G. Cy starts."
    )
    assert "is taken" in typed(table, "Ben joins")
    typed(
        table,
        Teaming(("ben", "Dee")),
        Rearranging(Change.RENAME, "Dee", value="Di"),
        Rearranging(Change.LEAVE, "Ann"),
    )
    assert losses(table) == {"Ben and Di": 1, "Cy": 0}
    typed(table, Rearranging(Change.SPLIT, "Di"))
    assert losses(table) == {"Ben": 1, "Di": 1, "Cy": 0}


def test_someone_who_is_out_plays_on_in_another_team():
    table = Table(limit=1)
    typed(table, "surrender", Teaming(("Ann", "Cy")))
    assert losses(table) == {"Ben": 0, "Ann and Cy": 0} and not table.game.over


@pytest.mark.parametrize(
    ("names", "answer"),
    [
        ("Ann Ben Laptop", "computer plays alone"),
        ("Ann ann", "two different"),
        ("Ann D E F G H I", "six players"),
    ],
)
def test_a_team_that_cannot_be_changes_nothing(names, answer):
    table = Table("Ann Ben Laptop", computers={"Laptop": Level.EASY})
    assert answer in typed(table, Teaming(tuple(names.split()))) and not table.referee.record.past
    assert "nobody to play against" in typed(Table("Ann Ben"), Teaming(("Ann", "Ben")))


def test_a_class_of_twelve_plays_by_flag_and_by_set_up():
    pairs = [(f"Al{letter}", f"Bo{letter}") for letter in "abcdef"]
    by_flag, _ = sit("surrender", "--players", ",".join(map("+".join, pairs)), "--hints=boa=1")
    assert (
        list(by_flag[-1]["losses"].values()) == [1, 0, 0, 0, 0, 0]
        and "Ala+Boa get 1 hint" in by_flag[0]["say"]
    )
    teams = list(map(" and ".join, pairs))
    states, _ = sit(f"no;12;6;{';'.join(teams)};ghost")
    assert "How many teams?" in states[2]["say"] and list(states[-1]["losses"]) == teams


def test_whoever_comes_back_has_their_own_place():
    table = Table("Ann Ben Cy Dee")
    table.type("Ann is leaving;Cy is leaving;Ben is leaving;undo;Ed joins;Cy is back;Ann joins")
    assert table.game.names == ("Ann", "Ben", "Cy", "Dee", "Ed")
    table.type("Ben is leaving;Ben is joining after Dee")
    assert table.game.names == ("Ann", "Cy", "Dee", "Ben", "Ed")


@pytest.mark.parametrize("lines", ["c;skip Ann;challenge", "c;challenge;skip Ann"])
def test_a_skipped_player_is_never_made_to_defend(lines):
    table = Table()
    assert "discarded" in table.type(lines)
    assert (table.game.player, table.game.challenged, table.game.outcomes) == ("Ben", False, ())


@pytest.mark.parametrize(
    "lines",
    ["skip Cy;" + "surrender;" * 6, "c;Cy is leaving;" + "surrender;" * 5 + "Cy is back;surrender",
     "skip Cy;" + "surrender;" * 5 + "Cy is back;surrender"],
)  # fmt: skip
def test_fixed_rounds_are_not_won_by_sitting_out(lines):
    table = Table(finish=Finish.FIXED)
    assert "Cy missed too many rounds" in table.type(lines.strip(";"))
    assert table.game.winners and "Cy" not in table.game.winners


def test_hints_for_me_come_at_once_against_the_computer_and_otherwise_next_game():
    alone, wish = (
        Table("Ann Laptop", computers={"Laptop": Level.EASY}),
        Rearranging(Change.HINTS, ME, value="1"),
    )
    alone.type("c")
    alone.give(alone.knowledge.choose(alone.game), Source.COMPUTER)
    for _ in range(2):
        assert typed(alone, wish, Command.HINT).endswith("No hints left.")
    assert "Ben gets 1 hint, from the next game" in typed(Table(), "c", wish)


def test_a_form_seats_teams_and_computers():
    lineup = Form(((" Ann ", "Ben"), ("",), ("Cy",)), (Level.HARD,), children=True).lineup()
    assert lineup.house.players == ("Ann and Ben", "Cy", "Laptop") and lineup.first_game().children


@pytest.mark.parametrize(
    ("seats", "why"),
    [("", "at least one name"), ("A", "two sides"), ("AB a", "called a"), ("A B C D E F G H I", "in teams")],
)
def test_a_form_that_will_not_do_says_why(seats, why):
    with pytest.raises(Problem, match=why):
        Form(tuple(map(tuple, seats.split()))).lineup()


@pytest.mark.parametrize(
    ("words", "heard", "typed_in"), [("m a", "Emma", "Ma"), ("k t", "Katie", "Kt"), ("j o", "Jo", "Jo")]
)
def test_a_name_that_sounds_like_letters_is_not_taken_for_its_spelling(words, heard, typed_in):
    language, expected = Language.load(), Table().referee.expectation
    line = f"{words} wants to join"
    assert language.parse(language.words_of(line), expected).intent == Rearranging(Change.JOIN, heard)
    assert language.read_line(line, expected) == Rearranging(Change.JOIN, typed_in)
