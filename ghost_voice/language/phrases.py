"""Loads grammars/, and the wordings in the commands' records."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ghost_voice import bundled
from ghost_voice.language.templates import Frames, Patterns, Words, expand
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Command

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_VALUES = ("level", "variant", "list", "number")


@dataclass(frozen=True)
class LetterSounds:
    names: list[str]
    nato: str
    examples: list[str]
    alike: list[str]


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
        self.definings = Patterns(
            (words, Command(each["wanted"]))
            for each in (entries["define"], *entries["word"])
            for words in expand(each["say"], self.parts)
        )
        self.values = {
            slot: {words: value for value, each in entries[slot].items() for words in expand(each, {})}
            for slot in _VALUES
        }
        self.numbers = {words[0]: value for value, words in entries["number"].items()}
        self.crowds = {
            words: int(size) for size, each in entries["crowd"].items() for words in expand(each, {})
        }
        self.crowds |= {
            (*words, unit): size + more
            for words, size in self.crowds.items()
            if size % 10 == 0
            for more, unit in enumerate((*NUMBERS, "nine"), 1)
        }
        self.number_alikes = {
            word: value for value, words in entries["number_alike"].items() for word in words
        }
        self.fillers = frozenset(entries["never"]["fillers"])
        self.never_names = frozenset(entries["never"]["names"])


class Phrases:
    def __init__(self) -> None:
        asides, moves, setup, letters = map(table, ("parts", "moves", "setup", "letters"))

        def said(entry: dict[str, Any]) -> list[Words]:
            return expand(entry["say"], asides["parts"] | {"second_thought": moves["second_thought"]["say"]})

        self.before, self.after = (dict.fromkeys(said(asides[each])) for each in ("before", "after"))
        self.hesitations = frozenset(asides["parts"]["hesitation"])
        self.moves, self.corrections, self.namings = (
            Frames(said(moves[each])) for each in ("move", "correction", "naming")
        )
        self.openings, self.disownings = (
            dict.fromkeys(said(moves[each])) for each in ("opening", "disowning")
        )
        self.joints, self.loose_joints = (
            sorted(expand(moves["examples"][each], {}), key=len, reverse=True)
            for each in ("joints", "loose_joints")
        )
        self.every_joint = sorted([*self.joints, *self.loose_joints], key=len, reverse=True)
        self.links, self.second_thoughts, self.retractions, self.agreements = (
            sorted(said(moves[each]), key=len, reverse=True)
            for each in ("link", "second_thought", "retraction", "agreement")
        )
        self.link_starts, self.retraction_starts = (
            frozenset(words[0] for words in each) for each in (self.links, self.retractions)
        )
        self.never_examples = frozenset(moves["examples"]["never"])

        self.wordings = {each: expand(COMMANDS[each].say, asides["parts"]) for each in Command}
        self.commands = {words: each for each in Command for words in self.wordings[each]}
        self.reserved = frozenset(word for each in Command for word in COMMANDS[each].reserved)

        self.counts, self.names = Frames(said(setup["count"]["number"])), Frames(said(setup["name"]["names"]))
        self.name_corrections = Frames(said(setup["correction"]["names"]))
        self.recounts = Frames(said(setup["recount"]["number"]))
        self.starters = Frames(said(setup["starter"]["player"]))
        self.choices: dict[Stage, dict[Words, str]] = {
            stage: {
                words: value
                for value, entry in (setup["any"] | setup.get(stage.name.lower(), {})).items()
                if value not in ("number", "names")
                for words in said(entry)
            }
            for stage in Stage
            if stage.setting_up
        }

        self.letters: dict[str, LetterSounds] = {
            letter: LetterSounds(**sounds) for letter, sounds in letters["letters"].items()
        }
        self.exclamations = frozenset(letters["exclamations"])
        self.nato = {letter: sounds.nato for letter, sounds in self.letters.items()}
        self.by_nato = {tuple(word.split()): letter for letter, word in self.nato.items()}
        self.by_name, self.by_example, self.by_sound = (
            {word: letter for letter, sounds in self.letters.items() for word in getattr(sounds, field)}
            for field in ("names", "examples", "alike")
        )
        self.accents: dict[str, str] = {
            word: letter for letter, words in letters["accents"].items() for word in words
        }
        self.run_together: dict[str, str] = letters["run_together"]
        self.everyday_alikes = frozenset(letters["everyday"])
        self.doubtful_phonics = frozenset(letters["doubtful"])
        self.by_phonic = _letters_by_word(letters["phonics"])
        self.by_written_sound = _letters_by_word(letters["phonics"], letters["written"])
        self.letter_words = frozenset(  # no move is without one
            (*self.by_name, *self.by_sound, *self.by_written_sound, *(words[0] for words in self.by_nato))
        )
        self.tries = {  # what a stammered letter may begin with
            letter: frozenset(each.names + each.alike).union(
                letters["phonics"].get(letter, ()), letters["false_starts"].get(letter, ())
            )
            for letter, each in self.letters.items()
        }
        self._spellings = {other: usual for usual, each in letters["spellings"].items() for other in each}
        self._misspelt = re.compile(rf"\b({'|'.join(self._spellings)})\b")

    @cached_property
    def table(self) -> TableWordings:
        return TableWordings()

    @cached_property
    def decoys(self) -> list[str]:
        return bundled.entries(bundled.folder("grammars") / "decoys.txt")

    @cached_property
    def said_alone(self) -> frozenset[str]:
        return frozenset(bundled.entries(bundled.folder("grammars") / "talk.txt"))

    @cached_property
    def everyday_talk(self) -> frozenset[str]:
        return self.said_alone.union(self.decoys)

    @cached_property
    def never_names(self) -> frozenset[str]:
        """Words that seat nobody, unless the table says that they are meant to."""
        return self.table.never_names | self.table.fillers | self.said_alone | self.hesitations

    @cached_property
    def first_names(self) -> dict[str, None]:
        return dict.fromkeys(bundled.entries(bundled.folder("grammars") / "names.txt"))

    @cached_property
    def rarer_names(self) -> dict[str, None]:
        """Known only as answers at set-up."""
        return dict.fromkeys(bundled.entries(bundled.folder("grammars") / "rarer_names.txt"))

    def usual_wording(self, command: Command) -> str:
        return COMMANDS[command].usual_wording

    def words_of(self, text: str) -> Words:
        """Written text as the templates have it."""
        return self.respelled(" ".join(plain_words(text)))

    def respelled(self, plain: str) -> Words:
        return tuple(self._misspelt.sub(lambda found: self._spellings[found[0]], plain).split())

    def with_apostrophes(self, words: Words) -> Words:
        """For those who type "lets" and "thats"."""
        return tuple(self._contractions.get(word, word) for word in words) if len(words) > 1 else words

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word of the templates for play."""
        frames = (*self.moves.wordings, *self.corrections.wordings, *self.namings.wordings)
        wordings = (*self.commands, *self.before, *self.after, *self.by_nato, *self.retractions, *frames)
        return frozenset(word for words in wordings for word in words).union(self.by_name, self.by_sound)

    @cached_property
    def _contractions(self) -> dict[str, str]:
        bare = {word.replace("'", ""): word for word in self.vocabulary}
        return {typed: word for typed, word in bare.items() if typed not in self.vocabulary}

    def letter_like(self, word: str) -> str:
        """The letter that a recognizer may have meant by it, if any."""
        return self.by_name.get(word) or self.by_sound.get(word) or self.accents.get(word, "")

    def mistaken_for(self, name: str) -> str:
        """The letter that calling a player by this name would be heard as, if any."""
        spoken = self.words_of(name)
        word = " ".join(spoken)
        return self.by_name.get(word) or self.by_sound.get(word) or self.by_nato.get(spoken, "")


def plain_words(text: str) -> Words:
    """In lower case, with no punctuation. CAFÉ is CAFE, but a lone É is no letter of the game."""
    words = re.findall(r"\w+(?:'\w+)?", unicodedata.normalize("NFKC", text).casefold().replace("’", "'"))
    return tuple(_unaccented(word) if len(word) > 1 else word for word in words)


def _letters_by_word(*tables: dict[str, list[str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for letter, words in (each for one in tables for each in one.items()):
        for word in words:
            found[word] = found.get(word, "") + letter
    return found


def _unaccented(word: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", word) if not unicodedata.combining(each))


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((bundled.folder("grammars") / f"{name}.toml").read_text(encoding="utf-8"))
