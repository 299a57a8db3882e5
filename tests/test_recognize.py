"""Step two of hearing: what needs no model."""

import numpy as np
import pytest
from support import shipped

from ghost_voice.hearing import weights
from ghost_voice.hearing.interpret.names import as_it_sounds
from ghost_voice.hearing.interpret.slots import likeliest
from ghost_voice.hearing.recognize import LoneWord, letter_head, lone_word
from ghost_voice.hearing.recognize.grammar import grammar_for
from ghost_voice.hearing.recognize.whisper_recognizer import DecodedToken, readings_of
from ghost_voice.language import Language
from ghost_voice.language.asides import SOMEONE
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.rules import ALPHABET


def step(token, ending=-8.0, **letters):
    return DecodedToken(
        token.replace(" ", "Ġ"), np.array([letters.get(each, -30.0) for each in ALPHABET]), {}, ending
    )


def best(tokens):
    readings = readings_of(Language.load(), [step(token) for token in tokens.split("|")])
    return {" ".join(words) for words, score in readings.items() if score == 0}


def test_each_word_may_have_been_a_letter():
    readings = readings_of(
        Language.load(), [step(" Let"), step("'s"), step(" do"), step(" why", Y=-0.5, I=-4), step(".")]
    )
    assert readings == {("let's", "do", "why"): 0, ("let's", "do", "y"): -0.5, ("let's", "do", "i"): -4}


def test_a_words_first_token_is_not_its_letter():
    assert readings_of(Language.load(), [step(" Z", Z=0), step("ebra", ending=-7)]) == {
        ("zebra",): 0,
        ("z",): -7,
    }


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        (" C|-|A|-|B", "c a b"),
        (" CAB", "c a b"),
        (" OK|,| 8", "ok eight"),
        (" X|-|ray", "x ray"),
        (" [|BL|ANK|_|AUD|IO|]", ""),
        (" (|laughs|)| B", "b"),
        (" Whisky", "whiskey"),
        (" Challenge|,| Priy|anka", f"challenge {SOMEONE}"),
        (" M|,| A|,| M|,| A", "m a m a"),
    ],
)
def test_its_ways_of_writing(tokens, words):
    assert words in best(tokens)


@pytest.mark.parametrize(
    ("tokens", "words"),
    [(" Go| back|.| Go| back|.| Go", "go back"), (" B| B| B| B", "b"), (" Let| Let| Let", "let")],
)
def test_a_decode_that_repeats_itself_counts_once(tokens, words):
    assert best(tokens) == {words}


def test_an_empty_decode_is_no_words():
    assert readings_of(Language.load(), []) == {(): 0}


def test_the_heads_peaks_become_slots():
    # A name held for two steps, the same again after a gap, and at once a NATO word.
    classes = [0, 2, 2, 0, 0, 2, 1 + len(ALPHABET), 0]
    assert likeliest(letter_head.spot(12 * np.eye(letter_head.CLASSES)[classes])[0]) == "BBA"


def slots(*rows):
    return np.log([[row.get(each, 1e-4) for each in (*ALPHABET, "none")] for row in rows])


def lone(other=1e-6, several=1e-6, nato=False, **chances):
    names = {each: np.log(chances.get(each, 1e-6)) for each in ALPHABET}
    unsaid = dict.fromkeys(ALPHABET, np.log(1e-6))
    return LoneWord(np.log(other), *((unsaid, names) if nato else (names, unsaid)), {}, np.log(several))


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        (lone(D=0.9, B=0.1), "D"),
        (lone(D=0.9, B=0.1, nato=True), "D"),
        (lone(D=0.55, B=0.45), "B"),
        (lone(other=0.999, B=0.001), ""),
        (lone(several=0.99, D=0.01), "B"),
    ],
)
def test_the_lone_word_has_an_equal_say_in_a_doubtful_letter(word, letters):
    both = lone_word.sharpened(slots({"B": 0.6, "D": 0.3, "none": 0.1}), word)
    assert likeliest(both) == letters and np.exp(both).sum() == pytest.approx(1)


def test_the_lone_word_has_no_say_in_a_spelling():
    assert likeliest(lone_word.sharpened(slots({"B": 0.6, "D": 0.4}, {"E": 1}), lone(D=1))) == "BE"


def test_only_a_short_utterance_is_a_lone_word():
    network, steps = weights.network(lone_word.FILE), np.zeros((lone_word.MOST_STEPS + 1, 512), np.float32)
    assert not lone_word.which(network, steps)
    word = lone_word.which(network, steps[1:])
    each = [word.other, word.several, *word.names.values(), *word.nato.values(), *word.keywords.values()]
    assert np.exp(each).sum() == pytest.approx(1)


def test_no_rarer_name_competes_with_another_name_or_an_answer():
    known = Language.load()
    sounds = [as_it_sounds(name) for name in known.rarer_names]
    assert len(set(sounds)) == len(sounds) and set(sounds).isdisjoint(map(as_it_sounds, known.first_names))
    assert known.rarer_names.keys().isdisjoint({*known.never_names, *known.letter_words, *known.reserved})


def test_the_grammar_follows_the_expectation():
    def grammar(stage):
        return grammar_for(Language.load(), Expectation(stage, "CA", names=("Zoë",)), shipped("common"))

    assert {"c a b", "bravo", "challenge", "zoe"} <= set(grammar(Stage.MOVE)) and "cabin" not in grammar(
        Stage.MOVE
    )
    assert "cabin" in grammar(Stage.DEFENCE)
    assert "hazel" in grammar(Stage.NAME) and "hazel" not in grammar(Stage.MOVE)
    assert "resume" in grammar(Stage.PAUSED) and not {"bravo", "challenge"} & set(grammar(Stage.PAUSED))
