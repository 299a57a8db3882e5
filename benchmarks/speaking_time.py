"""How long the referee talks in a standard game, in the default voice at the default rate."""

import argparse
from collections.abc import Iterator
from statistics import median

from ghost_voice import lexicon
from ghost_voice.audio.chunks import SPEECH_RATE
from ghost_voice.cli import meanings, parts
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.language import Language
from ghost_voice.referee.announcements import Announcement, Topic
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Source
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import Game, HouseRules, Record
from ghost_voice.storage.preferences import Preferences

HOUSE = HouseRules(("Ann", "Ben", "Cy"))
# Each round's letters, and for a challenge, its answer. They are played in turn until someone has won.
ROUNDS = (
    "card", "house", "pla planet", "milk", "strx concede", "water", "frog", "ele elephant", "jump",
    "thr throo", "table", "quiet", "bzq concede", "nurse", "yard",
)  # fmt: skip


def lines() -> Iterator[str]:
    for letters, _, answer in (each.partition(" ") for each in ROUNDS):
        yield from letters
        if answer:
            yield from ("challenge", answer if answer == "concede" else " ".join(answer))


def announcements() -> Iterator[tuple[str, Announcement]]:
    """Each with what was said to get it. The players speak, and agree to every check."""
    knowledge = WordKnowledge(lexicon.shipped(lexicon.DEFAULT), wordnet=meanings.at_hand())
    referee = Referee(Record(Game.begin(HOUSE)), knowledge, parts.wording())
    yield "", referee.open()
    for line in lines():
        while line and not referee.game.over:
            intent = Language.load().read_line(line, referee.expectation)
            assert intent
            announcement = referee.hear(Heard(intent, Source.VOICE, referee.expectation)).announcement
            assert announcement
            yield line, announcement
            line = "yes" if referee.asking else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transcript", action="store_true")
    args = parser.parse_args()
    delivery, clips = parts.delivery(Preferences()), parts.clips(Preferences())
    timed = [
        (line, each, len(delivery.render(each.line, clips)) / SPEECH_RATE) for line, each in announcements()
    ]
    for line, each, seconds in timed if args.transcript else ():
        print(f"{line:<16} {seconds:4.1f} s  {each.say}")
    readbacks = [seconds for line, each, seconds in timed if len(line) == 1 and len(each.view.fragment) == 3]
    verdicts = [seconds for _, each, seconds in timed if each.topic is Topic.VERDICT]
    print(f"{sum(seconds for *_, seconds in timed):.0f} s in {len(timed)} announcements")
    print(f"three letters and a name: median {median(readbacks):.2f} s of {len(readbacks)}")
    print(f"a verdict: median {median(verdicts):.2f} s of {len(verdicts)}")


if __name__ == "__main__":
    main()
