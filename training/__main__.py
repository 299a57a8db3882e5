"""Rebuilds every weights file: the wording model, the letter head, the voice prints and the decision's.

It hears only the corpora's `train` clips and speech that it makes. Each slow step is kept in the cache.
"""

import argparse
import json
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.calibration import reliability
from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.recognize import letter_head, voice_print
from ghost_voice.language.model import network
from training import head, head_examples, material, moments, recordings, synthesis, voice_prints, wording
from training.cache import in_parallel
from training.fit import DECAYS, Fitted, Tables, fit
from training.moments import Moment
from training.plan import FOLDS, ROOT, Plan
from training.trial import Tally

_BOTH = weights.RECOGNIZERS[0]


def networks(plan: Plan, out: Path) -> None:
    in_parallel(plan, partial(synthesis.make, plan), synthesis.takes(plan))
    material.load(plan)
    head_examples.EXAMPLES.prepare(plan, head_examples.shards(plan))
    voice_prints.FRAMES.prepare(plan, range(FOLDS))
    for name, trained in ((letter_head.FILE, head.HEADS), (voice_print.FILE, voice_prints.NETWORKS)):
        of_everyone = trained.each(plan, range(FOLDS, -1, -1))[0]
        np.savez_compressed(
            out / name, **{layer: each.astype(np.float16) for layer, each in of_everyone.items()}
        )


def hearing_weights(plan: Plan, out: Path) -> None:
    recordings.PLAY.prepare(plan, recordings.play_shards(plan))
    recordings.TALK.prepare(plan, recordings.talk_shards(plan))
    moments.MOMENTS.prepare(plan, moments.shards(plan))
    decay = _chosen(plan)
    fitted = in_parallel(plan, partial(_fit_on_all, plan, decay), list(weights.RECOGNIZERS))
    text = json.dumps(dict(zip(map(weights.key, weights.RECOGNIZERS), fitted, strict=True)), indent=1)
    (out / weights.FILE).write_text(text + "\n", encoding="ascii", newline="\n")
    by_fold = in_parallel(plan, partial(_cross_validated, plan, decay), list(range(FOLDS)))
    print(
        "Read talk, under weights and networks that never heard its speaker:", *sum(by_fold, Tally()).lines()
    )


def _moments(plan: Plan, recognizers: tuple[str, ...]) -> list[Moment]:
    key = weights.key(recognizers)
    return [each for shard in moments.shards(plan) for each in moments.MOMENTS.get(plan, shard)[key]]


def _steps(plan: Plan) -> int:
    return plan.size(150, 10)


def _chosen(plan: Plan) -> float:
    tried = in_parallel(plan, partial(_developed, plan), list(DECAYS))
    for decay, (loss, _) in zip(DECAYS, tried, strict=True):
        print(f"A decay of {decay}: development loss {loss:.4f}")
    place = int(np.argmin([loss for loss, _ in tried]))
    tally, fitted = Tally(), weights.Weights(tried[place][1])
    for shard in moments.shards(plan):
        for telling in moments.told(plan, shard):
            if telling.recording.for_development and telling.weight >= 1 and telling.recording.kind != "twin":
                tally.add(telling, fitted, Caution.NORMAL.costs)
    print(f"Chose {DECAYS[place]}. In development:", *tally.lines(), reliability(tally.forecasts), sep="\n")
    return DECAYS[place]


def _developed(plan: Plan, decay: float) -> tuple[float, Fitted]:
    every = _moments(plan, _BOTH)
    kept, left_out = (
        [each for each in every if each.for_development is side] or every for side in (False, True)
    )
    fitted = fit(Tables(kept, _BOTH), decay, _steps(plan))
    return Tables(left_out, _BOTH).loss_of(fitted), fitted


def _fit_on_all(plan: Plan, decay: float, recognizers: tuple[str, ...]) -> Fitted:
    return fit(Tables(_moments(plan, recognizers), recognizers), decay, _steps(plan))


def _cross_validated(plan: Plan, decay: float, fold: int) -> Tally:
    others = [each for each in _moments(plan, _BOTH) if each.fold != fold]
    tally, fitted = Tally(), weights.Weights(fit(Tables(others, _BOTH), decay, _steps(plan)))
    for shard in moments.shards(plan)[len(recordings.play_shards(plan)) :]:
        for telling in moments.told(plan, shard):
            if telling.recording.fold == fold:
                tally.add(telling, fitted, Caution.NORMAL.costs)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="folders with a manifest.tsv")
    parser.add_argument("--out", type=Path, help="write the files here, and leave the product's alone")
    parser.add_argument("--cache", type=Path, default=ROOT / ".cache" / "training")
    parser.add_argument("--tiny", action="store_true", help="run every step, on too little to be of use")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    if args.tiny and not args.out:
        parser.error("--tiny needs --out, or it would spoil the product's weights")
    plan = Plan(tuple(args.corpora), args.cache, args.tiny, args.jobs)
    if args.out:
        args.out.mkdir(parents=True, exist_ok=True)
    wording.rebuild(args.out or network.FILE.parent, args.tiny)
    networks(plan, args.out or weights.FOLDER)
    hearing_weights(plan, args.out or weights.FOLDER)


if __name__ == "__main__":
    main()
