"""Rebuild the shipped word lists from SCOWL 2020.12.07 (Debian's `scowl` package)."""

import argparse
import shutil
from pathlib import Path

from ghost_voice import bundled
from ghost_voice.lexicon.manners import is_offensive, is_slur
from ghost_voice.lexicon.own_file import fold
from ghost_voice.lexicon.shipped import FOLDER, SIZES, TIERS

# The variant files bring GREY, THEATRE and DONUT. Their third level is too rare to be fair.
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "variant_2", "british_variant_1")
SHORTEST = 3  # for `solve --min-length 3`


def scowl_words(folder: Path, size: int) -> set[str]:
    words: set[str] = set()
    for spelling in SPELLINGS:
        for path in folder.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= size:
                entries = map(fold, path.read_text(encoding="utf-8").split())
                words.update(each for each in entries if each.isascii() and each.isalpha() and each.islower())
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--copyright", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--out", type=Path, default=FOLDER)
    args = parser.parse_args()
    if not args.scowl.is_dir():
        parser.error(f"{args.scowl} is missing. Install Debian's scowl package, or pass --scowl.")
    seen = set(bundled.entries(Path(__file__).with_name("junk.txt")))
    for size in TIERS:
        unwanted = is_offensive if size <= SIZES["common"] else is_slur
        new = scowl_words(args.scowl, size) - seen
        words = {word for word in new if len(word) >= SHORTEST and not unwanted(word.upper())}
        (args.out / f"{size}.txt").write_text("\n".join(sorted(words)) + "\n", encoding="ascii", newline="\n")
        seen |= words
        print(f"size {size}: {len(words):,} more words")
    shutil.copyfile(args.copyright, args.out / "COPYRIGHT")


if __name__ == "__main__":
    main()
