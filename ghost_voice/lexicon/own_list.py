"""A table's own word list: which of a file's entries count, and an account of the rest."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from ghost_voice.lexicon import reading
from ghost_voice.lexicon.manners import is_unfit, is_unfit_text
from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading.documents import MAX_BYTES, too_large
from ghost_voice.lexicon.reading.findings import MOST_FOR_A_CLASS, Findings, LeftOut, Said, Why, fold
from ghost_voice.lexicon.shipped import SHORTEST
from ghost_voice.problem import Problem, cause
from ghost_voice.rules import MIN_LENGTH, WordList, plain_text

MAX_LETTERS = 64
ENOUGH_TO_PLAY_ON = 500
TOO_FEW = (
    "That is too few words to play on, as nearly every letter would be a bluff. "
    "To add them to a full list, give the file as --extra-words instead."
)
_HOUSE_RULE = "As a house rule, the days and months on a class's list count."
# For the summary: what one is called, and several.
_COUNTED = {
    Why.HEADING: ("heading", "headings"),
    Why.LABEL: ("label", "labels"),
    Why.COMMENT: ("comment", "comments"),
    Why.SENTENCE: ("sentence", "sentences"),
    Why.PHRASE: ("phrase", "phrases"),
    Why.NOTE: ("note", "notes"),
    Why.OTHER_COLUMN: ("cell in another column", "cells in other columns"),
    Why.NAME: ("capitalised name", "capitalised names"),
    Why.NOT_LETTERS: ("with characters other than A to Z",) * 2,
}


@dataclass(frozen=True)
class OwnList:
    file: str
    words: tuple[str, ...]
    word_list: WordList  # with any three-letter words too, as a table may agree that they count
    left_out: tuple[LeftOut, ...]
    columns: tuple[str, ...]
    notes: tuple[str, ...]
    definitions: dict[str, str]
    sentences: dict[str, str]

    @property
    def name(self) -> str:
        return self.word_list.name

    @property
    def too_few(self) -> bool:
        return len(self.words) < ENOUGH_TO_PLAY_ON

    @property
    def kept(self) -> str:
        defined = len(self.definitions.keys() & set(self.words)) if self.definitions else 0
        meanings = f", with {_some(defined, 'meaning', 'meanings')}" if defined else ""
        return f"Kept {_some(len(self.words), 'word', 'words')} from {self.file}{meanings}."

    @property
    def summary(self) -> str:
        """On one line."""
        where = ["To see them: ghost-voice words FILE"] if self.left_out else []
        return " ".join([self.kept, *self.notes, *_counts(self.left_out), *where])

    def as_json(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "left_out": [each._asdict() for each in self.left_out],
            "columns": self.columns,
            "notes": self.notes,
            "definitions": self.definitions,
            "sentences": self.sentences,
        }


def read_file(path: Path, min_length: int = MIN_LENGTH, column: str | None = None) -> OwnList:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_large(plain_text(path.name))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read the word list {path}: {cause(error)}. Check the path.") from None
    return read_bytes(data, path.name, min_length, column)


def read_bytes(data: bytes, file: str, min_length: int = MIN_LENGTH, column: str | None = None) -> OwnList:
    file = plain_text(file)
    findings = reading.read(data, file, column)
    playable = _playable(findings, min_length)
    word_list = WordList(PurePath(file).stem, playable, min(min_length, SHORTEST))
    words = tuple(word for word in word_list.words if len(word) >= min_length)
    definitions = _of(word_list, findings.definitions, findings)
    sentences = _of(word_list, findings.sentences, findings)
    left_out = tuple(sorted(findings.left_out, key=lambda each: each.line))
    if not words:
        why = " ".join([*findings.notes, *_counts(left_out), "Put one word on each line."])
        raise Problem(f"{file} has no word of {min_length} or more letters. {why}")
    if len(words) <= MOST_FOR_A_CLASS and (unfit := sum(map(is_unfit, words))):
        findings.note(
            f"{_some(unfit, 'word is', 'words are')} unfit for children, and will count but not be said."
        )
    columns, notes = tuple(findings.columns), tuple(findings.notes)
    return OwnList(file, words, word_list, left_out, columns, notes, definitions, sentences)


def _playable(findings: Findings, min_length: int) -> dict[str, None]:
    entries = findings.entries
    for_a_class = len(entries) <= MOST_FOR_A_CLASS
    # Capitals mark names only where lower case is usual: not in a tournament list or a column of Title Case.
    mixed_case = sum(map(str.islower, entries)) > len(entries) / 10
    words: dict[str, None] = {}
    for line, entry in zip(findings.lines, entries, strict=True):
        plain = fold(entry)
        word, why = plain.upper(), None
        dated = for_a_class and plain.lower() in english.DATES
        if not (plain.isascii() and plain.isalpha()):
            why = Why.NOT_LETTERS
        elif (
            mixed_case and not plain.islower() and not (dated or (for_a_class and english.is_english(plain)))
        ):
            why = Why.NAME
        elif len(word) > MAX_LETTERS:
            why = Why.LONG
        else:
            why = Why.SHORT if len(word) < min_length else Why.REPEATED if word in words else None
            words[word] = None
            if dated and not english.is_english(plain):
                findings.note(_HOUSE_RULE)
        if why:
            findings.leave(line, entry, why)
    return words


def _of(words: WordList, texts: dict[str, Said], findings: Findings) -> dict[str, str]:
    """The teacher's meanings or sentences for the words that were kept."""
    kept = {word: said.text for word, said in texts.items() if word in words}
    for line, text in (said for word, said in texts.items() if word not in kept):
        findings.leave(line, text, Why.NOTE)
    if unsaid := [word.lower() for word, text in kept.items() if is_unfit_text(text) and not is_unfit(word)]:
        findings.note(
            f"What it says of {', '.join(unsaid[:5])} has a word unfit for children, and will not be said."
        )
    return kept


def _counts(left_out: tuple[LeftOut, ...]) -> list[str]:
    counts = Counter(each.reason for each in left_out).most_common()
    said = (_some(count, *_COUNTED.get(why, (why, why))) for why, count in counts)
    return [f"Left out: {', '.join(said)}."] if counts else []


def _some(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
