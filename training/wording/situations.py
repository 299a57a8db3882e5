"""The moments of a game at which a wording is said."""

import random
from dataclasses import replace

from ghost_voice.language.model.kinds import KINDS, TALK
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Letter
from ghost_voice.rules import ALPHABET, End, Variant, WordList

# How often each comes up.
_SHARES = {
    "move": 30, "readback": 12, "opening": 4, "lost": 12, "defence": 12, "checking": 3, "over": 5,
    "question": 6, "letter_asked": 3, "end_asked": 2, "paused": 3, "count": 3, "name": 5, "level": 1,
    "variant": 2, "offer": 2,
}  # fmt: skip
_GROUPS = {
    "move": ("move", "readback"),
    "lost": ("lost", "over"),
    "playing": ("move", "readback", "opening", "lost", "defence", "over"),
    "overheard": ("move", "readback", "opening", "lost", "defence", "question", "letter_asked", "paused"),
    "setting_up": ("count", "name", "level", "variant", "offer"),
}
_YES_OR_NO = (Command.YES, Command.NO, Command.NEITHER)
_AT_ONE_END = ("letter in front", "letter at the back", Command.FRONT, Command.BACK)
_OUT_OF_PLACE = 0.1  # the share of commands said where they cannot be meant, so that they are still known


class Situations:
    def __init__(self, words: WordList, tables: list[tuple[str, ...]], rng: random.Random) -> None:
        self._words, self._tables, self._rng = words, tables, rng
        typical = {name: self._made(name, "CABIN", 2, Variant.SUPERGHOST) for name in _SHARES}
        self._legal = {
            kind: [name for name in _SHARES if KINDS[kind].legal(typical[name])] for kind in KINDS
        } | {Command.DONE.value: ["defence", "checking"], "correction": ["move", "readback", "lost"]}

    def one_for(self, kind: str, situation: str, word: str, least: int) -> Expectation:
        """Its fragment, if it has one, is at least so much of the word."""
        rng = self._rng
        names = _GROUPS.get(situation, (situation,)) if situation else self._legal[kind]
        if situation in ("ear", "typed"):
            names = [each for each in self._legal[kind] if each in _GROUPS["playing"] and each != "readback"]
        if not situation and kind != TALK and kind in set(Command) and rng.random() < _OUT_OF_PLACE:
            names = _GROUPS["playing"]
        if least > 1:
            names = [name for name in names if name in ("move", "readback", "defence")] or names
        name = rng.choices(names, [_SHARES[each] for each in names])[0]
        both_ends = name == "end_asked" or rng.random() < (0.8 if kind in _AT_ONE_END else 0.15)
        variant = Variant.SUPERGHOST if both_ends else Variant.GHOST
        return self._made(name, word, rng.randint(least, max(least, min(len(word) - 1, 4))), variant)

    def _made(self, name: str, word: str, length: int, variant: Variant) -> Expectation:
        rng, fragment = self._rng, word[:length]
        names = rng.choice(self._tables)
        if name in _GROUPS["setting_up"]:
            answers = _YES_OR_NO[name != "offer" : 2]
            stage = Stage[name.upper()]
            return Expectation(
                stage, names=names if stage.seated or rng.random() < 0.3 else (), answers=answers
            )
        move = Expectation(
            Stage.MOVE, fragment, variant, names[0], names, self._words, mendable=fragment[:-1]
        )
        lost = replace(move, fragment="", mendable=word[:-1], after_loss=True, last_word=word)
        defence = replace(move, stage=Stage.DEFENCE, mendable=None)
        match name:
            case "readback":
                return replace(move, just_heard=True)
            case "opening":
                return replace(move, fragment="", mendable=None)
            case "lost":
                return lost if rng.random() < 0.6 else replace(lost, mendable=None)
            case "over":
                return replace(lost, stage=Stage.OVER)
            case "defence":
                return defence
            case "checking":
                return replace(defence, answers=_YES_OR_NO, spelled=word)
            case "question":
                return replace(rng.choice([move, lost, defence]), answers=_YES_OR_NO)
            case "letter_asked":
                return replace(move, answers=(*map(Letter, rng.sample(ALPHABET, 2)), *_YES_OR_NO))
            case "end_asked":
                ends = (Letter(word[-1], end) for end in End)
                return replace(move, answers=(*ends, *_YES_OR_NO, Command.FRONT, Command.BACK))
            case "paused":
                return replace(move, stage=Stage.PAUSED)
        return move
