"""What could be a person's name, and which words call a seat."""

import re
from functools import lru_cache

from ghost_voice.language.phrases import Phrases, plain_words
from ghost_voice.language.templates import Words
from ghost_voice.rules import Name, find_name

# With the name after it, one of these makes one name and not two.
TITLES = frozenset(
    "grandma grandpa granny grandad nana auntie aunt aunty uncle cousin mr mrs miss ms dr".split()  # noqa: SIM905
)
_HUM = re.compile("h*m+|[ue]+[hmr]+m*|[ao]+h+|(ha|he){2,}h?")


def is_hum(word: str) -> bool:
    """However long it is drawn out."""
    return len(word) > 1 and bool(_HUM.fullmatch(word))


def letter_as_name(known: Phrases, word: str) -> str:
    """Dee, Jay or Kay, if the word is the letter that sounds like one."""
    alike = known.letters[known.by_name[word]].alike if word in known.by_name else ()
    return next((each for each in alike if each in known.first_names), "").title()


def as_typed(name: str, line: str) -> str:
    """With the accents and capitals that the line gave it, which tell José from Jose."""
    wanted, typed = plain_words(name), re.findall(r"\w+(?:['’](?![sS]\b)\w+)?", line)
    runs = (" ".join(typed[start : start + len(wanted)]) for start in range(len(typed)))
    found = next((run for run in runs if wanted and plain_words(run) == wanted), "")
    if not found or name.islower() or (found.isascii() and (found.islower() or not name.istitle())):
        return name
    return found.title() if found.islower() else found


@lru_cache(64)
def seats_by_words(known: Phrases, names: tuple[str, ...]) -> dict[Words, str]:
    """Every way to call one seat, or one member of a team: in full, with no punctuation, or by one word."""
    seats: dict[Words, str] = {}
    people = [member for name in names for member in Name(name).members]
    for name in people:
        clippings = (each for each in known.first_names if name.key.startswith(each))
        for word in (*name.bare_words, *clippings):
            if len(word) > 1 and word not in known.never_names and find_name(word, names) == name:
                seats[word,] = name
    for name in (*people, *map(Name, names)):
        for words in (known.words_of(name), plain_words(name), ("".join(name.bare_words),)):
            if len("".join(words)) > 1 and find_name(" ".join(words), names) == name:
                seats[words] = name
    return seats
