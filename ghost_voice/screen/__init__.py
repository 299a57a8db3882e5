"""What the table sees: plain lines, JSON Lines, or the full-screen view."""

from enum import StrEnum

from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.view import View


class Activity(StrEnum):
    LISTENING = "listening"
    SPEAKING = "speaking"
    PAUSED = "paused"
    TYPING = "keyboard only"


class Screen:
    """Shows nothing. Each real screen takes up what it can show."""

    def show(self, announcement: Announcement) -> None:
        pass

    def notice(self, part: str, message: str, over: bool = False) -> None:
        """Something about the laptop rather than the game. `over` means that this part is well again."""

    def heard(self, heard: Heard) -> None:
        pass

    def refresh(self, view: View) -> None:
        """Things have changed with nothing said, as when a question lapses."""

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        """Called many times a second."""
