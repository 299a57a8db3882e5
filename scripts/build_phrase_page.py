"""Rebuild docs/what-to-say.md from grammars/ and the commands' records."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ghost_voice.language import Language
from ghost_voice.language.phrases import table as grammar
from ghost_voice.referee.commands import ANSWERS, COMMANDS
from ghost_voice.referee.intents import Command

PAGE = Path(__file__).resolve().parent.parent / "docs" / "what-to-say.md"
_SHOWN = 4
TEMPLATE = """\
# What to say

<!-- Built from grammars/ and referee/commands/ by scripts/build_phrase_page.py. -->

Everything here can be said or typed. These are examples, and [other words work too](understanding.md):
when it is unsure it asks "Did you mean: challenge?". Fillers, politeness and names may come before or after
("um, challenge, Ben").
A remark that only holds a letter or a command word is no move.

## Moves

| Say | When the fragment is CA |
| --- | --- |
| The letter | "B". Z is "zee" or "zed". |
| The letter in a sentence | "let's do B", "I'm going to go with B", "B, I think" |
| Its NATO word, which is heard best | "bravo" |
| The letter with any word as its example | "B as in boy", "B for banana", "B like bubble" |
| The letter's sound | "buh", "buh for ball". "Kuh" is asked about, as it may be C or K. |
| The whole fragment and the letter | "C, A, B", "C, A, and B" |
| Second thoughts | "T. No wait, B", "T, I mean B". A stammer is one move. |
| A correction, before the next move | "no, B", "oops, B", "B, not A". A bare "no" offers the runner-up. |
| After that "no", if nobody had moved | "I didn't say anything", "I was just talking" |
| In Superghost | "S in front", "S at the end", or "S, C, A" |
| A defence | "Cabin. C, A, B, I, N", "C, A, B, I, N. Cabin", "The word is cabin. C, A..." |

A defence is read back once its word is spelled, or after "done" or two seconds of quiet.
After a longer think, go on spelling.
A spoken word alone gets "Now spell it". A typed word is its own spelling, and one that does not fit
the fragment is asked about.

The NATO words are {nato}.

## Commands

{commands}

## The table

A spoken change is read back, and takes a "yes". Each is saved, and "undo" takes it back.
[Rules and options](rules-and-options.md#a-game-night) has the details.

{changes}

## Answers

When the referee asks "Bravo, or delta?", say either word, another letter, or "neither".

{answers}

## Setting up

| Question | Say |
| --- | --- |
| How many players? | {count}. One person plays the laptop. |
| After a wrong count, or when someone arrives | {recount} |
| Who is next? | Any name, said or spelled out, {name} |
| After a wrong name | {correction} |
| To choose who starts, once all are named | {starter} |
| How should the laptop play? | {level} |
| Which game? | {variant} |
| At any question | {any}, or "no" to go back |
"""


def quoted(wordings: Iterable[str]) -> str:
    return ", ".join(f'"{wording}"' for wording in wordings)


def table(commands: Iterable[Command]) -> str:
    return _rows({"matches": COMMANDS[each].matches, "does": COMMANDS[each].does} for each in commands)


def _rows(entries: Iterable[dict[str, Any]]) -> str:
    rows = (f"| {quoted(each['matches'][:_SHOWN])} | {each['does']} |" for each in entries)
    return "\n".join(["| Say, for example | What it does |", "| --- | --- |", *rows])


def changes() -> str:
    entries = (*grammar("table")["change"], grammar("table")["define"], *grammar("table")["word"])
    return _rows(entries)


def page() -> str:
    choices = {
        stage: quoted(
            each for entry in entries.values() for each in entry["matches"][: _SHOWN // len(entries)]
        )
        for stage, entries in grammar("setup").items()
    }
    return TEMPLATE.format(
        nato=", ".join(Language.load().nato.values()),
        commands=table(each for each in Command if each not in ANSWERS),
        answers=table(ANSWERS),
        changes=changes(),
        **choices,
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
