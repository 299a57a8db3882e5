"""The SCOWL lists that ship in the package, as built by scripts/build_words.py."""

from pathlib import Path

from ghost_voice.rules import MIN_LENGTH, WordList

FOLDER = Path(__file__).with_name("scowl")
# SCOWL's sizes, the most familiar words first. Each file holds only what its size adds.
TIERS = (10, 20, 35, 60, 70)
SIZES = {"common": 35, "standard": 60, "large": 70}
DEFAULT = "standard"
SHORTEST = 3  # letters; for a table at which three-letter words count


def tier(size: int) -> list[str]:
    return (FOLDER / f"{size}.txt").read_text(encoding="ascii").upper().split()


class Shipped(WordList):
    """A list that can be found again by its name alone."""


def shipped(name: str, min_length: int = MIN_LENGTH) -> WordList:
    words = (word for size in TIERS if size <= SIZES[name] for word in tier(size))
    return Shipped(name, words, min_length)
