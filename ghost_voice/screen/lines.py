"""One line for each announcement, for people or for programs."""

import json
import sys

from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Source
from ghost_voice.screen import Screen
from ghost_voice.screen.captions import caption


class _Lines(Screen):
    def notice(self, part: str, message: str, over: bool = False) -> None:
        print(message, file=sys.stderr, flush=True)


class PlainLines(_Lines):
    def show(self, announcement: Announcement) -> None:
        print(announcement.say, flush=True)

    def heard(self, heard: Heard) -> None:
        if heard.source is Source.VOICE and (text := caption(heard.intent)):
            print(f"    (heard {text})", flush=True)


class JsonLines(_Lines):
    def show(self, announcement: Announcement) -> None:
        game = announcement.game
        state = {
            "say": announcement.say,
            "fragment": game.fragment if game else "",
            "turn": game.player if game else None,
            "losses": dict(zip(game.house.players, game.losses, strict=True)) if game else {},
            "winners": game.winners if game else [],
            "challenge": bool(game and game.challenged),
            "topic": announcement.topic.name.lower(),
        }
        print(json.dumps(state), flush=True)
