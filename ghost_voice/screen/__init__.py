"""What the table sees: plain lines, JSON Lines, or the full-screen view. The page in `web/` is one more."""

from enum import StrEnum

from ghost_voice.referee.announcements import Announcement
from ghost_voice.referee.expectation import Expectation, Heard
from ghost_voice.referee.intents import Source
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
        """Every intent, even one that came too late."""

    def took(self, caption: str, source: Source) -> None:
        """A person's move or command, in a word or two that are fit to show."""

    def talked(self) -> None:
        """Someone spoke, and not to the referee. The words are never given: they may betray a bluff."""

    def expect(self, expectation: Expectation) -> None:
        """What the referee waits for, as of the view that comes next."""

    def invite(self, address: str) -> None:
        """Where phones can join."""

    def refresh(self, view: View) -> None:
        """Things have changed with nothing said, as when a question lapses."""

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        """Called many times a second."""


class Screens(Screen):
    """Several at once."""

    def __init__(self, *screens: Screen) -> None:
        self.all = list(screens)

    def show(self, announcement: Announcement) -> None:
        for each in self.all:
            each.show(announcement)

    def notice(self, part: str, message: str, over: bool = False) -> None:
        for each in self.all:
            each.notice(part, message, over)

    def heard(self, heard: Heard) -> None:
        for each in self.all:
            each.heard(heard)

    def took(self, caption: str, source: Source) -> None:
        for each in self.all:
            each.took(caption, source)

    def talked(self) -> None:
        for each in self.all:
            each.talked()

    def expect(self, expectation: Expectation) -> None:
        for each in self.all:
            each.expect(expectation)

    def invite(self, address: str) -> None:
        for each in self.all:
            each.invite(address)

    def refresh(self, view: View) -> None:
        for each in self.all:
            each.refresh(view)

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        for each in self.all:
            each.pulse(activity, decibels)
