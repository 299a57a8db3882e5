"""Reads a change to the table, such as "Dee joins" or "switch to superghost", and "define cabin"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ghost_voice.language.asides import SOMEONE, cores
from ghost_voice.language.letters import Way, run_of, without_start
from ghost_voice.language.names import TITLES, letter_as_name, seats_by_words
from ghost_voice.language.phrases import Phrases, plain_words
from ghost_voice.language.templates import Words
from ghost_voice.referee.intents import COMPUTER, ME, Command, Defining, Rearranging, Ruling, Teaming
from ghost_voice.rules import GHOST, Change, Name, find_name

_LONGEST_NAME, _LONGEST_CHANGE = 3, 24  # words
_COUNTED = {"letter", "letters", "loss", "losses"}
_RULINGS = (Command.ALWAYS_ALLOW, Command.NEVER_ALLOW, Command.FORGET_RULING)


@dataclass(frozen=True)
class _Namer:
    """Who the words at some place stand for, or "" for nobody."""

    seated: Callable[[slice], str]
    new: Callable[[slice], str]


def read_about_a_word(known: Phrases, words: Words) -> Defining | Ruling | None:
    for wanted, slots in known.table.definings.matches(words):
        said = words[slots["word"]]
        run = run_of(known, said) if len(said) > 1 else None
        word = run.letters if run else said[0].upper()
        plain = len(said) == 1 and len(word) > 1 and word.isascii() and word.isalpha()
        if run or (plain and _may_be_a_name(known, said)):
            return Ruling(word, wanted) if wanted in _RULINGS else Defining(word, wanted)
    return None


def read_change(known: Phrases, words: Words, players: Sequence[str]) -> Rearranging | Teaming | None:
    """As it is spoken. Only a word that is known for a name is one, unless the wording leaves no doubt."""
    words = tuple(each for word in words for each in _uncontracted(known, word, players))
    certain = not {"rename", "name", "joins", "joining", "player", "team"}.isdisjoint(words)

    def seated(place: slice) -> str:
        return _at_the_table(known, words[place], players) or _spoken_name(known, words[place], False)

    def new(place: slice) -> str:
        return _spoken_name(known, words[place], certain) or _at_the_table(known, words[place], players)

    return _read(known, words, _Namer(seated, new))


def read_typed_change(known: Phrases, line: str, players: Sequence[str]) -> Rearranging | Teaming | None:
    """Any words may be a name, which is kept as it was typed."""
    tokens = [
        each for token in line.replace(",", ", ").split() for each in _uncontracted(known, token, players)
    ]
    if len(tokens) > _LONGEST_CHANGE:
        return None
    words = known.with_apostrophes(tuple(" ".join(plain_words(token)) for token in tokens))
    for core, _ in cores(known, words, tuple(players)):
        start = next(start for start in range(len(words) + 1) if words[start : start + len(core)] == core)
        if change := _read(known, core, _typed_namer(known, tokens[start:], players)):
            return change
    return None


def _typed_namer(known: Phrases, tokens: list[str], players: Sequence[str]) -> _Namer:
    def typed(place: slice) -> tuple[str, Words]:
        text = Name(" ".join(tokens[place])).strip(',!?"“”')
        return text if text.count(".") > 1 else text.strip("."), plain_words(text)  # J.J. keeps its stops

    def as_written(place: slice) -> str:
        text, said = typed(place)
        if "." not in text and (letters := _spelled_name(known, said)):
            return letters
        aside = said[:1] in known.before or (len(said) > 1 and said[-1:] in known.after)
        if "," in text or aside or not _may_be_a_name(known, said):
            return ""
        return text.title() if text.islower() else text

    def seated(place: slice) -> str:
        text, said = typed(place)
        text = text.removesuffix(" is")  # what is left of "Ben's name"
        found = (
            find_name(text, players)
            if said[:1] not in known.before and text.lower() not in known.never_names
            else ""
        )
        return found or _at_the_table(known, said, players) or as_written(place)

    return _Namer(seated, lambda place: as_written(place) or _at_the_table(known, typed(place)[1], players))


def _read(known: Phrases, words: Words, namer: _Namer) -> Rearranging | Teaming | None:
    """Of several readings, the one whose names are shortest: "Cy", not "Cy for now"."""

    def length(each: Rearranging | Teaming) -> int:
        return len(
            "".join(each.names) if isinstance(each, Teaming) else each.player + each.other + each.value
        )

    return (
        min(_readings(known, words, namer), key=length, default=None)
        if len(words) <= _LONGEST_CHANGE
        else None
    )


def _matches(known: Phrases, words: Words) -> Iterator[tuple[tuple[str, str], dict[str, slice]]]:
    yield from known.table.changes.matches(words)
    if rest := without_start(words, known.table.requests):
        shift = len(words) - len(rest)
        for meaning, slots in known.table.changes.matches(rest):
            yield (
                meaning,
                {slot: slice(place.start + shift, place.stop + shift) for slot, place in slots.items()},
            )


def _readings(known: Phrases, words: Words, namer: _Namer) -> Iterator[Rearranging | Teaming]:
    for (change, value), slots in _matches(known, words):
        if change == Change.TEAM:
            names = [name for place in slots.values() for name in _members(words, place, namer)]
            if len(names) > 1 and all(names):
                yield Teaming(tuple(names if "names" in slots else names[::-1]))  # the seat's own name first
            continue
        found = {}
        for slot, place in slots.items():
            said = tuple(" ".join(words[place]).split())
            if slot == "player" and change == Change.HINTS and said == ("me",):
                found[slot] = ME
            elif slot in ("player", "other", "name"):
                found[slot] = namer.new(place) if slot == "name" else namer.seated(place)
            else:
                found["value"] = _losses(known, said) if slot == "ghost" else _value(known, slot, said)
        if all(found.values()):
            value, other = found.get("value", value), found.get("other", "")
            if change == COMPUTER:
                yield Rearranging(Change.JOIN, COMPUTER, other, value)
            elif change == Change.RENAME:
                yield Rearranging(Change.RENAME, found["player"], value=found["name"])
            else:
                yield Rearranging(Change(change), found.get("player") or found.get("name", ""), other, value)


def _members(words: Words, place: slice, namer: _Namer) -> Iterator[str]:
    """Parted by "and", by commas, or in speech by nothing."""
    start = place.start
    for stop in range(place.start, place.stop + 1):
        if stop == place.stop or words[stop] == "and":
            if whole := stop > start and namer.new(slice(start, stop)):
                yield whole
            else:
                yield from (namer.new(slice(each, each + 1)) for each in range(start, stop))
            start = stop + 1


def _uncontracted(known: Phrases, word: str, players: Sequence[str]) -> Words:
    """ "Ben's back" is "Ben is back"."""
    if "'" not in word and "’" not in word:
        return (word,)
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
    if seat := seats_by_words(known, tuple(players)).get(said):
        return seat
    if said[-1:] in (("computer",), ("laptop",)) and said[:-1] in ((), ("the",)):
        return COMPUTER
    letters = run.letters if (run := run_of(known, said)) else None
    return next((name for name in players if letters in (known.mistaken_for(name), name.upper())), "")


def _spoken_name(known: Phrases, said: Words, any_word: bool) -> str:
    if len(said) == 2 and said[0] in TITLES and (name := _spoken_name(known, said[1:], any_word)):
        return f"{said[0].title()} {name}"
    if len(said) != 1:
        spelled = _spelled_name(known, said)
        return known.run_together.get(spelled.upper(), spelled)
    word = said[0]
    if word in known.by_name:
        return letter_as_name(known, word)
    unusual = (
        any_word and word.isalpha() and word not in known.never_names and word not in known.everyday_talk
    )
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
    counted = said[:-1] if _COUNTED.intersection(said[-1:]) else said
    return _value(known, "number", counted) if said != ("a",) else ""
