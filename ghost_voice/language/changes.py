"""Reads a change to the table, such as "Dee joins" or "switch to superghost", and "define cabin"."""

from collections.abc import Callable, Iterator, Sequence

from ghost_voice.language.asides import SOMEONE, cores
from ghost_voice.language.letters import Way, run_of, without_start
from ghost_voice.language.phrases import Phrases, TableWordings, plain_words
from ghost_voice.language.templates import Words
from ghost_voice.referee.intents import COMPUTER, Defining, Rearranging
from ghost_voice.rules import GHOST, Change, plain_name

_LONGEST_NAME = 3  # words
_COUNTED = {"letter", "letters", "loss", "losses"}


def read_defining(known: Phrases, words: Words) -> Defining | None:
    for _, slots in known.table.definings.matches(words):
        said = words[slots["word"]]
        if len(said) > 1 and (run := run_of(known, said)):
            return Defining(run.letters)
        if (
            len(said) == 1
            and len(said[0]) > 1
            and _may_be_a_name(known, said)
            and said[0].isascii()
            and said[0].isalpha()
        ):
            return Defining(said[0].upper())
    return None


def read_change(known: Phrases, words: Words, players: Sequence[str]) -> Rearranging | None:
    """As it is spoken. Only a word that is known for a name is one, unless the wording leaves no doubt."""
    words = tuple(each for word in words for each in _uncontracted(known, word, players))
    certain = not {"rename", "name", "joins", "joining", "player"}.isdisjoint(words)
    return _read(known, words, players, lambda place, new: _spoken_name(known, words[place], new and certain))


def read_typed_change(known: Phrases, line: str, players: Sequence[str]) -> Rearranging | None:
    """Any words may be a name, which is kept as it was typed."""
    tokens = [
        each for token in line.replace(",", ", ").split() for each in _uncontracted(known, token, players)
    ]
    words = known.with_apostrophes(tuple(" ".join(plain_words(token)) for token in tokens))
    for core, _ in cores(known, words, tuple(players)):
        start = next(start for start in range(len(words) + 1) if words[start : start + len(core)] == core)

        def name(place: slice, new: bool, start: int = start) -> str:
            typed = tokens[start:][place]
            said = plain_words(" ".join(typed))
            if letters := _spelled_name(known, said):
                return letters
            text = plain_name(" ".join(typed)).strip('.,!?"“”')
            if "," in text or said[:1] in known.before or not _may_be_a_name(known, said):
                return ""
            return text.title() if text.islower() else text

        if change := _read(known, core, players, name):
            return change
    return None


def _read(
    known: Phrases, words: Words, players: Sequence[str], name: Callable[[slice, bool], str]
) -> Rearranging | None:
    """Of several readings, the one whose names are shortest: "Cy", not "Cy for now"."""
    readings = _readings(known, words, players, name)
    return min(readings, key=lambda each: len(each.player + each.other + each.value), default=None)


def _matches(known: Phrases, words: Words) -> Iterator[tuple[tuple[str, str], dict[str, slice]]]:
    yield from known.table.changes.matches(words)
    if rest := without_start(words, known.table.requests):
        shift = len(words) - len(rest)
        for meaning, slots in known.table.changes.matches(rest):
            yield (
                meaning,
                {slot: slice(place.start + shift, place.stop + shift) for slot, place in slots.items()},
            )


def _readings(
    known: Phrases, words: Words, players: Sequence[str], name: Callable[[slice, bool], str]
) -> Iterator[Rearranging]:
    for (change, value), slots in _matches(known, words):
        found = {}
        for slot, place in slots.items():
            said = tuple(" ".join(words[place]).split())
            if slot in ("player", "other", "name"):
                found[slot] = _at_the_table(known, said, players) or name(place, slot == "name")
            else:
                found["value"] = _losses(known, said) if slot == "ghost" else _value(known, slot, said)
        if all(found.values()):
            value, other = found.get("value", value), found.get("other", "")
            if change == COMPUTER:
                yield Rearranging(Change.JOIN, COMPUTER, other, value)
            elif change == Change.RENAME:
                yield Rearranging(
                    Change.RENAME, found["player"], value=name(slots["name"], True) or found["name"]
                )
            else:
                yield Rearranging(Change(change), found.get("player") or found.get("name", ""), other, value)


def _uncontracted(known: Phrases, word: str, players: Sequence[str]) -> Words:
    """ "Ben's back" is "Ben is back"."""
    name, said = word.rstrip(".,!?")[:-2], " ".join(plain_words(word))
    if (
        not said.endswith("'s")
        or said in known.vocabulary
        or any(said in plain_words(each) for each in players)
    ):
        return (word,)
    return (word,) if said == "children's" else (name, "is")


def _at_the_table(known: Phrases, said: Words, players: Sequence[str]) -> str:
    said = said[:-1] if said[-1:] == ("is",) else said  # what is left of "Ben's name"
    if exact := next((name for name in players if said in (plain_words(name), known.words_of(name))), ""):
        return exact
    if said[-1:] in (("computer",), ("laptop",)) and said[:-1] in ((), ("the",)):
        return COMPUTER
    letters = run.letters if (run := run_of(known, said)) else None
    return next((name for name in players if letters in (known.mistaken_for(name), name.upper())), "")


def _spoken_name(known: Phrases, said: Words, any_word: bool) -> str:
    if len(said) != 1:
        return _spelled_name(known, said)
    word = said[0]
    if word in known.by_name:  # Dee, Jay and Kay
        return next(
            (each for each in known.letters[known.by_name[word]].alike if each in known.first_names), ""
        ).title()
    unusual = any_word and word.isalpha() and _may_be_a_name(known, said) and word not in known.everyday_talk
    return word.title() if word != SOMEONE and (word in known.first_names or unusual) else ""


def _spelled_name(known: Phrases, said: Words) -> str:
    run = run_of(known, said) if len(said) > 1 else None
    return run.letters.title() if run and len(run.letters) > 1 and run.way is not Way.UNFINISHED else ""


def _may_be_a_name(known: Phrases, said: Words) -> bool:
    return len(said) <= _LONGEST_NAME and known.table.never_names.isdisjoint(said)


def _value(known: Phrases, slot: str, said: Words) -> str:
    digits = slot == "number" and len(said) == 1 and said[0].isdecimal() and len(said[0]) < 4
    return str(int(said[0])) if digits else known.table.values[slot].get(said, "")


def _losses(known: Phrases, said: Words) -> str:
    letters = "".join(said[1:] if said[:1] == ("a",) else said).upper()
    if letters and GHOST.startswith(letters):
        return str(len(letters))
    if said == ("nothing",):
        return "0"
    return (
        _value(known, "number", said[:-1] if _COUNTED.intersection(said[-1:]) else said)
        if said != ("a",)
        else ""
    )


def table_wordings() -> TableWordings:
    from ghost_voice.language import Language

    return Language.load().table
