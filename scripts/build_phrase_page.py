"""Rebuild docs/what-to-say.md from grammars/."""

from collections.abc import Iterable
from pathlib import Path

from ghost_voice.language.phrases import Words, phrases
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import ANSWERS, Command

PAGE = Path(__file__).resolve().parent.parent / "docs" / "what-to-say.md"
TEMPLATE = """\
# What to say

<!-- Built from grammars/ by scripts/build_phrase_page.py. -->

Everything here can be said or typed.

## Moves

| Say | When the fragment is CA |
| --- | --- |
| The letter | "B", "um, B", "I'll say B". Z is "zee" or "zed". |
| Its NATO word, which is heard best | "bravo" |
| The letter with an example | "B as in boy" |
| The whole fragment and the letter | "C, A, B" |
| A correction, before the next move | "no, B" |
| In Superghost | "S in front", "S at the end", or "S, C, A" |
| A defence | "Cabin. C, A, B, I, N", then "done" or two seconds of quiet |

The NATO words are {nato}.

## Commands

{commands}

## Answers

When the referee asks "Bravo, or delta?", say either word, another letter, or "neither".

{answers}

## Setting up

| Question | Say |
| --- | --- |
| How many players? | A number from one to eight. One person plays the laptop. |
| Who is next? | A common first name, any name spelled out, {name} |
| How should the laptop play? | {level} |
| Which game? | {variant} |
| At any question | {any}, or "no" to go back |
"""


def quoted(wordings: Iterable[str]) -> str:
    return ", ".join(f'"{wording}"' for wording in wordings).replace('"i ', '"I ').replace(" i ", " I ")


def table(commands: Iterable[Command]) -> str:
    known = phrases()
    rows = (f"| {quoted(known.wordings[each])} | {known.purposes[each]} |" for each in commands)
    return "\n".join(["| Say | What it does |", "| --- | --- |", *rows])


def first_wordings(choices: dict[Words, str]) -> str:
    firsts: dict[str, Words] = {}
    for words, meaning in choices.items():
        firsts.setdefault(meaning, words)
    return quoted(map(" ".join, firsts.values()))


def page() -> str:
    known = phrases()
    anywhere = known.choices[Stage.OFFER]
    choices = {
        stage.name.lower(): first_wordings({words: each[words] for words in each if words not in anywhere})
        for stage, each in known.choices.items()
    }
    return TEMPLATE.format(
        nato=", ".join(known.nato.values()),
        commands=table(each for each in Command if each not in ANSWERS),
        answers=table(ANSWERS),
        any=first_wordings(anywhere),
        **choices,
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
