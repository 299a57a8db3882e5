"""Rebuild the shipped word lists from SCOWL 2020.12.07 and wordfreq, and report their coverage.

It needs Debian's `scowl` and `wordnet-base`, and the `words` extra.
"""

import argparse
import shutil
from pathlib import Path

import wordfreq

from ghost_voice import bundled
from ghost_voice.lexicon.manners import is_slur, is_unfit
from ghost_voice.lexicon.meanings.forms import every_sense
from ghost_voice.lexicon.meanings.synsets import Synsets
from ghost_voice.lexicon.reading.findings import fold
from ghost_voice.lexicon.shipped import FOLDER, SHORTEST, SIZES, TIERS, shipped
from ghost_voice.lexicon.wordnet import DEBIAN
from ghost_voice.rules import MIN_LENGTH

# The variant files bring GREY, THEATRE and DONUT. Their third level is too rare to be fair.
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "variant_2", "british_variant_1")
# The use that promotes a word to a list, by its SCOWL size. On the Zipf scale, 3 is once in a million words.
PROMOTIONS = {
    SIZES["common"]: {40: 2.5, 50: 2.9, 55: 2.9, 60: 3.0, 70: 3.3},
    SIZES["standard"]: {70: 2.4, 80: 2.4},
}
NEW = 70  # the size that new_words.txt counts as
_SHORT, _MORE_IF_SHORT = 5, 0.3  # a short word ends more rounds, and is more often something else misspelled
_ENDINGS = ("s", "es", "ed", "d", "ing")


def sizes(folder: Path, *patterns: str) -> dict[str, int]:
    """Each entry, with the smallest size that has it."""
    found: dict[str, int] = {}
    for path in (path for pattern in patterns for path in folder.glob(pattern)):
        for entry in map(fold, path.read_text(encoding="utf-8").split()):
            found[entry] = min(found.get(entry, 100), int(path.suffix[1:]))
    return found


def use(word: str) -> float:
    return float(wordfreq.zipf_frequency(word, "en"))


class Scowl:
    def __init__(self, folder: Path) -> None:
        entries = sizes(folder, *(f"{spelling}-words.*" for spelling in SPELLINGS))
        self.words = {
            word: size
            for word, size in entries.items()
            if word.isascii() and word.isalpha() and word.islower()
        }
        self.new = set(bundled.entries(Path(__file__).with_name("new_words.txt")))
        self.words |= {word: min(NEW, self.words.get(word, NEW)) for word in self.new}
        others = sizes(folder, "*-upper.*", "*-proper-names.*", "*-abbreviations.*", "*-contractions.*")
        others = {
            entry: size for entry, size in others.items() if entry.islower() or not entry.endswith("'s")
        }
        self._others = {
            entry.lower().replace("'", ""): others[entry]
            for entry in sorted(others, key=lambda each: -others[each])
        }
        self._synsets = Synsets(DEBIAN)

    def owns_its_use(self, word: str) -> bool:
        """wordfreq knows no capitals, so it counts every Mike as a mike."""
        size = self.words[word]
        if word in self.new:
            return True
        named = self._others.get(word, 100) <= (95 if size >= SIZES["standard"] else 60)
        if named and use(word + "s") < use(word) - 0.5:  # a name's plural is rare
            return False
        if size <= SIZES["standard"]:
            return True
        # The larger sizes hold much that is a word only in Scrabble, and whose use is in another language.
        conjugated = all(word + each in self.words and use(word + each) > 1.9 for each in ("ed", "ing"))
        senses = every_sense(word, self._synsets)
        own = any(each.word == word for each in senses)
        inflected = any(each.word != word and self._synsets.uses(each) > 1 for each in senses)
        return (conjugated and len(word) > _SHORT) or (own and not inflected)

    def everyday(self) -> set[str]:
        """Those of everyday_words.txt, with their forms."""
        words = set(bundled.entries(Path(__file__).with_name("everyday_words.txt")))
        forms = {word + "s" for word in words if word not in self.words and not word.endswith("s")}
        for word in words:
            spelled = (stem + ending for stem in (word, word[:-1], word[:-1] + "i") for ending in _ENDINGS)
            forms |= {
                form
                for form in spelled
                if self.words.get(form, 100) <= max(SIZES["standard"], self.words.get(word, 0))
                and (
                    form == word + "s" or any(each.word == word for each in every_sense(form, self._synsets))
                )
            }
        return words | {form for form in forms if use(form) > 1}

    def promoted(self, needed: dict[int, float]) -> set[str]:
        """With their inflections, or CUPCAKE would be a word and CUPCAKES not."""
        used = (
            word
            for word, size in self.words.items()
            if size in needed and use(word) >= needed[size] + (_MORE_IF_SHORT if len(word) <= _SHORT else 0)
        )
        words = {word for word in used if len(word) >= MIN_LENGTH and self.owns_its_use(word)}
        forms = {
            word + ending: word for word in words for ending in _ENDINGS if ending != "d" or word[-1] == "e"
        }
        return words | {
            form
            for form, word in forms.items()
            if self.words.get(form, 100) <= self.words[word] and use(form) > 1.5
        }


def coverage(scowl: Scowl) -> None:
    """Of the most used words that could be played, the share that each list has."""
    ranked = (word for word in wordfreq.iter_wordlist("en") if scowl.words.get(word, 100) <= 80)
    playable = [
        word for word in ranked if len(word) >= MIN_LENGTH and use(word) > 2 and scowl.owns_its_use(word)
    ]
    for name in SIZES:
        words = shipped(name)
        shares = (
            sum(word.upper() in words for word in playable[:count]) / count for count in (5000, 10000, 20000)
        )
        print(
            f"{name}: {len(words):,} words; of the top 5,000, 10,000 and 20,000:",
            *(f"{each:.1%}" for each in shares),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--copyright", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument(
        "--report", action="store_true", help="build nothing, and report on the lists as they are"
    )
    args = parser.parse_args()
    if not (args.scowl.is_dir() and DEBIAN.is_dir()):
        parser.error("Install Debian's scowl and wordnet-base packages.")
    scowl, seen = Scowl(args.scowl), set(bundled.entries(Path(__file__).with_name("junk.txt")))
    for size in () if args.report else TIERS:
        unwanted = is_unfit if size <= SIZES["common"] else is_slur
        new = {word for word, own in scowl.words.items() if own <= size} | scowl.promoted(
            PROMOTIONS.get(size, {})
        )
        if size == SIZES["common"]:
            new |= scowl.everyday()
        words = {word for word in new - seen if len(word) >= SHORTEST and not unwanted(word.upper())}
        (FOLDER / f"{size}.txt").write_text("\n".join(sorted(words)) + "\n", encoding="ascii", newline="\n")
        seen |= words
    shutil.copyfile(args.copyright, FOLDER / "COPYRIGHT")
    coverage(scowl)


if __name__ == "__main__":
    main()
