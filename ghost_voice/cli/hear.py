"""`ghost-voice hear`: what the referee makes of recordings."""

import argparse
import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ghost_voice.audio.chunks import CHUNK_SECONDS, Chunk
from ghost_voice.audio.files import read_chunks
from ghost_voice.cli import explain, parts
from ghost_voice.cli.recognizers import new_listener
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.ear import Hearing
from ghost_voice.hearing.listener import Listener
from ghost_voice.lexicon.manners import is_unfit
from ghost_voice.problem import Problem, cause
from ghost_voice.referee.catalogue.captions import caption
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.intents import (
    Command,
    Defining,
    Doubt,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Ruling,
    Spelling,
    Teaming,
    TooLate,
    Unclear,
)
from ghost_voice.rules import End, Variant, WordList

_COLUMNS = ("audio", "fragment", "player")
_STAGES = {"": Stage.MOVE, "move": Stage.MOVE, "defence": Stage.DEFENCE, "defense": Stage.DEFENCE}


@dataclass(frozen=True)
class Row:
    audio: str
    fragment: str
    player: str = ""
    stage: Stage = Stage.MOVE

    def expectation(self, variant: Variant, words: WordList) -> Expectation:
        # Nothing says which end of a Superghost fragment came last.
        known = self.stage is Stage.MOVE and self.fragment and variant is Variant.GHOST
        mendable = self.fragment[:-1] if known else None
        return Expectation(self.stage, self.fragment, variant, self.player, words=words, mendable=mendable)


def run(args: argparse.Namespace) -> int:
    if bool(args.files) == bool(args.list):
        raise Problem("Give recordings to hear, or --list and a table of them, but not both.")
    rows = (
        _read_list(args.list)
        if args.list
        else [Row(each, args.fragment, "", _STAGES[args.stage]) for each in args.files]
    )
    words, variant = parts.word_list(args), Variant(args.variant or Variant.GHOST)
    listener, status = new_listener(args.recognizer, args.model, Caution(args.caution)), 0
    for row in rows:
        path, expectation = Path(row.audio), row.expectation(variant, words)
        if args.list and not path.exists() and (args.list.parent / path).exists():
            path = args.list.parent / path
        hearings: list[Hearing] = []
        if args.explain:
            listener.explain = hearings.append
        try:
            heard = list(listen(listener, read_chunks(path), expectation))
        except Problem as problem:
            parts.tell(f"ghost-voice: {problem}")
            if args.json:
                print(json.dumps({"audio": row.audio, "heard": [], "error": str(problem)}), flush=True)
            status = 1
            continue
        if args.json:
            acts = [{"at": at, **as_act(intent, expectation)} for at, intent in heard]
            reasons = {"explain": list(map(explain.as_json, hearings))} if args.explain else {}
            print(json.dumps({"audio": row.audio, "heard": acts, **reasons}), flush=True)
        else:
            said = "; ".join(f"{caption(intent, is_unfit)} at {at:.2f} s" for at, intent in heard)
            print(
                f"{row.audio}: {said or 'nothing for the referee'}",
                *map(explain.as_text, hearings),
                sep="\n",
                flush=True,
            )
    return status


def listen(
    listener: Listener, chunks: Iterable[Chunk], expectation: Expectation
) -> Iterator[tuple[float, Intent]]:
    """Everything heard in one recording, each with the second at which it was decided."""
    listener.new_recording()
    at = 0.0

    def taken(heard: Heard) -> Intent:
        """The fragment stays fixed, but a defence may go on, as it would once it had been read back."""
        nonlocal expectation
        intent = heard.intent
        if isinstance(intent, Naming):
            expectation = replace(expectation, named=intent.word)
        elif isinstance(intent, Spelling) and expectation.stage is Stage.DEFENCE:
            intent = Spelling(expectation.spelled + intent.letters) if intent.goes_on else intent
            expectation = replace(expectation, spelled=intent.letters)
        return intent

    for count, chunk in enumerate(chunks, 1):
        at = round(count * CHUNK_SECONDS, 2)
        if heard := listener.feed(chunk, expectation):
            yield at, taken(heard)
    if heard := listener.flush():
        yield at, taken(heard)


def as_act(intent: Intent, expectation: Expectation) -> dict[str, Any]:
    match intent:
        case Letter(letter, _, True):
            return {"act": "command", "command": "correct", "to": letter}
        case Letter(letter, None):
            return {"act": "ask", "options": [letter], "about": "end"}
        case Letter(letter, end) if expectation.variant is Variant.SUPERGHOST:
            return {"act": "letter", "letter": letter, "end": "front" if end is End.FRONT else "back"}
        case Letter(letter):
            return {"act": "letter", "letter": letter}
        case Command():
            return {"act": "command", "command": intent}
        case Defining(word, wanted) | Ruling(word, wanted):
            return {
                "act": "command",
                "command": "define" if wanted is Command.MEANING else wanted,
                "word": word,
            }
        case Teaming(players):
            return {"act": "command", "command": "team", "players": players}
        case Rearranging(change, player, other, value):
            return {"act": "command", "command": change, "player": player, "other": other, "value": value}
        case Doubt(options):
            names = (each.letter if isinstance(each, Letter) else each for each in options)
            return {"act": "ask", "options": list(dict.fromkeys(names))}
        case Unclear() | TooLate():
            return {"act": "ask", "options": [], "about": "unclear"}
        case Naming(word):
            return {"act": "ask", "options": [], "about": "spelling", "word": word}
    assert isinstance(intent, Spelling)
    if expectation.stage is Stage.DEFENCE:
        return {"act": "defence", "letters": intent.letters}
    return {"act": "ask", "options": [], "about": "misquote", "letters": intent.letters}


def _read_list(path: Path) -> list[Row]:
    cure = f"It must be a tab-separated UTF-8 table with the header: {', '.join(_COLUMNS)}."
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, delimiter="\t", restval="", quoting=csv.QUOTE_NONE)
            header = next((row for row in reader.reader if "".join(row).strip()), [])
            reader.fieldnames = [name.strip().lower() for name in header]
            if not set(_COLUMNS) <= set(reader.fieldnames):
                raise Problem(f"{path} lacks a column. {cure}")
            return [_row(each, path) for each in reader if any(each[name].strip() for name in _COLUMNS)]
    except OSError as error:
        raise Problem(f"Cannot read {path}: {cause(error)}. Check the path.") from None
    except (UnicodeDecodeError, csv.Error):
        raise Problem(f"Cannot read {path}. {cure}") from None


def _row(cells: dict[str, str], path: Path) -> Row:
    audio, fragment, stage = (
        cells["audio"],
        cells["fragment"].strip().upper(),
        cells.get("stage", "").strip().lower(),
    )
    if fragment and not (fragment.isascii() and fragment.isalpha()):
        raise Problem(f"{path}: the fragment for {audio} is {fragment!r}. Use only the letters A to Z.")
    if stage not in _STAGES:
        raise Problem(f"{path}: the stage for {audio} is {stage!r}. Use move or defence.")
    return Row(audio, fragment, cells["player"], _STAGES[stage])
