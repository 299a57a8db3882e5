"""One unbroken stream of moves and talk: does hearing hold up, and does memory stay flat?

Four recorded speakers play real games, saved to disk, with the echo canceller running throughout.
"""

import resource
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import numpy as np

from benchmarks import room
from benchmarks.corpus import Corpus, corpus_parser, load, new_listener
from benchmarks.hearing import shares
from benchmarks.room import Sound
from ghost_voice import lexicon
from ghost_voice.audio.chunks import CHUNK, RATE, Chunk, silence
from ghost_voice.cli.parts import wording
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.game_loop import Event, GameLoop, Typed
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Silence, Source
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import Game, HouseRules, Record
from ghost_voice.screen import Screen
from ghost_voice.storage.journal import Journal
from ghost_voice.storage.saved_game import Header


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


class Night(Screen):
    """Makes the table's sound, and as the screen, sees what came of it."""

    def __init__(self, corpus: Corpus, referee: Referee, talk_share: float, pause: float) -> None:
        self._corpus, self._referee, self._talk_share, self._pause = corpus, referee, talk_share, pause
        self._rng, self._words = np.random.default_rng(0), lexicon.shipped("common")
        self._heard: list[Intent] = []
        self._seconds = 0.0

    def heard(self, heard: Heard) -> None:
        if heard.source is Source.VOICE and heard.intent is not Silence.LAPSE:
            self._heard.append(heard.intent)

    def events(self, hours: float, periods: int) -> Iterator[Event]:
        for period in range(1, periods + 1):
            verdicts: list[str] = []
            stray: list[Intent] = []
            start, cpu = self._seconds, time.process_time()
            while self._seconds < hours * 3600 * period / periods:
                if self._rng.random() < self._talk_share:
                    clips = self._corpus.clips["chatter"]
                    clip = clips[self._rng.integers(len(clips))]
                    yield from self._sound(clip.sound, clip.speaker)
                    stray += self._heard
                yield from self._move(verdicts)
            acts = sum(isinstance(each, Letter | Command) for each in stray)
            print(
                f"to {self._seconds / 60:4.0f} min: {len(verdicts):3} letters  {shares(verdicts)}",
                f"talk: {acts} acts, {len(stray) - acts} questions",
                f"{100 * (time.process_time() - cpu) / (self._seconds - start):.1f}% of a core",
                f"peak {_peak_megabytes():.0f} MB",
                sep=" | ",
                flush=True,
            )

    def _move(self, verdicts: list[str]) -> Iterator[Event]:
        yield from map(Typed, ["resume", *["no"] * bool(self._referee.asking)])
        if self._referee.game.challenged:
            yield Typed("concede")
        if self._referee.game.over:
            yield Typed("play again")
        game = self._referee.game
        onward = list(self._words.defences(game.fragment, game.house.variant))
        if not onward or not game.player:
            yield Typed("surrender")
            return
        wanted = Letter(onward[self._rng.integers(len(onward))][len(game.fragment)])
        yield from self._sound(self._corpus.alphabet[game.player, wanted.letter.lower()], game.player)
        acts = [each for each in self._heard if isinstance(each, Letter | Command)]
        asked = any(isinstance(each, Doubt) and wanted in each.options for each in self._heard)
        verdicts.append("right" if acts == [wanted] else "wrong" if acts else "asked" if asked else "missed")
        if acts != [wanted]:
            yield from map(Typed, [*["undo"] * (self._referee.game is not game), wanted.letter])

    def _sound(self, speech: Sound, speaker: str) -> Iterator[Chunk]:
        self._heard = []
        sound = self._corpus.recorded(np.r_[speech, room.quiet(self._pause)], speaker, "table", 1, self._rng)
        self._seconds += len(sound) / RATE
        return (Chunk(piece, silence(CHUNK / RATE)) for piece in room.pieces(sound))


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--hours", type=float, default=1)
    parser.add_argument("--periods", type=int, default=4)
    parser.add_argument(
        "--talk", type=float, default=0.4, help="the share of turns with talk before the move"
    )
    parser.add_argument("--pause", type=float, default=2, help="extra seconds of quiet after each")
    args = parser.parse_args()
    corpus, words = load(args.corpus), lexicon.shipped(lexicon.DEFAULT)
    house = HouseRules(tuple(corpus.speakers[1:9:2]))
    referee = Referee(Record(Game.begin(house)), WordKnowledge(words), wording())
    night = Night(corpus, referee, args.talk, args.pause)
    print(f"the corpus and the benchmark hold {_peak_megabytes():.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal.start(Path(folder), Header(Lineup(house), datetime.now(), words.name))
        GameLoop(
            night.events(args.hours, args.periods),
            night,
            new_listener(args.recognizer),
            language=Language.load(),
        ).play(referee, journal)


if __name__ == "__main__":
    main()
