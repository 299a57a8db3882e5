"""A word's meanings and examples, from the files of Princeton's WordNet."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ghost_voice.lexicon.manners import is_unfit, is_unfit_text
from ghost_voice.lexicon.meanings import everyday, fitness, forms, glosses, sentences
from ghost_voice.lexicon.meanings.fitness import Fit
from ghost_voice.lexicon.meanings.synsets import FILES, Sense, Synsets

__all__ = ["DEBIAN", "FILES", "Definition", "WordNet"]

DEBIAN = Path("/usr/share/wordnet")


@dataclass(frozen=True)
class Definition:
    sense: str
    base: str = ""  # for an inflection
    form: str = ""  # which inflection, such as "plural"


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder, self._synsets = folder, Synsets(folder)

    def define(self, word: str, nth: int = 0, adults: bool = False) -> Definition | None:
        """The everyday meaning, or a later one."""
        found = self.meanings(word, adults)
        return found[nth] if nth < len(found) else None

    def meanings(self, word: str, adults: bool = False) -> list[Definition]:
        """All that are fit to say and are not someone's name, the everyday one first."""
        return list(self._meanings(word.lower(), adults))

    def sentence(self, word: str, nth: int = 0, adults: bool = False) -> str:
        """One that uses the word, if there is one that is fit to say."""
        word = word.lower()
        if is_unfit(word.upper(), adults) or not (word.isascii() and word.isalpha()):
            return ""
        senses = list(self._meanings(word, adults).values())
        return sentences.sentence(word, senses[nth] if nth < len(senses) else None, self._synsets)

    def _meanings(self, word: str, adults: bool) -> dict[Definition, Sense | None]:
        if is_unfit(word.upper(), adults) or not word.isalpha():
            return {}
        found: dict[Definition, Sense | None] = {}
        if word in _plain():
            found[Definition(_plain()[word])] = None
        elif word.endswith("s") and word[:-1] in _plain():
            found[Definition(_plain()[word[:-1]], word[:-1].upper(), "plural")] = None
        for sense in everyday.ordered(word, forms.every_sense(word, self._synsets), self._synsets):
            fit, said = fitness.fit(sense, self._synsets), glosses.spoken(sense.synset.gloss)
            said = fitness.reworded(said) if fit is Fit.ANYONE else said
            if fit > (Fit.ADULTS if adults else Fit.ANYONE) or is_unfit_text(f"{sense.word} {said}", adults):
                continue
            inflection = (sense.word.upper(), forms.name_of_form(word, sense.synset.part))
            found.setdefault(Definition(said) if sense.word == word else Definition(said, *inflection), sense)
        return found


@cache
def _plain() -> dict[str, str]:
    lines = everyday.TABLE.with_name("plain.tsv").read_text(encoding="utf-8").splitlines()
    return {word: meaning for word, _, meaning in (line.partition("\t") for line in lines) if meaning}
