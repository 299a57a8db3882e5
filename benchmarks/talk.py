"""False acts and questions in unbroken talk, from a second corpus, at tables whose players are known."""

import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.conversation import Bench
from benchmarks.corpus import MICROPHONE_DECIBELS, corpus_parser, load, read_table
from ghost_voice.audio.chunks import RATE
from ghost_voice.cli.hear import as_act, listen
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Intent

SPLITS = ("development", "test")
Sentence = dict[str, str]  # a row of the manifest


def sentences(folder: Path, split: str, table: int) -> list[Sentence]:
    """A speaker is in one split, at one table."""
    rows = [row for row in read_table(folder / "manifest.tsv") if row["kind"] in ("chatter", "talk")]
    speakers = sorted({row["speaker"] for row in rows})[SPLITS.index(split) :: len(SPLITS)]
    return [row for row in rows if row["speaker"] in speakers[table :: len(MICROPHONE_DECIBELS)]]


def overheard(
    bench: Bench, folder: Path, rows: list[Sentence]
) -> Iterator[tuple[Sentence, float, Expectation, list[Intent]]]:
    """Each sentence, its length in seconds, the turn that it fell in and what came of it."""
    fragments = [
        each for (kind, _), pool in bench.corpus.fragments.items() if kind == "honest" for each in pool
    ]
    for row in rows:
        rng = np.random.default_rng(zlib.crc32(row["audio"].encode()))
        speech = soundfile.read(folder / row["audio"])[0]
        fragment, player = str(rng.choice(fragments)).upper(), str(rng.choice(bench.speakers))
        expectation = Expectation(Stage.MOVE, fragment, player=player, words=bench.words)
        sound = bench.corpus.recorded(speech, row["speaker"], "table", bench.table, rng)
        heard = [intent for _, intent in listen(bench.listener, room.chunks(sound), expectation)]
        yield row, len(speech) / RATE, expectation, heard


def _at_table(corpus: Path, talk: Path, recognizer: str, split: str, table: int) -> Counter[str]:
    bench, counts = Bench(load(corpus), recognizer, table, 0), Counter[str]()
    for _, seconds, expectation, heard in overheard(bench, talk, sentences(talk, split, table)):
        counts.update("questions" if as_act(each, expectation)["act"] == "ask" else "acts" for each in heard)
        counts["milliseconds"] += round(1000 * seconds)
    return counts


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("talk", type=Path, help="a second corpus, whose `talk` or `chatter` is played")
    parser.add_argument("--splits", nargs="+", choices=SPLITS, default=SPLITS)
    args = parser.parse_args()
    for split in args.splits:
        work = partial(_at_table, args.corpus, args.talk, args.recognizer, split)
        with ProcessPoolExecutor(args.jobs) as pool:
            counts = sum(pool.map(work, range(len(MICROPHONE_DECIBELS))), Counter[str]())
        minutes = counts["milliseconds"] / 60_000
        print(f"{split}: {counts['acts']} acts and {counts['questions']} questions in {minutes:.0f} min")


if __name__ == "__main__":
    main()
