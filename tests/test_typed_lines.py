"""Lines that guests really type."""

import pytest
from support import Table, play, run

from ghost_voice.rules import Reason, Variant


@pytest.mark.parametrize(
    ("lines", "word"),
    [("e;x;challenge;exit", "EXIT"), ("w;e;challenge;well", "WELL"), ("c;a;challenge;café", "CAFE"),
     ("n;a;challenge;Naïve!", "NAIVE"), ("c;a;challenge;the word is cabin", "CABIN"),
     ("p;a;challenge;pass", "PASS"), ("q;u;challenge;q u i t", "QUIT")],
)  # fmt: skip
def test_good_defences(lines, word):
    table = Table("Ann Ben")
    table.type(lines)
    assert [(each.word, each.reason, each.loser) for each in table.game.outcomes] == [
        (word, Reason.DEFENDED, 0)
    ]


@pytest.mark.parametrize(
    "filler", ["hmm", "Hmmmmm...", "ummmm", "errr", "well", "okay", "let me think", "wait"]
)
def test_a_filler_is_no_defence(filler):
    table = Table()
    table.type(f"c;a;challenge;{filler}")
    assert table.game.challenged


@pytest.mark.parametrize(
    ("lines", "why"),
    [("x;challenge;x-ray", "Hyphenated words, like x-ray,"), ("c;o;o;challenge;co-op", "Hyphenated words"),
     ("c;challenge;can’t", "Words with an apostrophe, like can't,")],
)  # fmt: skip
def test_a_punctuated_word_loses_and_is_told_why(lines, why):
    table = Table("Ann Ben")
    assert table.type(lines).startswith(why) and table.game.losses == (1, 0)


@pytest.mark.parametrize("spelling", ["c-a-b-i-n", "charlie-alpha-bravo-india-november"])
def test_hyphens_between_letters_are_only_a_spelling(spelling):
    assert Table().type(f"c;a;challenge;{spelling}").startswith("Cabin is a word")


def test_sentences():
    table = Table("Ann Ben")
    assert table.type("c;let's do a") == table.type("can you repeat that?") == "C, A. Ann."
    table.type("I'm going to challenge")
    assert table.game.challenged


@pytest.mark.parametrize(
    ("line", "answer"),
    [("hint", "No hints were agreed. Add a letter, challenge"), ("skip", "There is no passing"),
     ("pass", "There is no passing"), ("banana", "That is no move or command")],
)  # fmt: skip
def test_what_cannot_be_done_gets_a_true_answer(line, answer):
    table = Table()
    assert table.type(f"c;{line}").startswith(answer) and table.game.fragment == "C"


def test_spell_it_out_is_about_the_fragment_until_a_word_has_ended_a_round():
    table = Table()
    assert table.type("c;a;r;spell it out").startswith("C, A, R")
    assert "C, A, R, D" in table.type("d;b;how do you spell that?")


def test_a_please_is_no_part_of_a_name():
    assert Table().type("remove Cy please") == Table().type("remove Cy")


def test_on_hin_hint_is_a_move():
    assert Table().type("h;i;n;hint").startswith("H, I, N, T. Hint.")


@pytest.mark.parametrize(("end", "fragment"), [("in front", "EA"), ("at the end", "AE")])
def test_a_correction_keeps_its_end_even_after_a_resume(end, fragment):
    table = Table(variant=Variant.SUPERGHOST)
    table.type(f"a;a {end};no e")
    play(f"a;a {end}", "--players", "Ann,Ben", "--variant", "superghost")
    assert table.game.fragment == play("no e", "--resume")[-1]["fragment"] == fragment


def test_a_ruling_ends_with_its_game():
    table = Table("Ann Ben")
    table.type("c;a;r;d;that's not a word;play again;c;a;r;d")
    assert table.game.losses == (1, 0)


@pytest.mark.parametrize(
    ("flag", "players"),
    [("Ann, Ben and Cy", "Ann|Ben|Cy"), ("Ann, Ben, and Cy", "Ann|Ben|Cy"), ("Ann & Ben", "Ann|Ben"),
     ("Kids,Mum and Dad", "Kids|Mum and Dad"), ("Andy, Sandy", "Andy|Sandy")],
)  # fmt: skip
def test_players_as_people_list_them(flag, players):
    assert list(play("", "--players", flag)[0]["losses"]) == players.split("|")


def test_the_resume_hint_opens_that_game_and_not_a_newer_one():
    hint = run("--typed", "--mute", "--players", "Ann,Ben", lines="c;a").stderr.split("ghost-voice")[-1]
    play("z", "--players", "Di,Ed")
    assert play("", *hint.split())[0]["fragment"] == "CA"


@pytest.mark.parametrize("line", ["no b", "undo"])
def test_taking_back_a_loss_is_said(line):
    assert "That takes back Ann's loss." in Table().type(f"c;a;r;d;{line}")
