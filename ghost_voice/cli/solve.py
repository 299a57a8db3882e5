"""`ghost-voice solve`: each move's result, with two players and no bluffing."""

import argparse
import json

from ghost_voice.cli import parts
from ghost_voice.computer.vocabulary import Vocabulary
from ghost_voice.rules import Variant
from ghost_voice.solver import Result, Solver

_RESULTS = {Result.WINS: "wins", Result.LOSES: "loses", Result.COMPLETES: "loses at once"}


def run(args: argparse.Namespace) -> int:
    fragment, variant = args.fragment, Variant(args.variant or Variant.GHOST)
    words = parts.word_list(args, args.min_length)
    solver, vocabulary = Solver(words, variant), Vocabulary(words, variant)
    moves = {} if fragment in words else solver.moves(fragment)
    status = "word" if fragment in words else "open" if moves else "dead"
    winning = [move for move, result in moves.items() if result is Result.WINS]
    examples = {
        move: vocabulary.example(move, 2, result is not Result.WINS) for move, result in moves.items()
    }
    if args.json:
        solution = {
            "winning": winning,
            "fragment": fragment,
            "status": status,
            "variant": variant,
            "min_length": args.min_length,
            "words": len(words),
            "fragments": len(solver.fragments),
            "moves": [{"fragment": move, "result": moves[move], "example": examples[move]} for move in moves],
        }
        print(json.dumps(solution))
        return 0
    sizes = f"{len(words):,} words, {len(solver.fragments):,} fragments"
    print(f"{variant.capitalize()}, {words.name} list: {sizes}.")
    if status == "word":
        print(f"{fragment} is a word, so whoever made it has lost.")
    elif status == "dead":
        print(f"No word fits {fragment}, so a challenge wins.")
    else:
        print(
            f"The player to move wins with {', '.join(winning)}." if winning else "The player to move loses."
        )
    for move in sorted(moves, key=lambda move: list(Result).index(moves[move])):
        print(f"  {move}  {_RESULTS[moves[move]]:<13}  {(examples[move] or '').lower()}".rstrip())
    return 0
