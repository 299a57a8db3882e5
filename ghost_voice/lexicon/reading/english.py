"""What a reader needs to know of English: which words exist, which make prose, and which make headings."""

import re
from functools import cache

from ghost_voice.lexicon.reading.findings import fold
from ghost_voice.lexicon.shipped import SHORTEST, shipped
from ghost_voice.rules import WordList


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
DATES = DAYS | _words("january february march april may june july august september october november december")
PARTS_OF_SPEECH = _words(
    "noun verb adjective adverb pronoun preposition conjunction determiner plural singular "
    "n v vb vt vi adj adv prep pron conj pl"
)
# What a list's own words are called.
NAMES_FOR_WORDS = _words(
    "word words wordlist entry entries term terms headword headwords lemma spelling spellings vocab "
    "vocabulary keyword keywords dictionary glossary"
)
# What they are grouped under.
LABELS = NAMES_FOR_WORDS | DAYS | _words(
    "list lists week weeks wk day unit lesson year grade class level set group stage phase section part "
    "chapter page easy medium hard harder tricky challenge bonus extra extension core review revision "
    "homework topic theme sight nouns verbs adjectives adverbs autumn fall winter spring summer test quiz"
)  # fmt: skip
# What comes after these is about the list, and not of it.
REMARKS = _words(
    "name date teacher note notes nb rule focus pattern due test score tip reminder from to subject title"
)
_GLUE = _words(
    "a an the of to in on is are was were for with that by as it its at from be or and who which you your "
    "we our my this these those please not has have will can when where something someone i he she they "
    "his her their very here dear thank thanks"
)
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


@cache
def _large() -> WordList:
    return shipped("large", SHORTEST)


def is_english(word: str) -> bool:
    return fold(word).upper() in _large()


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def is_glue(word: str) -> bool:
    return word.lower() in _GLUE


def is_prose(text: str) -> bool:
    words = tokens(text)
    return len(words) > 1 and not _GLUE.isdisjoint(words)


def sounds_like_a_heading(text: str) -> bool:
    """Such as "Week 3", "Our list" or "Year 4 spelling words"."""
    words = [word.removesuffix("'s").removesuffix("’s") for word in tokens(text)]
    named = sum(word in LABELS or word.rstrip("0123456789") in LABELS for word in words)
    fillers = sum(word in _GLUE or len(word) == 1 or not word.isalpha() for word in words)
    return named > 0 and named + fillers > len(words) / 2


def is_part_of_speech(text: str) -> bool:
    words = tokens(text)
    return bool(words) and PARTS_OF_SPEECH.issuperset(words)
