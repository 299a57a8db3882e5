import itertools
import json
import string
import zipfile

import openpyxl
import pytest
from support import ROOT, run, shipped

from ghost_voice import lexicon
from ghost_voice.lexicon.manners import is_slur, is_unfit
from ghost_voice.lexicon.reading import documents
from ghost_voice.problem import Problem

WORDS = ["apple", "café", "ghost", "word", "zebra"]
KEPT = ("APPLE", "CAFE", "GHOST", "WORD", "ZEBRA")
PLAIN = "\n".join(WORDS) + "\n"


def each(template):
    return "".join(template.format(word, number) + "\n" for number, word in enumerate(WORDS, 1))


def load(tmp_path, content, column=None):
    path = tmp_path / "ours.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return lexicon.load(str(path), column=column)


def test_the_default_list_has_both_spellings_and_no_junk_or_slurs():
    words = shipped("standard")
    assert all(
        word in words for word in ["COLOR", "COLOUR", "GREY", "THEATRE", "DONUT", "CAFE", "INJUNCTION"]
    )
    assert not any(
        word in words for word in ["HIMS", "YOUS", "MKAY", "SENS", "VARS", "LONDON", "NASA", "CAT"]
    )
    assert not any(map(is_slur, shipped("large").words))
    assert "Kevin Atkinson" in (ROOT / "ghost_voice/lexicon/scowl/COPYRIGHT").read_text(encoding="utf-8")


def test_the_sizes_nest_and_the_childrens_list_is_clean():
    common, standard, large = (set(shipped(name).words) for name in lexicon.SIZES)
    assert common < standard < large
    assert not any(map(is_unfit, common))


@pytest.mark.parametrize(
    "content",
    [
        *(
            PLAIN.encode(each)
            for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", " \t\n")),
        PLAIN.strip(),
        PLAIN.upper(),
        PLAIN.title(),
        "Our family word list\n====\n" + PLAIN,
        "Collins Scrabble Words (2019). 5 words.\n\n" + PLAIN.upper(),
        "OUR WORDS\n\n" + PLAIN.upper(),
        "Tournament Word List 2020\n\n" + each("{} a thing [n -S]").upper(),
        "Dictionary\n\n" + PLAIN.upper(),
        "# made by us\n" + each("{} # nice") + "// end\n",
        each("{}\ta thing"),
        each("{} a thing of some kind"),
        each("{} - a thing"),
        each("{}: a thing"),
        each("{} {}"),
        each("{1}. {0}"),
        each("  {1} {0}"),
        each("{}/SM"),
        "word,count\n" + each("{},{}"),
        "sep=,\nOur words\n\ncount,word\n" + each("{1},{0}"),
        each('"{}"'),
        each("{},"),
        ", ".join(WORDS),
        " ".join(WORDS),
        each("{}: a hut, small"),
        each("{} - hut, house"),
        each("{}\tnoun"),
        each("({1}) {0}"),
        each("{1}){0}"),
        each("- [ ] **{0}**"),
        each("o\t{0}"),
        each("▪{0}"),
        each('{{"id": {1}, "word": "{0}"}}'),
        each("2026-01-0{1};{0};easy"),
        "Date,Spelling word,Sentence\n" + each('Week {1},{0},"An {0}, see"'),
        "Animals\n- apple\n- café\n\nOthers\n- ghost\n- word\n- zebra\n",
        "FRUIT\nApple\nCafé\n\nOTHERS\nGhost\nWord\nZebra\n",
        "Week 1\nApple\nCafé\nWeek 2\nGhost\nWord\nZebra\n",
        "Week 1: apple, café, ghost\nWeek 2: word, zebra\n",
        "Week 1,Week 2\nzebra,café\nghost,apple\nword,\n",
        "1. apple    4. word\n2. café     5. zebra\n3. ghost\n",
        "Our list\n\nzebra apple ghost\ncafé word\n",
        json.dumps({"title": "Ours", "words": WORDS}),
        json.dumps({"easy": WORDS[:3], "hard": WORDS[3:]}, indent=2),
        json.dumps([{"week": 1, "words": WORDS[:3]}, {"week": 2, "words": WORDS[3:]}]),
        json.dumps(dict.fromkeys(WORDS, "some thing")),
        PLAIN + "Paris\nNASA\nice cream\nx-ray\ndon't\ncat\napple\n",
    ],
    ids=lambda content: ascii(content[:24]),
)
def test_a_list_as_people_save_one(tmp_path, content):
    assert load(tmp_path, content)[0].words == KEPT


@pytest.mark.parametrize("header", ["word", "Word", "WORDS"])
def test_a_column_header_is_not_a_word(tmp_path, header):
    assert load(tmp_path, f"{header}\napple\nghost\nzebra\n")[0].words == ("APPLE", "GHOST", "ZEBRA")


def test_the_report_says_what_was_left_out_and_why(tmp_path):
    _, report = load(tmp_path, "# ours\n" + PLAIN + "Paris\nRome\nice cream\nx-ray\ncat\napple\n")
    assert report.startswith("Kept 5 words from ours.txt. Left out: 2 capitalised")
    assert all(
        f"1 {why}" in report for why in ("comment", "phrase", "with characters", "too short", "repeated")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no word"), (b"cat\ndog\n", "2 too short"), (b"PK\x03\x04abcd", "not plain text"),
     (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not plain text")],
    ids=["empty", "short", "zip", "picture"],
)  # fmt: skip
def test_a_file_that_is_no_list_is_refused(tmp_path, content, cause):
    with pytest.raises(Problem, match=cause):
        load(tmp_path, content)


def test_past_the_limits_it_refuses(tmp_path):
    with pytest.raises(Problem, match="more than 10,000,000 lines"):
        load(tmp_path, b"a\n" * (documents.MAX_LINES + 1))
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(documents.MAX_BYTES + 1)
    with pytest.raises(Problem, match="larger than 256 MB"):
        lexicon.load(str(tmp_path / "huge.txt"))


@pytest.mark.parametrize("count", [30_000, pytest.param(3_000_000, marks=pytest.mark.slow)])
def test_a_long_list_plays(tmp_path, count):
    words = itertools.islice(map("".join, itertools.product(string.ascii_lowercase, repeat=8)), count)
    (tmp_path / "long.txt").write_text("\n".join(words))
    done = run("--typed", "--mute", "--players=A,B", "--dictionary", tmp_path / "long.txt", lines="a;" * 8)
    assert f"Kept {count:,} words" in done.stderr
    assert "Aaaaaaaa. B loses" in done.stdout


def test_the_lists_know_todays_words():
    everyday = "GRANDMA GRANDPA MOMMY YUMMY NINJA LAPTOP CUPCAKE CUPCAKES SUPERHERO WEBSITE SELFIE SMOOTHIE"
    assert all(word in shipped("common") for word in everyday.split())
    assert all(word in shipped("standard") for word in ["ORCA", "DEFUND", "CYBER", "VLOG"])
    assert not any(word in shipped("standard") for word in ["THATS", "XBOX", "LMAO", "THERES", "PARIS"])


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests" / "word-files").iterdir()), ids=lambda path: path.name
)
def test_files_as_schools_have_them(path):
    words, report = lexicon.load(str(path))
    assert (
        " ".join(words.words).lower()
        == "cabin card dragon forest garden milk pencil planet rabbit tiger window zebra"
    )
    assert ("plurals and other forms are missing" in report) == (path.suffix == ".dic")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_short_files_keep_their_encoding(tmp_path, encoding):
    for text in (
        "café",
        "cafés\n",
        "naïve\r\ncafé\r\n",
        "word",
        "zorb\nabba\n",
        "piñata\nfiancée\n“quoted”\n",
    ):
        assert len(load(tmp_path, text.encode(encoding))[0]) == len(text.split()), text


def test_an_ambiguous_table_loads_its_first_column_and_names_the_cure(tmp_path):
    table = "english,french\nhouse,maison\ngarden,jardin\nwindow,fenêtre\n"
    words, report = load(tmp_path, table)
    assert words.words == ("GARDEN", "HOUSE", "WINDOW")
    assert "--column" in report and "3 cells in other columns" in report
    for column in ("French", "2"):
        assert load(tmp_path, table, column)[0].words == ("FENETRE", "JARDIN", "MAISON")
    assert len(load(tmp_path, table, "all")[0]) == 6
    with pytest.raises(
        Problem, match=r"no column german\. Give --column one of: english, french, a number from 1 to 2"
    ):
        load(tmp_path, table, "german")


def test_every_sheet_of_a_spreadsheet_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Term one"], [], [None, "No.", "Word"], [None, 1, "apple"], [None, 2, True]):
        book.active.append(row)
    for word in ("ghost", "zebra"):
        book.create_sheet().append([word])
    book.save(tmp_path / "ours.xlsx")
    assert lexicon.load(str(tmp_path / "ours.xlsx"))[0].words == ("APPLE", "GHOST", "TRUE", "ZEBRA")


def test_a_spreadsheet_is_limited_by_its_unpacked_size(tmp_path):
    with zipfile.ZipFile(tmp_path / "ours.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(documents.MAX_BYTES + 1))
    with pytest.raises(Problem, match="256 MB unpacked"):
        lexicon.load(str(tmp_path / "ours.xlsx"))
