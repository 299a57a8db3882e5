"""Finds the lists in JSON: of words, of records, by group, or of words with their meanings."""

import json
import re
from typing import Any

from ghost_voice.lexicon.reading.findings import Findings, Why
from ghost_voice.lexicon.reading.heading_row import names_words
from ghost_voice.lexicon.reading.lines import numbered_lines
from ghost_voice.lexicon.reading.tables import Row, Sheet
from ghost_voice.problem import Problem

MAX_DEPTH = 20
_AROUND = re.compile(r"^(//|```).*", re.MULTILINE)  # a comment, or the fence that a chat puts round it
_BEGINNING = re.compile(r"(\s*+(//|```).*+)*+\s*+[\[{]")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')


def sheets_in_json(text: str, file: str, findings: Findings) -> list[Sheet]:
    """None, if it is not JSON."""
    if not _BEGINNING.match(text):
        return []
    text = _AROUND.sub("", text)
    too_deep = Problem(f"{file} has brackets nested over {MAX_DEPTH} deep. Save it as a plain list of words.")
    try:
        value = _parsed(text, file)
    except RecursionError:
        raise too_deep from None
    if value is None:
        return []
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [item for each in level for item in _inside(each) if isinstance(item, list | dict)]
    if level:
        raise too_deep
    gatherer = _Gatherer(text, findings)
    gatherer.gather(value)
    return gatherer.sheets


def _parsed(text: str, file: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        try:  # a record on each line
            return json.loads(f"[{','.join(line for _, line in numbered_lines(text) if line)}]")
        except ValueError:
            if re.match(r'[\[\s]*\{\s*"', text):
                place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
                raise Problem(
                    f"{file} is JSON with a mistake{place}. Mend it, or save a plain list."
                ) from None
    return None


def _inside(value: list[Any] | dict[str, Any]) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value


class _Gatherer:
    """Puts all the words in one sheet, all the records in a second, and all the rows in a third."""

    def __init__(self, text: str, findings: Findings) -> None:
        self._findings, self._line = findings, 1
        self._lines: dict[str, int] = {}  # where each string first stands, which json does not say
        for number, line in numbered_lines(text):
            for found in _STRING.findall(line):
                self._lines.setdefault(json.loads(f'"{found}"') if "\\" in found else found, number)
        self._words, self._records, self._rows = list[Row](), list[Row](), list[Row]()
        self._fields: dict[str, int] = {}

    @property
    def sheets(self) -> list[Sheet]:
        fields = Row(1, {number: name for name, number in self._fields.items()})
        found = [
            Sheet([Row(1, {0: "word", 1: "meaning"}), *self._words], headed=True),
            Sheet([fields, *self._records], headed=True),
            Sheet(self._rows),
        ]
        return [each for each in found if len(each.rows) > each.headed] or found[:1]

    def gather(self, value: Any) -> None:
        if isinstance(value, list):
            for each in value:
                if isinstance(each, list) and not any(isinstance(item, list | dict) for item in each):
                    self._rows.append(self._row(dict(enumerate(each))))
                elif isinstance(each, dict) and not self._groups(each):
                    self._record(each)
                else:
                    self.gather(each)
        elif not isinstance(value, dict):
            self._words.append(self._row({0: value}))
        elif groups := self._groups(value):
            for key, each in value.items():
                if key in groups:
                    self._findings.leave(self._lines[key], key, Why.LABEL)
                    self.gather(each)
                else:
                    self._findings.leave(self._lines[key], f"{key}: {_text(each)}", Why.COMMENT)
        elif (
            any(names_words(key) and isinstance(each, str) and " " not in each for key, each in value.items())
            and len(value) < 10
        ):
            self._record(value)
        else:
            for key, each in value.items():
                if key.isdecimal() or (isinstance(each, dict) and any(map(names_words, each))):
                    self.gather([each])
                elif isinstance(each, dict):
                    self._record({"word": key, **each})
                else:
                    self._words.append(self._row({0: key, 1: each}))

    def _groups(self, value: dict[str, Any]) -> set[str]:
        """The keys that hold more lists, as in {"easy": ["cabin", "card"]}, and not a word's meanings."""
        nested = {key: each for key, each in value.items() if isinstance(each, list | dict)}
        if any(
            names_words(key) and key not in nested and isinstance(each, str) and key.lower() != "term"
            for key, each in value.items()
        ):
            return set()
        if named := {key for key in nested if names_words(key) and not key[-1].isdecimal()}:
            return {key for key, each in nested.items() if key in named or _holds_words(each)}
        held = [key for key, each in nested.items() if _holds_words(each)]
        return set(nested) if len(held) > len(nested) / 2 else set()

    def _record(self, value: dict[str, Any]) -> None:
        numbers = (self._fields.setdefault(key, len(self._fields)) for key in value)
        self._records.append(self._row(dict(zip(numbers, value.values(), strict=True))))

    def _row(self, values: dict[int, Any]) -> Row:
        lines = [self._lines[each] for each in values.values() if isinstance(each, str)]
        self._line = max(lines, default=self._line)
        return Row(self._line, {number: text for number, each in values.items() if (text := _text(each))})


def _holds_words(value: list[Any] | dict[str, Any]) -> bool:
    if isinstance(value, dict):
        return any(isinstance(each, list) and len(each) > 1 and _holds_words(each) for each in value.values())
    return sum(isinstance(each, dict | list) or " " not in str(each) for each in value) > len(value) / 2


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return "; ".join(filter(None, map(_text, _inside(value))))
    return (
        value.strip()
        if isinstance(value, str)
        else ""
        if value is None or isinstance(value, bool)
        else str(value)
    )
