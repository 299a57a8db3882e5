"""How long `--resume` takes over start-up, beside many old games and for a very long one."""

import os
import shutil
import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.rig import COMMAND
from benchmarks.speaking_time import lines

_OLD_GAMES, _MOVES = 2000, 10_000


def seconds(home: Path, *arguments: str, typed: str = "") -> float:
    command, start = [COMMAND, "--typed", "--mute", *arguments], time.perf_counter()
    env = os.environ | {"GHOST_VOICE_HOME": str(home)}
    subprocess.run(command, input=typed, text=True, env=env, capture_output=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    players = ("--players", "Ann,Ben,Cy")
    with tempfile.TemporaryDirectory() as scratch:
        empty, many, long = (Path(scratch, name) for name in ("empty", "many", "long"))
        start_up = min(seconds(empty, *players) for _ in range(3))
        print(f"start-up: {start_up:.2f} s")

        def report(what: str, home: Path) -> None:
            print(f"{what}: {seconds(home, '--resume') - start_up:.2f} s more", flush=True)

        seconds(many, *players, typed="\n".join(lines()))
        (finished,) = many.glob("games/*.jsonl")
        for number in range(1, _OLD_GAMES):
            shutil.copy(finished, finished.with_stem(f"{number:08}"))
        report(f"{_OLD_GAMES} finished games, never seen before", many)
        report("the same again", many)
        seconds(many, *players, typed="c")
        report("an unfinished game after them", many)
        seconds(long, *players, typed="\n".join(islice(cycle([*lines(), "play again"]), _MOVES)))
        report(f"a sitting of {_MOVES} moves", long)


if __name__ == "__main__":
    main()
