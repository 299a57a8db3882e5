"""What a screen that stays up has to show, kept between one announcement and the next."""

from dataclasses import dataclass, field, replace

from ghost_voice.referee.announcements import Announcement, Topic
from ghost_voice.referee.intents import Source
from ghost_voice.referee.view import View
from ghost_voice.rules import GHOST
from ghost_voice.screen import Activity, Screen


@dataclass(frozen=True)
class Picture:
    view: View = field(default_factory=View)
    said: str = ""  # the latest announcement, less what the view shows already
    notices: tuple[tuple[str, str], ...] = ()  # each with the part that it is about
    invitation: str = ""  # the phones' address, until the next letter
    activity: Activity = Activity.TYPING
    took: str = ""  # the last move or command
    took_from: Source | None = None


class PictureScreen(Screen):
    """Replaces its picture whole, so that another thread may draw it at any time."""

    def __init__(self) -> None:
        self.picture = Picture()

    def show(self, announcement: Announcement) -> None:
        view, before = announcement.view, self.picture
        played = view.fragment and view.fragment != before.view.fragment and not before.view.setting_up
        self.picture = replace(
            before,
            view=view,
            said=_beyond_the_view(announcement),
            notices=tuple(each for each in before.notices if each[0] or not view.fragment),
            invitation="" if played else before.invitation,
        )

    def refresh(self, view: View) -> None:
        self.picture = replace(self.picture, view=view)

    def notice(self, part: str, message: str, over: bool = False) -> None:
        others = tuple(each for each in self.picture.notices if each[0] != part or not part)
        self.picture = replace(self.picture, notices=others if over else (*others, (part, message)))

    def took(self, caption: str, source: Source) -> None:
        self.picture = replace(self.picture, took=caption, took_from=source)

    def invite(self, address: str) -> None:
        self.picture = replace(self.picture, invitation=address)

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        if activity is not self.picture.activity:
            self.picture = replace(self.picture, activity=activity)


def loss_letters(view: View) -> str:
    """A sign for each loss that a seat can take."""
    return GHOST.ljust(view.limit or 0, "!")[: view.limit]


def _beyond_the_view(announcement: Announcement) -> str:
    view = announcement.view
    said = announcement.say.removesuffix(view.question)
    if announcement.topic is Topic.VERDICT and view.verdict:
        said = said.replace(view.verdict, " ", 1)
    return " ".join(said.replace(view.looked_up, "").split())
