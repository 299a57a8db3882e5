"""Finds the row that names a table's columns, and knows what such names mean."""

import re
from collections import defaultdict

from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading.entries import entry
from ghost_voice.lexicon.reading.findings import has_letters
from ghost_voice.lexicon.reading.headings import most
from ghost_voice.lexicon.reading.layout import SAMPLE_LINES
from ghost_voice.lexicon.reading.parts import items, parts, share_of_entries
from ghost_voice.lexicon.reading.tables import Row

OF_MEANINGS = re.compile(r"\b(meanings?|means|definitions?|defn?|description|explanation|gloss|clue)\b")
OF_SENTENCES = re.compile(r"\b(sentences?|examples?|usage|dictation|context)\b")
OF_MORE_WORDS = re.compile(r"\b(plurals?|singular|past|present|forms?|root|base|homophones?|english)\b")
OF_OTHER_THINGS = re.compile(
    r"\b(no|num|number|id|rank|count|frequency|score|marks?|date|name|pupil|student|child|teacher|category"
    r"|type|pos|speech|class|difficulty|notes?|comments?|rule|pattern|sound|syllables?|letters|length|origin"
    r"|synonyms?|antonyms?|opposites?|translation|french|spanish|german|italian|welsh|try|attempt)\b"
)
_TITLE_ROWS, _ROWS_COMPARED, _LONGEST_NAME = 8, 50, 5


def name_of(heading: str) -> str:
    """In lower case, with only spaces between its words. A numbered item such as "4. word" has none."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:200])
    return "" if re.match(r"\W*\d+[.)]", heading) else " ".join(english.tokens(spaced))


def names_words(heading: str) -> bool:
    """Such as "Word", "Spelling words" or "word_list", but not "Word class" or "Word meaning"."""
    name = name_of(heading)
    if not any(word.rstrip("0123456789") in english.NAMES_FOR_WORDS for word in name.split()):
        return False
    last = name.rpartition(" ")[2]  # what it is, as against which: "Class words", "Word class"
    return not any(
        each.search(name if " of " in name else last) for each in (OF_MEANINGS, OF_SENTENCES, OF_OTHER_THINGS)
    )


def holds_words(cell: str) -> bool:
    if cell.isalpha():
        return True
    line = parts(", ".join(cell[:500].splitlines()))
    if line.tail:
        return bool(entry(line.head)) or share_of_entries(items(line.tail)) == 1
    label = line.parted or (not line.body.isalpha() and english.sounds_like_a_heading(line.body))
    return not label and share_of_entries(items(line.body)) > 0.5


def upright(rows: list[Row]) -> list[Row]:
    """Turned, if the words run along one row and their meanings along the next."""
    if not 1 < len(rows) <= _TITLE_ROWS:
        return rows
    first, second = (row.cells.get(0, "") for row in rows[:2])
    if not (names_words(first) and OF_MEANINGS.fullmatch(second.lower())):
        return rows
    turned: dict[int, dict[int, str]] = defaultdict(dict)
    for place, row in enumerate(rows):
        for number, cell in row.cells.items():
            turned[number][place] = cell
    return [Row(rows[0].line, cells) for cells in turned.values()]


def heading_place(rows: list[Row], wanted: str) -> int:
    """Or -1. Of several such rows it is the last, and the others are titles."""
    top = rows[:_TITLE_ROWS]
    for place, row in enumerate(top):
        if wanted and wanted.casefold() in map(str.casefold, row.cells.values()):
            return place
    wide, found = any(len(row.cells) > 1 for row in rows[:SAMPLE_LINES]), -1
    for place, row in enumerate(top[: len(rows) - 1]):
        if len(row.cells) > wide and _heads(row, rows[place + 1 : place + 1 + _ROWS_COMPARED]):
            found = place
        elif found >= 0 or _has_data(row, wide):
            break
    return found


def _is_heading(cell: str) -> bool:
    name = name_of(cell)
    about = any(each.search(name) for each in (OF_MEANINGS, OF_SENTENCES, OF_MORE_WORDS, OF_OTHER_THINGS))
    known = about or names_words(name) or english.sounds_like_a_heading(name)
    return cell == "#" or (known and name.count(" ") < _LONGEST_NAME)


def _has_data(row: Row, wide: bool) -> bool:
    """As against a title above the headings."""
    words = [cell for cell in row.cells.values() if holds_words(cell) and not _is_heading(cell)]
    return len(words) > wide or any(not parts(cell).body[:1].isupper() for cell in words)


def _heads(row: Row, below: list[Row]) -> bool:
    """Whether it is unlike the rows below, as a heading is."""
    columns = [
        (cell, [each.cells[number] for each in below if number in each.cells])
        for number, cell in list(row.cells.items())[:_ROWS_COMPARED]
    ]
    words = [each for _, under in columns for each in under if each.isalpha()]
    if any(cell.isdecimal() and under and all(map(str.isdecimal, under)) for cell, under in columns):
        return False
    if len(columns) == 1:
        order = [each.lower() for each in (columns[0][0], *words)]
        return names_words(columns[0][0]) and (order != sorted(order) or not columns[0][0].islower())
    named = [cell for cell, under in columns if _is_heading(cell) and not _labels_its_row(cell, under)]
    grid = all(cell.isalpha() and under and _is_varied(under) for cell, under in columns)
    in_their_case = all(cell.islower() == under[0].islower() for cell, under in columns if under)
    # In a grid of words, WORD may be just one of them.
    by_name = any(map(names_words, named)) and not (grid and in_their_case and len(columns) > 2)
    over_numbers = any(
        has_letters(cell) and len(under) > 1 and not any(map(has_letters, under)) for cell, under in columns
    )
    # So may a capitalised one, unless it is a plural like Animals or an abbreviation like Mon.
    topics = not grid or most(cell.endswith("s") or not english.is_english(cell) for cell, _ in columns)
    capitals = not any(cell[0].islower() for cell, _ in columns)
    over_small_letters = sum(map(str.islower, words)) > 0.8 * len(words)
    return (
        by_name
        or len(named) > len(columns) / 2
        or over_numbers
        or (capitals and topics and over_small_letters)
    )


def _labels_its_row(cell: str, under: list[str]) -> bool:
    """As "Week 1" does, over "Week 2"."""
    return bool(under) and all(map(_is_heading, under)) and cell.lower() not in english.NAMES_FOR_WORDS


def _is_varied(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and all(map(str.isalpha, cells))
