"""Plays a whole game on the virtual devices, in recorded human voices, with the echo looped back.

It prints the transcript, the delay from a move to its readback, the start-up time, and the load.
"""

import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import room
from benchmarks.corpus import Corpus, corpus_parser, load
from benchmarks.players import Heard, Players
from benchmarks.rig import PATIENCE_SECONDS, LiveGame, Rig, Tap
from benchmarks.room import Sound

# Ann starts each round, and Ben loses it: by completing a word, or by challenging one that Ann defends.
ROUNDS = (("WORK", ""), ("PLA", "PLANET"), ("MILK", ""), ("GOAL", ""), ("FISH", ""))
_SLIP = "MIL", "D"  # played on purpose before the right letter, so that there is something to correct


class LiveLaptop:
    def __init__(self, corpus: Corpus, rig: Rig, game: LiveGame) -> None:
        self.delays: defaultdict[str, list[float]] = defaultdict(list)
        self.winners: list[str] = []
        self._corpus, self._rig, self._game = corpus, rig, game
        self._microphone = Tap("room.monitor", rig.env)
        assert self._reply(PATIENCE_SECONDS)

    def hear(self, caption: str, speech: Sound, speaker: str, kind: str) -> bool:
        print(f"{self.state.turn}: {caption}", flush=True)
        reverberant = room.reverberant(np.r_[speech, room.quiet(0.2)], self._corpus.response(speaker))
        sound, started = room.at_level(reverberant, 6), time.monotonic()
        self._rig.say(sound.astype(np.float32))
        if replied := self._reply(6):
            self._rig.wait_for_speech(started)
            answer = "question" if self.state.question else "readback"
            self.delays[f"{kind} to {answer}"].append(self._delay(started, sound, speech))
        return replied

    def type(self, line: str) -> None:
        print(f"(typed: {line})")
        self._game.type(line)
        self._reply(PATIENCE_SECONDS)

    def close(self) -> None:
        self._microphone.process.kill()

    def _reply(self, seconds: float) -> bool:
        if state := self._game.next(seconds):
            print(f"    Laptop: {state['say']}", flush=True)
            losses, question = sum(state["losses"].values()), state["topic"] == "question"
            self.state = Heard(
                state["say"], state["fragment"], state["turn"], losses, state["challenge"], question
            )
            self.winners = state["winners"]
        return bool(state)

    def _delay(self, started: float, sound: Sound, speech: Sound) -> float:
        """From the end of the speech in the room to the first sound from the speaker."""
        chunks = [(at, samples) for at, samples in self._microphone.chunks if at > started][
            : 200 + len(sound) // 160
        ]
        arrived = room.frame_power(np.concatenate([samples for _, samples in chunks]).astype(np.float64))
        onset = int(np.argmax(arrived > room.frame_power(sound).max() / 10))
        sent_onset = int(np.argmax(room.frame_power(sound) > room.frame_power(sound).max() / 10))
        ended = chunks[onset][0] + (room.loud_frames(speech)[-1] - sent_onset) / 100
        answered = next(
            at for at, samples in self._rig.speaker.chunks if at > started and np.abs(samples).max() > 0.003
        )
        return float(answered - ended)


def _family(pid: int) -> Iterator[Path]:
    yield Path(f"/proc/{pid}")
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        yield from (Path(f"/proc/{child}") for child in children.read_text().split())


def _cpu_seconds(pid: int) -> float:
    """With every child, living or ended."""
    fields = ((folder / "stat").read_text().rpartition(")")[2].split()[11:15] for folder in _family(pid))
    return sum(int(ticks) for each in fields for ticks in each) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid: int) -> float:
    return (
        sum(int((folder / "status").read_text().split("VmHWM:")[1].split()[0]) for folder in _family(pid))
        / 1024
    )


def play(corpus: Corpus, laptop: LiveLaptop, sentences: bool) -> None:
    nato = {clip.speaker for clip in corpus.clips["nato"]}
    voices = dict(zip(("Ann", "Ben"), (each for each in corpus.speakers if each in nato), strict=False))
    players = Players(corpus, laptop, voices, sentences)
    for word, defence in ROUNDS:
        for length, letter in enumerate(word, 1):
            if word[:length] == _SLIP[0]:
                players.slip(_SLIP[1], letter)
            else:
                players.add(letter)
        if defence:
            players.challenge()
            players.defend(defence)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--sentences", action="store_true", help="speak the corpus's synthetic sentences")
    args = parser.parse_args()
    corpus, flags = load(args.corpus), ("--players", "Ann,Ben", "--recognizer", args.recognizer)
    with tempfile.TemporaryDirectory() as home, closing(Rig()) as rig:
        rig.env["GHOST_VOICE_HOME"] = home
        with closing(LiveGame(rig, *flags)):
            rig.wait_for_speech(time.monotonic(), then_quiet=5)  # so that the next start is a warm one
        started = time.monotonic()
        with closing(LiveGame(rig, *flags)) as game, closing(LiveLaptop(corpus, rig, game)) as laptop:
            rig.wait_for_speech(started)
            # Both devices open together, and after the models, so the first sound shows that it is listening.
            ready = next(at for at, samples in rig.speaker.chunks if at > started and samples.any()) - started
            began, cpu = time.monotonic(), _cpu_seconds(game.process.pid)
            play(corpus, laptop, args.sentences)
            load_share = (_cpu_seconds(game.process.pid) - cpu) / (time.monotonic() - began)
            print(f"winners {laptop.winners}; ready in {ready:.2f} s")
            for what, delays in sorted(laptop.delays.items()):
                print(f"{what}: median {median(delays):.2f} s of {len(delays)}")
            print(f"{100 * load_share:.1f}% of one core; peak {_peak_megabytes(game.process.pid):.0f} MB")


if __name__ == "__main__":
    main()
