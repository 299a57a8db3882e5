"""How long the language takes to load, and to read a line."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from ghost_voice.language import Language
from ghost_voice.referee.expectation import Expectation, Stage
from training.wording import families
from training.wording.examples import Writer


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main() -> None:
    print(f"Loading the templates: {milliseconds(Language.load):.0f} ms of CPU")
    language = Language.load()
    print(f"Loading the model: {milliseconds(lambda: language.model):.0f} ms")
    lines = list(Writer(language, seed=0).as_written(families.plain(), 1))
    works: dict[str, list[Callable[[], object]]] = {
        "A guess": [partial(language.guess, each.words, each.expectation) for each in lines],
        "A typed line": [
            partial(language.read_line, " ".join(each.words), each.expectation) for each in lines
        ],
    }
    for name, calls in works.items():
        median, slow = np.percentile([milliseconds(each) for each in calls], [50, 99])
        print(f"{name}: median {median:.1f} ms, 99th percentile {slow:.1f} ms, of {len(calls)}")
    longest = max(
        milliseconds(partial(language.read_line, word * (4096 // len(word)), Expectation(stage, "CA")))
        for word in ("a ", "um ", "no t ", "x", "ann and ", "um b ")
        for stage in (Stage.MOVE, Stage.DEFENCE, Stage.NAME)
    )
    print(f"The slowest of some 4,096-byte lines: {longest:.0f} ms")


if __name__ == "__main__":
    main()
