import json
import string
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import run, shipped

from ghost_voice.cli import main
from ghost_voice.rules import Variant, WordList
from ghost_voice.solver import Result, Solver, fragments
from ghost_voice.storage import rulings


def brute_force(words, variant, players):
    """Each fragment's moves, straight from the definition."""
    starts = (lambda word: range(len(word))) if variant is Variant.SUPERGHOST else (lambda _: [0])
    alive = {""} | {
        word[start:end] for word in words for start in starts(word) for end in range(start, len(word) + 1)
    }

    def moves(fragment):
        front = [letter + fragment for letter in string.ascii_uppercase] * (variant is Variant.SUPERGHOST)
        return {
            each
            for each in [*front, *(fragment + letter for letter in string.ascii_uppercase)]
            if each in alive
        }

    @cache
    def safe(fragment, my_turn_in):
        onward = (safe(move, (my_turn_in - 1) % players) for move in moves(fragment) if move not in words)
        return any(onward) if my_turn_in == 0 else all(onward)

    def result(move):
        return Result.COMPLETES if move in words else Result.WINS if safe(move, players - 1) else Result.LOSES

    return {fragment: {move: result(move) for move in moves(fragment)} for fragment in alive}


@settings(max_examples=150)
@given(
    st.lists(st.text("ABZ", min_size=1, max_size=8), max_size=14),
    st.sampled_from(Variant),
    st.sampled_from([2, 2, 3, 8]),
    st.integers(1, 4),
    st.sampled_from([3, 2**16]),
)
def test_it_agrees_with_brute_force(entries, variant, players, min_length, batch):
    words = WordList("random", entries, min_length)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fragments, "_BATCH", batch)
        solver = Solver(words, variant)
    expected = brute_force(set(words.words), variant, players)
    assert len(solver.fragments) == len(expected)
    assert {fragment: solver.moves(fragment, players) for fragment in expected} == expected


@pytest.mark.parametrize("variant", Variant)
def test_it_agrees_on_real_words(variant):
    words = WordList("sample", shipped("common").words[::150])
    solver = Solver(words, variant)
    for fragment, moves in brute_force(set(words.words), variant, 2).items():
        assert len(fragment) > 2 or solver.moves(fragment) == moves


@pytest.mark.parametrize(
    ("arguments", "winning", "status"),
    [
        ("", ["C"], "open"),
        ("ca", ["CAB", "CAR"], "open"),
        ("--min-length 3 ca", ["CAR"], "open"),
        ("d", ["DO"], "open"),
        ("do", [], "open"),
        ("--variant superghost ab", ["ABI", "CAB"], "open"),
        ("card", [], "word"),
        ("zz", [], "dead"),
    ],
)
def test_the_solve_command(tmp_path, arguments, winning, status):
    (tmp_path / "list.txt").write_text("cab\ncabins\ncard\ndoing\n")
    solved = json.loads(
        run("solve", "--json", "--dictionary", tmp_path / "list.txt", *arguments.split()).stdout
    )
    assert (solved["winning"], solved["status"]) == (winning, status)


def test_people_are_shown_each_result_with_an_example():
    shown = [" ".join(line.split()) for line in run("solve", "ghos").stdout.splitlines()]
    assert shown[1:] == ["The player to move loses.", "GHOST loses at once ghost"]


def test_solve_withholds_unfit_words_but_not_the_way_to_a_fit_one(tmp_path, capsys):
    (tmp_path / "list.txt").write_text("turd\nturnip\nassist\n")

    def solved(*arguments):
        assert main(["solve", "--dictionary", str(tmp_path / "list.txt"), *arguments]) == 0
        return capsys.readouterr().out

    assert "TURD" not in (solved("tur") + solved("turd")).upper() and "turnip" in solved("tur")
    assert "ASS  " in solved("as") and "turd" in solved("tur", "--adults")
    assert json.loads(solved("tur", "--json"))["moves"][0] == {
        "fragment": "TURD",
        "result": "completes",
        "example": None,
    }


def test_solve_honours_the_remembered_rulings(home, capsys):
    rulings.amend(home, (), (("GHOST", False), ("GHOSY", True)))
    assert main(["solve", "ghos", "--json"]) == 0
    results = {each["fragment"]: each["result"] for each in json.loads(capsys.readouterr().out)["moves"]}
    assert results["GHOSY"] == "completes" != results["GHOST"]
