"""Which senses of a clean word, and which examples, are fit to say.

WordNet marks few of its unfit senses, and its versions word them differently. So a sense is also judged by
its wording, by what it is a kind of, and by the list in `unfit/senses.txt`.
"""

import re
from enum import IntEnum
from functools import cache
from pathlib import Path

from ghost_voice import bundled
from ghost_voice.lexicon.manners import is_slur, is_unfit_text
from ghost_voice.lexicon.meanings.glosses import definition
from ghost_voice.lexicon.meanings.synsets import Sense, Synset, Synsets


class Fit(IntEnum):
    ANYONE = 0
    ADULTS = 1
    NOBODY = 2


_PEOPLE, _CREATURES = 18, (5, 13)  # lexicographers' files: the second are animals and food
_USUAL = 3  # uses in the texts that WordNet's makers counted
_MARKS = {"obscenity": Fit.ADULTS, "ethnic_slur": Fit.NOBODY, "disparagement": Fit.NOBODY}
_DEMEANING = re.compile(
    r"(offensive|derogatory|disparaging|pejorative|dismissive|contemptuous|insulting|derisive)( and \w+)? "
    r"(terms?|names?|words?|slang|reference|epithet)|^\([^)]*(offensive|derogat|disparag|pejorat|slur)"
    r"|now considered offensive|term of (abuse|contempt|disparagement)|subnormal intell|feeble-?minded"
    r"|mental(ly)? (retard|deficien|defect)|effemina|insane asylum|unciviliz|primitive (people|tribe|race)"
    r"|\bsavages\b"
)
_OF_WOMEN = re.compile(r"\b(wom[ae]n|girls?)\b")
_JUDGING = re.compile(
    r"ugly|attractive|pretty|voluptuous|seduct|unpleasant|tempered|scold|nagging|spiteful|malicious|immoral"
    r"|shameless|scheming|domineering|aggressive|dirty|frenzied|flirt|chaste|bosom|talks too much|slang"
    r"|informal terms"
)
_OF_SEX = "appeal|organ|act|object|partner|life|change|gland|drive|trade"
_FOR_ADULTS = re.compile(
    rf"\b(obscene|vulgar) (term|slang|word)|\((obscene|vulgar)|\bsex[ -]({_OF_SEX})|\bamorous advances"
    r"|\bma[dk]e love|\bin heat\b|\bunchaste|\bwanton\b|\bvoluptu|\bsensual|\bharem\b|street names?"
)
_BIOLOGY = re.compile(
    r"\bsex (chromosome|cell|hormone)s?|\bsexual(ly)? (reproduc|produced|spore|matur|fusion)\w*"
    r"|\bsperm (whale|oil)"
)
_GENDER = re.compile(
    r"\b(either|same|opposite|one|one's|which|both|the|two|male|female|basis of|regardless of) sex(es)?\b"
    rf"(?![ -]({_OF_SEX}|cell|chromosome|hormone))"
)
# A word that WordNet means innocently, and one that can be said in its place.
_REWORDED = {
    "ass": "donkey", "asses": "donkeys", "cock": "rooster", "cocks": "roosters", "retard": "slow",
    "retards": "slows", "queer": "strange", "chink": "crack", "erection": "building", "horny": "hard",
    "erectile ": "", "sod": "turf", "perverts": "twists", "wanton": "pointless", "seduces": "tempts",
    "cripples or ": "", "crippled or ": "", "spermatozoa": "male cells", "bunghole": "hole",
    "Mongol": "Mongolian", "Eskimo": "Inuit",
}  # fmt: skip
_TO_REWORD = re.compile(rf"\b({'|'.join(_REWORDED)})\b")
# There are always other examples, so these need not be chanced.
_GRIM = re.compile(
    r"\b(murder|kill|suicid|tortur|stab(s|bed|bing)?\b|strangl|slaughter|massacr|corpse|behead|lynch|execut"
    r"|terroris|hitler|bomb|shot\b|abus|abortion|pregnan|naked|nude|undress|breast|bosom|lover|mistress|sex"
    r"|affair\b|sle(pt|eps?|eping) (with|around|together)|in(to)? bed|kiss|drunk|booze|liquor|whiske?y|vodka"
    r"|drug|cocaine|heroin\b|marijuana|dope|addict|hell\b|bloody|stupid|idiot|ugly|fat\b|slave|insane|crazy"
    r"|lunatic|raci[as]|blacks|whites|(black|white) (m[ae]n|wom[ae]n|people|folk|child)|jew(s|ish)?\b|arab"
    r"|muslim|indecen|indian|orient(al)?s?\b|gays?\b|lesbian|homosex|obscen|vulgar|intima"
    r"|screw|beat (up|his|her))"
)


def reworded(text: str) -> str:
    return _TO_REWORD.sub(lambda found: _REWORDED[found[0]], _with_gender(text))


def fit(sense: Sense, synsets: Synsets) -> Fit:
    if sense.synset.field == _PEOPLE and _likens_to_a_creature(sense, synsets):
        return Fit.NOBODY
    place = sense.synset.words.index(sense.word) + 1
    marks = (
        _MARKS.get(word, Fit.ANYONE)
        for each in sense.synset.pointers
        if each.mark == ";u" and each.source in (0, place)
        for word in synsets.at(each.part, each.offset).words
    )
    return max(_by_wording(sense.synset), _by_list(sense.synset, synsets), *marks)


def fit_example(example: str) -> bool:
    text = example.lower()
    unkind = _OF_WOMEN.search(text) and _JUDGING.search(text)
    doubtful = any(each.search(text) for each in (_GRIM, _FOR_ADULTS, _DEMEANING))
    return not (unkind or doubtful or is_unfit_text(text))


def _with_gender(text: str) -> str:
    return _GENDER.sub(lambda found: f"{found[1]} gender{'s' if found[2] else ''}", text)


def _likens_to_a_creature(sense: Sense, synsets: Synsets) -> bool:
    """As a person is called a whale or a peach, unless that use is as usual as KID's."""
    fields = (each.synset.field for each in synsets.senses(sense.word, "noun"))
    borrowed = sense.synset.words[0] != sense.word and synsets.uses(sense) < _USUAL
    return borrowed and any(field in _CREATURES for field in fields)


def _by_wording(synset: Synset) -> Fit:
    text, of_people = definition(synset.gloss), synset.field == _PEOPLE
    text = _BIOLOGY.sub("", (_with_gender(text) if of_people else reworded(text)).lower())
    if _DEMEANING.search(text) or is_unfit_text(text, adults=True):
        return Fit.NOBODY
    if of_people and any(is_slur(word.upper()) for word in synset.words):
        return Fit.NOBODY
    if of_people and _OF_WOMEN.search(text) and _JUDGING.search(text):
        return Fit.NOBODY
    return Fit.ADULTS if _FOR_ADULTS.search(text) or is_unfit_text(text) else Fit.ANYONE


def _by_list(synset: Synset, synsets: Synsets, seen: tuple[int, ...] = ()) -> Fit:
    """A listed sense stands for every kind of it too."""
    own = (listed().get(synsets.key(word, synset), Fit.ANYONE) for word in synset.words)
    parents = synsets.linked(synset, "&" if synset.kind == "s" else "@")
    seen = (*seen, synset.offset)  # two of 3.0's verbs are each a kind of the other
    return max(
        *own, *(_by_list(each, synsets, seen) for each in parents if each.offset not in seen), Fit.ANYONE
    )


@cache
def listed() -> dict[str, Fit]:
    keys = bundled.entries(Path(__file__).parent.with_name("unfit") / "senses.txt")
    return {key.lstrip("!"): Fit.NOBODY if key.startswith("!") else Fit.ADULTS for key in keys}
