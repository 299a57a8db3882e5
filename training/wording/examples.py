"""Turns families of wordings into lines as they are typed or heard, each with its kind and its slots.

A capital slot is one that the model must find, and a small one is the same sort of thing in passing:
{L} and {X} letters, wanted and unwanted; {P} and {O} players; {N} a new name, and {NN} several; {D} a number;
{W} a word, and {S} its spelling; {V} a level; {B} a word list. {F} is the fragment, {FL} and {f} are that
with the letter as a word and spelled, and {last} is the last round's word.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from ghost_voice import bundled, lexicon
from ghost_voice.language import Language
from ghost_voice.language.model.kinds import KINDS, TALK
from ghost_voice.language.model.marks import Slot
from ghost_voice.language.names import TITLES
from ghost_voice.language.templates import Words
from ghost_voice.lexicon.shipped import tier
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.rules import ALPHABET
from training.wording.families import FOLDER, Family, Split, mishearings, one_of, synonyms
from training.wording.situations import Situations

_SLOT = re.compile(r"\{(\w+)\}")
_TALK_SHARE = 0.44
# Said in most games, so worth more than their number of wordings.
_WEIGHTS = {
    "letter": 2.6,
    "challenge": 1.3,
    "correction": 1.4,
    "name": 3.0,
    "unclear": 1.5,
    "several names": 3.0,
    "pause": 1.3,
    "undo": 1.2,
    "repeat": 1.2,
    "count": 2.0,
    "defence": 1.5,
    "yes": 1.6,
    "no": 1.6,
}
_BY_EAR = {"ear": 1.0, "overheard": 0.85, "typed": 0.0}  # the share that is heard, and otherwise half
_MENDING = ("correction", "not that letter")
_SAID_TO_IT = frozenset(KINDS) - {TALK, "letter", "correction", "not that letter", "defence", "name"}
# Beside an answer or a name, "I don't think so" is no idle remark.
_WITH_REMARKS = frozenset(KINDS) - {"yes", "no", "neither", "done", "name", "several names", "unclear"}
_PADDING = (
    "just",
    "really",
    "now",
    "actually",
    "um",
    "uh",
    "like",
    "please",
    "maybe",
    "then",
    "quickly",
    "all",
)

# Words that one wording has where another like it has none, or a different one.
_SLIGHT = (
    "the",
    "that",
    "this",
    "it",
    "one",
    "to",
    "of",
    "for",
    "on",
    "in",
    "at",
    "with",
    "up",
    "there",
    "here",
    "us",
    "just",
)


@dataclass(frozen=True)
class Example:
    words: Words
    expectation: Expectation
    by_ear: bool
    kind: str
    slots: dict[Slot, str]
    family: Family


class Writer:
    def __init__(self, language: Language, seed: int) -> None:
        self._known, self._rng = language, random.Random(seed)
        self._words = [word for word in (*tier(10), *tier(20), *tier(35)[::6]) if 3 < len(word) < 10]
        self._short_words = [
            word.upper() for word in language.decoys if len(word) in (3, 4) and word.isalpha()
        ]
        self._by_initial = {
            letter: [word for word in self._words if word[0] == letter] for letter in ALPHABET
        }
        self._names = [*language.first_names, *bundled.entries(FOLDER / "names.txt")]
        # "Add my friend Dee" is told from a move by its other words alone, so it takes more examples.
        self._letterlike_names = [name for name in self._names if name in language.by_sound]
        tables = [tuple(name.title() for name in self._rng.sample(self._names, 4)) for _ in range(40)]
        self._situations = Situations(lexicon.shipped("common"), tables, self._rng)
        self._number_words: dict[str, str] = {
            number: word for word, number in reversed(language.table.numbers.items())
        }

    def examples(self, families: list[Family], count: int) -> Iterator[Example]:
        wordings = [(family, wording) for family in families for wording in family.wordings]
        weights = [_weight(family, wording) for family, wording in wordings]
        talk = sum(weight for weight, each in zip(weights, wordings, strict=True) if each[0].kind == TALK)
        scale = _TALK_SHARE / (1 - _TALK_SHARE) * (sum(weights) - talk) / talk
        weights = [
            w * scale if each[0].kind == TALK else w for w, each in zip(weights, wordings, strict=True)
        ]
        alike: dict[tuple[str, str], list[str]] = {}
        for family, wording in wordings:
            alike.setdefault((family.kind, family.situation), []).append(wording)
        for family, wording in self._rng.choices(wordings, cum_weights=list(accumulate(weights)), k=count):
            text = self._varied(family.kind, wording, alike[family.kind, family.situation])
            yield self._example(family, text, True)

    def muddles(self, families: list[Family], count: int) -> Iterator[Example]:
        """Talk that a recognizer has garbled: the game's own words, in an order that means nothing."""
        rng = self._rng
        for _ in range(count):
            wordings = (rng.choice(each.wordings) for each in rng.choices(families, k=3))
            text = " ".join(one_of(each, rng) for each in wordings)
            words = _SLOT.sub(lambda found: "{l}" if found[1] in "LXl" else "", text).split()
            muddle = " ".join(rng.sample(words, min(len(words), rng.randint(4, 8))))
            yield self._example(Family(TALK, "overheard", (muddle,), Split.TRAINING), muddle, False)

    def as_written(self, families: list[Family], times: int) -> Iterator[Example]:
        """Each first wording so many times, with only its slots and its moment changing."""
        return (self._example(each, each.wordings[0], False) for each in families for _ in range(times))

    def _example(self, family: Family, text: str, garbled: bool) -> Example:
        rng, kind = self._rng, family.kind
        word = rng.choice(self._short_words if "{FL}" in text and rng.random() < 0.7 else self._words)
        about_fragment = bool(re.search(r"\{(F|FL|f)\}", text))
        # Any word may happen to fit the fragment.
        own = [each.upper() for each in text.split() if len(each) > 2 and each.isalpha()]
        if own and kind != "defence" and not about_fragment and rng.random() < 0.12:
            word = rng.choice(own)
        least = 1 + about_fragment + (about_fragment and kind in _MENDING)
        expectation = self._situations.one_for(kind, family.situation, word, least)
        if kind == "not that letter" and rng.random() < 0.5:
            expectation = replace(expectation, mendable=None)
        by_ear = rng.random() < _BY_EAR.get(family.situation, 0.5)
        slots: dict[Slot, str] = {}
        text = _SLOT.sub(lambda found: self._filling(found[1], kind, word, expectation, by_ear, slots), text)
        words = self._garbled(text.lower().split(), by_ear) if garbled else text.lower().split()
        return Example(tuple(words), expectation, by_ear, kind, slots, family)

    def _varied(self, kind: str, wording: str, alike: list[str]) -> str:
        rng = self._rng
        if not KINDS[kind].slots and "{NN}" not in wording and rng.random() < 0.1:  # people say it twice over
            wording = f"{wording} {rng.choice(alike)}"
        words = one_of(self._dressed(wording, kind), rng).split()
        for place, word in enumerate(words):
            if word in synonyms() and len(words) > 1 and rng.random() < 0.12:
                words[place] = rng.choice(synonyms()[word])
            elif word in _SLIGHT and len(words) > 3 and rng.random() < 0.06:
                words[place] = rng.choice(_SLIGHT) if rng.random() < 0.4 else ""
        return " ".join(words)

    def _dressed(self, wording: str, kind: str) -> str:
        """Talk gets the same trimmings, so that they mean nothing. Only hailing the referee tells."""
        chance = self._rng.random
        if (kind in _SAID_TO_IT and chance() < 0.06) or (kind == TALK and chance() < 0.03):
            wording = f"<to_it> {wording}"
        if kind in _SAID_TO_IT and chance() < 0.05:
            wording = f"<address> {wording}"
        if kind in _WITH_REMARKS and chance() < 0.09:
            wording = self._rng.choice(["<remark> {}", "<remark> {}", "{} <remark>", "{} <tag>"]).format(
                wording
            )
        if chance() < 0.22:
            wording = f"<lead> {wording}"
        return f"{wording} <tail>" if chance() < 0.16 else wording

    def _filling(
        self, slot: str, kind: str, word: str, expected: Expectation, by_ear: bool, slots: dict[Slot, str]
    ) -> str:
        rng, table = self._rng, self._known.table
        fragment = (kind in _MENDING and expected.mendable) or expected.fragment or word[:2]
        match slot:
            case "L" | "FL" | "f":
                letter = slots.setdefault(
                    Slot.LETTER, self._any_letter(word[len(fragment) :][:1] if slot == "FL" else "")
                )
                if slot == "L":
                    return self._letter(letter, by_ear)
                return fragment + letter if slot == "FL" else " ".join(fragment + letter)
            case "X":
                last = expected.fragment[-1:] if expected.mendable is not None else ""
                return self._letter(slots.setdefault(Slot.UNWANTED, last or rng.choice(ALPHABET)), by_ear)
            case "l":
                return self._letter(rng.choice(ALPHABET), by_ear)
            case "F":
                return (
                    fragment
                    if rng.random() < 0.25
                    else " ".join(self._named(each, by_ear) for each in fragment)
                )
            case "P" | "O":
                return slots.setdefault(
                    Slot.PLAYER if slot == "P" else Slot.OTHER, expected.names[slot == "O"]
                )
            case "p" if expected.stage.seated:
                return rng.choice(expected.names[2:] if Slot.PLAYER in KINDS[kind].slots else expected.names)
            case "p":  # at set-up any name would be an answer
                return rng.choice(self._names) if expected.stage is Stage.OFFER else ""
            case "n":
                return rng.choice(self._names)
            case "N":
                names = self._letterlike_names if rng.random() < 0.1 else self._names
                return self._name(slots.setdefault(Slot.NAME, rng.choice(names).title()), by_ear)
            case "NN":
                *some, final = rng.sample(
                    [*expected.names, *rng.sample(self._names, 4)], rng.choice([2, 2, 3, 4])
                )
                return f"{' '.join(some)} {rng.choice(['and', 'and', 'and', 'then', ''])} {final}"
            case "D" | "d":
                number = str(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8]))
                number = slots.setdefault(Slot.NUMBER, number) if slot == "D" else number
                return self._number(number, by_ear and expected.stage is Stage.COUNT)
            case "W" | "S" | "last":
                chosen = word if kind == "defence" or slot == "last" else rng.choice(self._words)
                chosen = slots.setdefault(Slot.DEFENCE if kind == "defence" else Slot.WORD, chosen)
                return " ".join(chosen) if slot == "S" else chosen
            case "V" | "B":
                which = Slot.LEVEL if slot == "V" else Slot.LIST
                said, slots[which] = rng.choice(list(table.values[which].items()))
                return " ".join(said)
            case "w":
                return rng.choice(self._words)
        raise ValueError(f"There is no slot {{{slot}}}")

    def _any_letter(self, likely: str) -> str:
        """Those that are also words are the hard ones, so they come up more."""
        return self._rng.choice(ALPHABET + "AABBCIIORRRTUUUYY" + likely * 80)

    def _letter(self, letter: str, by_ear: bool) -> str:
        rng, sounds = self._rng, self._known.letters[letter]
        way, name = rng.random(), self._named(letter, by_ear)
        if way < 0.04:
            return sounds.nato
        if way < 0.1:
            example = rng.choice(
                [*sounds.examples, *rng.sample(self._by_initial[letter] or sounds.examples, 1)]
            )
            return f"{name} {rng.choice(['as in', 'as in', 'for', 'like'])} {example}"
        return f"{letter} {name}" if way < 0.13 else name

    def _named(self, letter: str, by_ear: bool) -> str:
        known = self._known
        alike = [each for each in known.letters[letter].alike if by_ear or each not in known.everyday_alikes]
        alike += [each for each in alike if each in known.everyday_alikes] * 3
        return (
            self._rng.choice(alike) if alike and self._rng.random() < (0.55 if by_ear else 0.05) else letter
        )

    def _name(self, name: str, by_ear: bool) -> str:
        if by_ear and (letter := self._known.by_sound.get(name.lower())):
            return self._rng.choice([letter, name])
        return f"{self._rng.choice(sorted(TITLES))} {name}" if self._rng.random() < 0.05 else name

    def _number(self, number: str, misheard: bool) -> str:
        alike: list[str] = [word for word, each in self._known.table.number_alikes.items() if each == number]
        if misheard and alike and self._rng.random() < 0.1:
            return self._rng.choice(alike)
        return number if self._rng.random() < 0.3 else self._number_words[number]

    def _garbled(self, words: list[str], by_ear: bool) -> list[str]:
        rng = self._rng
        if not words:
            return ["um"]
        place, slip = rng.randrange(len(words)), rng.random()
        word = words[place]
        if (slip < 0.05 or slip > 0.9) and len(words) > 2:
            words.insert(
                place,
                rng.choice(_PADDING + _SLIGHT) if rng.random() < 0.7 else rng.choice(self._words).lower(),
            )
        elif slip < 0.08 and len(words) > 4 and len(word) > 1:
            del words[place]
        elif 0.09 < slip < 0.1 and place > 0 and len(words[place - 1]) > 1:
            words[place - 1 : place + 1] = [words[place - 1] + word]
        elif 0.1 < slip < 0.13 and by_ear:
            words.insert(place, word)
        elif slip < 0.3 and by_ear and word in mishearings() and len(words) > 1:
            words[place : place + 1] = rng.choice(mishearings()[word]).split()
        elif 0.1 < slip < 0.17 and not by_ear and len(word) > 4:
            cut = rng.randrange(1, len(word) - 1)
            middle = rng.choice(["", word[cut] * 2, rng.choice(ALPHABET).lower()])
            words[place] = word[:cut] + middle + word[cut + 1 :]
        return words


def _weight(family: Family, wording: str) -> float:
    """A wording with many choices in it needs more examples."""
    choices = wording.count("|") + wording.count("[") + 3 * wording.count("<")
    short_typed = 2.5 if family.situation == "typed" else 1.0  # these are also talk, when they are heard
    near_miss = 2.0 if family.kind == TALK and family.situation in ("move", "defence") else 1.0
    return short_typed * near_miss * _WEIGHTS.get(family.kind, 1.0) * (1.5 + 0.25 * min(choices, 14))
