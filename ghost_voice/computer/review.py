"""Looks back on a finished round for the move that lost it."""

from collections.abc import Iterator

from ghost_voice.computer.vocabulary import Vocabulary
from ghost_voice.lexicon.manners import is_offensive
from ghost_voice.referee.announcements import Line, Spelled
from ghost_voice.rules import Game, Outcome, Reason
from ghost_voice.solver import Result, Solver

_UNDEFENDED = (Reason.CONCEDED, Reason.NOT_A_WORD, Reason.LACKS_FRAGMENT, Reason.TOO_SHORT)


def review(game: Game, vocabulary: Vocabulary, solver: Solver) -> Line:
    outcome = game.outcomes[-1]
    fragment, name = outcome.fragment, game.house.players[outcome.loser]
    lead: Line = ()
    if outcome.reason in _UNDEFENDED:
        if defence := vocabulary.defence(fragment, lambda word: game.allows(word, vocabulary.words)):
            return (f"{name} could have defended ", Spelled(fragment), f" with {defence.lower()}.")
        if not any(vocabulary.words.defences(fragment, solver.variant)):
            lead = (Spelled(fragment), " was a bluff: no word in the list would have defended it. ")
    turns = list(_turns(outcome))[::-1]
    for before, made in turns:
        if advice := _better(before, made, Result.WINS, outcome, vocabulary, solver):
            return (*lead, f"{name} lost it by ", *_deed(before, made, outcome), *advice)
    before, made = turns[0]
    deed = (*lead, f"{name} lost it by ", *_deed(before, made, outcome))
    # No letter was sure to win, but one may have kept the round going.
    if advice := _better(before, made, Result.LOSES, outcome, vocabulary, solver):
        return (*deed, *advice)
    return (*deed, "Against best play, no letter would have saved the round.")


def _turns(outcome: Outcome) -> Iterator[tuple[str, str | None]]:
    """Each fragment that the loser faced, and what they made of it: None for a challenge or a surrender."""
    before = ""
    for seat, fragment in outcome.moves:
        if seat == outcome.loser:
            yield before, fragment
        before = fragment
    if outcome.reason in (Reason.DEFENDED, Reason.SURRENDERED):
        yield before, None


def _deed(before: str, made: str | None, outcome: Outcome) -> Line:
    if made:
        return ("making ", Spelled(made), ". ")
    if outcome.reason is Reason.DEFENDED:
        return ("challenging ", Spelled(before), ". ")
    return ("surrendering on ", Spelled(before), ". ") if before else ("surrendering. ",)


def _better(
    before: str, made: str | None, wanted: Result, outcome: Outcome, vocabulary: Vocabulary, solver: Solver
) -> Line:
    players = len(outcome.seats)
    results = solver.moves(before, players)
    if before and not results and outcome.reason is not Reason.DEFENDED:
        return ("No word fits ", Spelled(before), ", so a challenge would have won.")
    if made and results.get(made) in (Result.WINS, wanted):
        return ()
    examples = {
        move: word
        for move, result in results.items()
        if result is wanted and not is_offensive(move) and (word := vocabulary.example(move, players, False))
    }
    if not examples:
        return ()
    move = min(examples, key=lambda move: (vocabulary.rank(examples[move]), len(examples[move])))
    letter, place = (move[-1], "") if move.startswith(before) else (move[0], " in front")
    promise = (
        "would have kept it going"
        if wanted is Result.LOSES
        else "would have won"
        if players == 2
        else "was safe"
    )
    return ("Adding ", Spelled(letter, 0), f"{place} {promise}, towards {examples[move].lower()}.")
