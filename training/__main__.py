"""Synthesizes speech, trains the letter head, and fits the weights.

Each slow step is kept in .cache/training. It hears only the corpus's `train` clips and its own speech.
"""

import argparse
import hashlib
import json
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from ghost_voice import bundled
from ghost_voice.audio.chunks import Samples
from ghost_voice.hearing import weights
from ghost_voice.hearing.recognize import letter_head
from training import fit, head, head_examples, material, moments, recordings, synthesis
from training.cache import CACHE, shard, shards, unpickled

HEAD_SHARDS, EPOCHS = 40, 14
CLIPPED, REAL = 0.3, 1.5  # what such a voice counts for in the fit
RECORDING_SHARDS = recordings.PLAY_SHARDS + recordings.TALK_SHARDS + recordings.CHILD_SHARDS


def head_file(fold: int) -> Path:
    """The head that never heard that fold's speakers. The one past the last fold heard everyone."""
    return CACHE / f"head-{fold}.npz"


def train_head(corpus: Path, fold: int) -> None:
    if head_file(fold).exists():
        return
    folds, make = material.load(corpus).folds, partial(head_examples.examples, corpus)
    examples = unpickled(shard("head", make, number) for number in range(HEAD_SHARDS))
    trained = head.train([each for each in examples if folds.get(each.speaker) != fold], EPOCHS)
    np.savez_compressed(
        head_file(fold),
        allow_pickle=False,
        **{name: each.astype(np.float16) for name, each in trained.items()},
    )


@cache
def _heads(corpus: Path) -> dict[str, dict[str, Samples]]:
    by_fold = [letter_head.load(head_file(fold)) for fold in range(material.FOLDS)]
    return {"": by_fold[0]} | {
        speaker: by_fold[fold] for speaker, fold in material.load(corpus).folds.items()
    }


def moments_of(corpus: Path, number: int) -> list[moments.Moment]:
    made = unpickled([shard("recordings", partial(recordings.recordings, corpus), number)])
    # Letters cut from a string are clipped, and would teach it to doubt those that are said alone.
    clipped = {each.speaker for each in material.load(corpus).speech["cut letter"]}
    return [
        replace(each, weight=each.weight * CLIPPED)
        if each.speaker in clipped and each.kind in ("letter", "twin", "amid")
        else each
        for each in moments.moments(made, _heads(corpus), number)
    ]


def interpretation() -> str:
    """Names the cached features after all that they depend on."""
    package = Path(weights.__file__).parent.parent
    files = [Path(moments.__file__), Path(letter_head.__file__), *map(head_file, range(material.FOLDS))]
    files += [
        *package.glob("hearing/interpret/*.py"),
        *package.glob("language/*.py"),
        *bundled.folder("grammars").iterdir(),
    ]
    return (
        "features-" + hashlib.sha256(b"".join(each.read_bytes() for each in sorted(files))).hexdigest()[:12]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with manifest.tsv")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    corpus, jobs = args.corpus, args.jobs
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(synthesis.make, synthesis.takes(material.kokoro_voices(corpus)), chunksize=20))
    material.load(corpus)
    shards("head", HEAD_SHARDS, partial(head_examples.examples, corpus), jobs)
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(partial(train_head, corpus), reversed(range(material.FOLDS + 1))))
    letter_head.FILE.write_bytes(head_file(material.FOLDS).read_bytes())
    found = unpickled(shards(interpretation(), RECORDING_SHARDS, partial(moments_of, corpus), jobs))
    real = {each.speaker for kind in material.load(corpus).speech.values() for each in kind if each.real}
    found = [replace(each, weight=each.weight * REAL) if each.speaker in real else each for each in found]
    keys = list(map(weights.key, moments.RECOGNIZERS))
    with ProcessPoolExecutor(jobs) as pool:
        fitted = pool.map(fit.fit, ([each for each in found if each.recognizers == key] for key in keys))
        text = json.dumps(dict(zip(keys, fitted, strict=True)), indent=1)
    a_row_a_line = re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), text)
    weights.FILE.write_text(a_row_a_line + "\n", encoding="ascii", newline="\n")
    print(f"Wrote {letter_head.FILE.name} and {weights.FILE.name}.")


if __name__ == "__main__":
    main()
