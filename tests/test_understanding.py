"""The trained model behind the templates, and what is done with its guesses."""

import random
from collections import Counter
from dataclasses import replace

import pytest
import torch
from support import Table, shipped

from benchmarks import fresh_lines
from benchmarks.corpus import read_table
from ghost_voice.language import Language
from ghost_voice.language.model import Model, network
from ghost_voice.language.model.kinds import KINDS
from ghost_voice.language.model.marks import Mark, Marker, Slot
from ghost_voice.language.policy import decided
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Doubt,
    Letter,
    Naming,
    Rearranging,
    Silence,
    Teaming,
    Unclear,
)
from ghost_voice.rules import Change, End, Variant
from training import wording
from training.wording import families, fit, measure
from training.wording.examples import Writer

LANGUAGE = Language.load()
ON_CA = Expectation(Stage.MOVE, "CA", names=("Ann", "Ben", "Cy"), words=shipped("standard"), mendable="C")
AT_A_NAME = Expectation(Stage.NAME, answers=(Command.NO,))


def likeliest(line, expectation=ON_CA):
    return next(iter(LANGUAGE.guess(LANGUAGE.words_of(line), expectation)))


def test_the_weights_name_exactly_the_features_kinds_and_slots_of_the_code():
    fitted = LANGUAGE.model.network
    assert set(fitted.features) - fitted.vocabulary == set(Mark)
    assert (set(fitted.kinds), set(fitted.slots)) == (set(KINDS), set(Slot))
    assert families.vocabulary(families.written()) <= fitted.vocabulary, "Run python -m training.wording."
    assert network.FILE.stat().st_size < 2_500_000


def test_every_kind_has_wordings_and_no_plain_line_is_taught_word_for_word():
    assert {each.kind for each in families.written()} == set(KINDS)
    taught = {wording for each in families.written() for wording in each.wordings}
    assert not taught & {each.wordings[0] for each in families.plain()}


def test_the_product_does_the_same_arithmetic_as_the_training():
    torch.manual_seed(1)
    features = fit.features_of(["not", "but"])
    net, marker = fit.Net(features, wording.TINY).eval(), Marker(LANGUAGE, frozenset(["not", "but"]))
    for each in net.parameters():
        each.data *= 4  # far enough from even chances to tell
    example = next(
        Writer(LANGUAGE, 0).as_written([families.Family("letter", "move", ("not {l} but {L}",), None)], 1)
    )
    (lines,) = fit.encoded([example], marker, features)
    model = Model(LANGUAGE, net.weights() | {"temperature": torch.ones(()).numpy()})
    tokens = marker.mark(example.words, example.expectation, example.by_ear)
    kinds, pointers = model.network.run([token.features for token in tokens])
    scores, fillers = torch.tensor(pointers[Slot.LETTER]), lines.fillers[0, :, 0]
    pointing = scores[fillers > 0].logsumexp(0) - scores[fillers == 2].logsumexp(0)
    assert float(pointing - torch.tensor(kinds["letter"]).log()) == pytest.approx(
        net.loss(lines).item(), abs=0.02
    )


def test_lines_that_it_was_never_taught():
    lines = [each for each in families.plain() if each.split is families.Split.TEST]
    tried = measure.trials(LANGUAGE.model, LANGUAGE, Writer(LANGUAGE, 2).as_written(lines, 2))
    verdicts = [each.verdict() for each in tried]
    assert len(tried) > 400
    assert verdicts.count("right") > 0.75 * len(tried) and verdicts.count("wrong") < 0.015 * len(tried)


def test_fresh_lines_through_the_whole_referee():
    rows = [row for row in read_table(fresh_lines.LINES) if row["split"] == "test"]
    verdicts = {idle: Counter() for idle in (False, True)}
    for row in rows:
        verdicts[row["means"] == "-"][fresh_lines.verdict(row["after"], row["means"], row["said"])] += 1
    meant, talk = verdicts[False], verdicts[True]
    assert meant["right"] >= 0.85 * meant.total() > 400 and meant["wrong"] <= 0.01 * meant.total()
    assert meant["right"] + meant["asked"] >= 0.95 * meant.total()
    assert talk["right"] >= 0.95 * talk.total() > 100


def test_any_words_give_chances_of_legal_intents_that_add_up_to_one():
    rng, words = random.Random(0), [*sorted(LANGUAGE.model.network.vocabulary), *"abrt3é", "ben", "zq"]
    for _ in range(300):
        expectation = replace(ON_CA, stage=rng.choice(list(Stage)), variant=rng.choice(list(Variant)))
        chances = LANGUAGE.guess(tuple(rng.choices(words, k=rng.choice([0, 1, 2, 4, 9, 40]))), expectation)
        assert sum(chances.values()) == pytest.approx(1)
        assert all(COMMANDS[each].legal(expectation) for each in chances if isinstance(each, Command))
        assert expectation.stage is not Stage.PAUSED or set(chances) <= {None, Command.RESUME, Command.QUIT}


@pytest.mark.parametrize(
    ("line", "meant"),
    [("gonna go are", Letter("R")), ("you final answer", Letter("U")), ("no wait be", Letter("B", mend=True)),
     ("thank you", None), ("why would you say are", None), ("I made it up", None),
     ("I don't think you have a word", Command.CHALLENGE), ("chalenge", Command.CHALLENGE),
     ("Ben has gone home", Rearranging(Change.LEAVE, "Ben")), ("hey computer, tell us a joke", Unclear())],
)  # fmt: skip
def test_words_as_they_are_heard(line, meant):
    assert likeliest(line) == meant


@pytest.mark.parametrize(("line", "meant"), [("hlep", "help"), ("hnit", "hint"), ("psas", "pass")])
def test_two_keys_swapped_in_a_short_command_are_put_right(line, meant):
    assert LANGUAGE.read_line(line, ON_CA) is Command(meant)


def test_overheard_sentences_are_talk():
    sentences = [
        "she put it back where she found it", "we had to wait for the next one", "that was all he said",
        "they never did find out what happened", "i want you to be there on time", "he gave it up last year",
        "there is no more to be had", "how could they do that to her", "it will be over before you know it",
        "we were going to see my mother", "you can tell by the way he walks", "i could hear them from here",
        "what did they want with him", "she had to start again from nothing", "so i took the long way home",
        "he would not say who it was", "it is time he had a job", "they left without a word",
        "i know what it is like to be new", "and then we all went back in",
    ]  # fmt: skip
    assert len(acted_on := [each for each in sentences if likeliest(each) is not None]) <= 2, acted_on


def test_reasoning_about_a_letter_is_talk_and_deciding_on_one_is_a_move():
    talk = [
        "oh he'll go for a D surely", "I honestly can't add T there", "she's just going to stick an S on it",
        "no way am I putting E", "an L would finish it I think", "if we add N then you are stuck",
        "you really should have challenged her", "I bet she knows a word", "this is going to end with you",
        "that was such a sneaky little Q",
    ]  # fmt: skip
    assert len(acted_on := [each for each in talk if likeliest(each) is not None]) <= 1, acted_on
    moves = ["I can't add T so I'll go for R", "he'll hate me but R", "she put an A so I add R"]
    assert [likeliest(each) for each in moves] == [Letter("R")] * 3


@pytest.mark.parametrize("line", ["add my cousin Kay", "Kay would love a turn", "we have Kay joining in"])
def test_a_name_that_sounds_like_a_letter_is_no_move(line):
    table = Table()
    table.type(f"c;a;r;p;{line}")
    assert table.game.fragment == "" and "Kay" in table.replies[-1].announcement.say


def test_slots_are_filled_for_the_moment():
    assert likeliest("stick an S on the left", replace(ON_CA, variant=Variant.SUPERGHOST)) == Letter(
        "S", End.FRONT
    )
    assert likeliest("I was building up to cabin", replace(ON_CA, stage=Stage.DEFENCE)) == Naming("CABIN")
    asked = replace(ON_CA, answers=(Letter("B"), Letter("D"), Command.YES, Command.NO))
    assert likeliest("the second one", asked) == Letter("D")


@pytest.mark.parametrize(
    ("line", "plain"),
    [("C, A, and R", "r"), ("R, final answer", "r"), ("I'll pop an R on", "r"), ("prove it", "challenge"),
     ("no word starts like that", "challenge"), ("what are we on?", "repeat"), ("huh?", "repeat"),
     ("hang on", "pause"), ("we're done for tonight", "quit"), ("oops, R", "no r"),
     ("swap the A for an R", "no r"), ("get rid of that last letter", "undo"),
     ("you're too loud", "quieter")],
)  # fmt: skip
def test_typed_wordings_do_what_the_plain_ones_do(line, plain):
    worded, usual = Table(), Table()
    assert worded.type(f"c;a;{line}") == usual.type(f"c;a;{plain}") and worded.game == usual.game


@pytest.mark.parametrize(
    ("chances", "done"),
    [({Command.UNDO: 0.9, None: 0.1}, Command.UNDO), ({Command.UNDO: 0.6, None: 0.4}, Doubt((Command.UNDO,))),
     ({Command.SCORE: 0.6, None: 0.4}, Command.SCORE), ({None: 0.95, Command.UNDO: 0.05}, Silence.UNKNOWN),
     ({Unclear(): 0.9, None: 0.1}, Unclear()), ({Command.SURRENDER: 1.0}, Doubt((Command.SURRENDER,))),
     ({Letter("B"): 0.5, Letter("D"): 0.4}, Doubt((Letter("B"), Letter("D"))))],
)  # fmt: skip
def test_sure_acts_unsure_asks_lost_says_so_and_talk_changes_nothing(chances, done):
    assert decided(chances, ON_CA) == done


@pytest.mark.parametrize(
    "lines",
    ["c;a;challenge;my mind's gone blank", "c;a;challenge;I was building up to cabbix",
     "c;a;I'm waving the white flag",
     "c;a;r;I'll pop a D on", "c;a;challenge;banana"],
)  # fmt: skip
def test_a_loss_never_rests_on_a_guess(lines):
    table = Table()
    table.type(lines)
    assert table.referee.asking and not table.game.outcomes
    table.type("yes")
    assert table.game.outcomes


@pytest.mark.parametrize("line", ["what", "seriously", "redo", "why?", "r", "oh come on", "you what"])
def test_a_challenged_players_remark_is_no_defence(line):
    table = Table()
    table.type(f"c;a;challenge;{line}")
    assert table.game.challenged and not table.game.outcomes


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("my grandmother would be ashamed of you all, challenge", Command.CHALLENGE),
        ("the dog has eaten my homework. R", Letter("R")),
        ("the dog has eaten my homework, you see", None),
        ("the dog has eaten my homework, yes", None),
    ],
)
def test_a_typed_line_that_ends_in_a_move_or_a_command_is_asked_about(line, asked):
    assert LANGUAGE.read_line(line, ON_CA) == (Doubt((asked,)) if asked else Silence.UNKNOWN)


def test_a_remark_that_fits_the_fragment_is_a_defence():
    assert Table().type("w;h;a;challenge;what").startswith("What is a word")


@pytest.mark.parametrize(
    "line",
    ["add sugar", "the radio is playing", "I love the letter Q", "should I challenge?", "is it R or T"],
)
def test_typed_talk_changes_nothing(line):
    table = Table()
    table.type("c;a")
    before = table.game
    table.type(line)
    assert table.game == before


@pytest.mark.parametrize(
    ("line", "name"),
    [("Xavier", "Xavier"), ("um, it's Mateo", "Mateo"), ("Dee please", "Dee"),
     ("next is Ottoline", "Ottoline"),
     ("Grandma Jo", "Grandma Jo"), ("two computers", "<computer>, <computer>")],
)  # fmt: skip
def test_names_typed_or_heard(line, name):
    assert LANGUAGE.read_line(line, AT_A_NAME) == likeliest(line, AT_A_NAME) == Choice(name)


@pytest.mark.parametrize(
    "line", ["um", "ummmm", "me", "hang on", "my two kids", "I don't know", "my name is um"]
)
def test_what_is_no_name_seats_nobody(line):
    assert not isinstance(LANGUAGE.read_line(line, AT_A_NAME), Choice)
    assert not isinstance(likeliest(line, AT_A_NAME), Choice)


def test_a_typed_name_may_be_an_everyday_word():
    assert LANGUAGE.read_line("The Boss", AT_A_NAME) == Choice("The Boss")
    assert LANGUAGE.read_line("An", AT_A_NAME) == Doubt((Choice("An"),))


@pytest.mark.parametrize(
    ("line", "stage", "meant"),
    [("yes please, carry on", Stage.OFFER, Command.YES),
     ("pick up where we left off", Stage.OFFER, Command.YES),
     ("just the normal one", Stage.VARIANT, Choice("ghost")),
     ("me and my two kids", Stage.COUNT, Choice("3")), ("go easy on me", Stage.LEVEL, Choice("easy")),
     ("Ann and Ben are a team", Stage.NAME, Teaming(("Ann", "Ben")))],
)  # fmt: skip
def test_answers_at_set_up(line, stage, meant):
    answers = (Command.YES, Command.NO) if stage is Stage.OFFER else (Command.NO,)
    assert LANGUAGE.read_line(line, Expectation(stage, answers=answers)) == meant


@pytest.mark.parametrize(
    ("line", "count"),
    [("two adults and a child", 3), ("me, my husband and our son", 3), ("my wife, my son and I", 3),
     ("me and my wife", 2), ("both of us", 2), ("two adults, one little girl", 3),
     ("me, my brother, my sister and my mum", 4), ("one adult, one child", 2), ("two couples", 4),
     ("me and the twins", 3), ("me, myself and I", 1), ("my wife, my son and myself", 3),
     ("there's 3 of us but one is 5", 3), ("3 kids aged 5, 7 and 9", 3), ("two kids, 6 and 8, and me", 3),
     ("me and my 6 year old", 2), ("me and my 7 year old son", 2), ("me and my 5 and 7 year olds", 3),
     ("five of us, two are kids", 5), ("4 (2 kids)", 4), ("six, three of them kids", 6),
     ("two of us, me and my daughter", 2), ("me and the kids, so 3", 3), ("four, no wait, five", 5),
     ("half a dozen", 6), ("twenty", 20), ("twenty-five kids", 25), ("there are fifteen of us", 15),
     ("only me, my wife is out", 1), ("there's me, Tom and Sue", 3), ("Tom, Sue and I", 3), ("a trio", 3)],
)  # fmt: skip
def test_a_list_of_people_is_counted(line, count):
    assert LANGUAGE.read_line(line, Expectation(Stage.COUNT)) == Choice(str(count))


@pytest.mark.parametrize("line", ["just me and the kids", "me, my wife and the boys"])
def test_a_list_with_no_number_in_it_is_not_guessed_at(line):
    assert LANGUAGE.read_line(line, Expectation(Stage.COUNT)) == Unclear()


@pytest.mark.parametrize(
    ("said", "seat"),
    [("Grandma", "Grandma Jo"), ("oneil", "O'Neil"), ("jj", "J.J."), ("soren", "Søren"), ("José", "José"),
     ("Jose", "Jose")],
)  # fmt: skip
def test_a_seat_is_found_however_it_is_called(said, seat):
    table = replace(ON_CA, names=("Grandma Jo", "O'Neil", "J.J.", "Søren", "Jose", "José"))
    for line in (f"{said} is leaving", f"{said} has gone home"):
        assert LANGUAGE.read_line(line, table) == Rearranging(Change.LEAVE, seat), line


@pytest.mark.parametrize(
    "line",
    ["I said K, not C", "no, E not A", "it was K not C", "change the C to K", "the second letter was E",
     "the C should be a K"],
)  # fmt: skip
def test_a_correction_of_an_earlier_letter_leaves_the_last_alone(line):
    table = Table()
    assert "Say undo" in table.type(f"c;a;b;{line}")
    assert table.game.fragment == "CAB"


@pytest.mark.parametrize(
    ("lines", "fragment"),
    [("c;a;b;I said D, not B", "CAD"), ("c;a;b;I said D, not T", "CAD"), ("c;a;b;I, not A", "CABI"),
     ("c;a;b;the third letter was D", "CAD"), ("c;the first letter was K", "K"),
     ("c;a;b;the fourth letter is I", "CABI"), ("b;o;b;I said D, not B", "BOD"),
     ("c;a;b;I was going to say C but I'll say I", "CABI")],
)  # fmt: skip
def test_an_earlier_letter_may_be_named_in_a_move_or_a_correction(lines, fragment):
    table = Table()
    table.type(lines)
    assert table.game.fragment == fragment


@pytest.mark.parametrize("line", ["can you hear me?", "did that go in?", "was that B or D?", "hello?"])
def test_whoever_doubts_the_referee_hears_where_things_stand(line):
    assert Table().type(f"c;a;b;{line}") == "C, A, B. Ann."


@pytest.mark.parametrize(
    "line",
    ["the letter after Q", "I got an A", "R you sure", "nice R", "an R?!", "any words left?",
     "it's not a T", "oh, not a T"],
)  # fmt: skip
def test_a_letter_or_a_name_in_passing_changes_nothing(line):
    table = Table()
    assert "Nobody called" not in table.type(f"c;a;r;{line}")
    assert table.game.fragment == "CAR"


@pytest.mark.parametrize("line", ["I'm rubbish", "you're ridiculous", "Cy is hopeless"])
def test_teasing_is_no_challenge(line):
    table = Table()
    table.type(f"c;a;r;{line}")
    assert not table.game.challenged


@pytest.mark.parametrize(
    ("line", "fragment"),
    [("sorry Ben, B", "CARB"), ("oh sorry Ben, I'll go with B", "CARB"), ("sorry Ann, B", "CAB"),
     ("sorry Ben, I meant B", "CAB")],
)  # fmt: skip
def test_sorry_to_a_later_player_is_a_move_and_to_the_one_who_is_up_a_correction(line, fragment):
    table = Table()
    table.type(f"c;a;r;{line}")
    assert table.game.fragment == fragment


@pytest.mark.parametrize(
    ("lines", "fragment"),
    [("c;a;A, not E", "CA"), ("c;a;it's an A, not an E", "CA"), ("c;a;not E, A", "CA"),
     ("c;a;R, not E", "CAR"), ("b;o;O, not A", "BOO")],
)  # fmt: skip
def test_insisting_on_the_last_letter_adds_no_second_unless_a_word_doubles_it(lines, fragment):
    table = Table()
    table.type(lines)
    assert table.game.fragment == fragment


@pytest.mark.parametrize(
    ("line", "fragment"),
    [("yes, R", "CAR"), ("R, that's right", "CAR"), ("yep, C A R", "CAR"), ("yes, N", "CARN"),
     ("yeah, I'll go with R", "CARR"), ("okay, R", "CARR")],
)  # fmt: skip
def test_agreeing_with_the_readback_is_no_move(line, fragment):
    table = Table()
    table.type(f"c;a;r;{line}")
    assert table.game.fragment == fragment


def test_a_letter_that_is_thrown_back_is_played_at_a_yes():
    assert Table().type("c;a;r;R?;yes") == "C, A, R, R. Ben."


@pytest.mark.parametrize("how", [Table.type, Table.say])
def test_a_defence_may_be_only_the_rest_of_the_word(how):
    table = Table()
    table.type("c;a;r;b;challenge")
    assert how(table, "O N") == "C, A, R, B, O, N. Is that right?"
    assert how(table, "yes").startswith("Carbon is a word. Ben loses")


def test_letters_that_finish_no_word_still_fail_as_a_defence():
    assert "Ann loses" in Table().type("c;a;r;b;challenge;d o g")


def test_a_slow_defence_may_begin_with_a_letter_that_would_finish_a_word():
    table = Table()
    table.type("c;h;i;challenge")
    table.give(Letter("C"))
    assert table.say("H I N") == "C, H, I, N. Is that right?"


@pytest.mark.parametrize("line", ["no, superghost", "I said superghost", "not ghost, superghost"])
def test_a_misheard_choice_of_game_is_put_right(line):
    table = Table()
    table.type(line)
    assert table.game.house.variant is Variant.SUPERGHOST


@pytest.mark.parametrize("line", ["that's everyone", "there are four of us"])
def test_an_answer_for_set_up_is_no_newcomers_name(line):
    table = Table()
    assert "Spell it" in table.type(f"new player;{line}")
    assert table.game.names == ("Ann", "Ben", "Cy")
