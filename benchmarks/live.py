"""Plays a whole game on the virtual devices, in recorded human voices, with the echo looped back.

It prints the transcript, the delay from a letter to its readback, the start-up time, and the load.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks import room
from benchmarks.corpus import Corpus, corpus_parser, load
from benchmarks.rig import LiveGame, Rig, Tap
from benchmarks.room import Sound
from ghost_voice.language.phrases import phrases

# Ann starts each round, and Ben loses it: by completing a word, or by challenging one that Ann defends.
ROUNDS = (("WORK", ""), ("PLA", "PLANET"), ("MILK", ""), ("GOAL", ""), ("FISH", ""))


class Players:
    def __init__(self, corpus: Corpus, rig: Rig, game: LiveGame, state: dict[str, Any]) -> None:
        self.delays: dict[str, list[float]] = {"readback": [], "question": []}
        self._corpus, self._rig, self._game, self._state = corpus, rig, game, state
        self._rng, self._microphone = np.random.default_rng(0), Tap("room.monitor", rig.env)
        nato = {clip.speaker for clip in corpus.clips["nato"]}
        self._voices = dict(
            zip(("Ann", "Ben"), (each for each in corpus.speakers if each in nato), strict=False)
        )

    def play(self) -> dict[str, Any]:
        for word, defence in ROUNDS:
            for length in range(1, len(word) + 1):
                self._add(word[:length])
            if defence:
                self._until("challenge", lambda state: state["challenge"])
                self._defend(defence)
        self._microphone.process.kill()
        return self._state

    def _add(self, fragment: str) -> None:
        before, letter = self._state, fragment[-1]
        player = before["turn"]
        self._say(player, letter, self._corpus.alphabet[self._voices[player], letter.lower()], timed=True)
        for _ in range(6):
            if self._state["fragment"] == fragment or f" spells {fragment.lower()}." in self._state["say"]:
                return
            if self._state["say"].endswith("agree?"):
                self._word(player, "yes")
            elif self._state["fragment"] != before["fragment"]:
                self._word(player, "undo")
            else:
                self._word(player, phrases().nato[letter])
        raise RuntimeError(f"{fragment} was never heard.")

    def _defend(self, word: str) -> None:
        player = self._state["turn"]
        for _ in range(4):
            self._say(
                player, ", ".join(word), self._corpus.spliced(self._voices[player], word, 0.3, self._rng)
            )
            right = self._state["say"].startswith(f"{', '.join(word)}.")
            self._until("yes" if right else "no", lambda state: not state["say"].endswith("?"))
            if right:
                return
        raise RuntimeError(f"{word} was never heard.")

    def _until(self, word: str, done: Any) -> None:
        for _ in range(4):
            if not done(self._state):
                self._word(self._state["turn"], word)

    def _word(self, player: str, word: str) -> None:
        """In the player's own voice if the corpus has it, or else in anyone's."""
        wanted = word.replace(" ", "")
        clips = [
            clip
            for clip in self._corpus.clips["nato"] + self._corpus.clips["command"]
            if clip.text.replace(" ", "").replace("-", "")[:4] == wanted[:4]
        ]
        clips = [clip for clip in clips if clip.speaker == self._voices[player]] or clips
        clip = clips[self._rng.integers(len(clips))]
        self._say(player, word + " (synthetic)" * (clip.source == "flite"), room.trimmed(clip.sound))

    def _say(self, player: str, caption: str, speech: Sound, timed: bool = False) -> None:
        print(f"{player}: {caption}", flush=True)
        sound = room.at_level(
            room.reverberant(np.r_[speech, room.quiet(0.2)], self._corpus.response(self._voices[player])), 6
        )
        started = time.monotonic()
        self._rig.say(sound.astype(np.float32))
        if state := self._game.next(4):
            self._state = state
            print(f"    Laptop: {state['say']}", flush=True)
            self._rig.wait_for_speech(started)
            if timed:
                answer = "question" if state["say"].endswith("?") else "readback"
                self.delays[answer].append(self._delay(started, sound, speech))

    def _delay(self, started: float, sound: Sound, speech: Sound) -> float:
        """From the end of the letter in the room to the first sound from the speaker."""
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


def main() -> None:
    corpus = load(corpus_parser(__doc__).parse_args().corpus)
    with tempfile.TemporaryDirectory() as home, closing(Rig()) as rig:
        rig.env["GHOST_VOICE_HOME"] = home
        with closing(LiveGame(rig, "--players", "Ann,Ben")):
            rig.wait_for_speech(time.monotonic(), then_quiet=5)  # so that the next start is a warm one
        started = time.monotonic()
        with closing(LiveGame(rig, "--players", "Ann,Ben")) as game:
            state = game.next()
            assert state
            print(f"    Laptop: {state['say']}")
            rig.wait_for_speech(started)
            # Both devices open together, and after the model, so the first sound shows that it is listening.
            ready = next(at for at, samples in rig.speaker.chunks if at > started and samples.any()) - started
            began, cpu = time.monotonic(), _cpu_seconds(game.process.pid)
            players = Players(corpus, rig, game, state)
            winners = players.play()["winners"]
            load_share = (_cpu_seconds(game.process.pid) - cpu) / (time.monotonic() - began)
            print(f"winners {winners}; ready in {ready:.2f} s")
            for answer, delays in players.delays.items():
                if delays:
                    print(f"letter to {answer}: median {median(delays):.2f} s of {len(delays)}")
            print(f"{100 * load_share:.1f}% of one core; peak {_peak_megabytes(game.process.pid):.0f} MB")


if __name__ == "__main__":
    main()
