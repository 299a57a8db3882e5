"""Fit a score for how everyday a sense is, and rebuild the table of each word's first choices.

The weights are fitted on the `fit` rows of everyday_senses.tsv, and `python -m benchmarks.meanings` reports
on the rest. No label goes into the table itself. It needs Debian's `wordnet-base` and the `words` extra.
"""

import argparse
import csv
from pathlib import Path
from typing import NamedTuple

import likeness
import numpy as np
import numpy.typing as npt
from sense_features import Describer, Features

from ghost_voice.lexicon.meanings import everyday, fitness, forms, glosses
from ghost_voice.lexicon.meanings.synsets import Sense, Synsets
from ghost_voice.lexicon.shipped import SHORTEST, shipped
from ghost_voice.lexicon.wordnet import DEBIAN

LABELS = Path(__file__).with_name("everyday_senses.tsv")
_SHRINKING, _STEPS, _RATE, _FOLDS = 1.5, 400, 0.05, 5
_FIRST_CHOICES = 3


class Example(NamedTuple):
    word: str
    features: list[Features]
    everyday: list[bool]


def fit(examples: list[Example]) -> Features:
    """A softmax over each word's senses, which is right if it takes any of the labelled ones."""
    names = sorted({name for each in examples for sense in each.features for name in sense})
    rows = np.array(
        [[sense.get(name, 0) for name in names] for each in examples for sense in each.features], float
    )
    right = np.array([flag for each in examples for flag in each.everyday])
    words = np.repeat(np.arange(len(examples)), [len(each.everyday) for each in examples])

    def shares(weights: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
        return np.asarray(weights / np.bincount(words, weights)[words])

    weights, mean, square = np.zeros((3, len(names)))
    for _ in range(_STEPS):  # Adam
        odds = np.exp(rows @ weights)
        slope = rows.T @ (shares(odds * right) - shares(odds)) - _SHRINKING * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights += _RATE * mean / (np.sqrt(square) + 1e-9)
    return dict(zip(names, weights.tolist(), strict=True))


def scores(weights: Features, features: list[Features]) -> list[float]:
    return [sum(weights.get(name, 0) * value for name, value in sense.items()) for sense in features]


def missed(examples: list[Example]) -> list[str]:
    """By cross-validation, which is how features and settings are chosen."""
    words = []
    for fold in range(_FOLDS):
        weights = fit([each for place, each in enumerate(examples) if place % _FOLDS != fold])
        words += [
            each.word
            for each in examples[fold::_FOLDS]
            if not each.everyday[int(np.argmax(scores(weights, each.features)))]
        ]
    return words


def first_choices(ranked: list[Sense]) -> list[Sense]:
    """The best few, and the best of each part of speech, which is what its inflections will want."""
    best = {sense.synset.part: sense for sense in reversed(ranked)}
    return [sense for place, sense in enumerate(ranked) if place < _FIRST_CHOICES or sense in best.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="build nothing, and cross-validate on the fit rows"
    )
    args = parser.parse_args()
    synsets = Synsets(DEBIAN)
    with LABELS.open(encoding="ascii") as file:
        labels = {
            row["word"]: row["senses"].split()
            for row in csv.DictReader(file, delimiter="\t")
            if row["split"] == "fit"
        }
    words = labels if args.check else map(str.lower, shipped("standard", SHORTEST).words)
    found = {word: forms.every_sense(word, synsets) for word in words}
    found = {word: senses for word, senses in found.items() if any(each.word == word for each in senses)}
    doubtful = {
        word: clean
        for word, senses in found.items()
        if len(senses) > 1 and len(clean := [each for each in senses if not fitness.fit(each, synsets)]) > 1
    }
    texts = (glosses.spoken(sense.synset.gloss) for senses in doubtful.values() for sense in senses)
    describer = Describer(synsets, likeness.vectors([*found, *texts]))

    def key(sense: Sense) -> str:
        return synsets.key(sense.word, sense.synset)

    examples = [
        Example(
            word, describer.describe(word, doubtful[word]), [key(each) in keys for each in doubtful[word]]
        )
        for word, keys in labels.items()
        if any(key(each) in keys for each in doubtful.get(word, ()))
    ]
    if args.check:
        wrong = missed(examples)
        print(f"{len(examples) - len(wrong)} of {len(examples)} right. Missed:", *sorted(wrong))
        return
    weights = fit(examples)
    lines = [
        "# Built by scripts/rank_senses.py: a word, then the WordNet sense keys of its likeliest meanings."
    ]
    for word, senses in doubtful.items():
        scored = zip(scores(weights, describer.describe(word, senses)), senses, strict=True)
        best = first_choices([sense for _, sense in sorted(scored, key=lambda each: -each[0])])
        if best != first_choices(everyday.by_use(word, senses, synsets)):
            lines.append(" ".join([word, *(key(each).removeprefix(f"{word}%") for each in best)]))
    everyday.TABLE.write_text("\n".join(lines) + "\n", encoding="ascii", newline="\n")
    print(f"Ranked the senses of {len(doubtful):,} words, and reordered those of {len(lines) - 1:,}.")


if __name__ == "__main__":
    main()
