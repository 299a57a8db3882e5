"""Finds the headings that no punctuation marks: lines that stand above words, and are unlike them."""

import re
from collections import Counter
from collections.abc import Iterable

from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading.entries import entry
from ghost_voice.lexicon.reading.parts import Parts

_RULE = re.compile("[-=~_*]{3,}")
_GREETING = re.compile("(Hello|Hi|Thanks|Regards)[,!]")
_LONGEST_TITLE = 8  # words


def most(flags: Iterable[bool]) -> bool:
    found = list(flags)
    return sum(found) > len(found) / 2


def headings(texts: dict[int, str], lines: dict[int, Parts]) -> frozenset[int]:
    """`texts` has every line that is not blank, by number, and `lines` those that are no rule or comment."""
    if len(lines) < 2:
        return frozenset()
    page = _Page(texts, lines)
    return frozenset((*page.underlined(), *page.over_bullets(), *page.set_apart(), *page.worded_as_such()))


class _Page:
    def __init__(self, texts: dict[int, str], lines: dict[int, Parts]) -> None:
        self._texts, self._lines, self._first = texts, lines, min(lines)
        self._lone = {number: line.body for number, line in lines.items() if entry(line.body)}
        # Where every line stands apart, standing apart says nothing.
        self._double_spaced = len(lines) > 2 and most(number + 1 not in texts for number in lines)
        after_a_gap = (
            set() if self._double_spaced else {number for number in lines if number - 1 not in lines}
        )
        self._starts = {self._first, *after_a_gap} - {max(lines)}
        below = [line for number, line in lines.items() if number not in self._starts]
        body = [line for line in below if not english.sounds_like_a_heading(line.head)] or below
        body = [line for line in body if not english.is_prose(line.head)] or body
        self._marked, self._bare = (
            most(line.marked for line in body),
            most(bool(entry(line.body)) for line in body),
        )
        case, count = Counter(_case(line.body) for line in body).most_common(1)[0]
        self._case = case if count > 0.8 * len(body) else None

    def underlined(self) -> list[int]:
        ruled = (number for number in self._lines if _RULE.fullmatch(self._texts.get(number + 1, "")))
        return [number for number in ruled if number - 1 not in self._lines]

    def over_bullets(self) -> list[int]:
        """With no bullet or number, where the words have them."""
        lines = self._lines
        plain = [number for number in lines if self._marked and self._could_head(number)]
        return [number for number in plain if number + 1 in lines and lines[number + 1].marked]

    def set_apart(self) -> list[int]:
        """By blank lines: on both sides, or above every group."""
        titles = {number for number in self._starts if self._could_head(number) and self._is_unlike(number)}
        alone = [number for number in titles if number + 1 not in self._texts and not self._double_spaced]
        groups = {number for number in self._starts if number + 1 in self._lines}
        return [*alone, *(groups if len(groups) > 1 and groups <= titles else ())]

    def worded_as_such(self) -> list[int]:
        """Wording alone is not enough, as WORD, HARD and MONDAY are on spelling lists too."""
        lines, lone = self._lines, self._lone
        found = [number for number, line in lines.items() if _GREETING.fullmatch(line.body)]
        order = [word.lower() for word in lone.values()]
        if lone.get(self._first, "").strip("*_").lower() in english.NAMES_FOR_WORDS and order != sorted(
            order
        ):
            found.append(self._first)
        named = {
            number for number in lone if lone[number].lower() in english.LABELS and self._odd(lone[number])
        }
        days = {number for number in named if lone[number].lower() in english.DAYS}
        each_has_words = len(days) > 1 and min(days) == min(lone) and days.isdisjoint(day + 1 for day in days)
        topics = (  # as in "Unit 3: Animals"
            number
            for number, line in lines.items()
            if number + 1 in lone and english.sounds_like_a_heading(line.head) and "," not in line.tail
        )
        found += (number for number in topics if lines[number].tail and self._odd(lines[number].tail))
        return [*found, *(named if each_has_words else named - days)]

    def _could_head(self, number: int) -> bool:
        line = self._lines[number]
        return (
            not (line.marked or line.tail or re.search("[,;|\t]", line.body))
            and line.body.count(" ") < _LONGEST_TITLE
        )

    def _is_unlike(self, number: int) -> bool:
        text = self._lines[number].body
        odd = self._odd(text) and text.lower() not in english.DATES
        return odd or english.sounds_like_a_heading(text) or (number in self._lone and not self._bare)

    def _odd(self, text: str) -> bool:
        return self._case is not None and _case(text) != self._case


def _case(text: str) -> str:
    """Emphasis sets a line apart in the same way as capitals."""
    word = text.split()[0]
    if word.startswith(("*", "[")):
        return "emphasised"
    return "upper" if word.isupper() else "title" if word.strip("\"'“‘")[:1].isupper() else "lower"
