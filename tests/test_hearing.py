"""Synthesized speech, through the real models and the real referee. Training never hears these voices."""

from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from speech import VOICES, SpokenTable, close_call, in_a_room, recording, said, unmet
from support import shipped

from benchmarks import room
from benchmarks.hearing import verdict
from ghost_voice.audio.chunks import RATE, Chunk, resampled
from ghost_voice.cli.hear import as_act, listen
from ghost_voice.game_loop import GameLoop
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.recognize.grammar import grammar_for
from ghost_voice.language import Language
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Heard, Lesson, Stage
from ghost_voice.referee.intents import Choice, Command, Doubt, Letter, Source
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import ALPHABET, Level, Variant
from ghost_voice.screen import Screen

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
    "That was always plan B",
    "Whatever you do, don't say S",
    "Mornings are a real challenge",
    "Will you help me with my homework",
    "Why didn't you challenge",
]


VOICELESS_Z = "this voice's Z has no voice in it, so zee is a C and zed is said"
BRISK_A = "this voice's A is so brisk that Whisper writes B"


@pytest.fixture
def table(listen_with):
    table = SpokenTable(listen_with())
    table.type("c;a")
    return table


def verdicts(listener, wordings, noise=0, pitch=1):
    counts = Counter()
    for voice in VOICES:
        expectation = Expectation(Stage.MOVE, player=voice, words=shipped("standard"))
        for seed, (letter, text) in enumerate(wordings.items()):
            sound = in_a_room(resampled(said(text, voice), RATE * pitch, RATE), seed, after=1)
            sound += np.random.default_rng(seed).normal(0, noise, len(sound))
            heard = listen(listener, room.chunks(sound), expectation)
            counts[verdict(letter.lower(), [as_act(intent, expectation) for _, intent in heard])] += 1
    return {name: counts[name] / counts.total() for name in ("right", "asked", "missed", "wrong")}


@pytest.fixture(scope="module")
def letter_names(listen_with):
    return verdicts(listen_with(), {letter: letter for letter in ALPHABET})


def explained(table, words):
    hearings = []
    table.listener.explain = hearings.append
    table.aloud(words)
    return hearings


# These guard against regressions. The targets are for people's voices, in the benchmarks.
@pytest.mark.parametrize("least", [0.72, unmet("Flite's brisk letters are too often asked about", 0.8)])
@pytest.mark.xdist_group("letter names")
def test_letter_names_are_heard(letter_names, least):
    shares = letter_names
    assert shares["right"] >= least and shares["wrong"] <= 0.08, shares


@pytest.mark.xdist_group("letter names")
def test_letter_names_are_seldom_ignored(letter_names):
    assert letter_names["missed"] <= 0.04, letter_names


def test_letters_are_heard_at_a_childs_pitch(listen_with):
    shares = verdicts(listen_with(), {letter: letter for letter in ALPHABET[::2]}, pitch=1.35)
    assert shares["right"] + shares["asked"] >= 0.7 and shares["wrong"] <= 0.12, shares


def test_nato_words_are_heard(listen_with):
    shares = verdicts(listen_with(), Language.load().nato)
    assert shares["right"] >= 0.97 and shares["wrong"] == 0, shares


@pytest.mark.parametrize("alone", ["vosk", "whisper"])
def test_either_recognizer_alone_plays_nato_words(listen_with, alone):
    table = SpokenTable(listen_with(alone))
    table.aloud("Charlie;Alpha")
    assert table.game.fragment == "CA"


def test_caution_trades_questions_against_errors(listen_with):
    rhyming = {letter: letter for letter in "BDEPTVMN"}
    low, high = (
        verdicts(listen_with("both", each), rhyming, noise=0.008) for each in (Caution.LOW, Caution.HIGH)
    )
    assert high["asked"] > low["asked"] and high["wrong"] <= low["wrong"], (low, high)


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("R", "CAR"),
        ("Romeo", "CAR"),
        ("B as in boy", "CAB"),
        ("um, R", "CAR"),
        ("I'll say L", "CAL"),
        ("let's try Y", "CAY"),
        ("I think I'll go with an M", "CAM"),
        ("T for telescope", "CAT"),
        ("Ben, give me an L, please", "CAL"),
        ("C, A, R", "CAR"),
        ("C | A | R", "CAR"),
        unmet(VOICELESS_Z, "zee", "CAZ"),
        unmet(VOICELESS_Z, "zed", "CAZ"),
        ("Q", "CAQ"),  # a clear bluff stands
        ("no, O", "CO"),
        ("no, U as in umbrella", "CU"),
        unmet("its end is written as naughty, so it is asked about", "I said O, not A", "CO"),
        ("I said U, not A", "CU"),
        ("undo", "C"),
        ("can we go back", "C"),
    ],
)
def test_ways_of_saying_a_move(table, words, fragment):
    table.aloud(words)
    assert table.game.fragment == fragment


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("I challenge", "Cy challenges Ben."),
        ("okay, I want to challenge that", "Cy challenges Ben."),
        ("could you say that again", "C, A. Cy's turn."),
        ("repeat", "C, A. Cy's turn."),
        ("whose turn is it", "Cy's turn."),
        ("who's winning", "No losses yet."),
        ("help", "Say a letter"),
        ("how do you play", "Take turns"),
        ("discard the round", "Discard this round?"),
        close_call("I surrender", "Cy, do you surrender?", vnni=False),
        ("play again", "This game is not over."),
        ("quit the game", "Stop playing for now?"),
        ("speak slower", "Slower."),
    ],
)
def test_commands(table, words, reply):
    assert reply in table.aloud(words)


def test_commands_of_one_word_are_taken_or_asked_about(listen_with):
    commands, counts = [each for each in Command if COMMANDS[each].terse], Counter()
    for voice in VOICES:
        listener, expectation = listen_with(), Expectation(Stage.MOVE, "CA", words=shipped("standard"))
        for seed, command in enumerate(commands):
            sound = in_a_room(said(COMMANDS[command].usual_wording, voice), seed)
            heard = [intent for _, intent in listen(listener, room.chunks(sound), expectation)]
            counts[heard in ([command], [Doubt((command,))])] += 1
    assert counts[True] >= 0.75 * counts.total() > 0, counts


def test_the_same_sound_is_heard_alike_from_a_file_and_live(listen_with):
    def chances(chunks):
        listener, hearings = listen_with(), []
        listener.explain = hearings.append
        list(listen(listener, chunks, Expectation(Stage.MOVE)))
        return [(each.label, chance) for hearing in hearings for each, chance in hearing.decision.chances]

    recorded = room.chunks(recording("B;D"))
    # Live, there is a speaker, and the work is begun while the player pauses.
    live = [Chunk(each.heard, each.heard * 0) for each in recorded]
    assert len(from_a_file := chances(recorded)) > 4 and from_a_file == chances(live)


@pytest.mark.parametrize("stage", Stage)
def test_every_word_of_the_grammar_is_known_to_vosk(vosk, stage):
    grammar = grammar_for(Language.load(), Expectation(stage, "CABI"), shipped("common"))
    unknown = {word for phrase in grammar for word in phrase.split() if not vosk.knows(word)}
    assert unknown <= {"unpause", "unskip", "superghost"}  # for typing, and for Whisper


def test_whisper_runs_only_when_it_could_change_the_outcome(table):
    # One that is waited on is decided twice.
    by_utterance = {each.utterance.start: each.observation for each in explained(table, "November;B")}
    assert [sorted(each.evidence) for each in by_utterance.values()] == [["glance"], ["vosk", "whisper"]]


def test_the_microphone_is_hurried_from_a_moves_start_to_its_answer(table):
    paces = []
    loop = GameLoop(iter(room.chunks(recording("November"))), Screen(), table.listener)
    loop.hurry = lambda hurried: paces.append((hurried, table.game.fragment))
    loop.play(table.referee, None)
    assert [each for each, _ in groupby(paces)] == [
        (False, "CA"),
        (True, "CA"),
        (False, "CA"),
        (False, "CAN"),
    ]


@pytest.mark.parametrize("voice", VOICES)
def test_talk_gets_no_reply(table, voice):
    assert table.aloud(";".join(TALK), voice) == ""


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize("words", ["Yes, R", "That's right | R"])
def test_agreeing_with_the_readback_plays_nothing(table, words, voice):
    table.aloud(f"Romeo;{words}", voice)
    assert table.game.fragment == "CAR"


def test_talk_is_no_defence(table):
    table.type("challenge")
    assert table.aloud(";".join(TALK)) == ""


def test_noises_get_no_reply(table):
    rng = np.random.default_rng(0)
    bang = rng.normal(0, 0.3, 3000) * np.exp(-np.arange(3000) / 500)
    beep = 0.1 * np.sin(np.arange(6000) * 0.3)
    notes = np.repeat(rng.choice([262, 294, 330, 392, 440], 24), RATE // 3)
    tune = 0.03 * sum(np.sin(2 * np.pi * harmonic * np.cumsum(notes) / RATE) for harmonic in (1, 2, 3))
    sounds = (bang, beep, tune[:RATE], tune)
    assert table.hear(np.concatenate([*map(in_a_room, sounds), room.quiet(5)])) == ""
    assert not table.listener.busy


def test_a_move_is_heard_in_a_gap_in_quieter_talk(table):
    before, after = (said(line, VOICES[-1]) / 2 for line in TALK[:2])
    table.hear(in_a_room(np.r_[before, room.quiet(0.5), said("R"), room.quiet(0.6), after]))
    assert table.game.fragment == "CAR"


@pytest.mark.parametrize(
    "words",
    ["C, A", "C | A", close_call("C | A | um", vnni=True), "C | A | let me see"],
)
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


@pytest.mark.parametrize(("fragment", "letter"), [("S;Q;U;A", "S"), ("D;A;N", "D"), ("C;I;R", "C")])
def test_the_fragments_first_letter_is_played_where_many_words_go_on_with_it(listen_with, fragment, letter):
    table = SpokenTable(listen_with())
    table.type(fragment)
    table.aloud(letter)
    assert table.game.fragment == fragment.replace(";", "") + letter


def test_an_unanswered_question_lapses_quietly(table):
    assert table.aloud("C").endswith("?")
    assert table.hear(in_a_room(room.quiet(12))) == "" and table.aloud("yes") == ""
    assert table.game.fragment == "CA"


@pytest.mark.parametrize(("name", "letter"), [("Jay", "J"), ("Mike", "M"), ("Charlie", "C")])
def test_a_players_name_is_asked_about_only_at_their_table(listen_with, name, letter):
    theirs, other = SpokenTable(listen_with(), f"Ann {name}"), SpokenTable(listen_with())
    assert theirs.aloud(name).endswith("?") and theirs.game.fragment == ""
    other.aloud(name)
    assert other.game.fragment == letter


@pytest.mark.parametrize("cry", ["Oh", "Why", "You", "See"])
def test_an_exclamation_after_a_loss_is_asked_about(table, cry):
    table.type("r;d")
    assert table.aloud(cry).endswith("?") and table.game.fragment == ""


@pytest.mark.parametrize(
    ("words", "voice"),
    [
        *(
            ("pause", each) if each != "awb" else unmet("it is heard as other words", "pause", each)
            for each in VOICES
        ),
        ("stop listening", VOICES[0]),
    ],
)
def test_it_is_paused_by_voice(table, words, voice):
    assert table.aloud(words, voice).startswith("Paused.")


def test_paused_it_hears_only_resume(table):
    table.type("pause")
    assert table.aloud("Romeo;I challenge;repeat") == ""
    assert table.aloud("resume") == "C, A. Cy's turn."


@pytest.mark.parametrize(
    ("fragment", "words", "spelling"),
    [
        ("c;a", "Cabin | C | A | B | I | N", "CABIN"),
        ("c;a", "C, A, R | R, O, T | done", "CARROT"),
        ("c;a", "Cabin. C, A, B, I, N", "CABIN"),
        unmet("this voice's M, E is heard as M, V", "c;a", "C, A, M, E, L. Camel", "CAMEL"),
        close_call("p;l", "The word is planet. P, L, A, N, E, T", "PLANET", vnni=True),
        ("p;l", "The word is plastic. P, L, A, S, T, I, C", "PLASTIC"),
        ("c;a", "Cabin | C | A | B | O | N", "CABON"),  # the word does not mend a clearly wrong spelling
        ("c;a", "C | A | R | O | L", "CAROL"),  # an L is much like "help"
        ("h;o", "Hotel | H | O | T | E | L", "HOTEL"),
        ("c;o", "Concede | C | O | N | C | E | D | E", "CONCEDE"),
        ("c;a", "C | A | B | I | J", "CABIJ"),  # never made into CABIN
        ("i;n", " | ".join("INTERNATIONALLY"), "INTERNATIONALLY"),
    ],
)
def test_a_defence_is_read_back_before_any_verdict(listen_with, fragment, words, spelling):
    table = SpokenTable(listen_with())
    table.type(f"{fragment};challenge")
    assert table.aloud(words) == f"{', '.join(spelling)}. Is that right?"
    assert not table.game.outcomes
    table.aloud("yes")
    assert table.game.outcomes[0].word == spelling


@pytest.mark.parametrize(("word", "pause"), [("CANDY", 3.5), ("CANDY", 9), ("CARRY", 9)])
def test_someone_who_stops_to_think_can_go_on(table, word, pause):
    table.type("challenge")
    speech = np.r_[said(" | ".join(word[:-1])), room.quiet(pause), said(word[-1])]
    said_back = table.hear(in_a_room(speech, after=3))
    assert said_back.endswith(f"{', '.join(word)}. Is that right?") and said_back.count("?") == 1 + (
        pause > 5
    )
    assert table.aloud("yes").startswith(f"{word.title()} is a word")


def test_a_word_alone_must_then_be_spelled(table):
    table.type("challenge")
    assert table.aloud("The word is camera") == "Now spell it."
    assert table.aloud("C, A, M, E, R, A").startswith("C, A, M, E, R, A.")


def test_a_bare_no_offers_another_letter_only_straight_after_the_readback(table):
    table.aloud("B as in boy")
    assert table.aloud("no").startswith("Was that") and "bravo" not in table.referee.view.question
    table.type("undo")
    table.aloud("B as in boy")
    assert table.hear(in_a_room(room.quiet(5))) + table.aloud("no") == ""


def test_a_correction_teaches_it_that_players_voice(listen_with):
    """This player's P sounds just like a B. Had the B stood, its voice would be as well known."""

    def chance_of_p(afterwards):
        # So that a glance settles neither, and both chances come from the same recognizers.
        table = SpokenTable(listen_with(caution=Caution.HIGH), "Ann Ben")
        table.aloud("B")
        table.listener.learn(Lesson("Ann", "", afterwards))
        table.type("undo" if table.game.fragment else "no")
        return sum(
            chance
            for each, chance in explained(table, "B")[-1].decision.chances
            if each.intent == Letter("P")
        )

    assert chance_of_p("P") > 3 * chance_of_p("B")


@pytest.mark.parametrize(
    "voice",
    [
        each if each == "kal16" else unmet("it is asked about" if each == "awb" else VOICELESS_Z, each)
        for each in VOICES
    ],
)
def test_a_clear_bluff_is_not_outvoted_by_the_word_list(listen_with, voice):
    table = SpokenTable(listen_with())
    table.type("e;l;e")
    table.aloud("zed", voice)
    assert table.game.fragment == "ELEZ"


@pytest.mark.parametrize(
    ("words", "voice"),
    [
        *(
            close_call("zee", each, vnni=each != "awb")
            if each != "rms"
            else unmet("its zee is too unlike a Z to be offered", "zee", each)
            for each in VOICES
        ),
        ("zed", VOICES[-1]),
    ],
)
def test_a_doubtful_bluff_is_offered_beside_the_likelier_letter(listen_with, words, voice):
    table = SpokenTable(listen_with())
    table.type("e;l;e")
    reply = table.aloud(words, voice)
    assert table.game.fragment == "ELEZ" or "zulu" in reply.lower()


def test_a_spoken_concession_is_confirmed(table):
    table.type("challenge")
    assert table.aloud("I concede") == "Ben, do you concede?"
    assert table.aloud("yes").startswith("Ben concedes")


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("S in front", "SCA"),
        ("R at the end", "CAR"),
        unmet(BRISK_A, "M | C | A", "MCA"),
        ("S | C | A", "SCA"),
        ("Sierra;in front", "SCA"),
    ],
)
def test_superghost_at_either_end(listen_with, words, fragment):
    table = SpokenTable(listen_with(), variant=Variant.SUPERGHOST)
    table.type("c;c a")
    table.aloud(words)
    assert table.game.fragment == fragment


@pytest.mark.parametrize("name", [unmet("it is heard as Emmett", "Emma"), "Oliver"])
def test_a_game_is_set_up_by_voice(listen_with, name):
    setup, listener = Setup(Presets()), listen_with()
    for chunk in room.chunks(
        recording(f"there are three of us;my name is {name};J | O | E;the computer;medium;super ghost")
    ):
        if heard := listener.feed(chunk, setup.expectation):
            setup.hear(heard)
    house = setup.result.lineup.house
    assert (house.players, house.variant) == ((name, "Joe", "Laptop"), Variant.SUPERGHOST)
    assert setup.result.lineup.computers == {"Laptop": Level.MEDIUM}


def test_who_starts_is_chosen_by_voice_and_the_game_is_left_to_the_referee(listen_with):
    setup, listener = Setup(Presets()), listen_with()
    setup.hear(Heard(Choice("Anna, Tom, Oliver"), Source.KEYBOARD, setup.expectation))
    for chunk in room.chunks(recording("Tom goes first;you choose")):
        if heard := listener.feed(chunk, setup.expectation):
            setup.hear(heard)
    house = setup.result.lineup.house
    assert (house.players, house.variant) == (("Tom", "Oliver", "Anna"), Variant.GHOST)
