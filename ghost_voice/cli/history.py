"""`ghost-voice history`: past games, round by round, and wins by player."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ghost_voice.cli import parts
from ghost_voice.problem import Problem
from ghost_voice.referee.catalogue import listed
from ghost_voice.rules import Reason
from ghost_voice.storage import saved_game
from ghost_voice.storage.home import data_folder
from ghost_voice.storage.saved_games import SavedGames

_REASONS = {
    Reason.COMPLETED: "completed a word",
    Reason.DEFENDED: "challenged a real word",
    Reason.NOT_A_WORD: "defended with no word",
    Reason.LACKS_FRAGMENT: "defended without the fragment",
    Reason.TOO_SHORT: "defended with too short a word",
    Reason.CONCEDED: "conceded",
    Reason.SURRENDERED: "surrendered",
}


def run(args: argparse.Namespace) -> int:
    games = list(_games(SavedGames(data_folder())))
    played = Counter(name for game in games if game["winners"] for name in game["players"])
    won = Counter(name for game in games for name in game["winners"])
    wins = {name: won[name] for name in sorted(played, key=lambda name: (-won[name], name))}
    if args.json:
        print(json.dumps({"games": games, "wins": wins}))
        return 0
    for game in games:
        _show(game)
    if wins:
        print("Wins", *(f"  {name}: {count} of {played[name]}" for name, count in wins.items()), sep="\n")
    if not games:
        print("No games yet. Start one with: ghost-voice")
    return 0


def _games(saved_games: SavedGames) -> Iterator[dict[str, Any]]:
    for number, path in enumerate(saved_games.paths(), 1):
        try:
            saved = saved_game.read(path)
        except Problem as problem:
            parts.tell(str(problem))
            continue
        for game in saved.games():
            if game.moves or game.outcomes:
                players = game.house.players
                yield {
                    "number": number,
                    "started": saved.header.started.isoformat(),
                    "variant": game.house.variant,
                    "players": players,
                    "winners": game.winners,
                    "resumable": game is saved.record.game and not game.over,
                    "rounds": [
                        {
                            "word": each.word,
                            "fragment": each.fragment,
                            "loser": players[each.loser],
                            "reason": each.reason,
                        }
                        for each in game.outcomes
                    ],
                }


def _show(game: dict[str, Any]) -> None:
    result = "Set aside for a new game."
    if game["winners"]:
        result = f"{listed(game['winners'])} won."
    elif game["resumable"]:
        result = f"Unfinished: ghost-voice --resume {game['number']}"
    when = game["started"][:16].replace("T", " ")
    print(f"{when}  {game['variant'].capitalize()}: {', '.join(game['players'])}. {result}")
    for count, each in enumerate(game["rounds"], 1):
        letters = each["word"] or each["fragment"] or "-"
        print(f"  {count:2}  {letters:<14} {each['loser']} {_REASONS[each['reason']]}")
    print()
