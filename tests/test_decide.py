"""Step four of hearing, on made-up candidates and weights."""

import math

import pytest

from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.decide import Action, decide
from ghost_voice.hearing.ear import is_settled
from ghost_voice.hearing.interpret.candidates import TALK, Candidate
from ghost_voice.hearing.interpret.features import WORD_LIST, Sort
from ghost_voice.hearing.weights import Weights
from ghost_voice.referee.intents import Choice, Command, Doubt, Letter, Rearranging, Spelling, Unclear
from ghost_voice.rules import Change

B, D, P = map(Letter, "BDP")
LIST = f"{WORD_LIST}leads to a word"
WEIGHTS = Weights({"letter": {"sound": 1, LIST: 1, "prior: begun, and nothing followed": -9}})


def heard(intent, odds, listed=1, **more):
    """With these odds against talk."""
    return Candidate("", intent, Sort.LETTER, {"sound": math.log(odds), LIST: math.log(listed)}, **more)


def decided(*candidates, caution=Caution.NORMAL):
    return decide([TALK, *candidates], WEIGHTS, caution.costs)


def test_it_acts_when_sure_and_knows_the_runner_up():
    decision = decided(heard(B, 500), heard(D, 5), heard(P, 20))
    assert (decision.action, decision.intent, decision.runner_up) == (Action.ACT, B, P)
    assert sum(chance for _, chance in decision.chances) == pytest.approx(1)


def test_it_asks_when_torn_and_gives_nothing_away():
    assert decided(heard(D, 60), heard(B, 40), heard(P, 1)).intent == Doubt((B, D))


@pytest.mark.parametrize("caution", Caution)
def test_it_never_plays_a_mere_guess(caution):
    candidates = heard(B, 450), *(heard(Letter(each), 110) for each in "DEPTV")
    assert decided(*candidates, caution=caution).action is Action.ASK


def test_a_glance_settles_nothing_that_its_words_do_not_say():
    exact, reworded = (decided(heard(Command.CHALLENGE, 500, reworded=each)) for each in (False, True))
    assert exact.action is reworded.action is Action.ACT
    assert is_settled(exact, Caution.NORMAL.costs) and not is_settled(reworded, Caution.NORMAL.costs)


def test_it_ignores_what_was_not_meant_for_it():
    assert decided(heard(B, 0.3)).action is decided().action is Action.IGNORE


@pytest.mark.parametrize(("attentive", "action"), [(True, Action.ACT), (False, Action.ASK)])
def test_a_move_is_risked_sooner_where_its_rival_is_a_player_who_is_listening(attentive, action):
    assert decided(heard(B, 68), heard(None, 31, attentive=attentive)).action is action


def test_two_ways_of_saying_one_thing_count_together():
    assert decided(heard(B, 45), heard(B, 45), heard(D, 9)).intent == B


def test_what_was_meant_for_it_and_not_understood_gets_a_sign():
    assert decided(heard(Unclear(), 20)).intent == Unclear()
    assert (
        decided(*(heard(Letter(each), 10) for each in "BCDEGPTVZ"), heard(Unclear(), 30)).intent == Unclear()
    )


@pytest.mark.parametrize(("awaited", "action"), [(True, Action.ASK), (False, Action.IGNORE)])
def test_what_may_be_the_name_that_it_asked_for_is_not_met_with_silence(awaited, action):
    assert decided(heard(Unclear(), 1, awaited=awaited)).action is action


@pytest.mark.parametrize(
    ("first", "second", "seated"), [("Sara", "Sarah", True), ("Mum", "Mom", True), ("Tim", "Tom", False)]
)
def test_an_unlikely_name_is_asked_for_again_unless_its_rival_sounds_the_same(first, second, seated):
    found = heard(Choice(first), 36), heard(Choice(second), 30), heard(Unclear(), 33, awaited=True)
    assert decided(*found).intent == (Choice(first) if seated else Unclear())


def test_a_doubtful_name_is_read_back_rather_than_asked_for_again():
    assert decided(heard(Choice("Wei"), 2), heard(Unclear(), 1, awaited=True)).intent == Choice("Wei")


def test_it_waits_for_more_and_then_decides():
    candidates = heard(B, 40), heard(None, 40, patience=1.5, unfinished="begun")
    assert (decided(*candidates).action, decided(*candidates).patience) == (Action.WAIT, 1.5)
    assert decided(*(each.stalled() for each in candidates)).intent == B


def test_half_a_word_is_not_read_back_though_a_whole_one_is_nearly_as_likely():
    whole = [heard(Spelling(each), 30, patience=2) for each in ("CANT", "CANE")]
    assert decided(heard(Spelling("CAND"), 35, patience=4.5), *whole).patience == 4.5
    assert decided(heard(Spelling("CAND"), 25, patience=4.5), *whole).patience == 2


def test_caution_trades_questions_against_errors():
    def actions(share):
        return [
            decided(heard(B, 1000 * share), heard(D, 1000 * (1 - share)), caution=each).action
            for each in Caution
        ]

    assert actions(0.55) == [Action.ACT, Action.ASK, Action.ASK]
    assert actions(0.8) == [Action.ACT, Action.ACT, Action.ASK]


def test_a_doubtful_command_is_asked_about_only_if_nothing_else_would_confirm_it():
    assert decided(heard(Command.CHALLENGE, 2)).intent == Doubt((Command.CHALLENGE,))
    assert decided(heard(Command.CONCEDE, 2)).intent is Command.CONCEDE


def test_a_change_to_the_table_is_read_back_though_its_name_is_in_doubt():
    emma, ma, mi = (Rearranging(Change.JOIN, name) for name in ("Emma", "Ma", "Mi"))
    assert decided(heard(emma, 4), heard(ma, 3), heard(mi, 2)).intent == emma
    assert decided(heard(emma, 0.5), heard(ma, 0.3)).action is Action.IGNORE


@pytest.mark.parametrize(
    ("bluff", "word"), [(Letter("Z"), Letter("C")), (Spelling("CABEN"), Spelling("CABIN"))]
)
def test_the_word_list_settles_a_close_call(bluff, word):
    assert decided(heard(bluff, 600), heard(word, 400, listed=1000)).intent == word


@pytest.mark.parametrize("intent", [B, Command.WORD])
def test_a_guess_that_could_lose_the_round_is_only_asked_about(intent):
    assert decided(heard(intent, 1000, only_asked=True)).intent == Doubt((intent,))


@pytest.mark.parametrize(("odds", "then"), [(2, Doubt((B,))), (6, B)])
def test_a_lone_letter_that_may_begin_a_sentence_is_given_a_moment(odds, then):
    candidates = TALK, heard(B, odds, letter="B")
    assert decide(candidates, WEIGHTS, Caution.NORMAL.costs).action is Action.WAIT
    assert decide([each.stalled() for each in candidates], WEIGHTS, Caution.NORMAL.costs).intent == then


def test_neither_a_sure_letter_nor_plain_talk_is_kept_waiting():
    assert decided(heard(B, 50, letter="B")).action is Action.ACT
    assert decided(heard(B, 0.3, letter="B")).action is Action.IGNORE


def test_a_harmless_reply_needs_better_than_even_odds_against_talk():
    assert decided(heard(Command.REPEAT, 1.2)).action is Action.IGNORE
    assert decided(heard(Command.REPEAT, 2)).intent is Command.REPEAT


def test_a_longer_wait_needs_a_likelier_reason():
    def waits(seconds):
        return decided(heard(B, 950), heard(None, 50, patience=seconds)).action is Action.WAIT

    assert waits(0.6) and not waits(2)
