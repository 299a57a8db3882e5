"""A table that is not careful: second thoughts, quick turns, stammers, new wordings and several voices."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from speech import VOICES, SpokenTable, close_call, in_a_room, recording, said, unmet
from support import shipped

from benchmarks import room
from ghost_voice.audio.chunks import CHUNK_SECONDS, RATE, Chunk, silence
from ghost_voice.cli.hear import listen
from ghost_voice.hearing import weights
from ghost_voice.hearing.recognize import voice_print
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Letter, Spelling
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup

several_voices = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is one voice")


@pytest.fixture
def table(listen_with):
    table = SpokenTable(listen_with())
    table.type("c;a")
    return table


def in_turn(gap, *sounds):
    return in_a_room(np.concatenate([np.r_[each, room.quiet(gap)] for each in sounds]))


def false_start(letter):
    sound = said(letter)
    start = sound[room.loud_frames(sound)[0] * room.FRAME :][: RATE * 15 // 100]
    return start * np.minimum(1, np.linspace(8, 0, len(start)))


@pytest.mark.parametrize(
    "words",
    [
        "T, no wait, R",
        "T | no wait, R",
        "T;no wait, R",
        "T;actually, R",
        "T;wait, R",
        "Definitely not T;R",
    ],
)
def test_a_second_thought_stands(table, words):
    table.aloud(words)
    assert (table.game.fragment, table.game.player) == ("CAR", "Ann")


@several_voices
@pytest.mark.parametrize(
    "letters",
    [
        "SLO",
        unmet("a doubtful A is taken for the word a, before the R", "CAR"),
        unmet("these two voices' Ls are so alike that they pass for one player's", "ELL"),
    ],
)
def test_three_players_half_a_second_apart_make_three_moves(listen_with, letters):
    table = SpokenTable(listen_with())
    table.hear(in_turn(0.35, *map(said, letters, VOICES)))
    assert table.game.fragment == letters


def test_a_player_who_goes_on_past_the_question_about_their_own_letter_is_heard(table):
    table.hear(in_a_room(np.r_[said("C"), room.quiet(2.2), said("Romeo")]))
    assert table.game.fragment == "CAR"


@several_voices
def test_a_player_who_runs_on_past_a_question_does_not_answer_it(table):
    reply = table.hear(in_a_room(np.r_[said("C"), room.quiet(2.2), said("Romeo", VOICES[-1])]))
    assert reply.endswith("?") and table.game.fragment == "CA"


@pytest.mark.parametrize("letter", "RLM")
@pytest.mark.parametrize("way", ["stammer", "twice", "twice, slowly", "block"])
def test_a_stammer_is_one_move_or_a_question_about_it(table, letter, way):
    start, whole = false_start(letter), said(letter)
    gap, *sounds = {
        "stammer": (0.1, start, start, whole),
        "twice": (0.0, whole, whole),
        "twice, slowly": (0.4, whole, whole),
        "block": (0.7, start, whole),
    }[way]
    reply = table.hear(in_turn(gap, *sounds))
    # Flite's L and M are doubtful even when they are said once.
    asked = letter != "R" and table.game.fragment == "CA" and Language.load().nato[letter] in reply.lower()
    assert table.game.fragment == f"CA{letter}" or asked


@pytest.mark.skipif(sys.platform != "linux", reason="it takes Flite's brisk E")
@pytest.mark.parametrize(("words", "held"), [("E", True), ("Echo", False)])
def test_a_letter_as_short_as_a_false_start_is_held_however_clear(listen_with, words, held):
    ((at, intent),) = listen(listen_with(), room.chunks(recording(words)), Expectation(Stage.MOVE))
    assert intent == Letter("E") and (at - 0.6 - room.loud_frames(said(words))[-1] / 100 > 0.7) == held


def test_a_clear_letter_needs_less_quiet_after_it_than_a_sentence_does(listen_with):
    def quiet_after(words):
        listener, hearings = listen_with(), []
        listener.explain = hearings.append
        ((at, intent),) = listen(listener, room.chunks(recording(words)), Expectation(Stage.MOVE))
        assert intent == Letter("R")
        return at - hearings[-1].utterance.end

    assert quiet_after("Romeo") < quiet_after("I will add an R") - CHUNK_SECONDS


@pytest.mark.parametrize(
    ("words", "letter", "nato"),
    [
        close_call("kuh", "K", "kilo", vnni=False),
        ("buh", "B", "bravo"),
        ("duh for dog", "D", "delta"),
        ("ruh", "R", "romeo"),
        ("luh", "L", "lima"),
    ],
)
def test_a_letters_sound_is_played_or_asked_about(table, words, letter, nato):
    reply = table.aloud(words)
    assert table.game.fragment == f"CA{letter}" or (table.game.fragment == "CA" and nato in reply.lower())


@pytest.mark.parametrize(("spelled", "in_full"), [("E | C | H", False), ("E | C | H | O", True)])
def test_a_named_nato_word_is_not_counted_among_its_own_letters(listen_with, spelled, in_full):
    listener, hearings = listen_with(), []
    listener.explain = hearings.append
    expected = Expectation(Stage.DEFENCE, "EC", words=shipped("standard"))
    list(listen(listener, room.chunks(in_a_room(said(f"Echo | {spelled}"))), expected))
    waits = [each.patience for each in hearings[-1].candidates if each.intent == Spelling("ECHO")]
    assert (min(waits) < 1) == in_full


def test_a_defence_named_and_spelled_in_full_is_not_kept_waiting(listen_with):
    speech, expected = (
        said("Cabin | C, A, B, I, N"),
        Expectation(Stage.DEFENCE, "CA", words=shipped("standard")),
    )
    ((at, intent),) = listen(listen_with(), room.chunks(in_a_room(speech)), expected)
    assert intent == Spelling("CABIN") and at - 0.6 - room.loud_frames(speech)[-1] / 100 <= 0.8


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("I am sure that you have no word", "challenge"),
        ("Prove to us that you have a word", "challenge"),
        ("Would you tell us all the letters once more", "C, A."),
        ("This time my pick has to be R", "C, A, R."),
    ],
)
def test_a_wording_that_no_template_has(table, words, reply):
    language = Language.load()
    assert language.parse(language.words_of(words), table.referee.expectation) is None
    assert reply in table.aloud(words)


@pytest.mark.parametrize("name", ["Genevieve", "Cornelius", "Hazel", "I'm Priscilla"])
def test_a_rarer_name_is_seated(listen_with, name):
    setup, listener = Setup(Presets()), listen_with()
    for chunk in room.chunks(recording(f"three players;{name}")):
        if heard := listener.feed(chunk, setup.expectation):
            setup.hear(heard)
    assert [seat.name for seat in setup.view.seats] == [name.split()[-1]]


@pytest.mark.parametrize("name", ["Xavier", "Matilda", "Sebastian", "Bartholomew"])
def test_a_name_is_seated_or_asked_for_again(listen_with, name):
    setup, listener, replies = Setup(Presets()), listen_with(), []
    for chunk in room.chunks(recording(f"three players;{name}")):
        if heard := listener.feed(chunk, setup.expectation):
            replies.append(setup.hear(heard).announcement.say)
    assert len(replies) == 2 and (replies[1].startswith(name) or "Spell it, or type it" in replies[1])


@pytest.mark.parametrize("words", ["No, Oliver", "No, it's Oliver", "I said Oliver", "Oliver, not Maria"])
def test_a_name_is_corrected_by_voice(listen_with, words):
    setup, listener = Setup(Presets()), listen_with()
    for chunk in room.chunks(recording(f"three players;Maria;{words}")):
        if heard := listener.feed(chunk, setup.expectation):
            setup.hear(heard)
    assert [seat.name for seat in setup.view.seats] == ["Oliver"]


@pytest.mark.parametrize("words", ["No, four", "I said four", "Actually there are four of us"])
def test_the_count_is_corrected_by_voice(listen_with, words):
    setup, listener, replies = Setup(Presets()), listen_with(), []
    for chunk in room.chunks(recording(f"three players;{words}")):
        if heard := listener.feed(chunk, setup.expectation):
            replies.append(setup.hear(heard).announcement.say)
    assert replies[-1].startswith("4. Who starts?")


@pytest.mark.parametrize(
    ("lines", "seated"),
    [("three players;Maria;Oliver;that's everyone", ["Maria", "Oliver"]),
     ("two players;Maria;Oliver;Sarah wants to play too", ["Maria", "Oliver", "Sarah"])],
)  # fmt: skip
def test_the_table_changes_by_voice_before_the_game_is_chosen(listen_with, lines, seated):
    setup, listener = Setup(Presets()), listen_with()
    for chunk in room.chunks(recording(lines)):
        if heard := listener.feed(chunk, setup.expectation):
            setup.hear(heard)
    assert ([seat.name for seat in setup.view.seats], setup.expectation.stage) == (seated, Stage.VARIANT)


@several_voices
def test_one_persons_prints_are_more_alike_than_two_peoples():
    network = weights.network(voice_print.FILE)
    prints = np.array(
        [[voice_print.print_of(network, said(word, voice)) for word in "RLMOK"] for voice in VOICES]
    )
    nearest = (prints[:, 3:] @ prints[:, :3].mean(axis=1).T).argmax(axis=2)
    assert (range(len(VOICES)) == nearest.T).all()


@several_voices
def test_another_voice_is_likelier_talk_and_a_clear_move_in_it_is_never_ignored(listen_with):
    def after_learning(voice):
        listener, hearings = listen_with(), []
        expected = Expectation(Stage.MOVE, player="Ann", words=shipped("standard"))
        list(listen(listener, room.chunks(recording("Romeo;Lima;Kilo;Tango;Delta", voice)), expected))
        listener.explain = hearings.append
        ((_, intent),) = listen(listener, room.chunks(recording("M")), expected)
        assert Letter("M") in getattr(intent, "options", (intent,))
        return sum(chance for each, chance in hearings[-1].decision.chances if each.intent is None)

    assert after_learning(VOICES[-1]) > 2 * after_learning(VOICES[0])


@several_voices
@pytest.mark.parametrize(("cry", "letter"), [("Why", "Y"), ("You", "U"), ("Oh", "O")])
def test_a_cry_is_a_bluff_only_in_the_players_own_voice(listen_with, cry, letter):
    def after_learning(voice):
        listener, expected = listen_with(), Expectation(Stage.MOVE, player="Ann", words=shipped("standard"))
        list(listen(listener, room.chunks(recording("Romeo;Lima;Kilo;Tango;Delta", voice)), expected))
        heard = listen(listener, room.chunks(recording(cry)), replace(expected, fragment="CAK"))
        return [intent for _, intent in heard]

    assert after_learning(VOICES[0]) == [Letter(letter)]
    assert Letter(letter) not in after_learning(VOICES[-1])


@pytest.mark.parametrize("seconds", [0.35, 0.5])
@pytest.mark.parametrize("played", [False, unmet("a Y that leads only to rare words is asked about", True)])
def test_a_beep_does_not_lose_a_letter_that_is_being_held(table, seconds, played):
    beep, hearings = 0.05 * np.sin(2 * np.pi * 880 * np.arange(round(seconds * RATE)) / RATE), []
    table.listener.explain = hearings.append
    table.type("l")
    reply = table.hear(in_turn(0.45, said("Y"), beep))  # a Y is waited on, as it may begin a question
    assert [each.decision.action for each in hearings[:1]] == ["wait"]
    assert not hearings[1].observation.evidence
    assert table.game.fragment == "CALY" or (not played and reply == "Was that yankee?")


@several_voices
def test_a_letter_heard_ahead_of_time_is_weighed_afresh_once_the_move_before_it_is_settled(listen_with):
    sound = in_turn(0.25, said("U"), said("L", VOICES[-1]))  # a U is waited on, as it may begin a remark
    live = (Chunk(piece, silence(CHUNK_SECONDS)) for piece in room.pieces(sound))
    heard = listen(listen_with(), live, Expectation(Stage.MOVE, "B", words=shipped("standard")))
    assert [intent for _, intent in heard] == [Letter("U"), Letter("L")]


@pytest.mark.parametrize("words", ["carry on", "no, keep going"])
def test_carrying_on_aloud_declines_to_stop(table, words):
    assert table.say("quit") == "Stop playing for now?"
    assert table.aloud(words).startswith("Nothing changes.")


@pytest.mark.parametrize("words", ["that's it", "yes, it's cabin"])
def test_a_spelling_is_confirmed_aloud_in_other_words(table, words):
    table.say("challenge;c a b i n")
    assert table.aloud(words).startswith("Cabin is a word.")
