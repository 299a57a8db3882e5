"""The screen that the pages watch. It needs no server, so that one can be started in the middle of a game."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ghost_voice.referee.announcements import Announcement, Topic
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Source
from ghost_voice.referee.view import View
from ghost_voice.screen import Activity
from ghost_voice.screen.picture import Picture, PictureScreen

_ANNOUNCEMENTS_KEPT = 8  # a slow page skips states, and its screen reader must not skip moves


class Said(NamedTuple):
    number: int
    text: str
    private: bool


@dataclass(frozen=True)
class Showing:
    picture: Picture = field(default_factory=Picture)
    expectation: Expectation | None = None
    moment: int = 0  # the expectation's number, which a tap carries back
    announcements: tuple[Said, ...] = ()
    # The view of the last verdict, until a person moves: a computer may start the next round at once.
    ended: View = field(default_factory=View)
    talk_count: int = 0
    phones_address: str = ""

    @property
    def private(self) -> bool:
        """The referee is speaking of another game, which is for the laptop alone to see."""
        return self.expectation is not None and self.expectation.stage is Stage.OFFER


class PageScreen(PictureScreen):
    def __init__(self) -> None:
        super().__init__()
        self.showing = Showing()
        self.changed: Callable[[], None] = lambda: None
        self._coming = Showing()

    def expect(self, expectation: Expectation) -> None:
        if expectation is not self._coming.expectation:
            self._coming = replace(self._coming, expectation=expectation, moment=self._coming.moment + 1)

    def show(self, announcement: Announcement) -> None:
        super().show(announcement)
        before = self._coming.announcements
        said = Said(before[-1].number + 1 if before else 1, announcement.say, self._coming.private)
        self._coming = replace(self._coming, announcements=(*before, said)[-_ANNOUNCEMENTS_KEPT:])
        if announcement.view.verdict or announcement.topic is not Topic.READBACK:
            self._coming = replace(self._coming, ended=announcement.view)
        self._publish()

    def took(self, caption: str, source: Source) -> None:
        super().took(caption, source)
        self._coming = replace(self._coming, ended=View())

    def refresh(self, view: View) -> None:
        super().refresh(view)
        self._publish()

    def notice(self, part: str, message: str, over: bool = False) -> None:
        super().notice(part, message, over)
        self._publish()

    def talked(self) -> None:
        self._coming = replace(self._coming, talk_count=self._coming.talk_count + 1)
        self._publish()

    def invite(self, address: str) -> None:
        super().invite(address)
        self._coming = replace(self._coming, phones_address=address)
        self._publish()

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        if activity is not self.picture.activity:
            super().pulse(activity, decibels)
            self._publish()

    def _publish(self) -> None:
        self.showing = replace(self._coming, picture=self.picture)
        self.changed()
