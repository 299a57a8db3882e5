"""Reads an answer at set-up."""

from ghost_voice.language.names import TITLES, is_hum
from ghost_voice.language.phrases import NUMBERS, Phrases
from ghost_voice.language.templates import Words
from ghost_voice.referee.expectation import Expectation, Stage

# Any word is a name after one of these. Elsewhere, "I'm hungry" would seat someone.
_INTRODUCING = {"name", "name's", "names", "call", "called"}


def read_choice(known: Phrases, words: Words, expectation: Expectation) -> str | None:
    stage = expectation.stage
    if words in known.choices[stage]:
        return known.choices[stage][words]
    if stage is Stage.COUNT:
        for _, (number, *more) in known.counts.fillings(words):
            if not more and (number in NUMBERS or number.isdecimal()):
                return str(NUMBERS.index(number) + 1) if number in NUMBERS else number
    if stage in (Stage.COUNT, Stage.NAME):
        regulars = {" ".join(known.words_of(name)): name for name in expectation.names}
        for _, filling in known.names.fillings(words):
            if stage is Stage.COUNT and "and" not in filling:  # everyone's names answer that too
                continue
            if " ".join(filling) in regulars:
                return regulars[" ".join(filling)]
            names = [word for word in filling if word != "and"]
            introduced = len(names) == 1 and names[0].isalpha() and _INTRODUCING & (set(words) - set(names))
            if introduced and (names[0] in known.never_names or is_hum(names[0])):
                continue
            if names and (introduced or all(name in regulars or name in known.first_names for name in names)):
                titled = len(filling) == 2 and filling[0] in TITLES and filling[1] not in TITLES  # Grandma Jo
                return (" " if titled else ", ").join(regulars.get(name, name.capitalize()) for name in names)
    return None
