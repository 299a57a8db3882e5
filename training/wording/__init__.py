"""Trains the model that reads any wording. It needs only this repository, WordNet and torch."""

import random
from itertools import chain
from pathlib import Path

import numpy as np

from ghost_voice.language import Language
from ghost_voice.language.model import Model, network
from ghost_voice.language.model.marks import Marker
from training.wording import english, families, fit, measure
from training.wording.examples import Writer
from training.wording.families import Family, Split
from training.wording.fit import Size

FULL, TINY = Size(examples=1_400_000, passes=5, embedding=96, state=128), Size(500, 1, 8, 8)
_HELD_OUT = (Split.DEVELOPMENT, Split.TEST)
_EACH_PLAIN_LINE, _TRAINED_FOR_EACH_TRIED = 4, 40
_OVERHEARD, _MUDDLED = 0.2, 0.06  # lines of ordinary English, and of nonsense, for each line of the game's


def rebuild(out: Path, tiny: bool = False) -> None:
    """Trains on every family, writes the weights into the folder, and reports on the plain lines."""
    language = Language.load()
    weights = trained(language, families.written(), TINY if tiny else FULL)
    out.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(out / network.FILE.name, allow_pickle=False, **weights)
    model, writer = Model(language, weights), Writer(language, seed=2)
    for split in _HELD_OUT:
        lines = [each for each in families.plain() if each.split is split][:: 10 if tiny else 1]
        tried = measure.trials(model, language, writer.as_written(lines, _EACH_PLAIN_LINE))
        print(measure.report(f"Plain lines, {split.value}", tried))


def without_some_families(size: Size = FULL) -> dict[Split, list[measure.Trial]]:
    """The harder measure: how a model does on whole families that it has never met."""
    language = Language.load()
    by_split = {split: [each for each in families.written() if each.split is split] for split in Split}
    model, writer = Model(language, trained(language, by_split[Split.TRAINING], size)), Writer(language, 2)
    count = size.examples // _TRAINED_FOR_EACH_TRIED
    return {
        each: measure.trials(model, language, writer.examples(by_split[each], count)) for each in _HELD_OUT
    }


def trained(language: Language, written: list[Family], size: Size) -> network.Weights:
    taught = [*written, *families.templated(language)]
    vocabulary = families.vocabulary(taught)
    marker, features = Marker(language, vocabulary), fit.features_of(vocabulary)
    writer, overheard = Writer(language, seed=0), round(size.examples * _OVERHEARD)
    examples = chain(
        writer.examples(taught, size.examples),
        writer.muddles(taught, round(size.examples * _MUDDLED)),
        writer.as_written(english.overheard(language, overheard, random.Random(0)), 1),
    )
    net = fit.fitted(fit.encoded(examples, marker, features), features, size)
    lines = [each for each in families.plain() if each.split is Split.DEVELOPMENT][: size.examples // 10]
    unmet = fit.encoded(Writer(language, seed=1).as_written(lines, _EACH_PLAIN_LINE), marker, features)
    return net.weights() | {"temperature": np.array(fit.temperature_for(net, unmet))}
