"""`ghost-voice words`: what a word file gives, and what was left out of it and why."""

import argparse
import json
import re
import shutil
import textwrap

from ghost_voice import lexicon
from ghost_voice.lexicon.manners import WITHHELD, is_unfit


def run(args: argparse.Namespace) -> int:
    own = lexicon.read_file(args.file.expanduser(), args.min_length, args.column)
    if args.json:
        print(json.dumps(own.as_json()))
        return 0

    def clean(text: str) -> str:
        return re.sub(
            "[A-Za-z]+", lambda word: WITHHELD if is_unfit(word[0].upper(), args.adults) else word[0], text
        )

    print(own.kept)
    if own.columns:
        print(f"Columns used: {clean(', '.join(own.columns))}.")
    shown = {word: clean(word.lower()) for word in own.words}
    if own.definitions or own.sentences:
        for word in own.words:
            said = [
                own.definitions.get(word, ""),
                f'"{own.sentences[word]}"' if word in own.sentences else "",
            ]
            about = "  ".join(filter(None, said)) if shown[word] != WITHHELD else ""
            print(f"  {shown[word]:<14} {clean(about)}".rstrip())
    else:
        width = shutil.get_terminal_size().columns
        print(textwrap.fill(", ".join(shown.values()), width, initial_indent="  ", subsequent_indent="  "))
    print(f"Left out {len(own.left_out):,}:" if own.left_out else "Nothing was left out.")
    for line, text, reason in own.left_out:
        print(f"  line {line}: {clean(text)} ({reason})")
    for note in own.notes:
        print(clean(note))
    return 0
