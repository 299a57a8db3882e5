"""Makes something to say of a WordNet gloss: a meaning that ends where its phrase does, and examples."""

import re

_FIRST_EXAMPLE = re.compile(r'\s*(?:[;:.,]|\(?e\.g\.,?)\s*"|(?<=[\w)]) "(?=[^"]+ [^"]+ [^"]+"(?:;|$))')
_ASIDE = re.compile(r"\s*\([^()]*\)")
_WORDS_BEFORE_AN_ASIDE = re.compile(r"(\w+)\s*\(([^()]*)\)(?=\s*(?:[;:,]|$))")
_OF_WHAT = re.compile(r"^\((?:used |especially )?(of [^();]*)\):?\s*")
# A phrase cannot end on one of these, so what follows one in brackets is part of it.
_LEADS_ON = re.compile(r"a|an|the|and|or|but|as|than|such|whose|which|that|e\.g\.|especially|usually")
_WITH_ITS_OBJECT = re.compile(r"(of|with|to|from|for|in|into|on|by) (an?|the|some\w+|one's)\b")
_ONLY_A_LABEL = re.compile(
    r"(?:an? |the )?(?:(?:chiefly|often|usually|now|in|used|very|an?) )*"
    r"(?:informal(?:ly)?|slang|archaic|obsolete|British|formal|trademark|trade name|plural|figuratively)"
    r"(?: terms?| usage| use)?"
)
_ENOUGH_WORDS = 3


def definition(gloss: str) -> str:
    """All of it, less the examples."""
    return _FIRST_EXAMPLE.split(gloss, maxsplit=1)[0].strip()


def examples(gloss: str) -> list[str]:
    return [each.strip() for each in re.findall(r'"([^"]+)"', gloss[len(definition(gloss)) :])]


def spoken(gloss: str) -> str:
    """Its first clause, however long, less any asides. A clause of a word or two takes the next with it."""
    whole = definition(gloss).replace("`", "'").replace('"', "'").replace("_", " ")
    text = _WORDS_BEFORE_AN_ASIDE.sub(_unbracketed, _OF_WHAT.sub(r"\1, ", whole))
    while _ASIDE.search(text):
        text = _ASIDE.sub("", text)
    text = re.sub(r"[()]", "", text if text.strip(" ;:.") else whole)  # some are never closed
    clauses = [" ".join(each.split()).strip(" ,:.") for each in text.split(";")]
    first, *others = [each for each in clauses if each and not _ONLY_A_LABEL.fullmatch(each)] or clauses
    said = f"{first}; {others[0]}" if others and len(first.split()) < _ENOUGH_WORDS else first
    return (
        said.removeprefix("especially ")
        .replace("e.g.", "for example")
        .replace("i.e.", "that is")
        .replace(" -- ", ", ")
    )


def _unbracketed(found: re.Match[str]) -> str:
    needed = _LEADS_ON.fullmatch(found[1]) or _WITH_ITS_OBJECT.match(f"{found[1]} {found[2]}")
    return f"{found[1]} {found[2]}" if needed else found[0]
