"""Synthesized speech, through the real model and the real referee."""

from collections import Counter

import numpy as np
import pytest
from speech import VOICES, SpokenTable, in_a_room, recording, said
from support import shipped

from benchmarks import room
from benchmarks.hearing import verdict
from ghost_voice.cli.hear import as_act, listen
from ghost_voice.hearing.grammar import grammar_for
from ghost_voice.hearing.listener import Listener
from ghost_voice.hearing.phrase import Odds, Phrase
from ghost_voice.hearing.tuning import Caution
from ghost_voice.hearing.views import plain
from ghost_voice.language.phrases import phrases
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command
from ghost_voice.referee.setup import Level, Setup
from ghost_voice.rules import ALPHABET, Variant

TALK = [
    "Could somebody pass me the salt",
    "I think it might rain tomorrow",
    "Did you see the game last night",
    "That was really funny",
    "We should order a pizza",
    "Are you going to eat that",
    "Why is the dog barking",
    "Hang on",
    "Seven",
    "Wow",
    "No way",
    "Thank you",
]


@pytest.fixture
def table(model):
    table = SpokenTable(model)
    table.type("c;a")
    return table


def verdicts(model, wordings, caution=Caution.NORMAL, noise=0):
    listener, counts = Listener(model, caution), Counter()
    for voice in VOICES:
        expectation = Expectation(Stage.MOVE, player=voice, words=shipped("standard"))
        for seed, (letter, text) in enumerate(wordings.items()):
            sound = in_a_room(said(text, voice), seed, after=1)
            sound += np.random.default_rng(seed).normal(0, noise, len(sound))
            heard = listen(listener, room.chunks(sound), expectation)
            counts[verdict(letter.lower(), [as_act(intent, Variant.GHOST) for _, intent in heard])] += 1
    return {name: counts[name] / counts.total() for name in ("right", "asked", "missed", "wrong")}


def test_letter_names_are_heard(model):
    shares = verdicts(model, {letter: letter for letter in ALPHABET})
    # A guard against regressions, set just under what these voices get. The targets are for people's.
    assert shares["right"] >= 0.72 and shares["wrong"] <= 0.08 and shares["missed"] <= 0.04, shares


def test_nato_words_are_heard(model):
    shares = verdicts(model, phrases().nato)
    assert shares["right"] >= 0.97 and shares["wrong"] == 0, shares


def test_caution_trades_questions_against_errors(model):
    rhyming = {letter: letter for letter in "BDEPTVMN"}
    low, high = (verdicts(model, rhyming, caution, noise=0.008) for caution in (Caution.LOW, Caution.HIGH))
    assert high["asked"] > low["asked"] and high["wrong"] <= low["wrong"], (low, high)


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("R", "CAR"),
        ("Romeo", "CAR"),
        ("B as in boy", "CAB"),
        ("um, R", "CAR"),
        ("I'll say L", "CAL"),
        ("C, A, R", "CAR"),
        ("C | A | R", "CAR"),
        ("zee", "CAZ"),
        ("zed", "CAZ"),
        ("Q", "CAQ"),  # a clear bluff stands
        ("no, O", "CO"),
        ("no, U as in umbrella", "CU"),
        ("undo", "C"),
    ],
)
def test_ways_of_saying_a_move(table, words, fragment):
    if phrases().nato[fragment[-1]] in table.aloud(words).lower() and table.referee.question:
        table.aloud(phrases().nato[fragment[-1]])  # a question is fair, if it offers the right letter
    assert table.game.fragment == fragment


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("I challenge", "Cy challenges Ben."),
        ("repeat", "C, A. Cy's turn."),
        ("whose turn is it", "Cy's turn."),
        ("who's winning", "No losses yet."),
        ("help", "Say a letter"),
        ("how do you play", "Take turns"),
        ("discard the round", "Discard this round?"),
        ("I surrender", "Cy surrenders."),
        ("play again", "This game is not over."),
        ("quit the game", "Stop playing for now?"),
        ("speak slower", "Slower."),
    ],
)
def test_commands(table, words, reply):
    assert reply in table.aloud(words)


def test_the_same_sound_is_always_heard_alike(model):
    grammar, sound = grammar_for(Expectation(Stage.MOVE), model.knows), recording("B").astype(np.float32)
    first, again = (model.recognizer(grammar, sound[:0], plain).decode(sound) for _ in range(2))
    assert len(first) > 1 and first == again


def test_every_phrase_is_known_to_the_model(model):
    known = phrases()
    choices = (words for stage in known.choices.values() for words in stage)
    groups = (*known.commands, *known.lead_ins, *known.corrections, *known.by_nato, *choices)
    words = {*(word for group in groups for word in group), *known.by_name, *known.by_example, *known.accents}
    assert not [word for word in {*words, *known.decoys, *known.first_names} if not model.knows(word)]


@pytest.mark.parametrize("voice", VOICES)
def test_talk_gets_no_reply(table, voice):
    assert table.aloud(";".join(TALK), voice) == ""


def test_talk_is_no_defence(table):
    table.type("challenge")
    assert table.aloud(";".join(TALK)) == ""


def test_noises_get_no_reply(table):
    rng = np.random.default_rng(0)
    bang = rng.normal(0, 0.3, 3000) * np.exp(-np.arange(3000) / 500)
    beep = 0.1 * np.sin(np.arange(6000) * 0.3)
    assert table.hear(np.r_[in_a_room(bang), in_a_room(beep), room.quiet(5)]) == ""


def test_a_move_is_heard_in_a_gap_in_quieter_talk(table):
    before, after = (said(line, VOICES[-1]) / 2 for line in TALK[:2])
    table.hear(in_a_room(np.r_[before, room.quiet(0.5), said("R"), room.quiet(0.6), after]))
    assert table.game.fragment == "CAR"


@pytest.mark.parametrize("words", ["C, A", "C | A", "C | A | um"])
def test_thinking_aloud_is_no_move(table, words):
    assert table.aloud(words) == ""


@pytest.mark.parametrize("voice", VOICES)
def test_an_um_after_the_fragment_earns_at_most_a_question(table, voice):
    reply = table.hear(in_a_room(said("C | A | um", voice), seed=1))
    assert table.game.fragment == "CA" and (reply == "" or reply.endswith("?"))


def test_a_misquoted_fragment_is_pointed_out(table):
    assert table.aloud("C | O | R").startswith("That is not the fragment I have. It is C, A.")
    assert table.game.fragment == "CA"


def test_the_fragments_first_letter_alone_is_asked_about(table):
    assert "charlie" in table.aloud("C").lower() and table.game.fragment == "CA"
    table.aloud("yes")
    assert table.game.fragment == "CAC"


def test_an_unanswered_question_lapses_quietly(table):
    assert table.aloud("C").endswith("?")
    assert table.hear(in_a_room(room.quiet(12))) == "" and table.aloud("yes") == ""
    assert table.game.fragment == "CA"


@pytest.mark.parametrize(("name", "letter"), [("Jay", "J"), ("Mike", "M"), ("Charlie", "C")])
def test_a_players_name_is_asked_about_only_at_their_table(model, name, letter):
    theirs, other = SpokenTable(model, f"Ann {name}"), SpokenTable(model)
    assert theirs.aloud(name).endswith("?") and theirs.game.fragment == ""
    other.aloud(name)
    assert other.game.fragment == letter


@pytest.mark.parametrize("cry", ["Oh", "Why", "You", "See"])
def test_an_exclamation_after_a_loss_is_asked_about(table, cry):
    table.type("r;d")
    assert table.aloud(cry).endswith("?") and table.game.fragment == ""


def test_paused_it_hears_only_resume(table):
    assert table.aloud("stop listening").startswith("Paused.")
    assert table.aloud("Romeo;I challenge;repeat") == ""
    assert table.aloud("resume") == "C, A. Cy's turn."


@pytest.mark.parametrize(
    ("fragment", "words", "spelling"),
    [
        ("c;a", "Cabin | C | A | B | I | N", "CABIN"),
        ("c;a", "C, A, R | R, O, T | done", "CARROT"),
        ("h;o", "Hotel | H | O | T | E | L", "HOTEL"),
        ("c;o", "Concede | C | O | N | C | E | D | E", "CONCEDE"),
        ("c;a", "C | A | B | I | J", "CABIJ"),  # never made into CABIN
        ("i;n", " | ".join("INTERNATIONALLY"), "INTERNATIONALLY"),
    ],
)
def test_a_defence_is_read_back_before_any_verdict(model, fragment, words, spelling):
    table = SpokenTable(model)
    table.type(f"{fragment};challenge")
    assert table.aloud(words) == f"{', '.join(spelling)}. Is that right?"
    assert not table.game.outcomes
    table.aloud("yes")
    assert table.game.outcomes[0].word == spelling


@pytest.mark.parametrize(("chance", "plain_command"), [(0.5, False), (0.99, True)])
def test_only_a_sure_command_cuts_a_spelling_short(table, monkeypatch, chance, plain_command):
    table.type("challenge")
    table.hear(in_a_room(said("C | A | R | O"), after=0.1))
    # No synthetic L is reliably this near to "help", so the odds are given.
    monkeypatch.setattr(Phrase, "_odds", lambda _: Odds({Command.HELP: chance}, frozenset(), 0, 1 - chance))
    assert table.aloud("L").startswith("Spell one word" if plain_command else "C, A, R, O, L.")


def test_a_spoken_concession_is_confirmed(table):
    table.type("challenge")
    assert table.aloud("I concede") == "Ben, do you concede?"
    assert table.aloud("yes").startswith("Ben concedes")


@pytest.mark.parametrize(
    ("words", "fragment"),
    [("S in front", "SCA"), ("R at the end", "CAR"), ("M | C | A", "MCA"), ("Sierra;in front", "SCA")],
)
def test_superghost_at_either_end(model, words, fragment):
    table = SpokenTable(model, variant=Variant.SUPERGHOST)
    table.type("c;c a")
    table.aloud(words)
    assert table.game.fragment == fragment


def test_a_game_is_set_up_by_voice(model):
    setup, listener = Setup(), Listener(model)
    for chunk in room.chunks(recording("three players;Emma;J | O | E;the computer;medium;super ghost")):
        if heard := listener.feed(chunk, setup.expectation):
            setup.hear(heard)
    house = setup.seating.house
    assert (house.players, house.variant) == (("Emma", "Joe", "Laptop"), Variant.SUPERGHOST)
    assert setup.seating.computers == {"Laptop": Level.MEDIUM}
