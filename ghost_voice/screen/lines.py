"""One line for each announcement, for people or for programs."""

import json
import sys

from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.intents import Source
from ghost_voice.screen import Screen


class _Lines(Screen):
    def notice(self, part: str, message: str, over: bool = False) -> None:
        print(message, file=sys.stderr, flush=True)


class PlainLines(_Lines):
    def show(self, announcement: Announcement) -> None:
        view = announcement.view
        if view.setting_up and view.seats and view.question:
            print(f"    (so far: {', '.join(seat.name for seat in view.seats)})")
        print(announcement.say, flush=True)

    def took(self, caption: str, source: Source) -> None:
        if source is Source.VOICE:
            print(f"    (heard {caption})", flush=True)


class JsonLines(_Lines):
    def show(self, announcement: Announcement) -> None:
        view = announcement.view
        state = {
            "say": announcement.say,
            "fragment": view.fragment,
            "turn": view.turn,
            "losses": {} if view.setting_up else {seat.name: seat.losses for seat in view.seats},
            "winners": view.winners,
            "challenge": view.challenged,
            "topic": announcement.topic.name.lower(),
            "players": [seat.name for seat in view.seats],
            "choices": view.choices,
        }
        print(json.dumps(state), flush=True)
