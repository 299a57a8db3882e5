"""How often the first meaning is the everyday one, on labelled words that nothing was fitted or chosen on."""

import argparse
import csv
import re
from collections import defaultdict
from pathlib import Path

from ghost_voice.lexicon.meanings import everyday, fitness, forms
from ghost_voice.lexicon.meanings.synsets import Synsets
from ghost_voice.lexicon.wordnet import DEBIAN, WordNet

ROOT = Path(__file__).parent.parent


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def by_pattern(wordnet: WordNet) -> dict[str, bool]:
    """Words, each with a regular expression that its everyday meaning matches."""
    found = {
        row["word"]: (wordnet.define(row["word"]), row["pattern"])
        for row in rows(ROOT / "tests/meanings.tsv")
    }
    return {word: bool(given and re.search(pattern, given.sense)) for word, (given, pattern) in found.items()}


def by_sense(synsets: Synsets) -> dict[str, list[tuple[bool, bool]]]:
    """For each group of words, whether the ranking is right, and whether WordNet's own counts are."""
    groups = defaultdict(list)
    for row in rows(ROOT / "scripts/everyday_senses.tsv"):
        word, labelled = row["word"], row["senses"].split()
        senses = [each for each in forms.every_sense(word, synsets) if not fitness.fit(each, synsets)]
        if row["split"] == "report":
            ours, theirs = (order(word, senses, synsets)[0] for order in (everyday.ordered, everyday.by_use))
            part = {"1": "nouns", "2": "verbs"}.get(
                labelled[0].partition("%")[2][0], "adjectives and adverbs"
            )
            for group in ("all", row["kind"], part):
                groups[group].append(
                    (
                        synsets.key(ours.word, ours.synset) in labelled,
                        synsets.key(theirs.word, theirs.synset) in labelled,
                    )
                )
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, nargs="?", default=DEBIAN, help="a folder of WordNet's files")
    folder = parser.parse_args().wordnet
    matched = by_pattern(WordNet(folder))
    missed = [word for word, right in matched.items() if not right]
    print(f"tests/meanings.tsv: {len(matched) - len(missed)} of {len(matched)}. Missed:", *missed)
    for group, results in sorted(by_sense(Synsets(folder)).items()):
        ours, theirs = map(sum, zip(*results, strict=True))
        print(f"{group}: {ours} of {len(results)}; by WordNet's counts alone, {theirs}")


if __name__ == "__main__":
    main()
