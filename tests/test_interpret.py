"""Step three of hearing, on made-up evidence and with no model."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from support import shipped

from ghost_voice.hearing.interpret import interpret
from ghost_voice.hearing.interpret.candidates import TALK, UNLISTED, Memory, Observation
from ghost_voice.hearing.interpret.features import BY_UNADAPTED, PRIOR, WORD_LIST, Sort
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.priors import Priors
from ghost_voice.hearing.interpret.slots import Strings, likeliest, slots_of
from ghost_voice.hearing.recognize import VOSK, WHISPER, Evidence, LoneWord
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Defining, Letter, Naming, Rearranging, Spelling
from ghost_voice.rules import ALPHABET, End, Variant

ANN, BEN = np.eye(2, dtype=np.float32)  # voice prints


def readings(text):
    """Parted by bars, each a point worse than the last."""
    return {tuple(each.split()): -float(place) for place, each in enumerate(text.split("|"))}


def candidates(*utterances, stage=Stage.MOVE, fragment="CA", slips=None, **expected):
    window = [
        Observation(place, place + 0.5, -30, 20, {VOSK: Evidence(readings(text))})
        for place, text in enumerate(utterances)
    ]
    expectation = Expectation(stage, fragment, words=shipped("standard"), **expected)
    return interpret(
        Interpreter(Language.load(), expectation, shipped("common")), window, Memory(slips or {})
    )


def spoken(start, words, spotted="", voice=ANN, confidence=-0.3):
    """As both recognizers wrote it, with the letters that the head found."""
    rows = np.full((len(spotted), len(ALPHABET) + 1), UNLISTED, np.float32)
    rows[range(len(spotted)), [ALPHABET.index(each) for each in spotted]] = 0
    evidence = {VOSK: Evidence(readings(words)), WHISPER: Evidence(readings(words), confidence, rows)}
    return Observation(start, start + 0.4 * len(words.split()), -30, 20, evidence, voice_print=voice)


def after_cat(*window, last_move=None):
    expectation = Expectation(Stage.MOVE, "CAT", words=shipped("standard"), mendable="CA")
    interpreter = Interpreter(Language.load(), expectation, shipped("common"))
    return interpret(interpreter, window, Memory(last_move=last_move, last_letter="T"))


def meaning(found, intent):
    return [each for each in found if each.intent == intent]


@pytest.mark.parametrize(
    ("words", "confidence", "weighed"),
    [
        ("that was always plan s|s", -0.1, False),
        ("that was always plan s|s", -1.0, True),
        ("i'll go with us", -0.1, True),  # its last word may be the letter
    ],
)
def test_only_a_sure_sentence_of_talk_has_no_move_in_it(words, confidence, weighed):
    assert bool(meaning(after_cat(spoken(0, words, "S", confidence=confidence)), Letter("S"))) == weighed


def alone(start, letter):
    """With the lone word's network sure of it too."""
    heard, names = spoken(start, letter.lower(), letter), dict.fromkeys(ALPHABET, UNLISTED)
    word = LoneWord(UNLISTED, names | {letter: 0.0}, names, {}, UNLISTED)
    return replace(heard, evidence={**heard.evidence, WHISPER: replace(heard.unprompted, lone_word=word)})


@pytest.mark.parametrize(("said", "end"), [("SP", End.FRONT), ("PS", End.BACK)])
def test_a_superghost_letter_is_judged_by_the_utterance_that_holds_it(said, end):
    expectation = Expectation(Stage.MOVE, "P", Variant.SUPERGHOST, words=shipped("standard"))
    interpreter = Interpreter(Language.load(), expectation, shipped("common"))
    found = interpret(interpreter, [alone(*each) for each in enumerate(said)], Memory())
    chances = {
        (each.sort, each.intent.letter): each.features["lone word chance"]
        for each in found
        if isinstance(each.intent, Letter) and each.intent.end is end
    }
    assert {key for key, chance in chances.items() if chance > 0.5} == {
        (Sort.LETTER, "S"),
        (Sort.SPELLING, "S"),
    }


def clink(start):
    return replace(spoken(start, ""), end=start + 0.1)


def beep(start):
    return Observation(start, start + 0.4, -30, 20)


def as_weighed(found):
    return [(each.label, each.features) for each in found]


@pytest.mark.parametrize("noise", [clink, beep])
def test_a_noise_after_a_held_letter_changes_nothing_but_the_time_left_to_wait(noise):
    letter, later = alone(0, "Y"), noise(0.5)
    before, after = after_cat(letter), after_cat(letter, later)
    assert meaning(after, Letter("Y")) and as_weighed(after) == as_weighed(before)
    waits = [max(each.patience for each in found) for found in (before, after)]
    assert waits[0] - waits[1] == pytest.approx(later.end - letter.end)


@pytest.mark.parametrize("noise", [clink, beep])
def test_a_noise_gives_no_second_chance_to_what_was_passed_over(noise):
    talk = spoken(0, "loves a good challenge|challenge", confidence=-0.6)
    assert meaning(once := after_cat(talk), Command.CHALLENGE)
    assert as_weighed(after_cat(talk, noise(3))) == as_weighed(each.stalled() for each in once)


@pytest.mark.parametrize("noise", [clink, beep])
def test_words_join_across_a_noise(noise):
    assert meaning(after_cat(spoken(0, "no"), noise(0.5), spoken(1, "b", "B")), Letter("B", mend=True))


def test_a_short_sound_out_of_a_silence_may_be_a_false_start():
    assert Sort.FALSE_START in {each.sort for each in after_cat(spoken(0, "good"), clink(3))}


def test_what_talk_has_followed_keeps_all_of_its_rivals():
    first = spoken(0, "y|yankee please", "Y")
    rivals = {each.label for each in after_cat(first) if each.sort is Sort.LETTER}
    followed = after_cat(first, spoken(0.7, "is it so dark"))
    assert {"Y (name), as a cry", "Y (nato, in a sentence)"} < rivals
    assert {each.label for each in followed if "interrupted" in each.features} == rivals


def test_readings_line_up_as_slots():
    slots = slots_of(Language.load(), readings("c a b|c a d|c b|the c a b"))
    assert likeliest(slots) == "CAB"
    assert list(Strings(["CAB", "CAD", "CB", "CD", "CAQ", "CABS"]).scores(slots)) == [
        0,
        -1,
        -2,
        -3,
        UNLISTED,
        UNLISTED,
    ]


def test_each_meaning_carries_the_recognizers_scores_and_talk_is_always_one():
    found = candidates("b|d|bed|challenge")
    b, d = (meaning(found, Letter(each))[0] for each in "BD")
    assert (b.features["vosk score"], d.features["vosk score"], b.features["vosk talk"]) == pytest.approx(
        (1, 0.9, 0.8)
    )
    assert TALK in found and meaning(found, Command.CHALLENGE)


def test_a_word_that_sounds_like_a_letter_may_be_it():
    y, *_ = meaning(candidates("let's do why"), Letter("Y"))
    assert (y.features["vosk score"], y.features["vosk as written"], y.features["vosk talk"]) == (1, 0, 1)


def test_a_name_that_is_a_word_hails_only_a_player():
    assert not meaning(candidates("will you"), Letter("U"))
    assert meaning(candidates("will u", names=("Will", "Ann")), Letter("U"))


@pytest.mark.parametrize("seated", [True, False])
def test_a_level_is_asked_of_a_stranger_unless_a_computer_is_playing(seated):
    found = candidates("make the computer hard", against_a_computer=seated)
    (change,) = [each for each in found if isinstance(each.intent, Rearranging)]
    assert change.features[f"{PRIOR}about a stranger"] == (not seated)


def test_a_second_thought_among_the_letters_is_no_misquote():
    assert meaning(candidates("c a hung t r"), Spelling("CATR"))
    assert not meaning(candidates("c a hung t no wait r"), Spelling("CATR"))


@pytest.mark.parametrize(
    ("letter", "start", "plays"), [("T", 0.7, False), ("T", 1.8, True), ("S", 0.7, True)]
)
def test_the_last_letter_hard_upon_a_yes_is_not_played_again(letter, start, plays):
    found = after_cat(spoken(0, "yes", "S"), spoken(start, letter.lower(), letter))
    alone = [each for each in found if len(each.covers) == 1 and each.label == f"{letter} (name)"]
    assert bool(alone) == plays


@pytest.mark.parametrize(("voice", "start", "mends"), [(ANN, 2, True), (BEN, 2, False), (ANN, 9, False)])
def test_wait_mends_only_in_the_voice_that_has_just_moved(voice, start, mends):
    found = after_cat(spoken(start, "wait wait s", "S", voice), last_move=spoken(0, "t", "T"))
    assert meaning(found, Letter("S", mend=mends)) and not meaning(found, Letter("S", mend=not mends))


@pytest.mark.parametrize(
    ("first", "words", "mends"),
    [
        (spoken(0, "bye", "B"), "i mean s", False),
        (spoken(0, "bye", "B", BEN), "i mean s", True),
        (spoken(0, "yes", "S"), "i mean s", True),
        (spoken(0, "bye", "B"), "no i said s", True),
    ],
)
def test_a_second_thought_about_a_missed_letter_spares_the_last_players(first, words, mends):
    found = after_cat(first, spoken(1.2, words, "S"))
    worded = [each for each in found if len(each.covers) == 1 and each.label.endswith("in a sentence)")]
    assert {each.intent.mend for each in worded if each.intent.letter == "S"} == {mends}


def test_a_letter_that_is_ruled_out_is_no_candidate():
    assert meaning(after_cat(spoken(0, "definitely now s|s", "S")), Letter("S"))
    assert not [
        each
        for each in meaning(after_cat(spoken(0, "definitely not s|s", "S")), Letter("S"))
        if each.sort is Sort.LETTER
    ]


def test_the_head_supplies_a_last_letter_that_was_written_as_a_word():
    def framed(spotted):
        found = meaning(after_cat(spoken(0, "i'll go with us", spotted)), Letter("S"))
        return [each for each in found if "in a sentence" in each.label]

    assert framed("S") and not framed("")


@pytest.mark.parametrize(
    ("before", "spotted", "is_talk"),
    [
        ("the bus was late", "", True),
        ("if i put e i lose", "E", False),
        ("catch cattle catapult", "", False),
        ("hmm", "", False),
    ],
)
def test_thinking_aloud_does_not_count_against_the_letter_after_it(before, spotted, is_talk):
    first = spoken(0, before, spotted)
    (s,) = [each for each in after_cat(first, spoken(first.end + 1, "s", "S")) if each.label == "S (name)"]
    assert ("talk just before" in s.features) == is_talk


def test_a_letter_is_no_longer_alone_once_something_has_followed_it():
    found = after_cat(spoken(0, "s", "S"), spoken(0.8, "e", "E", BEN))
    assert {each.covers[0].start for each in meaning(found, Letter("S"))} >= {0}
    assert {each.covers[0].start for each in found if each.letter} == {0.8}


def test_a_letter_that_was_held_is_not_held_again_once_talk_has_followed_it():
    short = replace(spoken(0, "s", "S"), end=0.2)
    assert all(each.patience for each in meaning(after_cat(short), Letter("S")))
    found = meaning(after_cat(short, spoken(0.6, "the bus was late", voice=BEN)), Letter("S"))
    assert [each.patience for each in found if each.covers == (short,)] == [0]


def test_in_mid_round_only_a_template_asks_about_the_last_round():
    def asks_why(words, fragment):
        expectation = Expectation(Stage.MOVE, fragment, after_loss=not fragment, last_word="CARD")
        interpreter = Interpreter(Language.load(), expectation, shipped("common"))
        return bool(meaning(interpret(interpreter, [spoken(0, words)], Memory()), Command.WHY))

    assert asks_why("why did i lose", "CA") and asks_why("explain why i lost", "")
    assert not asks_why("explain why i lost", "CA")


@pytest.mark.parametrize(
    ("words", "only_asked"),
    [
        ("she's just making it up", {True}),
        ("she's making it up i reckon", set()),
        ("you're making it up i reckon", {False}),
    ],
)
def test_a_guessed_challenge_that_speaks_of_the_player_is_at_most_asked_about(words, only_asked):
    found = meaning(after_cat(spoken(0, words)), Command.CHALLENGE)
    assert {each.only_asked for each in found} == only_asked


@pytest.mark.parametrize(("letters", "misquote"), [("OI", False), ("YO", False), ("BD", True), ("CO", True)])
def test_cries_that_share_nothing_with_the_fragment_do_not_misquote_it(letters, misquote):
    found = after_cat(spoken(0, " ".join(letters.lower()), letters))
    assert bool(meaning(found, Spelling(letters))) == misquote


@pytest.mark.parametrize(("alone", "agrees"), [("i'll add an s", True), ("i'll have a rest", False)])
def test_what_whisper_wrote_without_the_adapter_is_weighed_too(alone, agrees):
    heard = spoken(0, "i'll add an s", "S")
    adapted = replace(heard.unprompted, unadapted=Evidence(readings(alone), -0.1))
    found = after_cat(replace(heard, evidence={**heard.evidence, WHISPER: adapted}))
    features = meaning(found, Letter("S"))[0].features
    assert bool(features.get(BY_UNADAPTED)) == agrees
    assert (features["unadapted words read as talk"] > 0.5) != agrees


@pytest.mark.parametrize(("alone", "guessed"), [("you", False), ("u", True)])
def test_a_word_that_the_adapter_only_respelled_as_a_letter_is_read_as_the_word(alone, guessed):
    heard = spoken(0, "i'm relying on u", "U", confidence=-0.1)
    adapted = replace(heard.unprompted, unadapted=Evidence(readings(f"i'm relying on {alone}"), -0.5))
    found = meaning(after_cat(replace(heard, evidence={**heard.evidence, WHISPER: adapted})), Letter("U"))
    assert any(each.sort is Sort.GUESS for each in found) == guessed


@pytest.mark.parametrize(
    ("words", "is_n"), [("c a t and off", False), ("c a t and", True), ("c a t and n", True)]
)
def test_an_and_that_leads_to_another_word_is_no_n(words, is_n):
    found = meaning(after_cat(spoken(0, words, "CATN")), Letter("N"))
    assert any(each.sort is Sort.SPELLING for each in found) == is_n


@pytest.mark.parametrize(("then", "stands"), [("no wait s", False), ("your turn", True)])
@pytest.mark.parametrize("first", ["e", "c a t e"])
def test_a_letter_that_is_being_waited_on_falls_to_a_second_thought(first, then, stands):
    window = spoken(0, first, first.upper().replace(" ", "")), spoken(2, then, "" if stands else "S")
    found = meaning(after_cat(*window), Letter("E"))
    assert any(window[1] not in each.covers or each.sort is Sort.SPELLING for each in found) == stands


def test_a_hum_after_a_filler_is_no_m():
    found = after_cat(spoken(0, "let me think"), spoken(2, "mm|m", "M"))
    assert not [each for each in meaning(found, Letter("M")) if len(each.covers) > 1]


def test_a_defence_takes_time_to_spell():
    def longest(*utterances):
        found = candidates(*utterances, stage=Stage.DEFENCE, named="CABINET")
        return max(len(each.intent.letters) for each in found if isinstance(each.intent, Spelling))

    assert longest("c a b") < len("CABINET") <= longest("c a b", "i n")


def test_the_word_list_tells_everyday_words_from_rare_ones_and_none():
    found = (
        candidates("c|m|q", fragment="ELE")
        + candidates("m", fragment="ELEC")
        + candidates("e", fragment="ELE")
    )
    c, q, e = (meaning(found, Letter(each))[0].features for each in "CQE")
    assert q[f"{WORD_LIST}leads to no word"] and e[f"{WORD_LIST}leads only to rare words"]
    assert c[f"{WORD_LIST}log chance by the words ahead"] > e[f"{WORD_LIST}log chance by the words ahead"]


def test_the_word_list_tells_a_great_many_words_from_many():
    found = candidates("s|f|v", fragment="")
    s, f, v = (meaning(found, Letter(each))[0].features for each in "SFV")
    ahead = f"{WORD_LIST}log chance by the words ahead"
    assert s[ahead] > f[ahead] > v[ahead]


def test_a_question_about_the_round_is_expected_only_just_after_it():
    def is_usual(request, fragment):
        expectation = Expectation(Stage.MOVE, fragment, after_loss=not fragment, last_word="CARD")
        return f"{PRIOR}everyday command" in Priors(expectation, shipped("common")).of_request(request)

    for request in (Command.WHY, Command.MEANING, Defining("CARD")):
        assert is_usual(request, "") and not is_usual(request, "CA")
    assert not is_usual(Defining("DINNER"), "")


def test_the_fragment_alone_does_not_account_for_a_letter_after_it():
    def left_over(*utterances):
        found = [each for each in candidates(*utterances) if each.label == "CA, so far"]
        return max(found, key=lambda each: len(each.covers)).features.get(
            "so far, with a letter left over", 0
        )

    assert left_over("c", "a") == 0 and left_over("c", "a", "um") < left_over("c", "a", "f")


def test_only_what_the_expectation_allows_is_a_candidate():
    assert not meaning(candidates("yes"), Command.YES)
    assert meaning(candidates("yes", answers=(Command.YES,)), Command.YES)
    assert not meaning(candidates("no"), Command.NO) and meaning(
        candidates("no", just_heard=True), Command.NO
    )
    assert {each.intent for each in candidates("b|challenge|resume", stage=Stage.PAUSED)} == {
        None,
        Command.RESUME,
    }


def test_a_correction_is_never_the_letter_that_it_rejects():
    found = candidates("no b|no p", fragment="CAB", mendable="CA")
    assert meaning(found, Letter("P", mend=True)) and not meaning(found, Letter("B", mend=True))


def test_words_join_across_a_pause():
    assert meaning(candidates("no", "p", fragment="CAB", mendable="CA"), Letter("P", mend=True))
    assert [len(each.covers) for each in meaning(candidates("c", "a", "r"), Letter("R"))].count(3) == 1


def test_the_fragment_so_far_is_waited_on_and_a_wrong_one_is_a_misquote():
    assert any(each.patience and each.label == "CA, so far" for each in candidates("c", "a"))
    assert meaning(candidates("c", "o", "r"), Spelling("COR"))


def test_a_defence_is_offered_as_spelled_and_as_the_word_that_was_named():
    found = candidates("cabin", "c a b e n", stage=Stage.DEFENCE)
    assert meaning(found, Spelling("CABEN"))
    assert meaning(found, Spelling("CABIN"))[0].features["prior: its word was named"] == 1
    assert meaning(candidates("the word is cabin", stage=Stage.DEFENCE), Naming("CABIN"))


def test_half_a_word_is_given_longer_and_may_go_on_after_its_readback():
    (half,), (whole,) = (
        meaning(candidates(" ".join(each.lower()), stage=Stage.DEFENCE), Spelling(each))
        for each in ("CAND", "CANDY")
    )
    assert half.patience > 3.5 > whole.patience
    assert meaning(candidates("y", stage=Stage.DEFENCE, spelled="CAND"), Spelling("Y", goes_on=True))


def test_a_players_own_slip_brings_in_the_letter_that_they_meant():
    assert not meaning(candidates("b"), Letter("P"))
    (p,) = meaning(candidates("b", slips={("B", "P"): 1}), Letter("P"))
    assert p.features["prior: this player's misheard letter"] == pytest.approx(np.log(2))


def test_a_turns_interpreter_is_freed_as_soon_as_the_turn_is_over():
    interpreter = Interpreter(
        Language.load(), Expectation(Stage.MOVE, "CA", words=shipped("standard")), shipped("common")
    )
    assert interpret(interpreter, [Observation(0, 0.5, -30, 20, {VOSK: Evidence(readings("b|d"))})], Memory())
    watched = weakref.ref(interpreter)
    gc.disable()
    try:
        del interpreter
        assert watched() is None
    finally:
        gc.enable()
