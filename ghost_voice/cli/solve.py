"""`ghost-voice solve`: each move's result, with two players and no bluffing."""

import argparse
import json

from ghost_voice.cli import parts
from ghost_voice.computer.vocabulary import Vocabulary, ruled
from ghost_voice.lexicon.manners import WITHHELD
from ghost_voice.problem import Problem
from ghost_voice.rules import Rulings, Variant
from ghost_voice.solver import Result, Solver
from ghost_voice.storage import rulings
from ghost_voice.storage.home import data_folder

_RESULTS = {Result.WINS: "wins", Result.LOSES: "loses", Result.COMPLETES: "loses at once"}


def run(args: argparse.Namespace) -> int:
    fragment, variant = args.fragment, Variant(args.variant or Variant.GHOST)
    listed = parts.word_list(args, args.min_length)
    words = ruled(listed, _remembered(), args.min_length)
    if words is not listed:
        parts.tell("The table's remembered rulings are in force.")
    solver, vocabulary = Solver(words, variant), Vocabulary(words, variant, adults=args.adults)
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
    # An unfit fragment is shown only where it is on the way to a fit word, as in ASSIST.
    shown = {move: move if vocabulary.sayable(move) or examples[move] else WITHHELD for move in moves}
    if status == "word":
        named = f"{fragment} is" if vocabulary.sayable(fragment) else "That spells"
        print(f"{named} a word, so whoever made it has lost.")
    elif status == "dead":
        print(f"No word fits {fragment if vocabulary.sayable(fragment) else 'that'}, so a challenge wins.")
    elif winning:
        print(f"The player to move wins with {', '.join(shown[move] for move in winning)}.")
    else:
        print("The player to move loses.")
    for move in sorted(moves, key=lambda move: list(Result).index(moves[move])):
        print(f"  {shown[move]}  {_RESULTS[moves[move]]:<13}  {(examples[move] or '').lower()}".rstrip())
    return 0


def _remembered() -> Rulings:
    try:
        return rulings.load(data_folder())
    except Problem as problem:
        parts.tell(str(problem))
        return ()
