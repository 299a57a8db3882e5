"""How the referee asks, confirms and keeps quiet."""

import pytest
from support import Table

from ghost_voice.referee.announcements import Topic, Verbosity
from ghost_voice.referee.expectation import Heard, Lesson
from ghost_voice.referee.intents import Command, Doubt, Letter, Naming, Silence, Source, Spelling, Unclear
from ghost_voice.rules import End, Variant

B_OR_D = Doubt((Letter("B"), Letter("D")))


@pytest.fixture
def table():
    table = Table()
    table.type("c;a")
    return table


@pytest.mark.parametrize(
    "line",
    ["b", "B", "bravo", "B as in boy", "b for banana", "um, B", "I'll say B", "I’ll say B.",
     "c a b", "C-A-B", "cab", "charlie alpha bravo", "c a um b", "b as in barracuda", "b please"],
)  # fmt: skip
def test_ways_to_say_a_move(table, line):
    assert table.type(line) == "C, A, B. Ann."


@pytest.mark.parametrize(("line", "letter"), [("zee", "Z"), ("zed", "Z"), ("x-ray", "X"), ("double u", "W")])
def test_other_names_of_letters(line, letter):
    assert Table().type(line).startswith(f"{letter}.")


def test_thinking_aloud_is_no_move(table):
    assert table.say("c a hmm") is None
    assert table.game.fragment == "CA"


@pytest.mark.parametrize("word", ["help", "undo", "repeat"])
def test_spelled_commands_are_letters(word):
    table = Table(table_calls=True)
    for length in range(1, len(word) + 1):
        table.type(" ".join(word[:length]))
    assert table.game.fragment == word.upper()


@pytest.mark.parametrize(
    ("fragment", "defence", "word"),
    [
        ("c;o", "concede c o n c e d e", "CONCEDE"),
        ("c;o", "c o n c e d e done", "CONCEDE"),
        ("h;o", "Hotel. H, O, T, E, L.", "HOTEL"),
        ("h;o", "hotel", "HOTEL"),
        ("h;o", "hotel oscar papa echo", "HOPE"),
        ("d;o", "done", "DONE"),
        ("b;a", "b a double l", "BALL"),
    ],
)
def test_defences_that_sound_like_something_else(fragment, defence, word):
    table = Table()
    assert table.type(f"{fragment};challenge;{defence}").startswith(f"{word.capitalize()} is a word")


@pytest.mark.parametrize("letters", ["CABIN", "CABXX"])
def test_a_spoken_defence_is_read_back_alike_whatever_the_verdict(table, letters):
    table.type("challenge")
    assert table.give(Spelling(letters)) == f"{', '.join(letters)}. Is that right?"
    assert table.game.challenged
    assert table.give(Silence.LAPSE) == f"{', '.join(letters)}. Is that right? Yes, or no?"
    assert table.game.challenged and not table.referee.expectation.lapses
    assert table.say("no") == "Spell it again."
    assert table.say("c a b l e;yes").startswith("Cable is a word")


def test_a_defence_goes_on_after_a_long_think(table):
    assert table.say("challenge;c a b;i n") == "C, A, B, I, N. Is that right?"


@pytest.mark.parametrize(
    "line", ["challenge;concede", "play again", "discard", "quit", "surrender", "r;d;undo"]
)
def test_what_is_costly_is_confirmed_only_when_spoken(table, line):
    assert table.say(line).endswith("?")
    before = table.game
    assert table.say("no").startswith("Nothing changes.")
    assert table.game is before
    table.say(line.split(";")[-1] + ";yes")
    assert table.replies[-1].change or table.replies[-1].request is Command.QUIT
    typed = Table()
    assert not typed.type(f"c;a;{line}").endswith("?")


@pytest.mark.parametrize(
    ("answer", "fragment"),
    [("bravo", "CAB"), ("delta", "CAD"), ("v", "CAV"), ("no p", "CAP"), ("neither", "CA")],
)
def test_doubt_is_one_short_question(table, answer, fragment):
    assert table.give(B_OR_D) == "Bravo, or delta?"
    table.say(answer)
    assert (table.game.fragment, table.referee.asking) == (fragment, False)


def test_a_question_about_one_letter_or_command_takes_yes(table):
    assert table.give(Doubt((Letter("C"),))) == "Was that charlie?"
    assert table.say("yes").startswith("C, A, C.")
    assert table.give(Doubt((Command.CHALLENGE,))) == "Did you mean: challenge?"
    assert table.say("yes").startswith("Ann challenges Cy.")


def test_an_unanswered_question_lapses_quietly(table):
    table.give(Doubt((Letter("C"),)))
    assert table.give(Silence.LAPSE) is None
    assert table.say("yes") is None
    assert table.game.fragment == "CA"


def test_a_doubtful_correction_stays_a_correction(table):
    table.give(Doubt((Letter("O", mend=True), Letter("U", mend=True))))
    assert table.say("oscar") == "Corrected. C, O. Cy's turn."


def test_nato_words_are_suggested_once_to_a_player_in_trouble(table):
    said = [table.give(B_OR_D) for _ in range(8)]
    assert ["Cy, I hear words better" in line for line in said] == [False, False, True] + [False] * 5


def test_a_bare_superghost_letter_is_asked_which_end():
    table = Table(variant=Variant.SUPERGHOST)
    assert table.say("a;c").startswith("Which end?")
    assert table.say("in front").startswith("C in front. C, A.")
    table.give(Doubt((Letter("F", End.FRONT), Letter("S", End.FRONT))))
    assert table.say("sierra").startswith("S in front. S, C, A.")
    assert table.say("no t").startswith("Corrected. T in front. T, C, A.")
    assert table.give(Doubt((Letter("B", None), Letter("D", None)))) == "Bravo, or delta?"
    assert table.say("bravo").startswith("Which end?")


def test_paused_it_hears_only_resume(table):
    table.say("pause")
    assert [table.say(line) for line in ("b", "challenge", "help", "quit")] == [None] * 4
    assert table.say("resume") == "C, A. Cy's turn."


def test_a_late_letter_never_lands_on_the_next_turn(table):
    earlier = table.referee.expectation
    table.type("b")
    assert table.referee.hear(Heard(Letter("D"), Source.VOICE, earlier)).announcement is None
    assert table.game.fragment == "CAB"


def test_a_verdict_is_marked_to_be_finished_and_can_be_repeated(table):
    verdict = table.say("r;d")
    assert table.replies[-1].announcement.topic is Topic.VERDICT
    assert table.say("repeat") == verdict


def test_score_help_and_how_to_play_change_nothing(table):
    table.type("surrender")
    before = table.game
    assert table.say("what's the score").startswith("Ann has no letters. Ben has no letters. Cy has G.")
    assert "challenge" in table.say("help")
    assert "C, A, R is safe" in table.say("how to play")
    assert table.game is before


@pytest.mark.parametrize("name", ["Jay", "Dee", "Mike", "Charlie"])
def test_a_name_like_a_letter_is_kept_apart_from_the_fragment(name):
    assert Table(f"Ann {name}").type("c") == f"C. Over to {name}."


def test_verbosity():
    assert Table(verbosity=Verbosity.BRIEF).type("c") == "C. Ben."
    assert "Ben has no letters" in Table(verbosity=Verbosity.FULL).type("surrender")


def heard_as(table, letter, runner_up):
    return table.referee.hear(
        Heard(Letter(letter), Source.VOICE, table.referee.expectation, Letter(runner_up))
    )


def test_a_bare_no_after_a_readback_offers_the_runner_up(table):
    heard_as(table, "B", "P")
    assert table.say("no") == "Was that papa?" and table.referee.expectation.rejected == "B"
    assert table.say("yes") == "Corrected. C, A, P. Ann."


def test_a_bare_no_means_nothing_after_a_typed_letter_or_a_loss(table):
    assert table.say("no") is None
    table.type("r")
    heard_as(table, "D", "B")
    assert table.say("no") is None


@pytest.mark.parametrize("mending", [lambda table: table.give(B_OR_D), lambda table: table.say("b")])
def test_an_answer_or_a_correction_is_a_lesson_for_the_hearing(table, mending):
    mending(table)
    table.say("no delta")
    assert table.replies[-1].lesson == Lesson("Cy", "CA", "D")


def test_a_spoken_word_alone_must_be_spelled_and_a_typed_one_is_its_own_spelling(table):
    table.type("challenge")
    assert table.give(Naming("CABIN")) == "Now spell it." and table.referee.expectation.named == "CABIN"
    assert table.type("cabin").startswith("Cabin is a word")


def test_what_was_not_understood_gets_a_brief_sign_and_changes_nothing(table):
    before = table.referee.expectation
    assert table.give(Unclear()) == "Sorry? Say a letter, challenge, or repeat."
    assert table.referee.expectation is before


@pytest.mark.parametrize(("first", "again"), [("concede", "I concede"), ("I give up", "you got me")])
def test_saying_it_again_answers_its_own_check(table, first, again):
    assert table.say(f"challenge;{first};{again}").startswith("Ben concedes.")


def test_a_stray_letter_does_not_join_a_finished_defence_and_a_fitting_one_does(table):
    assert table.say("challenge;c a b i n;o") is None
    assert table.say("s") == "C, A, B, I, N, S. Is that right?"


def test_a_refused_runner_up_leaves_the_correction_open(table):
    heard_as(table, "B", "P")
    assert table.say("no;no") == "Which letter was it?"
    assert table.say("d") == "Corrected. C, A, D. Ann."


def test_misses_in_a_row_are_told_what_fits_but_not_every_time(table):
    told = "Sorry? Say a letter, challenge, or repeat."
    assert [table.give(Unclear()) for _ in range(5)] == [told, told, "Sorry?", "Sorry?", told]


def test_it_stops_repeating_what_the_table_knows():
    table = Table("Ann Ben")
    assert [table.type(line) for line in ("c", "a")] == ["C. Ben's turn.", "C, A. Ann."]
    assert "spell a longer word" in table.type("challenge")
    assert table.type("concede") == "Ben concedes. Ben loses, and has G. Ann starts."
    assert table.type("c;a;challenge") == "Challenge. Ben, your word?"
    assert table.type("concede") == "Ben gets H. Ann."
    assert "spell a longer word" in table.type("c;challenge;repeat")


@pytest.mark.parametrize("stopping", [Command.QUIT, Command.PLAY_AGAIN, Doubt((Command.QUIT,))])
@pytest.mark.parametrize("line", ["carry on", "let's continue", "keep going", "no, keep playing"])
def test_carrying_on_declines_to_stop(table, stopping, line):
    table.give(stopping)
    assert table.referee.asking
    assert table.say(line) == "Nothing changes. C, A. Cy's turn."


@pytest.mark.parametrize(("asked", "line"), [("quit", "don't quit"), ("play again", "no, don't start again")])
def test_forbidding_what_was_asked_about_declines_it(table, asked, line):
    table.say(asked)
    assert table.referee.asking
    assert table.say(line) == "Nothing changes. C, A. Cy's turn."


@pytest.mark.parametrize("heard", [Letter("B", mend=True), Doubt((Letter("B", mend=True),))])
def test_a_name_that_sounds_like_a_letter_corrects_the_name_and_not_the_move(table, heard):
    table.say("Dee joins")
    assert table.give(heard).startswith("What is the name?")
    assert table.game.fragment == "CA"


@pytest.mark.parametrize(("line", "fragment"), [("right", "CA"), ("left", "AC")])
def test_right_is_an_end_when_an_end_is_asked_for(line, fragment):
    table = Table(variant=Variant.SUPERGHOST)
    assert table.say("c;a").startswith("Which end?")
    table.say(line)
    assert table.game.fragment == fragment


@pytest.mark.parametrize("line", ["E", "yes, E", "yep E"])
def test_the_letter_that_was_asked_about_confirms_its_correction(table, line):
    assert table.give(Doubt((Letter("E", mend=True),)), Source.KEYBOARD) == "Did you mean: change it to E?"
    table.type(line)
    assert table.game.fragment == "CE"


@pytest.mark.parametrize("line", ["that's it", "yep, that's my word", "sounds right", "yes, it's cabin"])
def test_ways_to_confirm_a_spelling(table, line):
    assert table.say("challenge;c a b i n").endswith("Is that right?")
    assert table.say(line).startswith("Cabin is a word.")


def test_naming_the_word_that_was_read_back_confirms_it_and_no_other_word_does(table):
    table.say("challenge;c a b i n")
    table.give(Naming("CABLE"))
    assert not table.game.outcomes
    table.say("c a b i n")
    assert table.give(Naming("CABIN")).startswith("Cabin is a word.")


@pytest.mark.parametrize("misheard", [B_OR_D, Doubt((Command.CHALLENGE,)), Command.QUIT])
@pytest.mark.parametrize("line", ["I didn't say anything", "ignore that", "no, I was just talking"])
def test_disowning_what_is_asked_about_leaves_the_last_letter(table, misheard, line):
    table.give(misheard)
    table.say(line)
    assert table.game.fragment == "CA" and not table.referee.asking


@pytest.mark.parametrize("line", ["I didn't say anything", "no, I was just talking", "oh, nobody said one"])
def test_disowning_the_last_letter_undoes_it(table, line):
    assert table.say("r;no") == "Which letter was it?"
    assert table.say(line).startswith("Undone.")


@pytest.mark.parametrize("line", ["no, it's an N", "not M, N", "N, not M"])
def test_correcting_a_letter_of_a_spelling_asks_for_it_again(table, line):
    assert table.say(f"challenge;c a b i m;{line}") == "Spell it again."
