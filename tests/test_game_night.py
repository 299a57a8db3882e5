"""People come and go, rules change between games, children get help, and words have meanings."""

import json

import pytest
from support import Table, play, run, shipped, wordnet

from ghost_voice.referee.intents import Source
from ghost_voice.rules import Finish, Level, Variant, WordList


def losses(table):
    return {seat.name: seat.losses for seat in table.referee.view.seats}


def after(lines, players="Ann Ben Cy", **house):
    table = Table(players, **house)
    table.said = table.type(lines)
    return table


@pytest.mark.parametrize(
    ("lines", "seats", "turn"),
    [
        ("Dee joins", "Ann 0 Ben 0 Cy 0 Dee 0", "Ann"),
        ("Dee is joining after Ann", "Ann 0 Dee 0 Ben 0 Cy 0", "Ann"),
        ("Z, O, E joins", "Ann 0 Ben 0 Cy 0 Zoe 0", "Ann"),
        ("new player;Mary Jo", "Ann 0 Ben 0 Cy 0 Mary Jo 0", "Ann"),
        ("c;Dee joins", "Ann 0 Ben 0 Cy 0", "Ben"),
        ("c;Dee joins;a;r;d", "Ann 1 Ben 0 Cy 0 Dee 1", "Ben"),
        ("surrender;Ben is leaving;Ben joins", "Ann 1 Ben 0 Cy 0", "Cy"),
        ("surrender;Ann is leaving;surrender;surrender;surrender;Ann is back", "Ann 1 Ben 2 Cy 1", "Cy"),
        ("c;Ben is leaving", "Ann 0 Cy 0", "Cy"),
        ("skip Ben;c", "Ann 0 Ben 0 Cy 0", "Cy"),
        ("skip Ben;c;a;Ben is back;b", "Ann 0 Ben 0 Cy 0", "Ben"),
        ("c;swap Ann and Cy", "Ann 0 Ben 0 Cy 0", "Ben"),
        ("c;swap Ann and Cy;surrender", "Cy 0 Ben 1 Ann 0", "Ann"),
        ("c;rename Ben to Benji", "Ann 0 Benji 0 Cy 0", "Benji"),
        ("add a hard computer", "Ann 0 Ben 0 Cy 0 Laptop 0", "Ann"),
        ("add a computer;the computer is leaving", "Ann 0 Ben 0 Cy 0", "Ann"),
        ("Ben starts with G, H", "Ann 0 Ben 2 Cy 0", "Ann"),
        ("c;Ben starts with G, H", "Ann 0 Ben 0 Cy 0", "Ben"),
        ("c;Ben is leaving;undo", "Ann 0 Ben 0 Cy 0", "Ben"),
    ],
)
def test_seats_change(lines, seats, turn):
    table = after(lines)
    assert (" ".join(f"{name} {lost}" for name, lost in losses(table).items()), table.game.player) == (
        seats,
        turn,
    )


@pytest.mark.parametrize(
    ("lines", "fragment"),
    [("c;a;Cy is leaving", "CA"), ("c;a;Ann is leaving", "CA"), ("c;a;Ben is leaving", ""),
     ("c;a;challenge;Cy is leaving", ""), ("c;a;challenge;Ben is leaving", ""), ("c;add D", "CD")],
)  # fmt: skip
def test_a_round_is_discarded_only_if_it_hung_on_the_leaver(lines, fragment):
    table = after(lines)
    assert table.game.fragment == fragment and not table.game.outcomes
    assert ("discarded" in table.said) == (not fragment)


def test_the_last_player_left_wins_and_fixed_rounds_keeps_its_length():
    assert after("c;Ben is leaving;Ann is leaving").game.winners == ("Cy",)
    assert after("surrender;Dee joins;Ed joins", finish=Finish.FIXED).game.rounds == 6


@pytest.mark.parametrize(
    ("players", "line", "answer"),
    [("A B C D E F G H", "Ivy joins", "The table is full"), ("Ann Ben", "ann joins", "is taken"),
     ("Ann Ben", "rename Ann to BEN", "is taken"), ("Ann Ben", "Zed is leaving", "Nobody called Zed"),
     ("Ann Ben", "skip Ben", "too few"), ("Ann Ben", "Ben is back", "not being skipped"),
     ("Ann Ben", "make the computer easy", "No computer"),
     ("Ann Ben", "Ben starts with G H O S T", "four letters")],
)  # fmt: skip
def test_a_change_that_cannot_be_made_changes_nothing(players, line, answer):
    table = after(line, players)
    assert answer in table.said and not table.referee.record.past


def test_a_spoken_change_is_confirmed_and_a_misheard_name_asked_for():
    table = Table()
    assert table.say("Dee joins") == "Dee joins. Is that right?" and "Dee" not in losses(table)
    assert table.say("no;Bea;yes").startswith("Bea joins.") and "Bea" in losses(table)


@pytest.mark.parametrize("line", ["no, Bob", "I meant bob", "Bob, not Bop"])
def test_a_mistyped_name_is_corrected_just_after_a_join(line):
    table = after(f"Bop joins;{line}")
    assert list(losses(table)) == ["Ann", "Ben", "Cy", "Bob"]


@pytest.mark.parametrize(
    ("lines", "fragment"), [("no, r", "CR"), ("no, arr;yes", "CR"), ("r;no, Bob", "CAR")]
)
def test_after_a_join_a_letter_is_still_mended_and_a_later_no_renames_nobody(lines, fragment):
    table = after(f"c;a;Bop joins;{lines}")
    assert (table.game.fragment, table.game.names[-1]) == (fragment, "Bop")


def test_rules_change_before_the_first_letter_or_else_from_the_next_game():
    assert after("switch to superghost").game.house.variant is Variant.SUPERGHOST
    table = after("c;switch to superghost;fixed rounds;use the common words")
    assert "from the next game" in table.said and table.game.house.variant is Variant.GHOST
    table.type("play again")
    assert (table.game.house.variant, table.game.rounds) == (Variant.SUPERGHOST, 6)
    assert table.referee.expectation.words.name == "common"
    assert after("add a computer;make the computer hard").game.players[-1].level is Level.HARD


def test_the_nights_tally_is_given_at_each_end_and_on_score():
    game = "c;surrender;" * 5
    table = after(f"{game}play again;{game}play again;{game[:-1]}", "Ann Ben")
    assert "Games won: Ann 2, Ben 1." in table.said and "Ann 2, Ben 1" in table.type("play again;score")
    assert "Ann 1, Ben 1" in table.type("undo;undo;score")


def test_meanings():
    table = after("t;o;p;i")
    assert "Topi: " in table.said and "use the common words" in table.said
    assert (
        table.type("what does that mean?") == table.type("is that even a word") == table.type("define topi")
    )
    assert table.type("define burs").startswith("Burs: plural of bur. Bur: ")
    assert table.type("define zzzz") == "I have no meaning to give for zzzz."
    assert table.type("t;define cabin").startswith("No looking up") and "Topi: " in table.type("define topi")
    assert "Topi: " not in (again := table.type("o;p;i")) and "common words" not in again
    assert "Card: " not in table.type("c;a;r;d")


@pytest.mark.parametrize(
    ("word", "base", "form"),
    [("MICE", "MOUSE", "plural"), ("BOXES", "BOX", "plural"), ("HOPPED", "HOP", "past tense"),
     ("HAPPIEST", "HAPPY", "superlative"), ("GLASSES", "", ""), ("BOSS", "", "")],
)  # fmt: skip
def test_an_inflection_leads_to_its_base(word, base, form):
    found = wordnet().define(word)
    assert (found.base, found.form) == (base, form) and found.sense


def test_a_meaning_is_never_a_rude_one_nor_a_name():
    assert wordnet().define("COCK") is None
    assert "tilt" in " ".join(each.sense for each in wordnet().meanings("COCK", adults=True))
    assert [wordnet().define(word) for word in ("WOP", "LONDON")] == [None, None]


def test_without_wordnet_the_game_goes_on(tmp_path, monkeypatch):
    monkeypatch.setenv("GHOST_VOICE_WORDNET", str(tmp_path))
    *_, lost, asked, moved = play("t;o;p;i;what does that mean;c", "--players", "Ann,Ben")
    assert (
        "Topi:" not in lost["say"]
        and "no dictionary of meanings" in asked["say"]
        and moved["fragment"] == "C"
    )


def test_a_defence_from_a_larger_list_may_be_allowed():
    table = after("o;challenge;okapi", words=shipped("common"))
    assert "It is in the standard list" in table.said
    assert "Okapi is a word" in table.type("allow that word")


def test_a_hint_is_a_safe_letter_with_an_everyday_word():
    for fragment in ("", "c", "c;a;r", "s;t;r", "q"):
        table = after(f"Ann gets 9 hints;Ben gets 9 hints;{fragment}".strip(";"), "Ann Ben")
        letter, word = table.type("hint").removeprefix("Try ").split(".")[0].upper().split(", TOWARDS ")
        made = table.game.fragment + letter
        assert made not in table.words and word.startswith(made) and word in shipped("common")
    assert "Try a challenge" in after("Cy gets a hint;z;x;hint").said


def test_undo_refunds_no_hint_and_a_new_game_does():
    table = after("Ben gets a hint;c;hint;undo;c;hint", "Ann Ben")
    assert table.said == "Ben has no hints left in this game."
    assert table.type("play again;hint").startswith("Try ")
    assert table.type("c;hint").startswith("No hints were agreed")


def test_a_classs_words_count_in_any_list_and_hints_lead_to_them():
    table = after("Cy gets a hint;use the common words;z;o;hint", extra=WordList("class", ["ZORB"]))
    assert "towards zorb" in table.said and "Zorb." in table.type("r;b")


def test_the_flags_level_the_table_and_the_extra_words_are_kept_with_the_game(tmp_path):
    (tmp_path / "class.txt").write_text("zorb\n")
    flags = ("--handicap", "dad=2", "--hints", "Mia=3", "--extra-words", tmp_path / "class.txt")
    assert play("z;hint", "--players", "Dad,Mia", *flags)[0]["losses"] == {"Dad": 2, "Mia": 0}
    (tmp_path / "class.txt").unlink()
    _, hinted, *_, lost = play("hint;o;r;b", "--resume")
    assert hinted["say"].endswith("towards zorb. 1 hint left.") and lost["losses"] == {"Dad": 2, "Mia": 1}


def test_resume_names_the_flags_that_it_cannot_honour():
    play("c", "--players", "Ann,Ben")
    note = run("--typed", "--mute", "--resume", "--table-calls", "--hints", "Ann=1").stderr
    assert "--hints, --table-calls were not used" in note and "Mia gets three hints" in note


def test_history_knows_a_player_however_written_and_lists_leavers_and_words():
    for players in ("Ann,Ben", "ann,Ben", "Ann,BEN"):
        play("Cy joins;c;a;r;d;Ben is leaving;Cy is leaving", "--players", players)
    history = json.loads(run("history", "--json").stdout)
    assert history["wins"] == {"Ann": 3, "Ben": 0, "Cy": 0} and history["games"][0]["players"] == [
        "Ann",
        "Ben",
        "Cy",
    ]
    assert run("history", "--words").stdout.split(None, 2) == [
        "CARD",
        "3",
        wordnet().define("CARD").sense + "\n",
    ]


def test_same_as_last_time_is_the_table_as_it_was_left():
    play("Cy joins;Cy starts with G;switch to superghost;c;Ben is leaving", "--players", "Ann,Ben")
    opening = play("no;same as last time")[-1]
    assert opening["losses"] == {"Cy": 1, "Ann": 0} and opening["say"].startswith("Superghost")


def test_help_tells_of_what_applies():
    assert all(part in after("help").said for part in ("joins", "switch to superghost", "define", "hints"))
    assert "hint, " in after("Ben gets a hint;c;help").said and "hint" not in after("c;help").said


def test_a_computer_that_joins_plays():
    table = after("add a computer;c;a", "Ann Ben")
    assert table.give(table.knowledge.choose(table.game), Source.COMPUTER).startswith("Laptop plays.")
