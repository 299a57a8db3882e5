"""Loads grammars/."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar

from ghost_voice import bundled
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Command

Words = tuple[str, ...]
Meaning = TypeVar("Meaning")


@dataclass(frozen=True)
class LetterSounds:
    names: list[str]
    nato: str
    examples: list[str]
    alike: list[str]


class Phrases:
    def __init__(self) -> None:
        data, commands = _table("letters.toml"), _table("commands.toml")
        self.letters = {letter: LetterSounds(**sounds) for letter, sounds in data["letters"].items()}
        self.lead_ins = _longest_first(data["lead_ins"])
        self.trail_offs = _longest_first(data["trail_offs"])
        self.hesitations = _longest_first(data["hesitations"])
        self.corrections = _longest_first(data["corrections"])
        self.example_joints = _longest_first(data["example_joints"])
        self.exclamations: frozenset[str] = frozenset(data["exclamations"])
        self.everyday_words: frozenset[str] = frozenset(data["everyday_words"])
        self.wordings: dict[Command, list[str]] = {each: commands[each]["say"] for each in Command}
        self.purposes: dict[Command, str] = {each: commands[each]["does"] for each in Command}
        self.commands = _meanings(self.wordings)
        self.nato = {letter: sounds.nato for letter, sounds in self.letters.items()}
        self.by_name = {name: letter for letter, sounds in self.letters.items() for name in sounds.names}
        self.by_nato = {tuple(word.split()): letter for letter, word in self.nato.items()}
        self.by_example = {
            word: letter for letter, sounds in self.letters.items() for word in sounds.examples
        }
        self.accents: dict[str, str] = {
            word: letter.lower() for letter, words in data["accents"].items() for word in words
        }
        setup = _table("setup.toml")
        self.choices: dict[Stage, dict[Words, str]] = {
            stage: _meanings({**setup["any"], **setup.get(stage.name.lower(), {})})
            for stage in Stage
            if stage.setting_up
        }

    @cached_property
    def decoys(self) -> list[str]:
        return bundled.entries(bundled.folder("grammars") / "decoys.txt")

    @cached_property
    def said_alone(self) -> frozenset[str]:
        return frozenset(bundled.entries(bundled.folder("grammars") / "talk.txt"))

    @cached_property
    def first_names(self) -> list[str]:
        return bundled.entries(bundled.folder("grammars") / "names.txt")

    def mistaken_for(self, name: str) -> set[Words]:
        """The bare words, each a move, that calling a player by this name would be heard as."""
        spoken = name.casefold()
        for sounds in self.letters.values():
            if spoken in (*sounds.names, *sounds.alike):
                return {(word,) for word in sounds.names}
        return {words for words in self.by_nato if "".join(words) == spoken}


@cache
def phrases() -> Phrases:
    return Phrases()


def _table(file: str) -> dict[str, Any]:
    return tomllib.loads((bundled.folder("grammars") / file).read_text(encoding="utf-8"))


def _longest_first(wordings: Iterable[str]) -> list[Words]:
    return sorted((tuple(wording.split()) for wording in wordings), key=len, reverse=True)


def _meanings(wordings: Mapping[Meaning, list[str]]) -> dict[Words, Meaning]:
    return {tuple(wording.split()): meaning for meaning, each in wordings.items() for wording in each}
