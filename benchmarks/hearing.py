"""How well moves are heard and talk is ignored."""

import argparse
import zlib
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks import plain_vosk, room
from benchmarks.calibration import Forecast, forecast_of, reliability
from benchmarks.cases import MOVE_ROWS, SILENT_ROWS, Case, every_case
from benchmarks.corpus import (
    LEAD_SECONDS,
    MICROPHONE_DECIBELS,
    NOISE_DECIBELS,
    Corpus,
    corpus_parser,
    load,
    new_listener,
)
from benchmarks.room import Sound
from ghost_voice import lexicon
from ghost_voice.audio.chunks import RATE
from ghost_voice.cli.hear import Row, as_act, listen
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.ear import Hearing
from ghost_voice.hearing.listener import Listener
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Letter
from ghost_voice.rules import ALPHABET, Variant

VERDICTS = ("right", "asked", "missed", "wrong")
Acts = list[dict[str, Any]]
_words = cache(lambda: lexicon.shipped(lexicon.DEFAULT))


@dataclass(frozen=True)
class Result:
    row: str
    expected: str
    seconds: float
    speech_end: float
    ours: Acts
    plain: Acts | None
    forecast: Forecast | None


def verdict(expected: str, acts: Acts) -> str:
    said = [
        act["letters" if act["act"] == "defence" else act["act"]].lower()
        for act in acts
        if act["act"] != "ask"
    ]
    if said:
        return "right" if said == [expected] else "wrong"
    offered = [option.lower() for act in acts for option in act["options"]]
    return "asked" if expected in offered and len(offered) <= 3 else "missed"


def shares(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    return "  ".join(f"{name} {100 * counts[name] / len(verdicts):5.1f}" for name in VERDICTS)


def tables(corpus: Corpus, rows: Sequence[str], seed: int = 0) -> list[list[Case]]:
    """The cases of each table, shuffled."""
    drawn = every_case(corpus, seed)
    cases = [case for row in rows for case in drawn if case.row == row]
    cases = [cases[place] for place in np.random.default_rng(1).permutation(len(cases))]
    return [[case for case in cases if case.table == table] for table in range(len(MICROPHONE_DECIBELS))]


def hear(corpus: Corpus, listener: Listener, case: Case, where: str) -> tuple[Acts, Sound]:
    rng = np.random.default_rng(zlib.crc32(f"{case.row} {case.clip.audio}".encode()))
    sound = corpus.recorded(case.speech, case.clip.speaker, where, case.table, rng)
    row = Row("", case.fragment.upper(), case.player, Stage.DEFENCE if case.row == "defence" else Stage.MOVE)
    expectation = row.expectation(Variant.GHOST, _words())
    heard = listen(listener, room.chunks(sound), expectation)
    return [{"at": at, **as_act(intent, expectation)} for at, intent in heard], sound


def sitting(args: argparse.Namespace, cases: list[Case]) -> list[Result]:
    listener, results = new_listener(args.recognizer, args.caution), []
    for case in cases:
        hearings: list[Hearing] = []
        listener.explain = hearings.append
        ours, sound = hear(load(args.corpus), listener, case, args.room)
        plain = list(plain_vosk.hear(sound, case.fragment)) if args.baseline else None
        end = LEAD_SECONDS + (case.move_ends or (room.loud_frames(case.speech)[-1] + 1) / 100)
        loudest = max(hearings, key=lambda each: each.observation.decibels, default=None)
        forecast = forecast_of(loudest.decision, Letter(case.expected.upper())) if loudest else None
        results.append(Result(case.row, case.expected, len(case.speech) / RATE, end, ours, plain, forecast))
    return results


def summary(results: list[Result], heard: list[Acts]) -> str:
    if results[0].row in MOVE_ROWS:
        verdicts = [verdict(result.expected, acts) for result, acts in zip(results, heard, strict=True)]
        delays = [
            acts[-1]["at"] - result.speech_end
            for result, acts, each in zip(results, heard, verdicts, strict=True)
            if each == "right"
        ]
        return f"{shares(verdicts)}  delay {median(delays or [float('nan')]):.2f} s"
    amount, unit = len(results) / 100, "per 100"
    if results[0].row == "chatter":
        amount, unit = sum(result.seconds for result in results) / 3600, "an hour"
    asks = [act["act"] == "ask" for acts in heard for act in acts]
    acts, questions = asks.count(False), asks.count(True)
    return f"acts {acts / amount:.1f} ({acts})  questions {questions / amount:.1f} ({questions}) {unit}"


def plot(results: list[Result], file: Path) -> None:
    from matplotlib.figure import Figure

    columns = [*ALPHABET, "ask", "none"]
    counts = np.zeros((len(ALPHABET), len(columns)), int)
    for result in results:
        acted = [act["letter"] for act in result.ours if act["act"] == "letter"]
        column = acted[0] if acted else "ask" if result.ours else "none"
        counts[ALPHABET.index(result.expected.upper()), columns.index(column)] += 1
    figure = Figure(figsize=(8, 7.2), layout="constrained")
    axes = figure.subplots()
    axes.imshow(np.sqrt(counts), cmap="Blues")
    for (row, place), count in np.ndenumerate(counts):
        if count:
            colour = "white" if count > counts.max() / 3 else "black"
            axes.text(place, row, count, ha="center", va="center", fontsize=8, color=colour)
    axes.set_xticks(range(len(columns)), [*ALPHABET, "?", "-"])
    axes.set_yticks(range(len(ALPHABET)), list(ALPHABET))
    axes.axvline(len(ALPHABET) - 0.5, color="grey")
    axes.set(xlabel="Recorded (? asked, - ignored)", ylabel="Said", title="Lone letters, honest and bluffed")
    figure.savefig(file, dpi=90)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--room", choices=NOISE_DECIBELS, default="table")
    parser.add_argument("--rows", nargs="+", choices=MOVE_ROWS + SILENT_ROWS, default=MOVE_ROWS + SILENT_ROWS)
    parser.add_argument("--caution", type=Caution, default=Caution.NORMAL)
    parser.add_argument("--seed", type=int, default=0, help="another draws other fragments and pauses")
    parser.add_argument("--baseline", action="store_true", help="run plain Vosk too")
    parser.add_argument("--plot", type=Path, help="draw the confusions here; needs the bench extra")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        parts = pool.map(partial(sitting, args), tables(load(args.corpus), args.rows, args.seed))
        results = [result for part in parts for result in part]
    for row in args.rows:
        mine = [result for result in results if result.row == row]
        print(
            f"{args.room} {row:<8} n={len(mine):<4} ours   {summary(mine, [result.ours for result in mine])}"
        )
        if row in ("letter", "bluff"):
            print(f"{'':<21} {reliability([result.forecast for result in mine if result.forecast])}")
        if args.baseline:
            print(f"{'':<21} plain  {summary(mine, [result.plain or [] for result in mine])}")
    if args.plot:
        plot([result for result in results if result.row in ("letter", "bluff")], args.plot)


if __name__ == "__main__":
    main()
