"""Reads an answer at set-up."""

from collections.abc import Iterator
from dataclasses import replace

from ghost_voice.language.names import TITLES, is_hum, seats_by_words
from ghost_voice.language.phrases import NUMBERS, Phrases
from ghost_voice.language.templates import Frames, Words
from ghost_voice.referee.expectation import Expectation, Stage

# Any word is a name after one of these. Elsewhere, "I'm hungry" would seat someone.
_INTRODUCING = {"name", "name's", "names", "call", "called"}


def corrected_names(known: Phrases, words: Words, expectation: Expectation) -> Iterator[Words]:
    """What may be meant in place of the name that was just read back, the shortest first."""
    if not expectation.last_name:
        return
    wrong = ("not", *known.words_of(expectation.last_name))
    place = next((each for each in range(len(words)) if words[each : each + len(wrong)] == wrong), None)
    rest = words if place is None else words[:place] + words[place + len(wrong) :]
    found = [each for _, each in known.name_corrections.fillings(rest)]
    if place is not None:
        found += [each for _, each in known.names.fillings(rest)]
    # "No, Ghost" answers the question that is open.
    answers = known.choices.get(expectation.stage, {})
    yield from (each for each in sorted(found, key=len) if each not in answers)


def read_corrected_name(known: Phrases, words: Words, expectation: Expectation) -> str | None:
    for each in corrected_names(known, words, expectation):
        if name := read_choice(known, each, replace(expectation, stage=Stage.NAME)):
            return name
    return None


def read_recount(known: Phrases, words: Words, expectation: Expectation) -> str | None:
    if expectation.stage not in (Stage.NAME, Stage.LEVEL, Stage.VARIANT) or words[:2] == ("no", "one"):
        return None
    if words[-2:-1] == ("not",) and _number(words[-1:]):  # "four, not three"
        return _count(known.counts, words[:-2]) or _count(known.recounts, words[:-2])
    return _count(known.recounts, words)


def read_starter(known: Phrases, words: Words, expectation: Expectation) -> str | None:
    if expectation.stage not in (Stage.LEVEL, Stage.VARIANT):
        return None
    seats = seats_by_words(known, expectation.names)
    return next((seats[each] for _, each in known.starters.fillings(words) if each in seats), None)


def _count(frames: Frames, words: Words) -> str | None:
    return next(filter(None, (_number(filling) for _, filling in frames.fillings(words))), None)


def _number(words: Words) -> str | None:
    word = " ".join(words)
    return str(NUMBERS.index(word) + 1) if word in NUMBERS else word if word.isdecimal() else None


def read_choice(known: Phrases, words: Words, expectation: Expectation) -> str | None:
    stage = expectation.stage
    if words in known.choices[stage]:
        return known.choices[stage][words]
    if stage is Stage.COUNT and (count := _count(known.counts, words)):
        return count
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
            lists = (regulars, known.first_names, known.rarer_names)
            if names and (introduced or all(any(name in each for each in lists) for name in names)):
                titled = len(filling) == 2 and filling[0] in TITLES and filling[1] not in TITLES  # Grandma Jo
                return (" " if titled else ", ").join(regulars.get(name, name.capitalize()) for name in names)
    return None
