"""Ways of writing a list down. Each takes some words, a multiple of twelve, and gives a file's content."""

import io
import json
import zipfile

import openpyxl


def each(template, before="", after=""):
    """A line for each word. {0} is the word, {1} its number, and {2} the word with a capital."""
    return lambda some: (
        before
        + "".join(template.format(word, number, word.title()) + "\n" for number, word in enumerate(some, 1))
        + after
    )


def groups(
    size, between, template="{1}", before="", after="", names=("Animals", "Places", "Things", "Others")
):
    """A line for each group. {0} is its number, {1} its words, and {2} a name for it."""

    def written(some):
        found = (between.join(some[start : start + size]) for start in range(0, len(some), size))
        lines = (
            template.format(number + 1, group, names[number % len(names)])
            for number, group in enumerate(found)
        )
        return before + "\n".join(lines) + "\n" + after

    return written


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def document(*blocks):
    """A Word document, of paragraphs and of tables."""

    def xml(block):
        if isinstance(block, str):
            return (
                "<w:p>" + "".join(f"<w:r><w:t>{run}</w:t></w:r>" for run in (block[:2], block[2:])) + "</w:p>"
            )
        rows = ("".join(f"<w:tc>{xml(cell)}</w:tc>" for cell in row) for row in block)
        return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"

    file, space = io.BytesIO(), "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file, "w") as packed:
        body = "".join(map(xml, blocks))
        packed.writestr(
            "word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        )
    return file.getvalue()


NOTE = "Dear parents,\n\nHere are the words for this week. Please practise them at home.\n\n"
SIGNED = "\nThe test is on Friday.\n\nThanks,\nMrs Smith\n"
BULLETS = ("-", "*", "•", "* ", "+ ", "> ", "– ", "☐ ", "🐯 ", "\uf0b7\t", "- [x] ", "→")
NUMBERS = ("{1}.", "{1})", "{1} ", "{1}\t", "{1} - ", "#{1} ", "{1}: ", "[{1}] ", "{1}.\t", "{1},")
MARKS = (",", ", ", ";", "; ", " ", "   ", "\t", " | ", "|", "/", " / ", " - ", " • ", " · ", "\xa0")
LABELS = (
    "Week {0}: {1}", "Week {0} – {1}", "{2}: {1}", "{2} - {1}", "Set {0}\t{1}", "{0}. {1}", "- **{2}**: {1}",
    "**{2}:** {1}", "List {0} = {1}", "{2}:\n{1}", "Group {0} (Mrs Lee): {1}.", "{2}\n{1}\n", "Week {0}, {1}",
)  # fmt: skip
HEADINGS = (
    "Week {0}\n{1}", "{2}:\n{1}", "{2}\n{1}\n", "## {2}\n{1}", "{2}\n-------\n{1}\n", "**{2}**\n{1}\n",
    "{2}\n\n{1}\n", "Unit {0}: {2}\n{1}", "[{2}]\n{1}\n", "Year 3 - Week {0}\n{1}",
)  # fmt: skip
MEANINGS = (
    "{0} - a kind of thing", "{0}: a thing, of some kind", "{2} – A kind of thing.", "{0} = thing of note",
    "{0} (a kind of thing)", "{0} (n.) a kind of thing", "{0}\ta kind of thing", "{0}, a kind of thing",
    "{0}    small brown thing", "{1}. {0} - a kind of thing", "**{0}**: a kind of thing",
    "{0}\n  a kind of thing", "{0} (noun): a kind of thing", "{0}—a kind of thing", "{0} -a kind of thing",
    "{2}: Small brown thing", "Word: {0}\nMeaning: a kind of thing\n",
)  # fmt: skip
BESIDE = (
    "{0} (noun)", "{0}*", "{0} ________", "{1}. {0} ......... ......", "{0}.", "{0};", "'{0}',", "“{0}”",
    "{0} ✓", "{0} (2)", "{0}\n", "{0} - We saw a {0} today.", "Word {1}: {0}", "Monday: {0}",
)  # fmt: skip
TABLES = {
    "Word,Definition,Sentence": '{0},"a thing, of a kind",We saw a {0}.',
    "Term,Definition": "{0},a kind of thing",
    "Definition,Word": "a kind of small brown thing,{0}",
    "Term;Week;Spelling": "Autumn;{1};{0}",
    "#,Spelling Word,Part of speech": "{1},{2},noun",
    "Word,Word class,Word meaning": "{0},noun,thing",
    "Look,Say,Cover,Write,Check": "{0},,,,",
    "Spellings,Monday,Tuesday": "{0},,",
    "Year 3,,\nName:,,Date:\n,,\nNo,Word,1st try": "{1},{0},",
    "Animals and places,": "{1},{0}",
    "Pupil,Word": "Child {1},{0}",
    "Front,Back": "{0},a kind of thing",
    "Word      Meaning\n----      -------": "{0}      a kind of thing",
    "# Week 3\n\nLearn these.\n\n|No|Word|Meaning|\n|---|:--|---|": "| {1} | **{0}** | a thing |",
}
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday")
WORKSHEET = "Name: ________  Date: ______\nYear 3 Spellings\n\n"


def defined(some):
    return [[word, "a thing"] for word in some]


SHAPES = {
    **{f"before {mark!a}": each(mark + "{0}") for mark in (*BULLETS, *NUMBERS)},
    **{f"across {mark!a}": groups(4, mark) for mark in MARKS},
    **{f"one line {mark!a}": groups(99, mark) for mark in (",", ", ", " ", "\t", "; ", "/", " | ")},
    **{f"label {form!a}": groups(4, ", ", form) for form in LABELS},
    **{f"heading {form!a}": groups(4, "\n", form) for form in HEADINGS},
    **{f"meaning {form!a}": each(form) for form in MEANINGS},
    **{f"beside {form!a}": each(form) for form in BESIDE},
    **{f"table {top!a}": each(row, top + "\n") for top, row in TABLES.items()},
    "a label, then spaces": groups(6, " ", "Week {0}: {1}"),
    "days as labels": groups(3, ", ", "{2}: {1}", names=DAYS),
    "days as headings": groups(3, "\n", "{2}\n{1}", names=DAYS),
    "small labels": groups(6, ", ", "{2}: {1}", names=("animals", "food")),
    "labelled by a spelling": groups(2, ", ", "{2}: {1}", names=("-tion", "igh", "ough")),
    "labelled by a remark": groups(6, ", ", "Focus: {1}", after="Test: Friday"),
    "groups on one line": lambda some: f"Easy: {', '.join(some[:6])}; Hard: {', '.join(some[6:])}",
    "groups with a space between": lambda some: f"Easy: {', '.join(some[:6])} Hard: {', '.join(some[6:])}",
    "a sentence": lambda some: (
        f"This week's words are {', '.join(some[:-1])}, and {some[-1]}. Test on Friday!"
    ),
    "a request": lambda some: f"Please learn {', '.join(some[:-1])} and {some[-1]} for Friday.",
    "meanings on one line": lambda some: "; ".join(f"{word} = a kind of thing" for word in some),
    "wrapped": groups(5, ", ", "{1},", before="Spellings for Friday 3rd March: "),
    "a note home": groups(99, ", ", before=NOTE, after=SIGNED),
    "a note home, down the page": each("{0}", NOTE, SIGNED),
    "a worksheet": each("{1}. {0} _______", WORKSHEET, "\nScore: __/12\n"),
    "numbered across": lambda some: " ".join(f"{number}. {word}" for number, word in enumerate(some, 1)),
    "a title over a grid": groups(3, "  ", before="Animals And Places\n\n"),
    "a title over bullets": each("• {0}", "Animals\n"),
    "the first has a capital": lambda some: "\n".join(some).capitalize(),
    "some in capitals": lambda some: "\n".join(
        word.upper() if place % 3 else word for place, word in enumerate(some)
    ),
    "capitals across": lambda some: ", ".join(some).title(),
    "a grid with some capitals": lambda some: groups(3, "\t")([*map(str.title, some[:5]), *some[5:]]),
    "YAML": each("  - {0}", "title: Week 3\nwords:\n"),
    "Python": lambda some: f"words = {some}",
    "brackets": lambda some: f"[{', '.join(some)}]",
    "columns by week": groups(3, ",", before="Week 1,Week 2,Week 3\n"),
    "columns by level": groups(3, "\t", before="Easy\tMedium\tHard\n"),
    "columns by topic": groups(2, ",", before="Animals,Places\n"),
    "columns by colour": groups(2, ",", before="Red group,Blue group\n"),
    "rows by week": groups(4, ",", "Week {0},{1}"),
    "rows by topic": groups(4, ",", "{2},{1}"),
    "a list in a cell": groups(4, ", ", '{0},"{1}"', before="Week,Words\n"),
    "lines in a cell": groups(4, "\n", 'Week {0},"{1}"'),
    "two tables": lambda some: "\n".join(map(each("{0},a thing", "Word,Meaning\n"), (some[:6], some[6:]))),
    "a table and a list": lambda some: each("{0}\ta thing")(some[3:]) + f"Bonus words: {', '.join(some[:3])}",
    "meanings side by side": lambda some: workbook(
        [["Word", "Meaning"] * 2, *map(list.__add__, defined(some[::2]), defined(some[1::2]))]
    ),
    "meanings along a row": lambda some: workbook([["Word", *some], ["Meaning", *["a thing"] * len(some)]]),
    "sheets": lambda some: workbook([["Spellings"], *([word] for word in some[:5])], [], [[None, *some[5:]]]),
    "sections in a sheet": lambda some: workbook(
        [["Week 1"], *defined(some[:6]), [], ["Week 2"], *defined(some[6:])]
    ),
    "a document": lambda some: document("Year 3 spellings", "", *some),
    "meanings in a document": lambda some: document(
        "Year 3 spellings", [["Word", "Meaning"], *defined(some)]
    ),
    "JSON in a fence": lambda some: (
        f"```json\n{json.dumps([{'word': word, 'week': 1} for word in some])}\n```"
    ),
    "JSON by year and week": lambda some: json.dumps({"year 3": {"week 1": some[:6], "week 2": some[6:]}}),
    "JSON with more lists": lambda some: json.dumps({"title": "Ours", "words": some[:9], "bonus": some[9:]}),
    "JSON records with lists": lambda some: json.dumps(
        [{"word": word, "tags": ["easy", "noun"]} for word in some]
    ),
    "meanings in JSON": lambda some: json.dumps(
        {word: {"definition": "a thing", "level": 1} for word in some}
    ),
    "meanings in JSON pairs": lambda some: json.dumps(defined(some)),
}
