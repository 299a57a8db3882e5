"""Every template's examples, read as speech and as typing are."""

from dataclasses import replace

import pytest

from ghost_voice.language import Language
from ghost_voice.language.phrases import table
from ghost_voice.language.templates import Frames, expand
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Defining,
    Doubt,
    Letter,
    Naming,
    Ruling,
    Silence,
    Spelling,
    Starting,
    Teaming,
)
from ghost_voice.rules import End, Variant, WordList

LANGUAGE = Language.load()
read_line = LANGUAGE.read_line
ON_CA = Expectation(Stage.MOVE, "CA", names=("Ann", "Ben"), mendable="C")
NOT_READ = "not read"


def spoken(line, expectation=ON_CA):
    reading = LANGUAGE.parse(LANGUAGE.words_of(line), expectation)
    return reading.intent if reading else NOT_READ


def entries():
    """Each with where its examples are read, and what they must mean."""
    yield from ((name, table("parts")[name], ON_CA, None) for name in ("before", "after"))
    moves = table("moves")
    yield "move", moves["move"], ON_CA, [Letter("B")]
    yield from ((name, moves[name], ON_CA, [Letter("B")]) for name in ("link", "retraction"))
    for name in ("correction", "second_thought"):
        yield name, moves[name], ON_CA, [Letter("O", mend=True)]
    yield "agreement", moves["agreement"], ON_CA, [Letter("A", mend=True)]
    yield "opening", moves["opening"], ON_CA, [None]
    yield "disowning", moves["disowning"], replace(ON_CA, rejected="A"), [Command.UNDO]
    yield "naming", moves["naming"], Expectation(Stage.DEFENCE, "CA"), [Naming("CABIN")]
    for name, record in COMMANDS.items():
        yield name, vars(record), Expectation(Stage.DEFENCE, "CA") if name == "concede" else ON_CA, [name]
    slots = {"number": ["3"], "names": ["Oliver", "Maria", "Ann, Ben, Cy"]}
    setup = table("setup")
    after_olivia = Expectation(Stage.NAME, last_name="Olivia")
    yield "corrected name", setup.pop("correction")["names"], after_olivia, [Choice("Oliver", mend=True)]
    yield "recount", setup.pop("recount")["number"], Expectation(Stage.NAME), [Choice("4", mend=True)]
    yield (
        "starter",
        setup.pop("starter")["player"],
        Expectation(Stage.VARIANT, names=("Cy",)),
        [Starting("Cy")],
    )
    for stage, choices in setup.items():
        expectation = Expectation(Stage.COUNT if stage == "any" else Stage[stage.upper()], names=("Cy",))
        for value, entry in choices.items():
            yield value, entry, expectation, list(map(Choice, slots.get(value, [value])))


@pytest.mark.parametrize(
    ("entry", "expectation", "meanings"), [pytest.param(*rest, id=name) for name, *rest in entries()]
)
def test_examples(entry, expectation, meanings):
    assert entry["matches"] and entry["never"]
    for line in entry["matches"]:
        assert spoken(line, expectation) in meanings if meanings else spoken(line) not in (None, NOT_READ), (
            line
        )
        if expectation is ON_CA and spoken(line):
            assert read_line(line, replace(ON_CA, just_heard=True)) == spoken(line), line
    for line in entry["never"]:
        assert spoken(line, expectation) == NOT_READ, line


def test_no_wording_has_two_meanings():
    known = LANGUAGE
    assert sum(map(len, known.wordings.values())) == len(known.commands)
    assert all((word,) in known.commands for word in known.reserved)


def test_templates_expand_in_the_order_written():
    wordings = expand(["[um] (say|<go>) {letter}"], {"go": ["go (with|for)"]})
    assert [" ".join(each[:-1]) for each in wordings] == [
        "say", "go with", "go for", "um say", "um go with", "um go for",
    ]  # fmt: skip
    assert list(Frames(wordings).fillings(("um", "say", "b", "d"))) == [("letter", ("b", "d"))]


@pytest.mark.parametrize("template", ["(a|b", "a]", "[a)", "<missing>"])
def test_a_broken_template_is_named(template):
    with pytest.raises(ValueError, match="in the template"):
        expand([template], {})


@pytest.mark.parametrize(
    ("line", "letter"),
    [("K as in knife", "K"), ("Q for quokka", "Q"), ("Z like zeppelin", "Z"), ("X as in box", "X"),
     ("I as in ice cream", "I"), ("B as in dog", "D"), ("N for November", "N"), ("lets do y", "Y"),
     ("alfa", "A"), ("Juliett", "J"), ("whisky", "W"), ("fox-trot", "F"), ("Ben, I'll try an L.", "L")],
)  # fmt: skip
def test_examples_and_spellings_of_any_kind(line, letter):
    assert read_line(line, ON_CA) == Letter(letter)


@pytest.mark.parametrize(
    ("line", "letter"),
    [("put an S in front", Letter("S", End.FRONT)), ("at the start, S", Letter("S", End.FRONT)),
     ("let's add R to the end", Letter("R")), ("S C A", Letter("S", End.FRONT)),
     ("okay, S", Letter("S", None))],
)  # fmt: skip
def test_superghost_wordings(line, letter):
    assert read_line(line, Expectation(Stage.MOVE, "CA", Variant.SUPERGHOST)) == letter


@pytest.mark.parametrize(
    ("line", "mends"),
    [("not A, R", True), ("R, not A", True), ("not an A, an R", True), ("not T, R", False),
     ("R, not T", False), ("no, not T, R", False), ("I said R, not T", True),
     ("T, no, R", False), ("no, T, I mean R", True)],
)  # fmt: skip
def test_only_the_letter_that_was_played_is_mended(line, mends):
    assert spoken(line) == Letter("R", mend=mends)


@pytest.mark.parametrize("line", ["actually, R", "sorry, R", "no wait, R", "I mean R"])
def test_with_nothing_to_take_back_a_second_thought_is_a_move(line):
    assert spoken(line, Expectation(Stage.MOVE)) == Letter("R")


def test_not_that_letter_reaches_past_a_loss_and_the_laptop():
    lost = Expectation(Stage.MOVE, mendable="CAR", last_word="CARD")
    answered = Expectation(Stage.MOVE, "CARDI", mendable="CAR")
    assert spoken("not D, B", lost) == spoken("not D, B", answered) == Letter("B", mend=True)


@pytest.mark.parametrize(
    ("line", "fragment", "mends"),
    [("A? No, O", "CA", True), ("I'll say A, no, O", "CA", False), ("T? No, O", "CAT", False),
     ("*o", "CAT", True), ("o*", "CAT", True), ("*o*", "CAT", False)],
)  # fmt: skip
def test_a_letter_that_is_thrown_back_or_starred_is_mended(line, fragment, mends):
    words = WordList("ours", ["CATTLE", "COAT"])
    expected = Expectation(Stage.MOVE, fragment, words=words, mendable=fragment[:-1])
    assert read_line(line, expected) == Letter("O", mend=mends)


def test_the_letter_that_lost_a_round_may_be_thrown_back():
    lost = Expectation(Stage.MOVE, words=WordList("ours", ["CARD"]), mendable="CAR", last_word="CARD")
    assert spoken("D? No, B", lost) == Letter("B", mend=True)
    assert spoken("C? No, B", lost) == Letter("B")


def test_a_letter_may_be_dropped_for_a_challenge():
    assert spoken("T, no wait, I challenge") is Command.CHALLENGE


@pytest.mark.parametrize(
    ("line", "meant"),
    [("b b b", Letter("B")), ("I'll say d- d- dee", Letter("D")), ("kuh, kuh, Q", Letter("Q")),
     ("m m M as in moon", Letter("M")), ("duh, double u", Letter("W")), ("double L", Spelling("LL")),
     ("duh for dog", Letter("D")), ("the for dog", Letter("D")), ("mmm for mummy", Letter("M")),
     ("kuh for kite", Letter("K")), ("kuh like cat", Letter("C")), ("sss as in snake", Letter("S")),
     ("kuh", Doubt((Letter("C"), Letter("K")))), ("duh", Doubt((Letter("D"),))), ("mmm", NOT_READ)],
)  # fmt: skip
def test_stammers_and_sounds(line, meant):
    assert spoken(line) == meant


def test_a_doubled_letter_is_no_stammer_in_a_defence_or_after_the_fragment():
    assert spoken("l l", Expectation(Stage.DEFENCE, "CA")) == Spelling("LL")
    assert spoken("e e", Expectation(Stage.MOVE, "E", Variant.SUPERGHOST)) == Letter("E", End.BACK)


def test_only_superghost_has_a_front():
    assert read_line("S in front", ON_CA) is Silence.UNKNOWN


def single_words():
    known = LANGUAGE
    wordings = (*known.commands, *known.before, *known.after, *known.by_nato, ("whisky",), ("alfa",))
    return sorted({word for word, *more in wordings if not more and word.isalpha() and len(word) > 2})


def test_a_word_of_the_templates_is_still_a_typed_move_where_it_was_one():
    for word in set(single_words()) - LANGUAGE.reserved:
        assert read_line(word, Expectation(Stage.MOVE, word[:-1].upper())) == Letter(word[-1].upper()), word
    assert read_line("help", Expectation(Stage.MOVE, "HEL")) is Command.HELP


def test_a_word_of_the_templates_is_still_a_typed_defence_where_it_fits():
    commands = {"concede", "surrender", "undo", "repeat", "discard", "quit"}
    for word in single_words():
        meant = Command(word) if word in commands else Spelling(word.upper())
        assert read_line(word, Expectation(Stage.DEFENCE, word[:2].upper())) == meant


@pytest.mark.parametrize(
    "line",
    ["the word is cabin", "C, A, B, I, N. Cabin.", "my word is cabin, c a b i n", "um, cabin",
     "cabin, I think", "um c a b i n", "cabin c a b i n that's it"],
)  # fmt: skip
def test_typed_defences(line):
    assert read_line(line, Expectation(Stage.DEFENCE, "CA")) == Spelling("CABIN")


AT_THE_TABLE = Expectation(Stage.MOVE, "CA", names=("Ann", "Ben", "Cy", "Dad", "Laptop"), mendable="C")


@pytest.mark.parametrize("entry", table("table")["change"], ids=lambda entry: entry["matches"][0])
def test_changes_to_the_table(entry):
    for line in entry["matches"]:
        for intent in (spoken(line, AT_THE_TABLE), read_line(line, AT_THE_TABLE)):
            change = "team" if isinstance(intent, Teaming) else intent.change
            assert change == entry["change"].replace("computer", "join"), line
    assert entry["never"] and all(spoken(line, AT_THE_TABLE) == NOT_READ for line in entry["never"])


@pytest.mark.parametrize(
    "entry", [table("table")["define"], *table("table")["word"]], ids=lambda entry: entry["wanted"]
)
def test_asking_about_a_word(entry):
    kind = Ruling if "allow" in entry["wanted"] or "ruling" in entry["wanted"] else Defining
    assert {spoken(line) for line in entry["matches"]} == {kind("CABIN", entry["wanted"])}
    assert {spoken(line) for line in entry["never"]} == {NOT_READ}


def test_thats_it_is_a_yes_only_to_a_question():
    asked = replace(ON_CA, answers=(Command.YES, Command.NO))
    assert spoken("that's it", asked) is read_line("that's it", asked) is Command.YES
    assert spoken("that's it") is spoken("done", asked) is Command.DONE


def test_a_yes_may_go_on_to_what_was_asked():
    read_back = Expectation(Stage.DEFENCE, "CA", answers=(Command.YES, Command.NO), spelled="CABIN")
    assert spoken("yes it's cabin", read_back) == Naming("CABIN")
    assert spoken("yes undo", read_back) is Command.UNDO
    assert spoken("yes undo") == spoken("yes but why", read_back) == NOT_READ
