"""One test for each rule, played as a table would type it."""

import pytest
from support import Table

from ghost_voice.rules import Finish, HouseRules, Reason, Variant


def lose(table, times=1):
    table.type(";".join(["surrender"] * times))


@pytest.mark.parametrize("players", ["A", "A B C D E F G H I", "Ann Ben ann"])
def test_two_to_eight_different_players(players):
    with pytest.raises(ValueError):
        HouseRules(tuple(players.split()))


def test_turns_go_clockwise_round_eight():
    table = Table("A B C D E F G H")
    order = []
    for letter in "zzzzzzzzz":
        order.append(table.game.player)
        table.type(letter)
    assert "".join(order) == "ABCDEFGHA"


def test_a_three_letter_word_is_safe_and_a_longer_one_loses_though_it_could_go_on():
    table = Table()
    assert table.type("c;a;r") == "C, A, R. Ann."
    assert table.type("d") == "C, A, R, D. Card. Ann loses, and has G. Ben starts."
    assert (table.game.losses, table.game.fragment) == ((1, 0, 0), "")


def test_a_bluff_is_legal_and_goes_unremarked():
    assert Table().type("z;x;q") == "Z, X, Q. Ann."


def test_the_next_player_challenges_the_last_speaker():
    table = Table()
    assert table.type("c;a;challenge") == "Cy challenges Ben. Ben, spell a longer word that starts with C, A."
    assert table.game.player == "Ben"


@pytest.mark.parametrize(
    ("defence", "loser", "reason"),
    [
        ("c a b i n", 0, Reason.DEFENDED),
        ("c a b l e s", 0, Reason.DEFENDED),
        ("c a b z z", 2, Reason.NOT_A_WORD),
        ("s c a b", 2, Reason.LACKS_FRAGMENT),
        ("c a b", 2, Reason.TOO_SHORT),
        ("concede", 2, Reason.CONCEDED),
        ("surrender", 2, Reason.CONCEDED),
    ],
)
def test_a_defence_decides_who_takes_the_one_loss(defence, loser, reason):
    table = Table()
    table.type(f"c;a;b;challenge;{defence}")
    assert [(each.loser, each.reason) for each in table.game.outcomes] == [(loser, reason)]
    assert (table.game.fragment, table.game.turn) == ("", (loser + 1) % 3)


def test_a_defence_needs_four_letters():
    table = Table()
    assert "has under four letters" in table.type("c;a;challenge;c a t")
    assert table.game.losses == (0, 1, 0)


def test_a_defence_may_pass_through_a_shorter_word():
    assert Table().type("c;a;r;challenge;c a r d i n a l").startswith("Cardinal is a word.")


@pytest.mark.parametrize("before", ["", "c;a;"])
def test_a_player_may_surrender_their_turn(before):
    table = Table()
    table.type(before + "repeat")
    seat = table.game.turn
    table.type("surrender")
    assert table.game.losses == tuple(int(each == seat) for each in range(3))


def test_ghost_eliminates_and_the_last_player_wins():
    table = Table()
    lose(table, 12)
    assert table.type("surrender").endswith("Ann is out. Ben starts.")
    assert table.type("z;z") == "Z, Z. Ben."
    assert table.type("surrender").endswith("Ben is out. Cy wins! Games won: Cy 1. Say play again, or quit.")
    assert (table.game.winners, table.game.player) == (("Cy",), None)
    assert "game is over" in table.type("a")


def test_play_again_clears_losses_and_moves_the_first_seat():
    table = Table("Ann Ben")
    for first in ("Ben", "Ann"):
        lose(table, 9)
        assert table.type("play again") == f"New game. {first} starts."
        assert table.game.losses == (0, 0)


def test_repeating_costs_no_turn():
    table = Table()
    table.type("c;a")
    before = table.game
    assert table.type("repeat") == table.type("c a") == table.type("whose turn") == "C, A. Cy's turn."
    assert table.game is before


def test_a_misheard_letter_is_corrected_before_the_next_move_and_not_after():
    table = Table()
    assert table.say("c;a;d;no b as in boy") == "Corrected. C, A, B. Ann."
    assert "no letter to correct" in table.say("challenge;no d")
    assert table.game.fragment == "CAB"


def test_a_correction_that_reverses_a_loss_needs_the_table_so_a_regret_stands():
    table = Table()
    assert table.say("c;a;r;d;no b").endswith("Does everyone agree?")
    table.say("no")
    assert table.game.losses == (1, 0, 0)
    assert table.say("no v;yes") == "Corrected. That takes back Ann's loss. C, A, R, V. Ben."
    assert table.game.losses == (0, 0, 0)


def test_a_discarded_round_has_no_loss_and_its_first_player_restarts():
    table = Table()
    table.type("surrender;c;a;challenge;discard")
    assert (table.game.losses, table.game.player, table.game.fragment) == ((1, 0, 0), "Ben", "")


@pytest.mark.parametrize(
    ("line", "explanation"),
    [
        ("c a r d", "One new letter at a time"),
        ("s c a", "not the fragment I have"),
        ("c o r", "not the fragment I have"),
        ("concede", "Nobody has been challenged"),
        ("redo", "nothing to redo"),
        ("3 1 4", "no move or command"),
        ("é", "no move or command"),
    ],
)
def test_an_illegal_move_is_explained_and_changes_nothing(line, explanation):
    table = Table()
    table.type("c;a")
    before = table.referee.record
    assert explanation in table.type(line)
    assert table.referee.record is before


@pytest.mark.parametrize("line", ["challenge", "discard", "undo", "word", "c a", "no b"])
def test_an_empty_fragment_refuses(line):
    table = Table()
    assert table.type(line)
    assert table.referee.record.past == ()


def test_superghost_adds_at_either_end_and_says_which():
    table = Table(variant=Variant.SUPERGHOST)
    assert table.type("c;c a") == "A at the end. C, A. Cy's turn."
    assert table.type("s c a") == "S in front. S, C, A. Ann."
    assert table.type("e in front") == "E in front. E, S, C, A. Ben."
    assert table.type("challenge").endswith("contains E, S, C, A.")
    assert table.type("r e s c a n z").startswith("R, E, S, C, A, N, Z is not")
    assert table.type("undo;undo;undo;n at the end").startswith("S, C, A, N. Scan.")


def test_a_superghost_defence_holds_the_fragment_unbroken():
    table = Table(variant=Variant.SUPERGHOST)
    assert table.type("a;a b;challenge;c a b i n").startswith("Cabin is a word")
    assert "does not contain A, B" in table.type("a;a b;challenge;l a m b")


def test_fixed_rounds_keep_everyone_and_the_fewest_losses_wins():
    table = Table(finish=Finish.FIXED)
    for _ in range(6):
        while table.game.player != "Ann":
            table.type("z")
        lose(table)
    assert (table.game.losses, table.game.winners) == ((6, 0, 0), ("Ben", "Cy"))
    assert "Ann has 6 losses. Ben and Cy share the win!" in table.replies[-1].announcement.say


def test_superghost_and_fixed_rounds_combine():
    table = Table("Ann Ben", variant=Variant.SUPERGHOST, finish=Finish.FIXED)
    table.type("a;c a;s c a;s c a n")
    lose(table, 2)
    assert not table.game.over
    lose(table)
    assert table.game.winners == ("Ann", "Ben")


def test_the_table_may_call_words_itself():
    table = Table(table_calls=True)
    assert table.type("c;a;r;d") == "C, A, R, D. Ben."
    assert table.type("word").startswith("C, A, R, D. Card. Ann loses")


def test_an_honest_check_costs_nothing_and_a_missed_word_stays_missed():
    table = Table(table_calls=True)
    assert table.type("c;a;r;d;i;word").endswith("No penalty. C, A, R, D, I. Cy.")
    assert table.game.losses == (0, 0, 0)


def test_the_word_list_is_named_at_the_start():
    assert "with the standard word list" in Table().referee.open().say


@pytest.mark.parametrize(
    ("lines", "ruling", "losses", "fragment"),
    [
        ("c;a;r;d", "that's not a word", (0, 0, 0), "CARD"),
        ("z;o;r;b", "allow that word", (1, 0, 0), ""),
        ("c;a;challenge;c a b i n", "that's not a word", (0, 1, 0), ""),
        ("c;a;challenge;c a z z y", "that's a real word", (0, 0, 1), ""),
    ],
)
def test_the_table_overrules_the_list_either_way(lines, ruling, losses, fragment):
    table = Table()
    table.type(lines)
    before = table.game
    assert table.say(ruling).endswith("Does everyone agree?")
    assert table.game is before
    assert table.say("yes").startswith("The table overrules the list.")
    assert (table.game.losses, table.game.fragment) == (losses, fragment)
    table.type("undo")
    assert table.game == before


@pytest.mark.parametrize("line", ["that's not a word", "that's never a word"])
def test_a_fragment_that_is_called_no_word_draws_the_offer_of_a_challenge(line):
    table = Table()
    table.type("c;a;x")
    assert table.say(line) == table.type(f"no;{line}") == "Did you mean: challenge?"
    assert not table.game.challenged
    assert table.type("yes").startswith("Ann challenges Cy.")
    assert "no ruling" in table.type(line)


def test_a_ruling_holds_for_later_rounds():
    table = Table()
    assert table.type("c;a;r;d;not a word;surrender;c;a;r;d") == "C, A, R, D. Ann."


def test_no_ruling_rescues_a_defence_that_lacks_the_fragment():
    table = Table()
    assert "no ruling" in table.type("c;a;challenge;d o g s;allow it")
