"""`ghost-voice hear`: what the referee makes of recordings."""

import argparse
import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ghost_voice.audio.chunks import CHUNK, RATE, Chunk
from ghost_voice.audio.files import read_chunks
from ghost_voice.cli import parts
from ghost_voice.hearing.listener import Listener
from ghost_voice.hearing.tuning import Caution
from ghost_voice.problem import Problem, cause
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Spelling
from ghost_voice.rules import End, Variant
from ghost_voice.screen.captions import caption

_COLUMNS = ("audio", "fragment", "player")


def run(args: argparse.Namespace) -> int:
    if bool(args.files) == bool(args.list):
        raise Problem("Give recordings to hear, or --list and a table of them, but not both.")
    rows = _read_list(args.list) if args.list else [(file, args.fragment, "") for file in args.files]
    words, variant = parts.word_list(args.dictionary), Variant(args.variant or Variant.GHOST)
    listener, status = Listener(parts.speech_model(args.model), Caution(args.caution)), 0
    for audio, fragment, player in rows:
        path = Path(audio)
        if args.list and not path.exists() and (args.list.parent / path).exists():
            path = args.list.parent / path
        expectation = Expectation(Stage.MOVE, fragment, variant, player, words=words)
        try:
            heard = list(listen(listener, read_chunks(path), expectation))
        except Problem as problem:
            parts.tell(f"ghost-voice: {problem}")
            if args.json:
                print(json.dumps({"audio": audio, "heard": [], "error": str(problem)}), flush=True)
            status = 1
            continue
        if args.json:
            acts = [{"at": at, **as_act(intent, variant)} for at, intent in heard]
            print(json.dumps({"audio": audio, "heard": acts}), flush=True)
        else:
            said = "; ".join(f"{caption(intent)} at {at:.2f} s" for at, intent in heard)
            print(f"{audio}: {said or 'nothing for the referee'}", flush=True)
    return status


def listen(
    listener: Listener, chunks: Iterable[Chunk], expectation: Expectation
) -> Iterator[tuple[float, Intent]]:
    """Everything heard in one recording, each with the second at which it was decided."""
    listener.new_recording()
    at = 0.0
    for count, chunk in enumerate(chunks, 1):
        at = round(count * CHUNK / RATE, 2)
        if heard := listener.feed(chunk, expectation):
            yield at, heard.intent
    if heard := listener.flush():
        yield at, heard.intent


def as_act(intent: Intent, variant: Variant) -> dict[str, Any]:
    match intent:
        case Letter(letter, None):
            return {"act": "ask", "options": [letter], "about": "end"}
        case Letter(letter, _, True):
            return {"act": "command", "command": "correct", "to": letter}
        case Letter(letter, end) if variant is Variant.SUPERGHOST:
            return {"act": "letter", "letter": letter, "end": "front" if end is End.FRONT else "back"}
        case Letter(letter):
            return {"act": "letter", "letter": letter}
        case Command():
            return {"act": "command", "command": intent}
        case Doubt(options):
            names = (each.letter if isinstance(each, Letter) else each for each in options)
            return {"act": "ask", "options": list(dict.fromkeys(names))}
    assert isinstance(intent, Spelling)
    return {"act": "ask", "options": [], "about": "misquote", "letters": intent.letters}


def _read_list(path: Path) -> list[tuple[str, str, str]]:
    cure = f"It must be a tab-separated UTF-8 table with the header: {', '.join(_COLUMNS)}."
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, delimiter="\t", restval="", quoting=csv.QUOTE_NONE)
            if not set(_COLUMNS) <= set(reader.fieldnames or ()):
                raise Problem(f"{path} lacks a column. {cure}")
            rows = [(row["audio"], row["fragment"].strip().upper(), row["player"]) for row in reader]
    except OSError as error:
        raise Problem(f"Cannot read {path}: {cause(error)}. Check the path.") from None
    except (UnicodeDecodeError, csv.Error):
        raise Problem(f"Cannot read {path}. {cure}") from None
    for audio, fragment, _ in rows:
        if fragment and not (fragment.isascii() and fragment.isalpha()):
            raise Problem(f"{path}: the fragment for {audio} is {fragment!r}. Use only the letters A to Z.")
    return rows
