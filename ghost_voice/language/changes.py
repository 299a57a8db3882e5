"""Reads a change to the table, such as "Dee joins" or "switch to superghost", and "define cabin"."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ghost_voice.language.asides import SOMEONE, cores
from ghost_voice.language.letters import Way, spelled, without_start
from ghost_voice.language.phrases import phrases, plain_words, table
from ghost_voice.language.templates import Patterns, Words, expand
from ghost_voice.referee.intents import COMPUTER, Defining, Rearranging
from ghost_voice.rules import GHOST, Change, plain_name

_VALUES = ("level", "variant", "list", "number")
_LONGEST_NAME = 3  # words
_COUNTED = {"letter", "letters", "loss", "losses"}


class TableWordings:
    def __init__(self) -> None:
        entries = table("table")
        self.parts = table("parts")["parts"] | entries["parts"]
        self.changes = Patterns(
            (words, (each["change"], each.get("value", "")))
            for each in entries["change"]
            for words in expand(each["say"], self.parts)
        )
        self.requests = sorted(expand(entries["request"]["say"], self.parts), key=len, reverse=True)
        self.definings = Patterns((words, None) for words in expand(entries["define"]["say"], self.parts))
        self.values = {
            slot: {words: value for value, each in entries[slot].items() for words in expand(each, {})}
            for slot in _VALUES
        }
        self.never_names = frozenset(entries["never"]["names"])


table_wordings = cache(TableWordings)


def read_defining(words: Words) -> Defining | None:
    for _, slots in table_wordings().definings.matches(words):
        said = words[slots["word"]]
        if len(said) > 1 and (run := spelled(said)):
            return Defining(run.letters)
        if (
            len(said) == 1
            and len(said[0]) > 1
            and _may_be_a_name(said)
            and said[0].isascii()
            and said[0].isalpha()
        ):
            return Defining(said[0].upper())
    return None


def read_change(words: Words, players: Sequence[str]) -> Rearranging | None:
    """As it is spoken. Only a word that is known for a name is one, unless the wording leaves no doubt."""
    words = tuple(each for word in words for each in _uncontracted(word, players))
    certain = not {"rename", "name", "joins", "joining", "player"}.isdisjoint(words)
    return _read(words, players, lambda place, new: _spoken_name(words[place], new and certain))


def read_typed_change(line: str, players: Sequence[str]) -> Rearranging | None:
    """Any words may be a name, which is kept as it was typed."""
    tokens = [each for token in line.replace(",", ", ").split() for each in _uncontracted(token, players)]
    words = phrases().with_apostrophes(tuple(" ".join(plain_words(token)) for token in tokens))
    for core, _ in cores(words, tuple(players)):
        start = next(start for start in range(len(words) + 1) if words[start : start + len(core)] == core)

        def name(place: slice, new: bool, start: int = start) -> str:
            typed = tokens[start:][place]
            said = plain_words(" ".join(typed))
            if letters := _spelled_name(said):
                return letters
            text = plain_name(" ".join(typed)).strip('.,!?"“”')
            if "," in text or said[:1] in phrases().before or not _may_be_a_name(said):
                return ""
            return text.title() if text.islower() else text

        if change := _read(core, players, name):
            return change
    return None


def _read(words: Words, players: Sequence[str], name: Callable[[slice, bool], str]) -> Rearranging | None:
    """Of several readings, the one whose names are shortest: "Cy", not "Cy for now"."""
    readings = _readings(words, players, name)
    return min(readings, key=lambda each: len(each.player + each.other + each.value), default=None)


def _matches(words: Words) -> Iterator[tuple[tuple[str, str], dict[str, slice]]]:
    known = table_wordings()
    yield from known.changes.matches(words)
    if rest := without_start(words, known.requests):
        shift = len(words) - len(rest)
        for meaning, slots in known.changes.matches(rest):
            yield (
                meaning,
                {slot: slice(place.start + shift, place.stop + shift) for slot, place in slots.items()},
            )


def _readings(
    words: Words, players: Sequence[str], name: Callable[[slice, bool], str]
) -> Iterator[Rearranging]:
    for (change, value), slots in _matches(words):
        found = {}
        for slot, place in slots.items():
            said = tuple(" ".join(words[place]).split())
            if slot in ("player", "other", "name"):
                found[slot] = _at_the_table(said, players) or name(place, slot == "name")
            else:
                found["value"] = _losses(said) if slot == "ghost" else _value(slot, said)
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


def _uncontracted(word: str, players: Sequence[str]) -> Words:
    """ "Ben's back" is "Ben is back"."""
    name, said = word.rstrip(".,!?")[:-2], " ".join(plain_words(word))
    if (
        not said.endswith("'s")
        or said in phrases().vocabulary
        or any(said in plain_words(each) for each in players)
    ):
        return (word,)
    return (word,) if said == "children's" else (name, "is")


def _at_the_table(said: Words, players: Sequence[str]) -> str:
    known = phrases()
    said = said[:-1] if said[-1:] == ("is",) else said  # what is left of "Ben's name"
    if exact := next((name for name in players if said in (plain_words(name), known.words_of(name))), ""):
        return exact
    if said[-1:] in (("computer",), ("laptop",)) and said[:-1] in ((), ("the",)):
        return COMPUTER
    letters = run.letters if (run := spelled(said)) else None
    return next((name for name in players if letters in (known.mistaken_for(name), name.upper())), "")


def _spoken_name(said: Words, any_word: bool) -> str:
    known = phrases()
    if len(said) != 1:
        return _spelled_name(said)
    word = said[0]
    if word in known.by_name:  # Dee, Jay and Kay
        return next(
            (each for each in known.letters[known.by_name[word]].alike if each in known.first_names), ""
        ).title()
    unusual = any_word and word.isalpha() and _may_be_a_name(said) and word not in known.everyday_talk
    return word.title() if word != SOMEONE and (word in known.first_names or unusual) else ""


def _spelled_name(said: Words) -> str:
    run = spelled(said) if len(said) > 1 else None
    return run.letters.title() if run and len(run.letters) > 1 and run.way is not Way.UNFINISHED else ""


def _may_be_a_name(said: Words) -> bool:
    return len(said) <= _LONGEST_NAME and table_wordings().never_names.isdisjoint(said)


def _value(slot: str, said: Words) -> str:
    digits = slot == "number" and len(said) == 1 and said[0].isdecimal() and len(said[0]) < 4
    return str(int(said[0])) if digits else table_wordings().values[slot].get(said, "")


def _losses(said: Words) -> str:
    letters = "".join(said[1:] if said[:1] == ("a",) else said).upper()
    if letters and GHOST.startswith(letters):
        return str(len(letters))
    if said == ("nothing",):
        return "0"
    return _value("number", said[:-1] if _COUNTED.intersection(said[-1:]) else said) if said != ("a",) else ""
