"""Clean speech, children's play, a class's words, the table's rulings and its questions."""

import json
import re
from dataclasses import astuple

import pytest
from support import Table, shipped, sit

from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.commands import looking_up, rules_questions
from ghost_voice.referee.intents import (
    Command,
    Defining,
    Doubt,
    Naming,
    Rearranging,
    Ruling,
    Source,
    Spelling,
)
from ghost_voice.rules import Audience, Change, Finish, Level, Variant, WordList
from ghost_voice.storage import rulings

QUESTIONS = [each.command for each in (*looking_up.RECORDS, *rules_questions.RECORDS)]
RUDE = WordList("rude", ["SHIT", "SHITS", "SHIP", "WOPS"])


def typed(table, *intents):
    return [table.type(each) if type(each) is str else table.give(each, Source.KEYBOARD) for each in intents][
        -1
    ]


def shows(table, word, since=0):
    """Whether the word, whole or spelled, is in anything said or shown after so many replies."""
    told = [
        (each.announcement.say, astuple(each.announcement.view))
        for each in table.replies[since:]
        if each.announcement
    ]
    return bool(re.search(r"\b" + "(, | )?".join(word), repr((told, table.referee.evening())), re.IGNORECASE))


@pytest.mark.parametrize("verbosity", Verbosity)
@pytest.mark.parametrize(
    ("before", "ending"),
    [("s;h;i", "t"), ("s;challenge", "shits"), ("c;challenge", "s h i t"), ("s;challenge", "shit-faced"),
     ("s;h;i;challenge", "shitty")],
)  # fmt: skip
def test_a_rude_word_decides_the_round_and_is_never_said_or_shown(before, ending, verbosity):
    table = Table(words=RUDE, verbosity=verbosity)
    table.type(before)
    table.type(ending)
    assert len(table.game.outcomes) == 1 and table.referee.view.withheld
    for question in (
        *QUESTIONS,
        Defining("SHIT"),
        Defining("SHIT", Command.SPELL),
        Doubt((Defining("SHIT"),)),
    ):
        assert table.give(question)
    typed(table, Command.NO, Command.ALWAYS_ALLOW, Command.LIST_RULINGS, Command.FORGET_RULING)
    assert not shows(table, "SHIT")


def test_a_live_fragment_is_spelled_and_its_rude_ending_is_not():
    table = Table(table_calls=True)
    assert table.type("c;o;c;k").startswith("C, O, C, K.") and table.type("p;i;t;word").endswith("starts.")
    assert table.type("s;h;i;t;word").startswith("That spells a word. ") and table.game.last_word == "SHIT"


def test_a_spoken_rude_defence_is_checked_without_being_repeated():
    table = Table(words=RUDE)
    table.type("s;challenge")
    for intent in (
        Naming("SHITS"),
        Doubt((Spelling("SHITS"),)),
        Command.YES,
        Command.NOT_A_WORD,
        Command.YES,
    ):
        table.give(intent)
        assert "shit" not in table.referee.caption(intent).lower().replace(" ", "")
    assert table.game.losses == (1, 0, 0) and not shows(table, "SHIT")


def test_adults_hear_swearing_and_never_slurs():
    table = Table(words=RUDE)
    assert "Shit." in typed(table, Command.ADULTS, "s;h;i;t")
    assert "That spells a word." in table.type("w;o;p;s")
    assert "That spells a word." in typed(table, Command.FAMILY, "s;h;i;t")
    assert table.give(Command.ADULTS).endswith("Is that right?") and not table.game.adults


def test_adults_is_kept_with_the_game_and_not_carried_to_the_next_night():
    assert "Shit." in sit("s;h;i;t", "--players=Ann,Ben", "--adults")[0][-1]["say"]
    assert "Adults only" in sit("", "--resume")[0][0]["say"]
    assert "That spells a word." in sit("no;same as last time;s;h;i;t")[0][-1]["say"]
    assert "Shit." in sit("s;h;i;t", "--resume", "--adults")[0][-1]["say"]


def test_children_are_playing_is_one_step():
    table = Table("Ann Ben Laptop", computers={"Laptop": Level.HARD})
    before = table.game
    typed(table, Command.CHILDREN, "Dee joins")
    game = table.game
    assert (table.referee.expectation.words.name, game.players[2].level) == ("common", Level.EASY)
    assert [game.hints(seat) for seat in range(4)] == [3, 3, 0, 3]
    assert table.type("surrender") == "Ann surrenders. Good try, Ann. You have G. Ben starts."
    assert table.type("undo;undo;undo") and table.game is before


def test_children_keep_their_own_list_and_a_game_in_play_keeps_its_list():
    own, begun = Table(words=RUDE), Table()
    typed(own, Command.CHILDREN)
    assert "Common words, from the next game" in typed(begun, "c", Command.CHILDREN)
    assert [each.referee.expectation.words.name for each in (own, begun)] == ["rude", "standard"]
    assert begun.type("hint").startswith("Try ")


@pytest.mark.parametrize(("lines", "flags"), [("", ["--children"]), ("children are playing;", [])])
def test_set_up_for_children_is_shorter_not_longer(lines, flags):
    states, _ = sit(f"{lines}1;Mia;ghost;hint", *flags)
    assert "common word list" in states[-2]["say"] and states[-1]["say"].endswith("2 hints left.")


def test_the_teachers_meanings_are_given_and_saved_and_her_words_are_counted(tmp_path):
    (path := tmp_path / "week.csv").write_text(
        "word,definition\nzorb,a ball that you roll in\ncard,what we made for Mum\n"
    )
    states, notes = sit("z;o;r;b;c;a;r;d", "--players=Ann,Ben", "--finish=fixed", "--extra-words", path)
    assert "a ball that you roll in" in states[4]["say"] and "what we made for Mum" in states[8]["say"]
    assert "week.csv" in notes and "--extra-words" not in notes
    path.unlink()
    asked, *_, end = sit("define zorb;surrender;surrender", "--resume")[0][1:]
    assert "a ball that you roll in" in asked["say"] and "words that came up: zorb and card." in end["say"]
    again = sit("same as last time;z;o;r;b;quit")[0]
    assert "a ball that you roll in" in again[-2]["say"] and "came up: zorb." in again[-1]["say"]


def test_a_spelling_list_as_the_dictionary_gets_a_notice_and_no_question(tmp_path):
    (path := tmp_path / "week.txt").write_text("because\nfriend\n")
    states, notes = sit("", "--players=Ann,Ben", "--dictionary", path)
    assert notes.count("--extra-words") == 1 and states[0]["say"].endswith("Ann, say a letter.")


def test_another_meaning_a_sentence_and_a_spelling():
    table = Table()
    table.type("b;a;n;k")
    meanings = [
        table.give(each) for each in (Command.MEANING, Command.ANOTHER_MEANING, Command.ANOTHER_MEANING)
    ]
    assert len(set(meanings)) == 3 and all(each.startswith("Bank: ") for each in meanings)
    assert (
        "bank" in table.give(Command.SENTENCE).lower()
        and "no sentence" not in table.replies[-1].announcement.say
    )
    assert table.give(Command.SPELL) == "Bank: B, A, N, K."
    assert typed(table, "define cabin", Command.SPELL) == "Cabin: C, A, B, I, N."
    assert typed(table, "z", Command.SPELL).startswith("Bank: ")
    assert "no other meaning" in [table.give(Command.ANOTHER_MEANING) for _ in range(30)][-1]


def test_no_question_looks_up_the_fragment_or_hands_over_a_defence():
    table = Table(standing=(("CABX", True),))
    table.type("c;challenge;cabin;c;a;b;challenge")
    since, game = len(table.replies), table.game
    named = [
        Defining(word, wanted) for word in ("CABIN", "CABLE") for wanted in (Command.WORD, *QUESTIONS[5:9])
    ]
    for question in (*QUESTIONS, *named, Command.LIST_RULINGS, Ruling("CABZ", Command.ALWAYS_ALLOW)):
        assert table.give(question, Source.KEYBOARD)
    said = " ".join(each.announcement.say for each in table.replies[since:]).lower()
    assert table.game is game and not re.search("cab[a-z]|b, [il]", said)


@pytest.mark.parametrize(
    ("question", "house", "answer"),
    [
        (Command.WORD_LENGTH, {}, "four letters"),
        (Command.WORD_LENGTH, {"min_length": 3}, "three letters"),
        (Defining("CAR", Command.WORD), {}, "four letters"),
        (Command.PLURALS, {}, "Plurals and other forms count"),
        (Command.NAMES, {}, "Names do not count"),
        (Command.NAMES, {"extra": WordList("class", ["FEBRUARY"])}, "on your own list"),
        (Command.ROUNDS_LEFT, {"finish": Finish.FIXED}, "5 rounds left of 6"),
        (Command.ROUNDS_LEFT, {"limit": 3}, "three losses put you out"),
        (Command.WINNING, {"finish": Finish.FIXED}, "fewest losses in 6 rounds"),
        (Command.SUPERGHOST, {}, "either end"),
        (Command.CHALLENGING, {"variant": Variant.SUPERGHOST}, "contains the fragment"),
        (Command.WHICH_LIST, {"words": RUDE}, "the rude word list"),
        (Command.HINTS_LEFT, {"audience": Audience.CHILDREN}, "Cy has 3 hints left"),
        (Command.WHY, {}, "Ann gave up the turn"),
    ],
)
def test_a_question_is_answered_from_the_rules_in_force(question, house, answer):
    said = typed(Table(**house), "surrender;c", question)
    assert answer in said


@pytest.mark.parametrize(
    ("lines", "answer"),
    [("c;a;r;p", "Ann added the last letter of carp"),
     ("c;challenge;cabin;play again", "Ben challenged, and cabin is a word"),
     ("c;challenge;cabx", "C, A, B, X is not an allowed word"),
     ("c;challenge;concede", "Ann was challenged, and gave no word"),
     ("c", "no finished round")],
)  # fmt: skip
def test_why_a_round_was_lost(lines, answer):
    assert answer in typed(Table(), lines, Command.WHY)


def test_three_letter_words_and_first_to_three_wait_for_the_next_game():
    table = Table("Ann Ben")
    wishes = Rearranging(Change.MIN_LENGTH, value="3"), Rearranging(Change.LIMIT, value="3")
    assert "from the next game" in typed(table, "Ben starts with G, H, O, S;c", *wishes)
    assert not table.game.outcomes and table.type("a;r") and table.game.fragment == "CAR"
    assert "three letters" in table.type("play again") and table.game.losses == (0, 2)
    assert "Car. Ben is out." in table.type("c;a;r") and table.game.winners == ("Ann",)
    assert "one to ten" in typed(table, Rearranging(Change.LIMIT, value="11"))


def test_a_plain_ruling_holds_for_one_game_and_the_first_mentions_always():
    table = Table()
    assert "always allow that word" in table.type("z;challenge;zorb;allow that word")
    assert "always" not in table.type("z;challenge;zarb;allow that word")
    assert "Zorb." in table.type("z;o;r;b") and "Zorb." not in table.type("play again;z;o;r;b")


def test_lasting_rulings_are_remembered_listed_and_forgotten(home):
    first, _ = sit(
        "z;challenge;zorb;always allow that word;c;a;r;d;never allow that word", "--players=Ann,Ben"
    )
    assert first[4]["losses"] == {"Ann": 0, "Ben": 1} and first[-1]["fragment"] == "CARD"
    later, _ = sit("list our rulings;z;o;r;b;forget that ruling;c;a;r;d", "--players=Cy,Di")
    assert later[1]["say"] == "Always allowed: zorb. Never allowed: card."
    assert "Zorb." in later[5]["say"] and later[-1]["fragment"] == "CARD"
    assert rulings.load(home) == (("CARD", False),)
    sit("surrender;forget all our rulings", "--resume", "1")
    assert rulings.load(home) == ()


def test_always_after_a_plain_ruling_and_undo_takes_it_back(home):
    sit("z;challenge;zorb;allow that word;always allow that word", "--players=Ann,Ben")
    sit("c;a;r;d;never allow that word;undo", "--players=Ann,Ben")
    assert rulings.load(home) == (("ZORB", True),)


def test_a_word_can_be_ruled_on_by_name_even_when_the_game_is_over():
    table = Table("Ann Ben", shipped("common"), limit=1)
    assert typed(table, "surrender", Ruling("ZORB", Command.ALWAYS_ALLOW)).startswith(
        "I will always allow zorb."
    )
    assert "Zorb." in table.type("play again;z;o;r;b")


@pytest.mark.parametrize("content", ["{", '{"format": 2}', '{"format": 1, "allowed": {"\\u001b": true}}'])
def test_rulings_that_cannot_be_read_are_reported_and_left_alone(home, content):
    home.mkdir()
    (home / "rulings.json").write_text(content)
    states, notes = sit("z;challenge;zorb;always allow that word", "--players=Ann,Ben")
    assert "rulings.json" in notes and "only for tonight" in states[-1]["say"]
    assert (home / "rulings.json").read_text() == content


def test_the_file_of_rulings_has_a_version(home):
    rulings.amend(home, (), (("ZORB", True),))
    rulings.amend(home, (), (("CARD", False),))
    assert json.loads((home / "rulings.json").read_text()) == {
        "format": 1,
        "allowed": {"ZORB": True, "CARD": False},
    }
