"""False acts and questions in talk, cross-validated by speaker, at tables whose players are known."""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import room
from benchmarks.conversation import Bench
from benchmarks.corpus import MICROPHONE_DECIBELS, load, read_table, vosk, whisper
from ghost_voice import lexicon
from ghost_voice.audio.chunks import RATE
from ghost_voice.cli.hear import as_act, listen
from ghost_voice.hearing import weights
from ghost_voice.hearing.listener import Listener
from ghost_voice.hearing.recognize import VOSK, WHISPER, Recognizer
from ghost_voice.hearing.recognize.vosk_recognizer import VoskRecognizer
from ghost_voice.hearing.recognize.whisper_recognizer import FILES, WhisperRecognizer
from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Intent

SPEAKERS_HEARD = "speakers.json"  # in each fold's folder, beside the weights that were fitted on them
SPLITS = ("development", "test")


@dataclass(frozen=True)
class Sentence:
    file: Path
    speaker: str
    split: str
    table: int
    fold: Path  # of weights that never heard its speaker


def sentences(corpus: Path, talk: Path, folds: Path) -> Iterator[Sentence]:
    """All of the second corpus's talk, and the first's test chatter. A speaker keeps to one table."""
    heard = {file.parent: json.loads(file.read_bytes()) for file in sorted(folds.glob(f"*/{SPEAKERS_HEARD}"))}
    if not heard:
        raise SystemExit(f"There are no folds in {folds}. Run `python -m training`, which leaves them there.")
    for folder in (talk, corpus):
        rows = [row for row in read_table(folder / "manifest.tsv") if row["kind"] in ("chatter", "talk")]
        rows = [row for row in rows if folder is talk or row["use"] == "test"]
        speakers = sorted({row["speaker"] for row in rows})
        for row in rows:
            place, split = divmod(speakers.index(speaker := row["speaker"]), len(SPLITS))
            strangers = [fold for fold in heard if speaker not in heard[fold]]
            yield Sentence(
                folder / row["audio"],
                speaker,
                SPLITS[split] if folder is talk else "test chatter",
                place % len(MICROPHONE_DECIBELS),
                strangers[split % len(strangers)],
            )


def _listener(fold: Path) -> Listener:
    everyday, language = lexicon.shipped("common"), Language.load()
    both: dict[str, Recognizer] = {
        VOSK: VoskRecognizer(vosk(), everyday, language),
        WHISPER: WhisperRecognizer(whisper(), weights.networks(FILES, fold), language),
    }
    return Listener(both, everyday, language, fitted=fold)


def overheard(bench: Bench, sentence: Sentence) -> tuple[float, Expectation, list[Intent]]:
    """Its length in seconds, the turn that it fell in and what came of it."""
    fragments = [
        each for (kind, _), pool in bench.corpus.fragments.items() if kind == "honest" for each in pool
    ]
    rng, speech = (
        np.random.default_rng(zlib.crc32(sentence.file.name.encode())),
        soundfile.read(sentence.file)[0],
    )
    fragment, player = str(rng.choice(fragments)).upper(), str(rng.choice(bench.speakers))
    expectation = Expectation(Stage.MOVE, fragment, player=player, words=bench.words)
    sound = bench.corpus.recorded(speech, sentence.speaker, "table", bench.table, rng)
    heard = [intent for _, intent in listen(bench.listener, room.chunks(sound), expectation)]
    return len(speech) / RATE, expectation, heard


def _at_table(corpus: Path, said: list[Sentence]) -> Counter[tuple[str, str]]:
    bench, counts = Bench(load(corpus), _listener(said[0].fold), said[0].table, 0), Counter[tuple[str, str]]()
    for sentence in said:
        seconds, expectation, heard = overheard(bench, sentence)
        acts = (as_act(each, expectation)["act"] for each in heard)
        counts.update((sentence.split, "questions" if each == "ask" else "acts") for each in acts)
        counts[sentence.split, "milliseconds"] += round(1000 * seconds)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with manifest.tsv")
    parser.add_argument("talk", type=Path, help="a second corpus, whose `talk` or `chatter` is played")
    parser.add_argument(
        "--folds", type=Path, default=Path(".cache/training/folds"), help="as training left them"
    )
    parser.add_argument("--splits", nargs="+", default=(*SPLITS, "test chatter"))
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    every = [each for each in sentences(args.corpus, args.talk, args.folds) if each.split in args.splits]
    sittings = product(sorted({each.fold for each in every}), range(len(MICROPHONE_DECIBELS)))
    tables = ([each for each in every if (each.fold, each.table) == sitting] for sitting in sittings)
    with ProcessPoolExecutor(args.jobs) as pool:
        counts = sum(
            pool.map(partial(_at_table, args.corpus), filter(None, tables)), Counter[tuple[str, str]]()
        )
    for split in args.splits:
        acts, questions, length = (counts[split, each] for each in ("acts", "questions", "milliseconds"))
        print(f"{split}: {acts} acts and {questions} questions in {length / 60_000:.0f} min")


if __name__ == "__main__":
    main()
