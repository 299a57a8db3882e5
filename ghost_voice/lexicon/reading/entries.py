"""One entry of a list, and every form that it stands for: usual(ly), mouse/mice, enjoy (-ed, -ment)."""

import re
from typing import NamedTuple

from ghost_voice.lexicon.reading.english import is_english, is_part_of_speech

DASHES = "-‐‑–—−~+"
_LONGEST = 400  # characters; an entry is a word and a few endings
_WRAPPING = " \t\"'“”‘’«»*_`[]{}<>.!?:†✓✔"
_WORD = r"[^\s()/,;:]+"
_ENTRY = re.compile(
    rf"(?:\((?P<front>{_WORD})\))?(?P<base>{_WORD})"
    rf"(?:(?P<gap> ?)\((?P<inner>[^()]*)\)(?P<back>[^\W\d_]*))?(?P<others>(?: ?/ ?{_WORD})*)"
    r"(?: ?\((?P<aside>[^()]*)\))?"
)
_ENDINGS = re.compile("i?e?[sdr]|i?e?st|.?(ing|ed|er|est)|ves|(al|i)?ly|y|ful|i?ness|less|ment|ion|able|al")


class Entry(NamedTuple):
    forms: list[str]
    aside: str = ""  # in brackets, and no form of it


def entry(text: str) -> Entry | None:
    """None if it is more than one entry, or none."""
    text = text.strip(_WRAPPING)
    if text.isalpha():
        return Entry([text])
    if len(text) > _LONGEST:
        parts = text.split("/")
        return Entry(parts) if all(map(str.isalpha, parts)) else None
    found = _ENTRY.fullmatch(
        text.replace("[", "(").replace("]", ")") + ")" * (text.count("[") > text.count("]"))
    )
    if not found:
        return None
    base, inner, back = _bare(found["base"]), found["inner"] or "", found["back"] or ""
    forms, asides = [base + back], [found["aside"] or ""]
    if found["front"]:
        forms.append(found["front"].strip(DASHES) + base + back)
    if back:  # colo(u)r
        forms.append(base + inner + back)
    elif inner:
        others = [_form(base, each.strip(), not found["gap"]) for each in re.split("[,/;]", inner)]
        if all(others) and not is_part_of_speech(inner):
            forms += others
        else:
            asides.insert(0, inner)
    for other in filter(None, map(_bare, found["others"].split("/"))):
        forms.append(with_ending(base, other) if is_ending(other) else other)
    return Entry(forms, "; ".join(filter(None, asides)))


def is_ending(text: str) -> bool:
    """Such as "-ment" or "ing", but not "-cabin" after its bullet, nor RED or KING."""
    bare = text.lstrip(DASHES).lower()
    if bare != text.lower():
        return bare.isalpha() and (bool(_ENDINGS.fullmatch(bare)) or not is_english(bare))
    return bool(_ENDINGS.fullmatch(bare)) and not is_english(bare)


def with_ending(base: str, ending: str) -> str:
    """Spelled as English has it: hope and -ing make hoping, and baby and -ies make babies."""
    ending, stem = ending.lstrip(DASHES), base[:-1]
    ending = ending.upper() if base.isupper() else ending
    i, e = "IE" if base.isupper() else "ie"
    joined = [base + ending, stem + ending, stem + i + ending, stem + i + e + ending, base[:-2] + ending]
    joined.append(base + e + ending)
    if ending[:1].lower() in "aeiouy":
        joined.insert(2 if base[-1:].lower() == "e" else 1, base + base[-1:] + ending)
    return next((each for each in joined if len(each) >= len(base) and is_english(each)), base + ending)


def is_form_of(base: str, other: str) -> bool:
    """Roughly, as mice is of mouse. Where it is wrong, a word is kept that was meant as a meaning."""
    return (
        other.isalpha()
        and other[:1].lower() == base[:1].lower()
        and (base[:3].lower() in other.lower() or is_english(other))
    )


def _form(base: str, text: str, touching: bool) -> str:
    """What something in brackets makes of the word, if anything."""
    bare = text.strip(DASHES)
    if not bare.isalpha():
        return ""
    if text[-1] in DASHES:
        return bare + base
    joined = with_ending(base, bare)
    if text[0] in DASHES or is_ending(bare) or (touching and is_english(joined)) or is_english(base + bare):
        return joined
    return bare if is_form_of(base, bare) or base.lower() in bare.lower() else ""


def _bare(word: str) -> str:
    """Less its quotation marks, and any dots between its syllables."""
    return word.strip(_WRAPPING).replace("·", "").replace("‧", "")
