"""Counts the people in a list such as "two adults and a child", or "three of us, but one is five"."""

from dataclasses import dataclass
from itertools import dropwhile, pairwise

from ghost_voice.language.model.marks import Slot, Token
from ghost_voice.language.names import TITLES


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ONE_PERSON = TITLES | _words(
    "wife husband partner boyfriend girlfriend mum mom mother dad father son daughter "
    "brother sister grandson granddaughter niece nephew friend neighbour neighbor guest teacher adult "
    "child kid boy girl toddler teenager computer laptop"
)
_SEVERAL = _words(
    "adults grown grownups kids children boys girls teenagers toddlers friends guests sons daughters "
    "brothers sisters cousins grandkids grandchildren pupils students ones"
)
_SETS = {"twins": 2, "triplets": 3, "parents": 2, "grandparents": 2}
_BEFORE_AN_AGE, _HEDGES = _words("is are aged age ages turning turned"), _words("only just nearly almost")
_NO_ONES_AGE, _YEARS = _words("it we there that answer number"), _words("year years yo")
_BETWEEN_AGES, _OF_THOSE = _words("and to or"), _words("of us them whom those")
_ADDING, _RETHINKING = (
    _words("and plus with"),
    _words("no not sorry wait actually oops or now including minus"),
)
_BEFORE_A_CHILD = _words("my our a an and")
_SUMMING, _NO_MERE_LIST = _words("makes so total altogether"), _words("is are")


@dataclass(frozen=True)
class Part:
    size: int | None  # None for "the kids"
    named: bool  # it says who they are


@dataclass(frozen=True)
class Headcount:
    total: int | None  # None if some are not counted
    parts: int
    plain: bool  # the words settle it, so the model need not
    has_the_speaker: bool


def headcount(tokens: list[Token]) -> Headcount:
    said = [(token.values(Slot.NUMBER) or token.said)[0] for token in tokens[1:]]
    words = _without_asides(said)
    parts = _parts(words)
    listed = len(parts) > 1 and all(part.named for part in parts) and _NO_MERE_LIST.isdisjoint(words[2:])
    stated = _stated_total(words, parts)
    plain = bool(stated) or listed or words != said or "couples" in words
    plain = plain and _RETHINKING.isdisjoint(words)
    return Headcount(stated or _sum(parts), len(parts), plain, _speaker(words) is not None)


def _sum(parts: list[Part]) -> int | None:
    sizes = [part.size for part in parts if part.size]
    return sum(sizes) if sizes and len(sizes) == len(parts) else None


def _stated_total(words: list[str], parts: list[Part]) -> int | None:
    """As in "two of us, me and my son", or "me and the kids makes four"."""
    if len(parts) < 3:
        return None
    if not parts[-1].named and not _SUMMING.isdisjoint(words):
        return parts[-1].size
    return parts[0].size if not parts[0].named and parts[0].size == _sum(parts[1:]) else None


def _speaker(words: list[str]) -> int | None:
    """The place of the first mention, as "me, myself and I" is one person."""
    pairs = enumerate(pairwise(["", *words]))
    return next((place for place, pair in pairs if pair[1] in ("me", "myself") or pair == ("and", "i")), None)


def _parts(words: list[str]) -> list[Part]:
    parts: list[Part] = []
    numbered = False  # "one little girl" is one part
    speaker = _speaker(words)
    for place, word in enumerate(words):
        one = word in _ONE_PERSON or place == speaker
        if word.isdecimal():
            parts.append(Part(int(word), named=False))
        elif numbered and word == "couples":
            parts[-1] = Part(2 * (parts[-1].size or 0), named=True)
        elif numbered and (word in _SEVERAL or word in _SETS or (one and parts[-1].size == 1)):
            parts[-1] = Part(parts[-1].size, named=True)
        elif one or word in _SETS or word in _SEVERAL:
            parts.append(Part(1 if one else _SETS.get(word), named=True))
        elif word not in _ADDING:
            continue
        numbered = word.isdecimal()
    return parts


def _without_asides(words: list[str]) -> list[str]:
    """Without ages, or whatever goes on to tell of some of those who were counted."""
    kept: list[str] = []
    aged = False
    for place, word in enumerate(words):
        after = words[place + 1 :]
        if not (word.isdecimal() and _parts(kept)):
            kept.append(word)
        elif _tells_of_some(kept, word, after):
            break
        elif not (aged := _is_an_age(kept, after, aged)):
            kept.append(word)
        elif kept[-1] in _BEFORE_A_CHILD and _is_known_by_age_alone(after):
            kept.append("child")
    return kept


def _tells_of_some(before: list[str], number: str, after: list[str]) -> bool:
    """As in "five, two of us are children", or "four (two kids)"."""
    if next(dropwhile(_OF_THOSE.__contains__, after), "") in ("is", "are"):
        return True
    first, *more = _parts(before)
    within = not (more or first.named) and int(number) < (first.size or 0) and _ADDING.isdisjoint(before)
    return within and not (_SEVERAL | _ONE_PERSON | {"them"}).isdisjoint(after[:2])


def _is_an_age(before: list[str], after: list[str], aged: bool) -> bool:
    """`aged` is whether the last number was one."""
    *_, subject, verb = "", "", *(word for word in before if word not in _HEDGES)
    rest = _past_ages(after)
    if (verb in _BEFORE_AN_AGE and subject not in _NO_ONES_AGE) or not _YEARS.isdisjoint(rest[:1]):
        return True
    # "Two kids, six and eight" has numbers of nobody, where "two adults, three kids" has none.
    between = after[: len(after) - len(rest)]
    if after and not between:
        return False
    return aged or (verb in _SEVERAL and any(map(str.isdecimal, between)))


def _is_known_by_age_alone(after: list[str]) -> bool:
    """Such as "my six year old", with no "son" to follow."""
    rest = _past_ages(after)
    return not _YEARS.isdisjoint(rest[:1]) and (_SEVERAL | _ONE_PERSON).isdisjoint(rest[2:3])


def _past_ages(words: list[str]) -> list[str]:
    return list(dropwhile(lambda word: word.isdecimal() or word in _BETWEEN_AGES, words))
