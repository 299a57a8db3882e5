"""One line for each announcement, for people or for programs."""

import json
import sys

from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.intents import Source
from ghost_voice.screen import Screen, qr_code


class _Lines(Screen):
    def notice(self, part: str, message: str, over: bool = False) -> None:
        print(message, file=sys.stderr, flush=True)

    def invite(self, address: str) -> None:
        ink_on_paper = "\x1b[30;107m{}\x1b[0m" if sys.stderr.isatty() else "{}"
        print(*map(ink_on_paper.format, qr_code.rows(address)), sep="\n", file=sys.stderr)
        print(f"For phones and the TV, on the same Wi-Fi: {address}", file=sys.stderr, flush=True)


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
