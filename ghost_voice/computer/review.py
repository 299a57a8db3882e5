"""Looks back on a finished round for the move that lost it."""

from collections.abc import Iterator
from dataclasses import replace

from ghost_voice.computer.vocabulary import EVERYDAY_TIERS, Vocabulary
from ghost_voice.referee.events import Advice, Reviewed
from ghost_voice.rules import End, Game, Outcome, Reason
from ghost_voice.solver import Result, Solver

_UNDEFENDED = (Reason.CONCEDED, Reason.NOT_A_WORD, Reason.LACKS_FRAGMENT, Reason.TOO_SHORT)


def review(game: Game, vocabulary: Vocabulary, solver: Solver) -> Reviewed:
    outcome = game.outcomes[-1]
    fragment, name = outcome.fragment, game.name(outcome.loser)
    found = Reviewed(name, fragment, reason=outcome.reason, players=len(outcome.seats))
    if outcome.reason in _UNDEFENDED:
        if defence := vocabulary.defence(fragment):
            return replace(found, defence=defence)
        found = replace(found, bluff=not any(vocabulary.words.defences(fragment, solver.variant)))
    # Nobody can see from an empty fragment how a round will end, so an opening is never blamed.
    turns = [(before, made) for before, made in _turns(outcome) if before][::-1]
    if not turns:
        return found
    # Where no letter was sure to win, one may have kept the round going.
    tries = [*((*turn, Result.WINS) for turn in turns), (*turns[0], Result.LOSES)]
    advised = [
        replace(found, before=before, made=made, advice=advice)
        for before, made, wanted in tries
        if (advice := _better(before, made, wanted, outcome, vocabulary, solver))
    ]
    everyday = [each for each in advised if each.advice and (each.advice.towards or not each.advice.letter)]
    return next(iter(everyday or advised), replace(found, before=turns[0][0], made=turns[0][1]))


def _turns(outcome: Outcome) -> Iterator[tuple[str, str]]:
    """Each fragment that the loser faced, and what they made of it, if they added a letter."""
    before = ""
    for seat, fragment, _ in outcome.moves:
        if seat == outcome.loser:
            yield before, fragment
        before = fragment
    if outcome.reason in (Reason.DEFENDED, Reason.SURRENDERED):
        yield before, ""


def _better(
    before: str, made: str, wanted: Result, outcome: Outcome, vocabulary: Vocabulary, solver: Solver
) -> Advice | None:
    players = len(outcome.seats)
    results = solver.moves(before, players)
    if not results and outcome.reason is not Reason.DEFENDED:
        return Advice()
    if made and results.get(made) in (Result.WINS, wanted):
        return None
    examples = {
        move: vocabulary.example(move, players, False, EVERYDAY_TIERS) or ""
        for move, result in results.items()
        if result is wanted and vocabulary.sayable(move) and any(vocabulary.goals(move))
    }
    if not examples:
        return None
    move = min(examples, key=lambda move: (vocabulary.rank(examples[move]), len(examples[move])))
    letter, end = (move[-1], End.BACK) if move.startswith(before) else (move[0], End.FRONT)
    return Advice(letter, end, examples[move], wins=wanted is Result.WINS)
