"""A player's name: how it is cleaned, and how it is found from what someone said or typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable

_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_TEAM_JOINT = re.compile(r" (?:and|&|\+) |(?<=[^\s+])\+(?=[^\s+])", re.IGNORECASE)
# Unicode names a letter by its base, even where it does not decompose: O WITH STROKE, LIGATURE OE.
_BASE_LETTER = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})\b")
_NO_BASE = str.maketrans({"þ": "th", "ð": "d"})
_SHORTEST_CLIPPING = 3  # letters: Ben for Benjamin


def plain_text(text: str) -> str:
    """On one line, less the characters that would steer a terminal."""
    kept = (
        " "
        if unicodedata.category(each) in ("Cc", "Cs") or unicodedata.bidirectional(each) in _DIRECTION_MARKS
        else each
        for each in unicodedata.normalize("NFC", text)
    )
    return " ".join("".join(kept).split())


class Name(str):
    """In any script, and clean from the moment that it is made. A team's is its members': "Ann and Ben"."""

    __slots__ = ()

    def __new__(cls, text: str = "") -> Name:
        return text if isinstance(text, Name) else super().__new__(cls, plain_text(text))

    @classmethod
    def of_team(cls, names: Iterable[str]) -> Name:
        members: dict[str, Name] = {}
        for member in (member for name in names for member in cls(name).members):
            members.setdefault(member.key, member)
        return cls(" and ".join(members.values()))

    @property
    def key(self) -> str:
        """Two names with one key are one player: Ann and ANN, but not Jose and José."""
        return self.casefold()

    @property
    def members(self) -> tuple[Name, ...]:
        return tuple(map(Name, _TEAM_JOINT.split(self)))

    @property
    def bare_words(self) -> tuple[str, ...]:
        """As someone in a hurry types it, with no capitals, accents or punctuation."""
        words = re.split(r"[\s-]+", unicodedata.normalize("NFKD", self.key).translate(_NO_BASE))
        return tuple(filter(None, ("".join(map(_base, filter(str.isalnum, word))) for word in words)))


def names_like(said: str, names: Iterable[str]) -> list[Name]:
    """Those of the names, or of their teams' members, that fit best."""
    wanted, words = Name(said), Name(said).bare_words
    known = list(dict.fromkeys(each for name in map(Name, names) for each in (name, *name.members)))
    people = [name for name in known if len(name.members) == 1]
    ways: list[tuple[list[Name], Callable[[Name], bool]]] = [(known, lambda name: name.key == wanted.key)]
    if words:
        ways += [
            (known, lambda name: "".join(name.bare_words) == "".join(words)),
            (known, lambda name: _people(name) == _people(wanted)),
            (people, lambda name: set(words) <= set(name.bare_words)),
        ]
    if len(words) == 1 and len(words[0]) >= _SHORTEST_CLIPPING:
        ways.append((people, lambda name: "".join(name.bare_words).startswith(words[0])))
    return next(filter(None, (list(filter(fits, among)) for among, fits in ways)), [])


def find_name(said: str, names: Iterable[str]) -> Name | None:
    """None unless exactly one fits.

    >>> table = ["O'Neil", "Grandma Jo", "Jose", "José"]
    >>> [find_name(said, table) for said in ("oneil", "Grandma", "josé", "Jos")]
    ["O'Neil", 'Grandma Jo', 'José', None]
    """
    found = names_like(said, names)
    return found[0] if len(found) == 1 else None


def _people(name: Name) -> set[str]:
    return {"".join(member.bare_words) or member.key for member in name.members}


def _base(letter: str) -> str:
    found = _BASE_LETTER.match(unicodedata.name(letter, ""))
    return found[1].lower() if found else letter
