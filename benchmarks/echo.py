"""Whether the referee takes its own voice for a move, and hears a player over it or just after it."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import room
from benchmarks.corpus import corpus_parser, load, new_listener
from benchmarks.hearing import shares, verdict
from benchmarks.loopback import OPENING, Loop
from ghost_voice.cli.hear import as_act
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Intent, Letter

# The echo's level over a player's, the noise's under it, and whether the path is unsteady.
CONDITIONS = {
    "as loud as a player": (0, 20, False),
    "12 dB louder": (12, 20, False),
    "cannot be cancelled": (6, 30, True),
}
_ROOMS = 4
_LATE = (0, 0.16, 0.4, 1, 2)
_TIMINGS = {"over it": 0.7, "0.1 s after": -0.1}


def measure(folder: Path, recognizer: str, readbacks: int, moves: int, condition: str) -> str:
    corpus, (echo, noise, unsteady) = load(folder), CONDITIONS[condition]
    own: list[bool] = []
    modes: Counter[str] = Counter()
    verdicts: dict[str, list[str]] = {}
    for place in range(_ROOMS):
        rng = np.random.default_rng(place)
        response = corpus.clips["room"][3 * place].sound
        loop = Loop(
            new_listener(recognizer),
            response,
            corpus.noise(place),
            rng,
            echo,
            noise,
            0.1 + 0.05 * place,
            unsteady,
        )
        heard = loop.turn(OPENING, "")
        for _ in range(readbacks // _ROOMS):
            fragment = loop.fragment()
            heard += loop.turn(loop.readback(fragment), fragment)
            modes[loop.listener.guard.echo.name.lower()] += 1
        own += [isinstance(each, Letter | Command) for each in heard]
        for _ in range(moves // _ROOMS):
            for kind, (timing, before_end) in (
                (kind, each) for kind in ("letter", "nato") for each in _TIMINGS.items()
            ):
                clip = corpus.clips[kind][rng.integers(len(corpus.clips[kind]))]
                fragment = str(
                    rng.choice([each for each in corpus.fragments["honest", clip.text[0]] if each])
                ).upper()
                speech = np.r_[clip.sound[room.loud_frames(clip.sound)[0] * room.FRAME :], room.quiet(0.5)]
                player = room.at_level(room.reverberant(speech, corpus.response(clip.speaker)))
                acts = [
                    as_act(each, Expectation(Stage.MOVE))
                    for each in loop.turn(loop.readback(fragment), fragment, player, before_end)
                ]
                verdicts.setdefault(f"{kind} {timing}", []).append(verdict(clip.text[0], acts))
    lines = [
        f"{condition}: {own.count(True)} moves and {own.count(False)} questions of its own; {dict(modes)}"
    ]
    return "\n".join(lines + [f"    {name:<20} {shares(each)}" for name, each in verdicts.items()])


def out_of_step(recognizer: str, readbacks: int, late: float) -> str:
    """With a microphone that starts late, and clocks 200 parts in a million apart."""
    own: list[Intent] = []
    modes: Counter[str] = Counter()
    for drift in (200e-6, -200e-6):
        rng = np.random.default_rng(round(late * 1000))
        response, noise = room.made_up_response(0.4, rng), rng.normal(size=80_000)
        loop = Loop(new_listener(recognizer), response, noise, rng, delay=0.1, late=late, drift=drift)
        own += loop.turn(OPENING, "")
        for fragment in [loop.fragment() for _ in range(readbacks // 2)]:
            own += loop.turn(loop.readback(fragment), fragment)
            modes[loop.listener.guard.echo.name.lower()] += 1
    return f"{late} s late: {len(own)} moves or questions of its own; {dict(modes)}"


def skipping(recognizer: str, readbacks: int) -> str:
    """With the devices a chunk out of step for a moment of every readback."""
    own: list[Intent] = []
    modes: Counter[str] = Counter()
    for place in range(_ROOMS):
        rng = np.random.default_rng(place + 1)
        response, noise = room.made_up_response(0.1 + 0.1 * place, rng), rng.normal(size=80_000)
        loop = Loop(new_listener(recognizer), response, noise, rng)
        own += loop.turn(OPENING, "")
        loop.skipping = True
        for fragment in [loop.fragment() for _ in range(readbacks // _ROOMS)]:
            own += loop.turn(loop.readback(fragment), fragment)
            modes[loop.listener.guard.echo.name.lower()] += 1
    return f"skipping: {len(own)} moves or questions of its own; {dict(modes)}"


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--readbacks", type=int, default=200)
    parser.add_argument("--moves", type=int, default=40, help="for each kind of move and timing")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        for report in pool.map(
            partial(measure, args.corpus, args.recognizer, args.readbacks, args.moves), CONDITIONS
        ):
            print(report, flush=True)
        for report in pool.map(partial(out_of_step, args.recognizer, args.readbacks // len(_LATE)), _LATE):
            print(report, flush=True)
    print(skipping(args.recognizer, args.readbacks // 2))


if __name__ == "__main__":
    main()
