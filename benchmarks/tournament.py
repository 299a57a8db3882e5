"""The computer's levels against each other, through the real referee."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from statistics import median

from ghost_voice import lexicon
from ghost_voice.cli.parts import wording
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Command, Source
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import Audience, HouseRules, Level, Outcome, Record, Variant, WordList
from ghost_voice.solver import Result, Solver


def rounds(
    levels: Mapping[str, Level], words: WordList, variant: Variant, seed: int, seconds: list[float]
) -> Iterator[Outcome]:
    """Endless rounds. The time that each move took is added to `seconds`."""
    knowledge = WordKnowledge(words, seed=seed)
    referee = Referee(
        Record(Lineup(HouseRules(tuple(levels), variant), levels).first_game()), knowledge, wording()
    )
    while True:
        before, start = referee.game, time.perf_counter()
        intent = knowledge.choose(before) if before.player else Command.PLAY_AGAIN
        seconds.append(time.perf_counter() - start)
        if not referee.hear(Heard(intent, Source.COMPUTER, referee.expectation)).change:
            raise RuntimeError(f"The referee refused {intent} on {before.fragment}.")
        yield from referee.game.outcomes[len(before.outcomes) :]


def losses_to_a_child(words: WordList, audience: Audience, count: int, seed: int) -> int:
    """Of an easy seat at such a table. The ordinary easy level stands in for the child."""
    knowledge, house = WordKnowledge(words, seed=seed), HouseRules(("Laptop", "Child"))
    lineup = Lineup(house, dict.fromkeys(house.players, Level.EASY))
    referee, losers = Referee(Record(lineup.first_game()), knowledge, wording()), list[int]()
    while len(losers) < count:
        game = referee.game
        seen = replace(game, house=replace(house, audience=audience)) if game.player == "Laptop" else game
        intent = knowledge.choose(seen) if game.player else Command.PLAY_AGAIN
        referee.hear(Heard(intent, Source.COMPUTER, referee.expectation))
        losers += (each.loser for each in referee.game.outcomes[len(game.outcomes) :])
    return losers.count(0)


def was_won(outcome: Outcome, seat: int, solver: Solver) -> bool:
    """Whether that seat had, at any of its turns, a letter that was sure to keep it from losing."""
    faced = ["", *(move.fragment for move in outcome.moves)]
    turns = [before for before, move in zip(faced, outcome.moves, strict=False) if move.seat == seat]
    if outcome.loser == seat and (not outcome.moves or outcome.moves[-1].seat != seat):
        turns.append(outcome.fragment)
    return any(Result.WINS in solver.moves(before, len(outcome.seats)).values() for before in turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    words = lexicon.shipped(lexicon.DEFAULT)
    for audience in (Audience.FAMILY, Audience.CHILDREN):
        lost = losses_to_a_child(lexicon.shipped("common"), audience, args.rounds, args.seed)
        print(f"{audience}: an easy seat lost {lost} to the ordinary easy level")
    for variant in Variant:
        solver = Solver(words, variant)
        seconds: list[float] = []
        for levels in (*combinations(list(Level)[::-1], 2), (Level.HARD, Level.HARD), tuple(Level)[::-1]):
            seats = {f"{level} {seat}": level for seat, level in enumerate(levels)}
            played = rounds(seats, words, variant, args.seed, seconds)
            outcomes = [next(played) for _ in range(args.rounds)]
            losses = Counter(outcome.loser for outcome in outcomes)
            report = ", ".join(f"{level} lost {losses[seat]}" for seat, level in enumerate(levels))
            if levels[0] is Level.HARD:
                won = [outcome for outcome in outcomes if was_won(outcome, 0, solver)]
                report += (
                    f"; of {len(won)} won rounds, hard lost {sum(outcome.loser == 0 for outcome in won)}"
                )
            print(f"{variant}: {report}", flush=True)
        print(f"{variant}: a move takes {1000 * median(seconds):.0f} ms, at most {1000 * max(seconds):.0f}")


if __name__ == "__main__":
    main()
