"""What the whole referee does with typed lines that were written with no sight of its wordings.

Each line of fresh_lines.tsv, which is model-written and model-labelled, is typed `after` some others.
It `means` a plain line, or that the reply `says` a pattern, or that the `players` match one, or nothing (-).
"""

import argparse
import re
from collections import Counter
from functools import cache
from pathlib import Path

from benchmarks.corpus import read_table
from ghost_voice import lexicon
from ghost_voice.cli import meanings
from ghost_voice.cli.parts import wording
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.language import Language
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Source
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import HouseRules, Record

LINES = Path(__file__).with_suffix(".tsv")
VERDICTS = ("right", "asked", "missed", "wrong")
_SET_UP, _NOTHING = "set-up", "-"
_shipped, _wordnet = cache(lexicon.shipped), cache(meanings.at_hand)


def _referee() -> Referee:
    knowledge = WordKnowledge(_shipped("standard"), None, _wordnet(), 1, _shipped)
    game = Lineup(HouseRules(("Ann", "Ben", "Cy")), {}).first_game(())
    return Referee(Record(game), knowledge, wording(Verbosity.NORMAL))


def typed(*lines: str) -> tuple[object, list[str], str]:
    """How things stand after them, who is seated, and the last reply."""
    dialogue, reply = Setup(Presets()) if lines[0] == _SET_UP else _referee(), ""
    for line in lines[lines[0] == _SET_UP :]:
        if intent := Language.load().read_line(line, dialogue.expectation):
            told = dialogue.hear(Heard(intent, Source.KEYBOARD, dialogue.expectation)).announcement
            reply = told.say if told else ""
    if isinstance(dialogue, Referee):
        return dialogue.game, list(dialogue.game.names), reply
    names = [seat.name for seat in dialogue.view.seats]
    return dialogue.result or (dialogue.expectation.stage, names), names, reply


def _is_right(means: str, before: list[str], *said: str) -> bool:
    standing, players, reply = typed(*before, *said)
    unchanged = standing == typed(*before)[0]
    match means.partition(" "):
        case "says", _, pattern:
            return unchanged and bool(re.search(pattern, reply, re.IGNORECASE))
        case "players", _, pattern:
            return bool(re.fullmatch(pattern, ",".join(players), re.IGNORECASE))
    if means == _NOTHING:
        return unchanged
    plainly, _, plain_reply = typed(*before, means)
    return standing == plainly and (not unchanged or reply == plain_reply)


def verdict(after: str, means: str, said: str) -> str:
    before = after.split("; ")
    if _is_right(means, before, said):
        return "right"
    if typed(*before, said)[0] != typed(*before)[0]:
        return "wrong"
    return "asked" if _is_right(means, before, said, "yes") else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list those of the development split")
    args = parser.parse_args()
    counts: dict[str, Counter[str]] = {}
    for row in read_table(LINES):
        found = verdict(row["after"], row["means"], row["said"])
        name = f"{row['split']}, {'talk' if row['means'] == _NOTHING else 'for the referee'}"
        counts.setdefault(name, Counter())[found] += 1
        if args.misses and found != "right" and row["split"] == "development":
            print(found, row["after"], row["said"], sep=" | ")
    for name, count in counts.items():
        shares = (f"{each} {100 * count[each] / count.total():.1f}" for each in VERDICTS)
        print(f"{name}, {count.total()} lines: {', '.join(shares)}")


if __name__ == "__main__":
    main()
