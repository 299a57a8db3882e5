"""Candidates that the wording model finds in free words, where no template fits them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest

from ghost_voice.hearing.interpret import lone_words
from ghost_voice.hearing.interpret.candidates import Candidate, Features, Span
from ghost_voice.hearing.interpret.features import HEAD, POINTLESS, PRIOR, Sort
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.hearing.interpret.second_thoughts import Rethinker
from ghost_voice.hearing.interpret.slots import likeliest
from ghost_voice.referee.commands import COMMANDS, Care, risks_a_loss
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Command, Doubt, Intent, Letter, Naming, Spelling, Unclear

_GUESSES, _RIVAL_LETTERS = 3, 2
_ABOUT_ANOTHER = frozenset({"he", "he's", "she", "she's"})
_SUSPECTING = frozenset({"think", "bet", "reckon", "probably", "maybe", "might"})
_LONGEST_ODDS = 1e-3  # the wording model is not believed past these


def guesses(
    interpreter: Interpreter, span: Span, common: Features, speaker: Rethinker
) -> Iterator[Candidate]:
    if interpreter.is_plainly_talk(span):
        return
    words = tuple(word for each in span if each.unprompted for word in each.unprompted.best)
    length = math.log1p(len(words))
    for guess, chance in list(interpreter.guess(span).items())[:_GUESSES]:
        # A defence is weighed letter by letter, as a spelling.
        if guess is None or chance < _LONGEST_ODDS or isinstance(guess, Unclear | Doubt | Spelling | Naming):
            continue
        if isinstance(guess, Command) and COMMANDS[guess].looks_back and _in_mid_round(interpreter):
            continue
        # "She's bluffing" is as often said to a neighbour as to the referee, and a mere suspicion always is.
        gossip = guess is Command.CHALLENGE and not _ABOUT_ANOTHER.isdisjoint(words)
        if gossip and not _SUSPECTING.isdisjoint(words):
            continue
        odds = math.log(chance / max(1 - chance, _LONGEST_ODDS))
        features = common | {"chance of the guess": chance, "log odds of the guess": odds / 4}
        features |= {"a sure guess": chance**8, "a sure guess, the longer the surer": chance**4 * length}
        features["log odds of the guess, in a sure sentence"] = odds / 4 * common["a sure sentence"]
        by_each = interpreter.chances_of(guess, span)
        features |= {f"{name} words give the guess": each for name, each in by_each.items()}
        features["every recognizer's words give the guess"] = math.prod(by_each.values())
        if isinstance(guess, Letter):
            guess = replace(guess, mend=speaker.mends(interpreter, guess.letter, words, guess.mend))
        for intent, more in _with_rivals(interpreter, span, guess):
            if any(map(more.get, POINTLESS)):
                continue
            more = {name: value for name, value in more.items() if name not in POINTLESS}
            if more.get(f"{PRIOR}a name that is no word"):
                more["a name that is no word, surely written"] = math.exp(-common["doubt of the free words"])
            confirmed = isinstance(intent, Command) and COMMANDS[intent].care is Care.CONFIRMED
            yield Candidate(
                f"{intent.letter if isinstance(intent, Letter) else intent} (a guess)",
                intent,
                Sort.GUESS,
                features | more,
                span,
                only_asked=gossip or (not confirmed and risks_a_loss(intent, interpreter.expectation)),
                reworded=True,
            )


def _in_mid_round(interpreter: Interpreter) -> bool:
    return bool(interpreter.expectation.fragment) and interpreter.expectation.stage is not Stage.OVER


def _with_rivals(interpreter: Interpreter, span: Span, guess: Intent) -> Iterator[tuple[Intent, Features]]:
    """The words may be right, and the letter among them misheard."""
    if not isinstance(guess, Letter):
        prior = interpreter.priors.of_request(guess)
        yield from [] if prior is None else [(guess, prior)]
        return
    if guess.mend and _has_a_letter_of_its_own(interpreter, span):
        guess = replace(guess, mend=False)
    heard, named = interpreter.in_the_slots(span), lone_words.letters(interpreter.language, span)
    for letter in sorted(
        {guess.letter, *nlargest(_RIVAL_LETTERS, heard, key=lambda each: sum(heard[each].values()))}
    ):
        intent = replace(guess, letter=letter)
        if (prior := interpreter.priors.of_letter(intent)) is not None:
            other = {"a letter": 1.0, "another letter than was written": float(letter != guess.letter)}
            yield intent, other | heard[letter] | lone_words.of_one(named, letter) | prior


def _has_a_letter_of_its_own(interpreter: Interpreter, span: Span) -> bool:
    """ "T, no wait, R" leaves the last player's letter alone, though its T is written as "to"."""
    spotted, found = likeliest(interpreter.slots(span)[HEAD]), interpreter.meanings(span).values()
    rethought = any(shape.rethought and not shape.mend for each in found for shape in each.shapes)
    return rethought and len(set(spotted) - set(interpreter.expectation.fragment[-1:])) > 1
