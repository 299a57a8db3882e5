"""Looks back on a finished round for the move that lost it."""

from collections.abc import Iterator
from dataclasses import replace

from ghost_voice.computer.vocabulary import Vocabulary
from ghost_voice.lexicon.manners import is_offensive
from ghost_voice.referee.events import Advice, Reviewed
from ghost_voice.rules import End, Game, Outcome, Reason
from ghost_voice.solver import Result, Solver

_UNDEFENDED = (Reason.CONCEDED, Reason.NOT_A_WORD, Reason.LACKS_FRAGMENT, Reason.TOO_SHORT)


def review(game: Game, vocabulary: Vocabulary, solver: Solver) -> Reviewed:
    outcome = game.outcomes[-1]
    fragment, name = outcome.fragment, game.house.players[outcome.loser]
    found = Reviewed(name, fragment, reason=outcome.reason, players=len(outcome.seats))
    if outcome.reason in _UNDEFENDED:
        if defence := vocabulary.defence(fragment, lambda word: game.allows(word, vocabulary.words)):
            return replace(found, defence=defence)
        found = replace(found, bluff=not any(vocabulary.words.defences(fragment, solver.variant)))
    turns = list(_turns(outcome))[::-1]
    for before, made in turns:
        if advice := _better(before, made, Result.WINS, outcome, vocabulary, solver):
            return replace(found, before=before, made=made, advice=advice)
    # No letter was sure to win, but one may have kept the round going.
    before, made = turns[0]
    return replace(
        found,
        before=before,
        made=made,
        advice=_better(before, made, Result.LOSES, outcome, vocabulary, solver),
    )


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
    if before and not results and outcome.reason is not Reason.DEFENDED:
        return Advice()
    if made and results.get(made) in (Result.WINS, wanted):
        return None
    examples = {
        move: word
        for move, result in results.items()
        if result is wanted and not is_offensive(move) and (word := vocabulary.example(move, players, False))
    }
    if not examples:
        return None
    move = min(examples, key=lambda move: (vocabulary.rank(examples[move]), len(examples[move])))
    letter, end = (move[-1], End.BACK) if move.startswith(before) else (move[0], End.FRONT)
    return Advice(letter, end, examples[move], wins=wanted is Result.WINS)
