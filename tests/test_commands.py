"""The records of the commands, guesses, second thoughts, and what a screen is offered."""

import copy
from dataclasses import replace

import pytest
from support import Table, read_line

from ghost_voice.referee.commands import COMMANDS, Care, risks_a_loss
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Defining,
    Doubt,
    Letter,
    Rearranging,
    Silence,
    Source,
    Spelling,
    Teaming,
    Unclear,
)
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup
from ghost_voice.referee.states import Confirming
from ghost_voice.referee.view import Use
from ghost_voice.rules import Change, Level, Variant

POSITIONS = [
    "repeat",
    "c;a;r",
    "c;a;challenge",
    "c;a;r;d",
    "z;challenge;zorb",
    "c;undo",
    "surrender;" * 9 + "repeat",
]
SOURCES = [Source.VOICE, Source.KEYBOARD]


def at(lines, players="Ann Ben", **house):
    table = Table(players, **house)
    table.type(lines)
    return table


def give(talk, intent, source=Source.VOICE):
    if type(intent) is str:
        intent = read_line(intent, talk.expectation)
    return talk.hear(Heard(intent, source, talk.expectation))


def set_up(*intents):
    setup = Setup(Presets())
    said = [give(setup, each).announcement for each in intents][-1]
    return setup, said and said.say


def test_every_command_has_one_record_whose_first_wording_can_be_said():
    assert sorted(COMMANDS) == sorted(Command)
    assert not [each.command for each in COMMANDS.values() if set(each.usual_wording) & set("[(<{")]


@pytest.mark.parametrize("lines", POSITIONS)
def test_a_record_tells_the_truth_about_what_its_command_costs(lines):
    table = at(f"Ann gets 2 hints;Ben gets 2 hints;{lines}", table_calls="r;d" in lines)
    for command, record in COMMANDS.items():
        spoken, written = copy.copy(table.referee), copy.copy(table.referee)
        heard, typed = give(spoken, command), give(written, command, Source.KEYBOARD)
        assert typed.announcement, command
        assert not (record.care is Care.HARMLESS and typed.change), command
        assert not (record.care is Care.CONFIRMED and heard.change and not table.game.over), command
        lost = sum(written.game.losses) > sum(table.game.losses)
        assert not lost or risks_a_loss(command, table.referee.expectation) or command is Command.REDO


def test_a_command_is_legal_only_where_it_can_be_meant():
    def legal(expectation):
        return {command for command, record in COMMANDS.items() if record.legal(expectation)}

    assert legal(at("pause").referee.expectation) == {Command.RESUME}
    assert legal(at("c").referee.expectation).isdisjoint({Command.YES, Command.NO, Command.RESUME})
    assert Command.CHALLENGE not in (early := legal(set_up("2")[0].expectation))
    assert {Command.NO, Command.CHILDREN, Command.SUPERGHOST, Command.PHONES} <= early
    (spoken := Table()).say("c")
    assert Command.NO in legal(spoken.referee.expectation)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("lines", "meant", "question"),
    [
        ("c;a", Command.CHALLENGE, "challenge?"),
        ("c;a", Command.SURRENDER, "surrender?"),
        ("c;a;challenge", Command.CONCEDE, "concede?"),
        ("c;a", Rearranging(Change.LEAVE, "Ben"), "Ben is leaving?"),
        ("c;a", Teaming(("Ann", "Dee")), "Ann and Dee are a team?"),
        ("c;a;r;d", Defining("CARD", Command.SPELL), "spell card?"),
        ("c;a;r;d", Command.UNDO, "undo? That takes back a loss. Does everyone agree?"),
    ],
)
def test_a_guess_is_one_question_and_a_yes_settles_it(lines, meant, question, source):
    table, sure = at(lines), at(lines)
    before = table.game
    assert table.give(Doubt((meant,)), source) == f"Did you mean: {question}" and table.game is before
    assert table.give(Command.NO, source).startswith("Nothing changes.") and table.game is before
    table.give(Doubt((meant,)), source)
    assert table.give(Command.YES, source) == sure.give(meant, Source.KEYBOARD) and table.game == sure.game


def test_a_guess_at_set_up_or_within_a_question_returns_to_that_question():
    assert set_up(Doubt((Choice("3"),)))[1] == "Did you mean: 3?"
    assert set_up(Doubt((Choice("3"),)), Command.YES)[1].startswith("3. Who starts?")
    assert set_up(Doubt((Choice("3"),)), Command.NO)[1] == "How many players?"
    (table := at("c;challenge")).give(Spelling("CABIN"))
    table.give(Doubt((Command.YES,)))
    assert table.give(Command.NO) == "C, A, B, I, N. Is that right?"


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("lines", "meant"),
    [("c;a;r", Letter("D")), ("c;a;r;x", Letter("D", mend=True)), ("c", Command.SURRENDER),
     ("c;challenge", Command.CONCEDE), ("c;challenge", Spelling("CABX"))],
)  # fmt: skip
def test_no_number_of_guesses_costs_a_loss(lines, meant, source):
    table = at(lines)
    assert risks_a_loss(meant, table.referee.expectation) and not risks_a_loss(
        Command.SCORE, table.referee.expectation
    )
    for _ in range(5):
        table.give(Doubt((meant,)), source)
        assert not table.game.outcomes
        assert not table.referee.asking or risks_a_loss(Command.YES, table.referee.expectation)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("lines", "fits"),
    [("repeat", "a letter, score, or help"), ("c", "a letter, challenge, or repeat"),
     ("c;challenge", "concede"), (POSITIONS[-1], "play again"), ("new player", "Spell it, or type it")],
)  # fmt: skip
def test_someone_who_is_lost_is_told_what_fits_now(lines, fits, source):
    table = at(lines)
    assert fits in table.give(Unclear(), source) and not table.replies[-1].change


def test_a_line_that_means_nothing_in_a_challenge_gets_the_challenge_again():
    assert "starts with C, A. Or concede." in at("c;a;challenge").give(Silence.UNKNOWN, Source.KEYBOARD)


def test_a_noisy_room_is_not_told_over_and_over():
    table = at("c")
    assert [table.give(Unclear()) != "Sorry?" for _ in range(6)] == [True, True, False, False, True, False]


def test_a_missed_name_at_set_up_is_never_met_with_silence():
    setup, said = set_up("2", Unclear())
    assert "Spell it, or type it" in said and "type it" in give(setup, Unclear()).announcement.say
    assert give(setup, Silence.UNKNOWN, Source.KEYBOARD).announcement and not setup.view.seats


def test_set_up_takes_rules_teams_and_several_computers_along_the_way():
    setup, _ = set_up(
        Rearranging(Change.LIMIT, value="3"), "5", Teaming(("Priya", "Grandma")), Command.WORD_LENGTH,
        Choice("Ann, <computer>, <computer>"), "easy", "hard", "ghost",
    )  # fmt: skip
    lineup = setup.result.lineup
    assert (
        lineup.house.players == ("Priya and Grandma", "Ann", "Laptop", "Laptop 2") and lineup.house.limit == 3
    )
    assert lineup.computers == {"Laptop": Level.EASY, "Laptop 2": Level.HARD}
    setup, _ = set_up("Ann, Ben and Cy", Teaming(("cy", "ann")), "ghost")
    assert setup.result.lineup.house.players == ("Ann and Cy", "Ben")


def test_a_second_thought_is_free_and_teaches_nothing_unless_it_reverses_a_loss():
    def think_again(table, letter):
        expectation = table.referee.expectation
        return table.referee.hear(
            Heard(Letter(letter, mend=True), Source.VOICE, expectation, second_thought=True)
        )

    (table := at("c;a")).say("t")
    for letter in "BPR":
        reply = think_again(table, letter)
        assert reply.announcement.say == f"Corrected. C, A, {letter}. Ben." and not reply.lesson
    table.say("d")
    assert "Does everyone agree?" in think_again(table, "G").announcement.say and table.game.outcomes
    assert table.say("yes") and table.game.fragment == "CARG"


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("lines", [*POSITIONS, "pause", "new player"])
def test_every_offer_is_taken(lines, variant):
    table = at(lines if variant is Variant.GHOST else lines.replace("c;a", "c;a at the end"), variant=variant)
    blanks = {Letter: {"letter": "Q"}, Spelling: {"letters": "CABIN"}, Choice: {"value": "Dee"}}
    for offer in table.referee.view.offers:
        talk = copy.copy(table.referee)
        intent = (
            replace(offer.intent, **blanks[type(offer.intent)])
            if type(offer.intent) in blanks
            else offer.intent
        )
        reply = give(talk, intent, Source.TAP)
        assert reply.announcement, offer
        if offer.use in (Use.MOVE, Use.MEND):
            assert reply.change or isinstance(talk.state, Confirming), offer


def test_a_tap_is_exact_but_what_is_costly_is_confirmed_and_only_the_laptop_may_quit():
    table = at("c;challenge")
    assert table.give(Spelling("CABIN"), Source.TAP).startswith("Cabin is a word")
    assert table.give(Command.QUIT, Source.TAP) == "Stop playing for now?"
    answers = {each.label: each.laptop_only for each in table.referee.view.offers if each.use is Use.ANSWER}
    assert answers == {"Yes": True, "No": False}
    assert (
        give(table.referee, Command.PHONES).request
        is give(Setup(Presets()), Command.PHONES).request
        is Command.PHONES
    )


def test_the_view_has_a_meaning_that_the_voice_leaves_out():
    assert (
        at("c;a;r;d").referee.view.meaning.startswith("Card: ") and not at("c;a;r;d;c").referee.view.meaning
    )


def test_the_evening_has_every_round_of_every_game():
    rounds = at("c;a;r;d;play again;z;x;surrender").referee.evening()
    assert [(each.game, each.word, each.told, bool(each.meaning)) for each in rounds] == [
        (1, "CARD", "Ben completed a word", True),
        (2, "ZX", "Ben surrendered", False),
    ]
