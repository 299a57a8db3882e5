"""Matches a run of heard words to the fragment, which the referee already knows."""

from ghost_voice.hearing import tuning
from ghost_voice.language.phrases import Words, phrases


class Alignment:
    """Edit distance, in which a word that is no letter may be a blurred letter, or a stray sound.

    Only blurs are forgiven. A different letter is never made to match, so a misquote stays one.
    """

    def __init__(self, fragment: str) -> None:
        self._fragment = fragment
        self._rows: dict[Words, list[float]] = {(): [0.0] + [float("inf")] * len(fragment)}

    def whole(self, words: Words) -> float:
        """The cost of taking the words as all of the fragment."""
        return self._row(words)[-1]

    def begun(self, words: Words) -> float:
        """The cost of taking them as its first letters."""
        return min(self._row(words)[1:], default=float("inf"))

    def _row(self, words: Words) -> list[float]:
        if words not in self._rows:
            above, letter = self._row(words[:-1]), phrases().by_name.get(words[-1])
            stray = tuning.STRAY_LETTER_COST if letter else tuning.STRAY_WORD_COST
            row = [above[0] + stray]
            for place, wanted in enumerate(self._fragment):
                swap = 0.0 if letter == wanted else float("inf") if letter else tuning.BLUR_COST
                row.append(min(above[place] + swap, above[place + 1] + stray))
            self._rows[words] = row
        return self._rows[words]


def differences(letters: str, fragment: str) -> int:
    """How many letters are changed, added or dropped, against the nearest beginning of the fragment."""
    row = list(range(len(fragment) + 1))
    for count, letter in enumerate(letters, 1):
        above, row = row, [count]
        for place, wanted in enumerate(fragment):
            row.append(min(above[place] + (letter != wanted), above[place + 1] + 1, row[place] + 1))
    return min(row)
