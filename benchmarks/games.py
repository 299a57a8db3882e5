"""Whole games by simulated players: how many utterances does it take to settle a move?"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import room
from benchmarks.corpus import MICROPHONE_DECIBELS, Corpus, corpus_parser, load, new_listener
from benchmarks.players import Heard, Players
from benchmarks.room import Sound
from ghost_voice import lexicon
from ghost_voice.cli.parts import wording
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.hearing.listener import Listener
from ghost_voice.language import Language
from ghost_voice.referee import expectation
from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.intents import Source
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import ALPHABET, Game, HouseRules, Record

_BLUFFS = 0.05


class SimulatedLaptop:
    def __init__(self, corpus: Corpus, table: int, listener: Listener, house: HouseRules) -> None:
        words = lexicon.shipped(lexicon.DEFAULT)
        self.referee = Referee(Record(Game.begin(house)), WordKnowledge(words), wording())
        self._corpus, self._table, self._listener = corpus, table, listener
        self._rng = np.random.default_rng(table)
        self._show(self.referee.open())

    def hear(self, caption: str, speech: Sound, speaker: str, kind: str) -> bool:
        before = self.state
        for chunk in room.chunks(self._corpus.recorded(speech, speaker, "table", self._table, self._rng)):
            if heard := self._listener.feed(chunk, self.referee.expectation):
                self._deliver(heard)
        return self.state is not before

    def type(self, line: str) -> None:
        intent = Language.load().read_line(line, self.referee.expectation)
        assert intent
        self._deliver(expectation.Heard(intent, Source.KEYBOARD, self.referee.expectation))

    def _deliver(self, heard: expectation.Heard) -> None:
        reply = self.referee.hear(heard)
        if reply.lesson:
            self._listener.learn(reply.lesson)
        if reply.announcement:
            self._show(reply.announcement)

    def _show(self, announcement: Announcement) -> None:
        game, say = self.referee.game, announcement.say
        self.state = Heard(
            say, game.fragment, game.player or "", sum(game.losses), game.challenged, say.endswith("?")
        )


def at_table(folder: Path, recognizer: str, moves: int, table: int) -> Counter[str]:
    corpus, rng, everyday = load(folder), np.random.default_rng(table), lexicon.shipped("common")
    voices = {
        f"Player {seat}": each
        for seat, each in enumerate(corpus.speakers[table :: len(MICROPHONE_DECIBELS)], 1)
    }
    laptop = SimulatedLaptop(corpus, table, new_listener(recognizer), HouseRules(tuple(voices)))
    players = Players(corpus, laptop, voices)
    while players.tally["moves"] < moves:
        game = laptop.referee.game
        onward = list(everyday.defences(game.fragment, game.house.variant))
        if game.over or not onward:
            laptop.type("play again" if game.over else "surrender")
        elif rng.random() < _BLUFFS:
            players.add(ALPHABET[rng.integers(len(ALPHABET))])
        else:
            players.add(onward[rng.integers(len(onward))][len(game.fragment)])
    return players.tally


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--moves", type=int, default=100, help="at each of four tables")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        tables = pool.map(
            partial(at_table, args.corpus, args.recognizer, args.moves), range(len(MICROPHONE_DECIBELS))
        )
        tally = sum(tables, Counter[str]())
    print(f"{tally['utterances'] / tally['moves']:.3f} utterances for each of {tally['moves']} settled moves")
    print(
        *(f"{name} {100 * tally[name] / tally['moves']:.1f}%" for name in ("first time", "wrong", "typed")),
        sep="; ",
    )


if __name__ == "__main__":
    main()
