"""A sitting that is ready to play: a new one, or one from a saved game."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from ghost_voice import lexicon
from ghost_voice.problem import Problem
from ghost_voice.referee.lineup import EVERYDAY_LIST, Lineup
from ghost_voice.rules import Record, Rulings, WordList
from ghost_voice.storage.journal import Journal
from ghost_voice.storage.saved_game import Header, SavedGame
from ghost_voice.storage.word_copies import WordCopy

# Flags that only a new game can honour, each with what does its job in a resumed one.
_FOR_NEW_GAMES = {
    "players": "Dee joins",
    "computer": "add a hard computer",
    "variant": "switch to superghost",
    "finish": "fixed rounds",
    "dictionary": "use the common words",
    "handicap": "Dad starts with G",
    "hints": "Mia gets three hints",
    "extra_words": "",
    "column": "",
    "table_calls": "",
}


@dataclass(frozen=True)
class Lists:
    words: WordList
    extra: WordList | None = None
    definitions: Mapping[str, str] = field(default_factory=dict)  # the teacher's
    sentences: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def chosen(cls, args: argparse.Namespace, notes: list[str]) -> "Lists":
        name = args.dictionary or (EVERYDAY_LIST if args.children else lexicon.DEFAULT)
        if name.lower() in lexicon.SIZES:
            lists = cls(lexicon.shipped(name.lower()))
        else:
            try:
                own = lexicon.read_file(Path(name).expanduser(), column=args.column)
            except Problem as problem:
                raise Problem(f"{problem} The shipped lists are {', '.join(lexicon.SIZES)}.") from None
            lists = cls(own.word_list).taught(own)
            notes.append(f"{own.summary} {lexicon.TOO_FEW}" if own.too_few else own.summary)
        if args.extra_words:
            own = lexicon.read_file(args.extra_words, column=args.column)
            lists = replace(lists, extra=own.word_list).taught(own)
            notes.append(own.summary)
        return lists

    def taught(self, source: "lexicon.OwnList | Header | Lists") -> "Lists":
        """With its definitions and sentences too."""
        return replace(
            self,
            definitions={**self.definitions, **source.definitions},
            sentences={**self.sentences, **source.sentences},
        )

    def switched_to(self, name: str) -> "Lists":
        return replace(self, words=lexicon.shipped(name)) if name else self

    @property
    def has_own_dictionary(self) -> bool:
        return not isinstance(self.words, lexicon.Shipped)


@dataclass(frozen=True)
class OpenSitting:
    record: Record
    lists: Lists
    journal: Journal
    resumed: bool = False


def start(lineup: Lineup, lists: Lists, folder: Path, standing: Rulings = ()) -> OpenSitting:
    copies = [_copy_of(each) for each in (lists.words, lists.extra)]
    own, added = (each.digest if each else "" for each in copies)
    now = datetime.now().astimezone()
    header = Header(lineup, now, lists.words.name, own, added, lists.definitions, lists.sentences)
    journal = Journal.start(folder, header)
    for copy in filter(None, copies):
        journal.keep(copy)
    return OpenSitting(Record(lineup.first_game(standing)), lists, journal)


def resume(path: Path, args: argparse.Namespace, notes: list[str], standing: Rulings = ()) -> OpenSitting:
    journal, saved = Journal.reopen(path, standing)
    try:
        return _resumed(journal, saved, args, notes)
    except Problem:
        journal.close()
        raise


def _resumed(journal: Journal, saved: SavedGame, args: argparse.Namespace, notes: list[str]) -> OpenSitting:
    header, (words, extra) = saved.header, kept_lists(saved)
    unused = {flag for flag in _FOR_NEW_GAMES if getattr(args, flag)}
    if saved.damaged:
        notes.append(
            f"{saved.path.name} is damaged, so play resumes from its last sound move. "
            "A copy is kept beside it."
        )
    if words is None and not args.dictionary:
        raise Problem(
            f"The copy of this game's word list, {header.dictionary}, is lost or damaged. "
            "Resume with --dictionary and that list's file, or with --dictionary standard."
        )
    given = (
        Lists.chosen(args, notes)
        if words is None or (header.extra and not extra and args.extra_words)
        else None
    )
    if words is None:
        assert given
        words, unused = given.words, unused - {"dictionary", "column"}
    if header.extra and not extra:
        extra, unused = given.extra if given else None, unused - {"extra_words", "column"}
        if not extra:
            notes.append(
                "The copy of this game's extra words is lost or damaged. "
                "To have them back, resume with --extra-words and their file."
            )
    own, added = _copy_of(words), _copy_of(extra)
    lists = Lists(words, extra).taught(header).taught(given or header)
    mended = replace(
        header,
        definitions=lists.definitions,
        sentences=lists.sentences,
        dictionary=words.name,
        digest=own.digest if own else "",
        extra=added.digest if added else header.extra,
    )
    if (mended.digest, mended.extra) != (header.digest, header.extra):
        journal.set_header(mended)
    for copy in filter(None, (own, added)):
        journal.keep(copy)
    if unused:
        notes.append(_not_honoured([flag for flag in _FOR_NEW_GAMES if flag in unused]))
    return OpenSitting(saved.record, lists, journal, resumed=True)


def kept_lists(saved: SavedGame) -> tuple[WordList | None, WordList | None]:
    """The list that it began with and its extra words, where those can still be had."""
    header, home = saved.header, saved.path.parent.parent
    own, extra = (WordCopy.find(home, each) if each else None for each in (header.digest, header.extra))
    shipped = not header.digest and header.dictionary in lexicon.SIZES
    words = lexicon.shipped(header.dictionary) if shipped else own.words(header.dictionary) if own else None
    return words, extra.words("extra") if extra else None


def _copy_of(words: WordList | None) -> WordCopy | None:
    return WordCopy.of(words) if words and not isinstance(words, lexicon.Shipped) else None


def _not_honoured(flags: list[str]) -> str:
    names = ", ".join(f"--{flag.replace('_', '-')}" for flag in flags)
    examples = [_FOR_NEW_GAMES[flag] for flag in flags if _FOR_NEW_GAMES[flag]] or [
        "Dee joins",
        "switch to superghost",
    ]
    said = " or ".join(f'"{each}"' for each in examples)
    return (
        f"A resumed game keeps its own players, rules and word list, so {names} "
        f"{'was' if len(flags) == 1 else 'were'} not used. "
        f"To change it, say something like {said}. Say help for more."
    )
