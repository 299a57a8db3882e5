"""How well a first name is heard at set-up, in Flite's voices, which training never heard."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks import flite, room
from benchmarks.corpus import MICROPHONE_DECIBELS, NOISE_DECIBELS, corpus_parser, load, new_listener
from benchmarks.room import Sound
from ghost_voice.hearing.interpret.names import would_do_for
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Choice, Source
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.setup import Setup

_EACH = 100
_ON_NO_LIST = """
    Aloysius Ambrose Anatole Araminta Artemis Augustus Balthazar Bartholomew Benedetta Calliope Cassius
    Clarabel Cosima Cressida Dashiell Demetrius Desdemona Ebenezer Eudora Evander Ferdinand Fitzgerald
    Gwyneth Hezekiah Hildegard Horatio Ignatius Isadora Jebediah Jethro Leander Leopold Lucinda Lysander
    Magdalena Marigold Mirabel Montgomery Mortimer Nicodemus Obadiah Octavia Odessa Peregrine Persephone
    Phineas Rosamund Rufus Septimus Tabitha Thaddeus Tobias Ulysses Valerian Wilhelmina Winifred Yolanda
    Zebedee Zenobia Zephyr
"""
Case = tuple[str, Sound]  # the name, if one was said


def cases(folder: Path, seed: int) -> dict[str, list[Case]]:
    known, rng = Language.load(), np.random.default_rng(seed)
    listed = {*known.first_names, *known.rarer_names}
    names = {
        "common": rng.permutation([*known.first_names])[:_EACH],
        "rarer": rng.permutation([*known.rarer_names])[:_EACH],
        "on no list": rng.permutation([name for name in _ON_NO_LIST.lower().split() if name not in listed]),
    }
    rows = {
        row: [
            (str(name), flite.spoken(f"{name.title()}.", voice))
            for name, voice in zip(each, cycle(flite.VOICES))
        ]
        for row, each in names.items()
    }
    clips = load(folder).clips
    talk = [clip.sound for clip in clips["word"] + clips["aside"] if clip.text not in listed]
    return rows | {"talk": [("", talk[place]) for place in rng.permutation(len(talk))[:_EACH]]}


def verdict(folder: Path, where: str, recognizer: str, seed: int, case: Case) -> str:
    name, speech = case
    setup, listener, replied = Setup(Presets()), new_listener(recognizer), False
    setup.hear(Heard(Choice("3"), Source.KEYBOARD, setup.expectation))
    table = seed % len(MICROPHONE_DECIBELS)
    sound = load(folder).recorded(speech, str(seed), where, table, np.random.default_rng(seed))
    for chunk in (*room.chunks(sound), None):
        if heard := listener.feed(chunk, setup.expectation) if chunk else listener.flush():
            replied |= bool(setup.hear(heard).announcement)
    if seats := setup.view.seats:
        return "right" if len(seats) == 1 and would_do_for(seats[0].name, name) else "wrong"
    return "asked" if replied else "silent"


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--seed", type=int, default=0, help="draws other names and rooms")
    parser.add_argument("--room", choices=NOISE_DECIBELS, default="table")
    options = parser.parse_args()
    judge = partial(verdict, options.corpus, options.room, options.recognizer)
    with ProcessPoolExecutor(options.jobs) as pool:
        for row, each in cases(options.corpus, options.seed).items():
            seeds = range(options.seed * _EACH, options.seed * _EACH + len(each))
            counts = Counter(pool.map(judge, seeds, each))
            found = "  ".join(f"{name} {counts[name]:3}" for name in ("right", "asked", "silent", "wrong"))
            print(f"{row:11} n={len(each):3}  {found}")


if __name__ == "__main__":
    main()
