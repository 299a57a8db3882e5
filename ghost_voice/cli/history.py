"""`ghost-voice history`: past games, round by round, and wins by player."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ghost_voice.cli import meanings, parts
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.lexicon.manners import WITHHELD, is_unfit
from ghost_voice.problem import Problem
from ghost_voice.referee.catalogue.rounds import HOW_LOST, sense
from ghost_voice.referee.catalogue.sentences import REMARKS, listed
from ghost_voice.referee.events import Remark
from ghost_voice.rules import Name, Reason, WordList
from ghost_voice.storage import saved_game
from ghost_voice.storage.home import data_folder
from ghost_voice.storage.saved_game import Header, SavedGame
from ghost_voice.storage.saved_games import SavedGames


def run(args: argparse.Namespace) -> int:
    saved_games = SavedGames(data_folder())
    games: list[dict[str, Any]] = []
    headers = []
    for number, saved in _readable(saved_games):
        games += _games(number, saved)
        headers.append(saved.header)
    if saved_games.trouble:
        raise Problem(saved_games.trouble)
    # Ann, ann and ANN are one player, under the spelling that was used most.
    spellings = Counter(name for game in games for name in game["players"])
    usual = {Name(name).key: name for name, _ in reversed(spellings.most_common())}
    played = Counter(usual[Name(name).key] for game in games if game["winners"] for name in game["players"])
    won = Counter(usual[Name(name).key] for game in games for name in game["winners"])
    wins = {name: won[name] for name in sorted(played, key=lambda name: (-won[name], name))}
    words = {"words": _words(games, headers, args.adults)} if args.words else {}
    if args.json:
        print(json.dumps({"games": games, "wins": wins, **words}))
    elif not games:
        print("No games yet. Start one with: ghost-voice")
    elif args.words:
        rows = (
            f"{_shown(each['word'], args.adults):<14} {each['times']:>2}  {each['meaning']}".rstrip()
            for each in words["words"]
        )
        print("\n".join(rows) or "No round has ended on a word yet.")
    else:
        for game in games:
            _show(game, args.adults)
        if wins:
            print("Wins", *(f"  {name}: {count} of {played[name]}" for name, count in wins.items()), sep="\n")
    return 0


def _words(games: list[dict[str, Any]], headers: Iterable[Header], adults: bool) -> list[dict[str, Any]]:
    real = (Reason.COMPLETED, Reason.DEFENDED)
    times = Counter(each["word"] for game in games for each in game["rounds"] if each["reason"] in real)
    taught = {word: meaning for header in headers for word, meaning in header.definitions.items()}
    knowledge = WordKnowledge(WordList("", ()), wordnet=meanings.at_hand(), definitions=taught)
    found = {word: knowledge.meaning(word, adults=adults) for word in sorted(times)}
    if None in found.values():
        parts.tell(REMARKS[Remark.NO_MEANINGS])
    return [
        {"word": word, "times": times[word], "meaning": sense(each) if each else ""}
        for word, each in found.items()
    ]


def _readable(saved_games: SavedGames) -> Iterator[tuple[int, SavedGame]]:
    for number, path in enumerate(saved_games.paths(), 1):
        try:
            yield number, saved_game.read(path)
        except Problem as problem:
            parts.tell(str(problem))


def _games(number: int, saved: SavedGame) -> Iterator[dict[str, Any]]:
    for game in saved.played_games():
        yield {
            "number": number,
            "started": saved.header.started.isoformat(),
            "variant": game.house.variant,
            "players": [game.name(seat) for seat in game.took_part],
            "winners": game.winners,
            "resumable": game is saved.record.game and not game.over,
            "rounds": [
                {
                    "word": each.word,
                    "fragment": each.fragment,
                    "loser": game.name(each.loser),
                    "reason": each.reason,
                }
                for each in game.outcomes
            ],
        }


def _shown(letters: str, adults: bool) -> str:
    return WITHHELD if is_unfit(letters, adults) else letters


def _show(game: dict[str, Any], adults: bool) -> None:
    result = "Set aside for a new game."
    if game["winners"]:
        result = f"{listed(game['winners'])} won."
    elif game["resumable"]:
        result = f"Unfinished: ghost-voice --resume {game['number']}"
    when = game["started"][:16].replace("T", " ")
    print(f"{when}  {game['variant'].capitalize()}: {', '.join(game['players'])}. {result}")
    for count, each in enumerate(game["rounds"], 1):
        letters = _shown(each["word"] or each["fragment"], adults) or "-"
        print(f"  {count:2}  {letters:<14} {each['loser']} {HOW_LOST[each['reason']]}")
    print()
