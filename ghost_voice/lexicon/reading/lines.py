"""Reads a line, or a cell, as the layout around it says: a word, a list, a label, a meaning or a note."""

import io
import re
from collections.abc import Iterator
from itertools import islice

from ghost_voice.lexicon.reading import english
from ghost_voice.lexicon.reading.english import is_part_of_speech, is_prose, sounds_like_a_heading
from ghost_voice.lexicon.reading.entries import DASHES, entry, is_form_of, with_ending
from ghost_voice.lexicon.reading.findings import Findings, Why, has_letters
from ghost_voice.lexicon.reading.layout import SAMPLE_LINES, Layout, layout
from ghost_voice.lexicon.reading.parts import COMMENT, Parts, items, parts, share_of_entries

_STEMS = "These are stems, so plurals and other forms are missing. Use a full word list to have them."
_AS_MEANINGS = "What follows each word was read as its meaning. If those are words too, use commas alone."
_LEAD_IN = re.compile(
    r".{1,200}\b(are|is|be|includes?|learn(ing)?|spell|practi[cs]e|words|spellings) (?=\S+$)"
)
_TAGGED = re.compile(r"[(\[]?([a-z]{1,12})(?:\.[)\]]?|[)\]])\s(.+)")  # "(n.) a small house"
_EXPLANATION = re.compile(r"\W*+(?P<named>Meaning:|Definition:|Example:|Sentence:)?(?P<text>.+)")
_BEGINS_A_MEANING = re.compile(r"(an?|to) \w")
_ENDS_A_SENTENCE = re.compile(r"(\w+) for \b.*")  # "zebra for Friday"
_SPACED_ENTRY = re.compile(r"(?:[^\s(,;]|\([^()]*\))++(?: \([^()]*\))?")
_COUNTED = re.compile(r"(?P<word>[A-Za-z]+) \d+(?P<meaning>)")
_GLOSSED = re.compile(r"(?P<word>[A-Za-z]+)(:| [-–—=]) (?P<meaning>[A-Za-z]+ [A-Za-z][^#/;]*)")
_DEFINED = re.compile(r"(?P<word>[a-z]+|[A-Z]+) (?P<meaning>[A-Za-z]+ [^#/]*)")
_LONGEST_PHRASE, _LONGEST_SENTENCE = 2, 60  # words


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(map(str.strip, io.StringIO(text, newline=None)), 1)


def read_text(text: str, findings: Findings) -> None:
    shape = layout(islice(numbered_lines(text), SAMPLE_LINES))
    reader, above = LineReader(shape, findings), list[str]()
    for number, line in numbered_lines(text):
        if len(above) == 1 and not line.isalpha() and (found := _explanation(line, shape)):
            findings.explain(number, above, found["text"])
        else:
            above = reader.read(number, line)
    if shape.stems:
        findings.note(_STEMS)


def _explanation(line: str, shape: Layout) -> re.Match[str] | None:
    """Of the word on the line above."""
    found = _EXPLANATION.fullmatch(line)
    unnamed = shape.explained_below and is_prose(line) and not line.startswith(COMMENT)
    return found if found and (found["named"] or unnamed) else None


class LineReader:
    def __init__(self, shape: Layout, findings: Findings) -> None:
        self._layout, self._findings = shape, findings
        self._number, self._kept = 0, list[str]()
        usual = ((shape.counted, _COUNTED), (shape.glossary, _GLOSSED), (shape.defined, _DEFINED))
        self._usual = next((pattern for is_usual, pattern in usual if is_usual), None)

    def read(self, number: int, text: str) -> list[str]:
        """Gives the entries that it kept."""
        self._number, self._kept = number, []
        if number in self._layout.headings:
            self._leave(text, Why.HEADING)
        elif text.isalpha():
            self._findings.keep(number, text)
            return [text]
        elif usual := self._as_usual(text):
            self._keep(usual["word"])
            self._aside(usual["meaning"])
        elif text.startswith(COMMENT) and not re.match(r"#\d", text):
            self._leave(text, Why.HEADING if re.match("##+ ", text) else Why.COMMENT)
        elif self._layout.stems:
            self._keep(re.split(r"[/\s]", text, maxsplit=1)[0])
        elif has_letters(text):
            several = [parts(each) for each in text.split(";")] if ";" in text else []
            for line in (
                several
                if several and all(each.tail and entry(each.head) for each in several)
                else [parts(text)]
            ):
                self._kept = []
                self._read_parts(line)
        return self._kept

    def _read_parts(self, line: Parts) -> None:
        leads_on = line.body.rstrip("*").endswith(":") and not self._layout.colons
        if has_letters(line.tail):
            self._read_parted(line)
        elif line.parted and (leads_on or _is_remark(line.head)):
            self._leave(line.body, Why.HEADING)
        else:
            self._read_whole(line.head)
        self._leave(line.remark, Why.COMMENT)

    def _as_usual(self, text: str) -> re.Match[str] | None:
        """A short cut for the lines that make up a long dictionary."""
        found = self._usual and self._usual.fullmatch(text)
        return found if found and found["word"].lower() not in english.LABELS else None

    def _read_parted(self, line: Parts) -> None:
        """By a colon or a dash, which may follow a label or a word."""
        head, tail, after = line.head, line.tail, items(line.tail)
        a_list = len(after) > _LONGEST_PHRASE and share_of_entries(after) == 1
        if self._goes_on(line, after):
            self._list([*items(head), *after])
        elif _is_remark(head) and (tail.lower() in english.DAYS or not (self._layout.glossary or a_list)):
            self._leave(line.body, Why.COMMENT)
        elif self._is_label(head, tail):
            self._leave(head, Why.LABEL)
            inner = parts(tail)
            if inner.tail and len(items(inner.head)) == 1 and self._is_label(inner.head, inner.tail):
                self._leave(inner.head, Why.LABEL)
                tail = inner.tail
            self._list(_listed(tail))
        elif share_of_entries(before := items(head)) == 1 and not _is_numbered_label(head):
            self._list(before)
            self._aside(tail)
            if share_of_entries(after) == 1 and not is_part_of_speech(tail):
                self._findings.note(_AS_MEANINGS)
        else:
            self._leave(line.body, Why.HEADING if sounds_like_a_heading(head) else _why(head))

    def _goes_on(self, line: Parts, after: list[str]) -> bool:
        """Whether its colon or dash is only one more mark between words."""
        before = items(line.head)
        if share_of_entries([*before, *after]) < 1 or sounds_like_a_heading(line.head):
            return False
        if len(before) > 1 or (re.search(r"\s[-–—]\s", line.tail) and ":" not in line.body):
            return True
        if self._layout.paired:
            return all(each[0] in DASHES or is_form_of(line.head, each) for each in after)
        return len(after) > 1 and all(each.startswith((*DASHES, line.head[:-1])) for each in after)

    def _is_label(self, head: str, tail: str) -> bool:
        words, named = _listed(tail), sounds_like_a_heading(head)
        if ":" in tail and named and not entry(words[0]):  # a second label
            return share_of_entries(words[1:]) > 0.5
        if share_of_entries(words) < 0.5 or (len(words) <= _LONGEST_PHRASE and not entry(words[0])):
            return False
        if len(items(tail)) == 1 < len(words):  # only spaces part them, as they would a meaning's
            return len(words) > _LONGEST_PHRASE + (not named) and (
                _is_numbered_label(head) or not self._layout.glossary
            )
        plainly = _is_numbered_label(head) or (head in ("Word", "Words") and len(words) == 1)
        if named and (plainly or self._layout.labelled or len(words) > _LONGEST_PHRASE):
            return True
        return len(words) > 1 and not (entry(head) and self._layout.glossary)

    def _read_whole(self, text: str) -> None:
        shape, found = self._layout, items(text)
        first, _, rest = text.replace("\t", " ").partition(" ")
        word = bool(rest and entry(first))
        if len(found) > 1 and entry(found[1]) and (lead_in := _LEAD_IN.match(found[0])):
            self._leave(lead_in[0], Why.LABEL)
            self._list([found[0][lead_in.end() :], *found[1:]])
        elif word and not has_letters(rest) and (shape.counted or not self._is_heading(text)):
            self._entry(first)
        elif (
            len(found) == 1 and entry(found[0]) and not (_is_numbered_label(text) and re.search(r"\d", text))
        ):
            self._entry(found[0])
        elif word and self._is_defined(first, rest):
            self._entry(first)
            self._aside(rest)
        elif len(found) > 1 and (share_of_entries(found) > 0.5 or (shape.spaced and "\t" in text)):
            self._list(found)
        elif len(found) > 1 and entry(found[0]) and not found[0][:1].isupper():
            self._entry(found[0])
            self._aside(text.partition(found[0])[2].strip(" \t,;|."))
        elif self._is_heading(text):
            self._leave(text, Why.HEADING)
        elif self._is_run_of_words(text):
            self._list(_SPACED_ENTRY.findall(text))
        else:
            self._leave(text, _why(text))

    def _is_defined(self, word: str, rest: str) -> bool:
        if self._layout.defined:
            return is_prose(rest) or not self._is_heading(f"{word} {rest}")
        unmistakable = word.islower() and not self._layout.spaced and _BEGINS_A_MEANING.match(rest)
        return _is_tagged(rest) or bool(unmistakable and not english.is_glue(word))

    def _is_heading(self, text: str) -> bool:
        """Among rows of words, "hard week test" may be one more."""
        a_row = self._layout.spaced and text.islower() and all(len(each) > 3 for each in text.split())
        return bool(re.fullmatch(r"[A-Z]\w* \d+", text)) or (sounds_like_a_heading(text) and not a_row)

    def _is_run_of_words(self, text: str) -> bool:
        words = text.split()
        if len(words) > _LONGEST_SENTENCE:
            return text.count(". ") < len(words) / _LONGEST_SENTENCE
        begins = len(words) > 1 and words[0].istitle() and words[-1].islower()
        if begins and (text.endswith((".", "!", "?")) or is_prose(text)):
            return False
        titled = text.istitle() or not english.LABELS.isdisjoint(english.tokens(text))
        return self._layout.spaced or (len(words) > _LONGEST_PHRASE and not (titled or is_prose(text)))

    def _list(self, found: list[str]) -> None:
        base = ""
        for item in found:
            if item.isalpha():
                self._findings.keep(self._number, base := item)
                self._kept.append(item)
            elif item[0] in DASHES and base and item[1:].isalpha():
                self._keep(with_ending(base, item))
            elif entry(item):
                self._entry(item)
            else:
                self._read_odd_item(item)

    def _read_odd_item(self, item: str) -> None:
        line, words = parts(item), item.split()
        if line.head and entry(line.tail):  # another group on the same line, perhaps with no comma before it
            *last, label = line.head.split()
            ends_a_group = len(last) == 1 and label[:1].isupper() and not _is_numbered_label(line.head)
            self._leave(label if ends_a_group else line.head, Why.LABEL)
            for each in (*(last if ends_a_group else ()), line.tail):
                self._entry(each)
        elif self._kept and (found := _ENDS_A_SENTENCE.fullmatch(item)):
            self._keep(found[1])
            self._leave(item.removeprefix(found[1]), Why.NOTE)
        elif sounds_like_a_heading(item):
            self._leave(item, Why.LABEL)
        elif self._layout.spaced or (len(words) == 2 and not has_letters(words[1])):
            for word in words:
                self._entry(word)
        else:
            self._leave(item, _why(item))

    def _entry(self, text: str) -> None:
        if not (found := entry(text)):
            self._leave(text, Why.NOT_LETTERS)
            return
        for form in found.forms:
            self._keep(form)
        self._aside(found.aside, found.forms)

    def _aside(self, text: str, entries: list[str] | None = None) -> None:
        """What is said of the words just kept."""
        if not text:
            return
        if _is_tagged(text):
            tag, text = text.split(maxsplit=1)
            self._leave(tag, Why.NOTE)
        if " + " in text or (not is_prose(text) and (is_part_of_speech(text) or sounds_like_a_heading(text))):
            self._leave(text, Why.NOTE)
        else:
            self._findings.explain(self._number, entries or self._kept, text.lstrip(DASHES + ": "))

    def _keep(self, word: str) -> None:
        if has_letters(word):
            self._findings.keep(self._number, word)
            self._kept.append(word)

    def _leave(self, text: str, why: Why) -> None:
        self._findings.leave(self._number, text, why)


def _listed(text: str) -> list[str]:
    """After a label, even spaces will do to part the words."""
    found = items(text) or [text]
    return found[0].split() if len(found) == 1 and not entry(found[0]) and not is_prose(text) else found


def _is_remark(head: str) -> bool:
    return head.strip("*_ ").lower() in english.REMARKS


def _is_numbered_label(text: str) -> bool:
    """Or any other that could not be a word, such as "Set A"."""
    return not text.strip("*_ ").isalpha() and sounds_like_a_heading(text)


def _is_tagged(text: str) -> bool:
    found = _TAGGED.fullmatch(text)
    return found is not None and is_part_of_speech(found[1])


def _why(text: str) -> Why:
    spaces = text.count(" ")
    return Why.SENTENCE if spaces > _LONGEST_PHRASE else Why.PHRASE if spaces else Why.NOT_LETTERS
