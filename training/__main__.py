"""Rebuilds every weights file: the wording model, the hearing's four networks and the decision's.

It hears only the corpora's `train` clips and speech that it makes. Each slow step is kept in the cache.
"""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.calibration import reliability
from benchmarks.talk import SPEAKERS_HEARD
from ghost_voice.hearing import weights
from ghost_voice.hearing.caution import Caution
from ghost_voice.hearing.recognize import adapter, letter_head, lone_word, voice_print
from ghost_voice.language.model import network
from training import (
    head,
    head_examples,
    material,
    moments,
    recordings,
    synthesis,
    transcripts,
    voice_prints,
    wording,
)
from training.adapter import ADAPTERS
from training.cache import in_parallel
from training.fit import DECAYS, Fitted, Tables, fit
from training.lone_word import LONE_WORDS
from training.moments import Moment
from training.plan import FOLDS, ROOT, Plan
from training.trial import AT_A_GLANCE, BOTH, Policy, Tally

_NETWORKS = {
    letter_head.FILE: head.HEADS,
    lone_word.FILE: LONE_WORDS,
    adapter.FILE: ADAPTERS,
    voice_print.FILE: voice_prints.NETWORKS,
}


def networks(plan: Plan, out: Path) -> None:
    in_parallel(plan, partial(synthesis.make, plan), synthesis.takes(plan))
    material.load(plan)
    head_examples.EXAMPLES.prepare(plan, head_examples.shards(plan))
    head_examples.SHORT_EXAMPLES.prepare(plan, head_examples.short_shards(plan))
    head_examples.LOOKALIKES.prepare(plan, head_examples.lookalike_shards(plan))
    transcripts.TRANSCRIPTS.prepare(plan, transcripts.shards(plan))
    voice_prints.FRAMES.prepare(plan, range(FOLDS))
    for trained in _NETWORKS.values():
        trained.prepare(plan, range(FOLDS, -1, -1))
    _write_networks(plan, FOLDS, out)


def _write_networks(plan: Plan, without_fold: int, out: Path) -> None:
    for name, trained in _NETWORKS.items():
        layers = trained.get(plan, without_fold)
        np.savez_compressed(out / name, **{layer: each.astype(np.float16) for layer, each in layers.items()})


def _write_weights(fitted: list[Fitted], out: Path) -> None:
    text = json.dumps(dict(zip(map(weights.key, weights.RECOGNIZERS), fitted, strict=True)), indent=1)
    (out / weights.FILE).write_text(text + "\n", encoding="ascii", newline="\n")


def hearing_weights(plan: Plan, out: Path) -> None:
    recordings.PLAY.prepare(plan, recordings.play_shards(plan))
    recordings.TALK.prepare(plan, recordings.talk_shards(plan))
    moments.MOMENTS.prepare(plan, moments.shards(plan))
    decay = _chosen(plan)
    _write_weights(in_parallel(plan, partial(_fit_on_all, plan, decay), list(weights.RECOGNIZERS)), out)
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
    losses = in_parallel(plan, partial(_development_loss, plan), list(DECAYS))
    for decay, loss in zip(DECAYS, losses, strict=True):
        print(f"A decay of {decay}: development loss {loss:.4f}")
    decay, tally = DECAYS[int(np.argmin(losses))], Tally()
    policy: Policy = {
        recognizers: weights.Weights(_fit_for_development(plan, decay, recognizers))
        for recognizers in (BOTH, AT_A_GLANCE)
    }
    for shard in moments.shards(plan):
        for telling in moments.told(plan, shard):
            if telling.recording.for_development and telling.weight >= 1 and telling.recording.kind != "twin":
                tally.add(telling, policy, Caution.NORMAL.costs)
    print(f"Chose {decay}. In development:", *tally.lines(), reliability(tally.forecasts), sep="\n")
    return decay


def _tables(plan: Plan, recognizers: tuple[str, ...], wanted: Callable[[Moment], bool]) -> Tables:
    every = _moments(plan, recognizers)
    return Tables(list(filter(wanted, every)) or every, recognizers)  # a tiny run may have none


def _development_loss(plan: Plan, decay: float) -> float:
    fitted = _fit_for_development(plan, decay, BOTH)
    return _tables(plan, BOTH, lambda each: each.for_development).loss_of(fitted)


def _fit_for_development(plan: Plan, decay: float, recognizers: tuple[str, ...]) -> Fitted:
    return fit(_tables(plan, recognizers, lambda each: not each.for_development), decay, _steps(plan))


def _fit_on_all(plan: Plan, decay: float, recognizers: tuple[str, ...]) -> Fitted:
    return fit(Tables(_moments(plan, recognizers), recognizers), decay, _steps(plan))


def _cross_validated(plan: Plan, decay: float, fold: int) -> Tally:
    """Leaves a whole set of weights that never heard this fold, for `benchmarks.talk`."""
    (out := plan.cache / "folds" / str(fold)).mkdir(parents=True, exist_ok=True)
    heard = sorted(speaker for speaker, own in material.load(plan).folds.items() if own != fold)
    (out / SPEAKERS_HEARD).write_text(json.dumps(heard), encoding="ascii")
    _write_networks(plan, fold, out)
    tables = (_tables(plan, each, lambda moment: moment.fold != fold) for each in weights.RECOGNIZERS)
    _write_weights([fit(each, decay, _steps(plan)) for each in tables], out)
    tally, fitted = Tally(), weights.fitted(out)
    policy: Policy = {each: fitted[weights.key(each)] for each in weights.RECOGNIZERS}
    for shard in moments.shards(plan)[len(recordings.play_shards(plan)) :]:
        for telling in moments.told(plan, shard):
            if telling.recording.fold == fold:
                tally.add(telling, policy, Caution.NORMAL.costs)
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
