"""A class's list never loses a word in silence."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT
from word_shapes import SHAPES

from ghost_voice import lexicon
from ghost_voice.cli import main
from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.shipped import tier
from ghost_voice.problem import Problem

TWELVE = "cabin card dragon forest garden milk pencil planet rabbit tiger window zebra".split()  # noqa: SIM905


def read(content, **options):
    return lexicon.read_bytes(
        content if isinstance(content, bytes) else content.encode(), "ours.txt", **options
    )


def words(content, **options):
    return " ".join(read(content, **options).words).lower()


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_its_words_and_no_others(shape):
    assert words(SHAPES[shape](TWELVE)).split() == TWELVE


def is_plain(word):
    """A word that makes a heading or prose can be read as one, and is then reported."""
    return len(word) > 3 and not (english.is_glue(word) or word in english.LABELS | english.REMARKS)


POOL = [word for word in map(str.lower, tier(20)) if is_plain(word)]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(POOL), min_size=12, max_size=24, unique=True), st.sampled_from(sorted(SHAPES))
)
def test_random_words_in_random_shapes_come_back_whole(some, shape):
    some = some[: len(some) // 12 * 12]
    assert words(SHAPES[shape](some)).split() == sorted(some)


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from([*POOL[:40], "Week 1", "the", "Word", "Paris", "12", "x-ray"]),
        min_size=1,
        max_size=30,
    ),
    st.lists(
        st.sampled_from(
            [" ", ", ", ",", "\n", "\n\n", ": ", " - ", "\t", " | ", "/", " (", ") ", ". ", '"', "\n# "]
        ),
        min_size=30,
        max_size=30,
    ),
)
def test_in_any_jumble_each_word_is_kept_or_accounted_for(pieces, marks):
    text = "zebra\n" + "".join(piece + mark for piece, mark in zip(pieces, marks, strict=False))
    try:
        own = read(text)
    except Problem as problem:
        assert "Left out" in str(problem)
        return
    told = " ".join(
        [
            *own.words,
            *(each.text for each in own.left_out),
            *own.definitions.values(),
            *own.sentences.values(),
        ]
    ).lower()
    assert "…" in told or [word for word in re.findall("[a-z]{4,}", text.lower()) if word not in told] == []


@pytest.mark.parametrize(
    ("written", "forms"),
    [
        ("usual(ly)", "usual usually"),
        ("mouse/mice", "mice mouse"),
        ("enjoy (-ed, -ment)", "enjoy enjoyed enjoyment"),
        ("accident(ally)", "accident accidentally"),
        ("busy / business", "business busy"),
        ("possess(ion)", "possess possession"),
        ("equip (–ped, –ment)", "equip equipment equipped"),
        ("hope (-ing, -ful)", "hope hopeful hoping"),
        ("happy (-er, -est)", "happier happiest happy"),
        ("baby(ies)", "babies baby"),
        ("stop (-ed)", "stop stopped"),
        ("(un)kind", "kind unkind"),
        ("colo(u)r", "color colour"),
        ("child (children)", "child children"),
        ("walk/ed/ing", "walk walked walking"),
        ("jump, -ed, -ing", "jump jumped jumping"),
        ("leaf (-ves)", "leaf leaves"),
        ("sing (sang, sung)", "sang sing sung"),
        ("forward[s]", "forward forwards"),
        ("rab·bit", "rabbit"),
        ("large (huge)", "large"),
        ("criticise (critic + ise)", "criticise"),
        ("thin/king", "king thin"),
    ],
)
@pytest.mark.parametrize(
    "form", ["{}", "zebra\n{}\nzoom", "Week 1: zebra, {}, zoom", "No\tWord\n1\tzebra\n2\t{}\n3\tzoom"]
)
def test_every_form_is_given(written, forms, form):
    assert words(form.format(written)).removesuffix(" zebra zoom") == forms


def test_a_beginners_list_is_not_taken_for_prose():
    rows = "they said have like\nsome come were there\nlittle when what this\nthat with from your\n"
    assert words(rows).split() == words(rows.replace(" ", ", ")).split() == sorted(rows.split())


def test_days_and_months_stay_on_a_classs_list_but_names_do_not():
    own = read("February\nanswer\nWednesday\nParis\nisland\nTiger\nNASA\n")
    assert own.words == ("ANSWER", "FEBRUARY", "ISLAND", "TIGER", "WEDNESDAY") and "house rule" in own.summary
    assert [(each.line, each.text) for each in own.left_out] == [(4, "Paris"), (7, "NASA")]
    assert len(read("Monday\nTuesday\nWednesday\nanswer\nisland\n").words) == 5
    dictionary = read("February\nTiger\n" + "\n".join(tier(35)[:11_000]).lower())
    assert "FEBRUARY" not in dictionary.words and "TIGER" not in dictionary.words


@pytest.mark.parametrize(
    "shape",
    [name for name in SHAPES if name.startswith("meaning")],
)
def test_the_teachers_definitions_are_kept(shape):
    own = read(SHAPES[shape](TWELVE))
    assert len(own.definitions) == 12 and re.fullmatch(r"[\w ,]*thing[\w ,]*", own.definitions["TIGER"])


def test_her_sentences_are_told_from_her_meanings_and_cleaned():
    own = read("Word,Meaning,Example\ntiger,a big\x1b[31m cat.,Tigers roar.\n")
    assert (own.definitions, own.sentences) == ({"TIGER": "a big [31m cat"}, {"TIGER": "Tigers roar."})
    own = read("tiger - We saw a tiger.\nzebra - a stripy horse\ncabin (noun)\n")
    assert (own.definitions, own.sentences) == ({"ZEBRA": "a stripy horse"}, {"TIGER": "We saw a tiger."})


@pytest.mark.parametrize(
    ("table", "kept"),
    [("house,maison\ngarden,jardin\nwindow,fenêtre\n", "garden house window"),
     ("cabin,pencil\ncard,planet\n", "cabin card pencil planet"),
     ("Word,Synonym\nlarge,huge\nsmall,tiny\n", "large small")],
)  # fmt: skip
def test_an_ambiguous_sheet_names_the_cure(table, kept):
    assert words(table) == kept and "--column" in read(table).summary
    assert "--column" not in read(table, column="2").summary and words(table, column="2") != kept


def test_three_letter_words_wait_for_a_table_that_counts_them():
    own = read("cat\nox\ntiger\n")
    assert (own.words, own.word_list.words, own.too_few) == (("TIGER",), ("CAT", "TIGER"), True)
    assert [each.text for each in own.left_out] == ["cat", "ox"]


def test_the_words_command(tmp_path, capsys):
    def shown(content, *flags):
        (tmp_path / "week.csv").write_text(content)
        assert main(["words", str(tmp_path / "week.csv"), *flags]) == 0
        return capsys.readouterr().out

    sheet = "Week 3,\nWord,Meaning\ntiger,a big cat\nice cream,a cold treat\nturd,\ncabin,\n\x1b[2Jx-ray,\n"
    found = json.loads(shown(sheet, "--json"))
    assert (found["words"], found["columns"]) == (["CABIN", "TIGER", "TURD"], ["Word"])
    assert {"line": 4, "text": "ice cream", "reason": "more than one word"} in found["left_out"]
    text = shown(sheet)
    assert all(
        part in text for part in ("Kept 3 words", "Columns used: Word.", "a big cat", "line 4: ice cream (")
    )
    assert "turd" not in text and "\x1b" not in text and "turd" in shown(sheet, "--adults")
    assert json.loads(shown('[\n"tiger",\n"x-ray"\n]', "--json"))["left_out"][0]["line"] == 3
    assert main(["words", str(tmp_path / "none.txt")]) == 1 and "Check the path" in capsys.readouterr().err


def test_the_sample_files_leave_out_none_of_their_words():
    for path in (ROOT / "tests" / "word-files").iterdir():
        assert not {each.text.lower() for each in lexicon.read_file(path).left_out} & set(TWELVE), path.name


@pytest.mark.parametrize(
    ("content", "cause"),
    [("[" * 200_000, "nested"), ("[" * 30 + '"tiger"' + "]" * 30, "nested"), ('{"a":' * 40_000, "nested"),
     ("(" * 100_000 + ")" * 100_000, "no word"), ('[{"word": "tiger"},\n{"word" 1}]', "mistake at line 2"),
     ("<!DOCTYPE html><p>tiger", "not plain text")],
    ids=["open", "closed", "records", "round", "broken JSON", "a web page"],
)  # fmt: skip
def test_what_is_no_list_is_refused(content, cause):
    with pytest.raises(Problem, match=cause):
        read(content)
