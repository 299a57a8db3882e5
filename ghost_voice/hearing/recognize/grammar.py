"""What Vosk is allowed to hear under an expectation.

Of these phrases it makes a bigram model, in which any word may follow any other at a cost. So a template's
slot is left out, and only enough of its wordings are given to have every pair of words once.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice, pairwise

from ghost_voice.language import Language
from ghost_voice.language.phrases import NUMBERS
from ghost_voice.language.templates import Words
from ghost_voice.referee.commands import ANSWERS, EVERYDAY
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command
from ghost_voice.rules import WordList

# How many times a phrase stands in the grammar, where a decoy stands once. This steers the search.
_USUAL, _NATO, _SOMETIMES, _FRAGMENT, _RARELY, _WORDING = 60, 30, 8, 5, 3, 2
_MOST_DEFENCES = 600


def grammar_for(known: Language, expectation: Expectation, everyday: WordList) -> Counter[str]:
    fragment = expectation.fragment
    grammar = _for_stage(known, expectation.stage).copy()
    grammar.update(dict.fromkeys((" ".join(known.words_of(name)) for name in expectation.names), _SOMETIMES))
    grammar.update(filter(None, [expectation.last_word.lower()]))
    if fragment and expectation.stage in (Stage.MOVE, Stage.DEFENCE):
        wholes = (" ".join(each.lower()) for each in expectation.variant.extensions(fragment))
        grammar.update(dict.fromkeys(wholes, _FRAGMENT))
    if expectation.stage is Stage.DEFENCE:
        words = sorted(everyday.defences(fragment, expectation.variant), key=len)
        grammar.update(word.lower() for word in islice(words, _MOST_DEFENCES))
    return grammar


@cache
def _for_stage(known: Language, stage: Stage) -> Counter[str]:
    grammar = Counter([*known.decoys, "[unk]"])
    grammar.update(dict.fromkeys([*known.said_alone, *known.accents], _SOMETIMES))
    if stage is Stage.PAUSED:
        grammar.update(dict.fromkeys(_covering(known.wordings[Command.RESUME]), _SOMETIMES))
        return grammar
    wordings = [*known.commands, *known.before, *known.after]
    grammar.update(dict.fromkeys(map(known.usual_wording, Command), _SOMETIMES))
    grammar.update(dict.fromkeys(map(known.usual_wording, EVERYDAY), _USUAL))
    grammar.update(dict.fromkeys(map(known.usual_wording, ANSWERS), _SOMETIMES))
    if stage.setting_up:
        grammar.update(dict.fromkeys(_covering(known.choices[stage]), _NATO))
    if stage is Stage.COUNT:
        grammar.update(dict.fromkeys(NUMBERS, _USUAL))
        wordings += known.counts.wordings
    if stage in (Stage.COUNT, Stage.NAME):
        grammar.update(dict.fromkeys(known.first_names, _SOMETIMES))
        wordings += known.names.wordings
    if stage is Stage.NAME:
        grammar.update(dict.fromkeys(known.rarer_names, _RARELY))
    if stage in (Stage.LEVEL, Stage.VARIANT):  # someone may yet join
        grammar.update(dict.fromkeys(known.first_names, _RARELY))
        wordings += [*known.table.changes.wordings, *known.starters.wordings]
    if stage is Stage.NAME or not stage.setting_up:
        grammar.update(dict.fromkeys(known.by_name, _USUAL))
        grammar.update(dict.fromkeys([*known.nato.values()], _NATO))
        grammar["double"] += _SOMETIMES
    if not stage.setting_up:
        wordings += [*known.corrections.wordings, *known.second_thoughts, *known.retractions]
        wordings += known.namings.wordings if stage is Stage.DEFENCE else known.moves.wordings
        table = known.table
        values = (words for slot in table.values.values() for words in slot)
        wordings += [*table.changes.wordings, *table.definings.wordings, *values]
        examples = [*known.by_example.items(), *((word, letter) for letter, word in known.nato.items())]
        grammar.update(
            f"{letter.lower()} {joint} {word}" for word, letter in examples for joint in ("as in", "for")
        )
    grammar.update(dict.fromkeys(_covering(wordings), _WORDING))
    return grammar


def _covering(wordings: Iterable[Words]) -> list[str]:
    covered: set[tuple[str, str]] = set()
    kept = []
    for wording in sorted(wordings, key=len):
        words = [word for word in wording if not word.startswith("{")]
        if any(map(str.isdecimal, words)):  # as only a keyboard writes them
            continue
        if words and not covered.issuperset(pairs := list(pairwise([*words, ""]))):
            covered.update(pairs)
            kept.append(" ".join(words))
    return kept
