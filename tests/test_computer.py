"""The laptop as a player, and its review of a round."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support import Table, play, shipped

from benchmarks.rig import wait_until
from benchmarks.tournament import losses_to_a_child
from ghost_voice.computer.seats import ComputerSeats
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.lexicon.shipped import tier
from ghost_voice.referee.intents import Command, Letter, Source, Spelling
from ghost_voice.rules import Audience, Level, Variant, WordList
from ghost_voice.solver import Result, Solver

SMALL = WordList("small", ["CABIN", "CARD", "CAMEL", "DOGS"])


def choices(level, lines, times=20, **house):
    """What the laptop would do in the place of whoever is to speak."""
    table = Table("Ann Ben", **house)
    table.type(lines)
    players = tuple(replace(each, level=level) for each in table.game.players)
    game = replace(table.game, seating=replace(table.game.seating, players=players))
    return [table.knowledge.choose(game) for _ in range(times)]


def rounds(table, count):
    outcomes = []
    while len(outcomes) < count:
        before = table.game
        table.give(table.knowledge.choose(before), Source.COMPUTER)
        assert table.game is not before, "the referee refused a computer's move"
        outcomes += table.game.outcomes[len(before.outcomes) :]
        if table.game.over:
            table.type("play again")
    return outcomes


@pytest.mark.parametrize("level", Level)
def test_it_challenges_defends_concedes_and_calls_a_word(level):
    assert set(choices(level, "z;x;q", 2)) == {Command.CHALLENGE}
    assert set(choices(level, "z;x;challenge", 2)) == {Command.CONCEDE}
    assert set(choices(level, "h;o;u;challenge", 2)) == {Spelling("HOUR")}
    assert set(choices(level, "c;a;r;d", 2, table_calls=True)) == {Command.WORD}


def test_easy_knows_only_common_words_and_slips():
    assert choices(Level.EASY, "z;y;g", 1) == [Command.CHALLENGE]
    assert choices(Level.HARD, "z;y;g", 1) == [Letter("O")]
    assert Letter("D") in choices(Level.EASY, "c;a;r", 60)
    assert Letter("D") not in choices(Level.MEDIUM, "c;a;r", 60)


def test_medium_bluffs_now_and_then():
    moves = [f"STR{each.letter}" for each in choices(Level.MEDIUM, "s;t;r", 100)]
    assert 2 <= sum(not shipped("standard").span(move) for move in moves) <= 20


@pytest.mark.parametrize("level", Level)
def test_it_varies_its_play(level):
    assert len(set(choices(level, "s"))) > 1


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("players", ["Hal Ben", "Hal Ben Cy"])
def test_hard_never_loses_a_round_that_it_could_have_made_safe(variant, players):
    table = Table(
        players,
        shipped("common"),
        {"Hal": Level.HARD, "Ben": Level.MEDIUM, "Cy": Level.EASY},
        variant=variant,
    )
    solver, chances = Solver(table.words, variant), 0
    for outcome in rounds(table, 12):
        faced = ["", *(move.fragment for move in outcome.moves)]
        mine = [before for before, move in zip(faced, outcome.moves, strict=False) if move.seat == 0]
        if any(Result.WINS in solver.moves(before, len(outcome.seats)).values() for before in mine):
            chances += 1
            assert outcome.loser != 0
    assert chances


def test_the_levels_are_in_order():
    for stronger, weaker in ((Level.HARD, Level.MEDIUM), (Level.MEDIUM, Level.EASY)):
        outcomes = rounds(Table("Ann Ben", computers={"Ann": stronger, "Ben": weaker}), 40)
        assert sum(outcome.loser for outcome in outcomes) > 24


@pytest.mark.parametrize("level", Level)
def test_it_defends_with_a_known_word_where_there_is_one(level):
    familiar = {word for size in (10, 20, 35) for word in tier(size)}
    for fragment in ("a;b", "c;a", "p;l", "s;t;r", "z;e"):
        (defence,) = choices(level, f"{fragment};challenge", 1)
        assert defence.letters in familiar


@pytest.mark.parametrize("level", Level)
def test_it_never_says_an_offensive_word_even_from_a_tables_own_list(level):
    words = WordList("rude", ["DAMN", "DAMNED", "TURD", "TURNIP"])
    assert [is_unfit(word) for word in words.words] == [True, True, True, False]
    assert set(choices(level, "d;a;challenge", words=words)) == {Command.CONCEDE}
    # Here the rude letter is the only honest one, and completes no word, so nothing else keeps it back.
    longer = WordList("rude", ["DAMNED", "TURDS"])
    for lines, rude in (("d;a;m", "N"), ("t;u;r", "D")):
        assert Letter(rude) not in choices(level, lines, words=longer)


def test_undo_and_corrections_take_back_the_laptops_reply_too():
    table = Table("Ann Hal", computers={"Hal": Level.EASY})
    table.say("d")
    assert "One moment" in table.say("o")
    assert table.give(Letter("O"), Source.COMPUTER) == "Hal plays. D, O. Ann."
    assert table.say("no b") == "Corrected. B. Hal."
    table.give(Letter("A"), Source.COMPUTER)
    table.say("undo")
    assert table.game.fragment == "DO"
    table.say("undo")
    assert (table.game.fragment, table.game.player) == ("", "Ann")


def test_a_seeded_game_repeats_and_resumes_with_its_computer_seats():
    arguments = ("--players", "Hal,Ann", "--computer", "Hal=hard", "--computer", "easy", "--seed", "3")
    first, second = (play("e;challenge;concede;surrender", *arguments) for _ in range(2))
    assert first[1:] == second[1:]  # only a first-ever game mentions "how to play"
    assert list(first[0]["losses"]) == ["Hal", "Ann", "Laptop"]
    assert first[1]["say"].startswith("Hal plays.")
    resumed = play("surrender", "--resume")
    assert resumed[0]["fragment"] == first[-1]["fragment"]
    assert resumed[2]["say"].startswith("Laptop plays.")


def test_it_names_and_spells_its_defence():
    states = play("challenge", "--players", "Hal,Ann", "--computer", "Hal=medium", "--seed", "1")
    word = states[3]["say"].split()[2].rstrip(":").upper()
    assert states[3]["say"].startswith(
        f"Hal says {word.lower()}: {', '.join(word)}. {word.capitalize()} is a word."
    )
    assert states[3]["losses"] == {"Hal": 0, "Ann": 1}


@pytest.mark.parametrize(
    ("lines", "review"),
    [
        ("c;a;b;i;n", "Ann lost it by making C, A, B. R instead of B would have won, towards card."),
        ("c;a;challenge;concede", "Ben could have defended C, A with card."),
        ("c;a;x;challenge;concede", "C, A, X was a bluff: no word in the list would have defended it. "
         "Ann lost it by making C, A, X. R instead of X would have won, towards card."),
        ("c;a;challenge;c a r d", "Ann lost it by challenging C, A. R would have won, towards card."),
        ("z;surrender", "Ben lost it by surrendering on Z. No word fits Z, so a challenge would have won."),
        ("d;o;g;s", "Ben lost it by making D, O, G, S. "
         "Against best play, no letter would have saved the round."),
    ],
)  # fmt: skip
def test_the_review_names_the_losing_move(lines, review):
    table = Table("Ann Ben", SMALL)
    table.type(lines)
    assert table.say("what could I have said?").startswith(review)


def test_the_review_is_refused_while_a_round_is_live():
    table = Table("Ann Ben", SMALL)
    assert "no finished round" in table.say("review")
    assert table.say("c;a;r;d;c;what could I have said").startswith("No hints")
    assert table.say("challenge;review").startswith("No hints")


def test_the_review_never_blames_an_opening_and_its_examples_are_everyday_words():
    table = Table("Ann Ben", computers={"Ann": Level.EASY, "Ben": Level.MEDIUM})
    reviews = []
    while not table.game.over:
        table.give(table.knowledge.choose(table.game), Source.COMPUTER)
        reviews += [table.knowledge.review(table.game)] if table.game.just_lost else []
    advised = [each for each in reviews if each.advice]
    assert advised and all(each.before for each in advised)
    assert all(each.advice.towards in shipped("common") for each in advised if each.advice.towards)
    assert "ended at its opening" in Table().type("surrender;what could I have said")


@pytest.mark.parametrize("variant", Variant)
def test_hard_varies_its_winning_lines(variant):
    table = Table("Hal Ben", computers={"Hal": Level.HARD, "Ben": Level.MEDIUM}, variant=variant)
    opened = [each for each in rounds(table, 10) if each.moves[0].seat == 0]
    assert len({each.moves[0].fragment for each in opened}) > 1
    assert len({each.fragment for each in opened}) >= len(opened) - 1


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_it_steers_toward_a_classs_words(level):
    extra = WordList("class", ["PLANKTON", "PHOTOSYNTH"])
    assert set(choices(level, "p;l", 8, extra=extra)) == {Letter("A")}
    assert choices(level, "p;h;challenge", 1, extra=extra) == [Spelling("PHOTOSYNTH")]


def test_a_slow_move_is_thought_of_in_the_background():
    go_on = threading.Event()
    player = SimpleNamespace(choose=lambda game: go_on.wait() and Letter("C"))
    seats, game = ComputerSeats(player, patient=True), Table("Hal Ann", computers={"Hal": Level.HARD}).game
    assert [seats.move(game), seats.move(game)] == [None, None]
    go_on.set()
    wait_until(lambda: seats.move(game) == Letter("C"), "the move")


@pytest.mark.parametrize("level", Level)
def test_it_neither_bluffs_nor_wins_towards_an_unfit_word(level):
    # Only the rude word goes on with A, and for hard it is the only letter that wins.
    words = WordList("rude", ["BASTARDS", "BASTE", "BASTING"])
    assert Letter("A") not in choices(level, "b;a;s;t", 60, words=words)
    assert Letter("A") not in choices(level, "b;a;s;t", 60, words=WordList("clean", ["BASTE"]))


def test_adults_get_a_rude_defence_but_never_a_slur():
    words = WordList("rude", ["DAMNED", "WOPS"])
    assert choices(Level.HARD, "d;a;challenge", 1, words=words, audience=Audience.ADULTS) == [
        Spelling("DAMNED")
    ]
    assert choices(Level.HARD, "w;o;challenge", 1, words=words, audience=Audience.ADULTS) == [Command.CONCEDE]


def hinted(lines, words, **house):
    table = Table("Ann Ben", words, **house)
    table.type(lines)
    return table.knowledge.hint(table.game)


def test_hints_and_reviews_keep_clear_of_unfit_words():
    words = WordList("rude", ["COCK", "COCKTAIL", "COAL", "COAST", "TURDS", "TUBA"])
    assert hinted("c;o", words).letter == "A"
    assert hinted("c;o;c;challenge", words).word == "COCKTAIL"
    table = Table("Ann Ben", words)
    table.type("t;u;b;a")
    assert table.knowledge.review(table.game).advice is None
    table.type("t;u;r;challenge;concede")
    assert not table.knowledge.review(table.game).defence


def test_three_letter_words_count_for_the_lists_the_hints_and_the_computer():
    table = Table("Ann Ben", shipped("common"), min_length=3)
    assert "CAT" in table.knowledge.words(table.game) and table.knowledge.smallest_list("CAT") == "common"
    words = WordList("small", ["CAB", "CABS", "CABIN", "CAMEL"], 3)
    assert Letter("B") in choices(Level.HARD, "c;a", words=WordList("small", ["CAB", "CABS", "CAMEL"], 3))
    assert set(choices(Level.HARD, "c;a", words=words, min_length=3)) == {Letter("M")}
    assert hinted("c;a", words, min_length=3).letter == "M"
    assert hinted("c;a;challenge", words).word == "CABS"


def test_the_tables_rulings_count_for_the_hints_the_computer_and_the_review():
    never, always = (("CARD", False),), (("CAXY", True),)
    assert set(choices(Level.HARD, "c;a", words=SMALL)) == {Letter("R")}
    assert Letter("R") not in choices(Level.HARD, "c;a", words=SMALL, standing=never)
    assert set(choices(Level.HARD, "c;a", words=SMALL, standing=never + always)) == {Letter("X")}
    assert [hinted("c;a", SMALL, standing=each).word for each in ((), never)] == ["CARD", "CABIN"]
    assert hinted("c;a;x;challenge", SMALL, standing=always).word == "CAXY"
    table = Table("Ann Ben", SMALL, standing=never + always)
    table.type("c;a;b;i;n")
    assert table.knowledge.review(table.game).advice.letter == "X"


def test_the_gentle_computer_loses_more_than_easy_and_never_challenges_a_real_word():
    assert choices(Level.EASY, "z;y;g", 1, audience=Audience.CHILDREN) == [Letter("O")]
    assert choices(Level.EASY, "z;x;q", 1, audience=Audience.CHILDREN) == [Command.CHALLENGE]
    gentle, easy = (
        losses_to_a_child(shipped("common"), audience, 60, 1)
        for audience in (Audience.CHILDREN, Audience.FAMILY)
    )
    assert gentle > max(easy, 30)
