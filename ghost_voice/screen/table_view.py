"""The full-screen view. The game runs in another thread, and only leaves it things to draw."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.widgets import Static

from ghost_voice.referee.view import View
from ghost_voice.screen import Activity, widgets
from ghost_voice.screen.picture import Picture, PictureScreen
from ghost_voice.screen.widgets import LOST, NEWEST, PLAIN, TURN, Banner, Typing

_FRAMES_A_SECOND = 8
_SILENT_DB = -120.0
_ROOMY_ROWS = 34  # which leave room for the name in large letters too


class TableScreen(PictureScreen):
    def __init__(self) -> None:
        super().__init__()
        self.closed, self.decibels = False, _SILENT_DB

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        super().pulse(activity, decibels)
        self.decibels = max(_SILENT_DB if decibels is None else decibels, self.decibels - 1.5)


class TableApp(App[None]):
    CSS = f"""
    Screen {{ background: #10141c; color: {PLAIN}; overflow: hidden; }}
    #title {{ height: 1; background: #222a3a; padding: 0 1; text-style: bold; }}
    #fragment {{ height: 1fr; min-height: 1; margin: 0 1; }}
    #turn {{ height: 1; }}
    #invitation {{ split: right; width: auto; height: 100%; content-align: center middle; }}
    #say, #question {{ height: auto; padding: 0 1; text-align: center; }}
    #say {{ min-height: 1; }}
    #seats {{ height: auto; padding: 0 1; }}
    #notices {{ height: auto; max-height: 5; padding: 0 1; color: {LOST}; }}
    #status, #hints {{ height: 1; padding: 0 1; background: #222a3a; }}
    Input {{ background: #10141c; padding: 0 1; }}
    #turn.-roomy {{ height: 7; }}
    .-tall #fragment {{ margin-top: 1; }}
    .-tall #say {{ min-height: 2; }}
    .-tall #seats, .-tall #question {{ margin-bottom: 1; }}
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (_ROOMY_ROWS, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, table: TableScreen, typed: Callable[[str], None]) -> None:
        super().__init__()
        self._table, self._typed = table, typed
        self._drawn: tuple[Picture, Size] | None = None
        self._status = Text()

    def compose(self) -> ComposeResult:
        yield Static(id="invitation")
        yield Static(id="title")
        yield Banner(id="fragment")
        yield Banner(id="turn")
        for name in ("say", "question", "seats", "notices", "status", "hints"):
            yield Static(id=name)
        yield Typing(self._typed)

    def on_mount(self) -> None:
        self.set_interval(1 / _FRAMES_A_SECOND, self.draw)
        self.draw()

    def draw(self) -> None:
        table = self._table
        if table.closed:
            self.exit()
            return
        picture = table.picture
        status = widgets.status(picture.activity, table.decibels, picture.took)
        if status != self._status:
            self._status = status
            self.query_one("#status", Static).update(status, layout=False)
        if self._drawn != (picture, self.size):
            self._drawn = picture, self.size
            self._draw(picture)

    def _draw(self, picture: Picture) -> None:
        view, notices = picture.view, "\n".join(message for _, message in picture.notices)
        self._draw_banners(view, roomy=not notices and self.size.height >= _ROOMY_ROWS)
        invitation = widgets.invitation(picture.invitation)
        width = self.size.width - 2 - max(map(len, invitation.plain.split("\n")))
        hints = ("repeat", "help", "quit") if view.question else view.choices
        for name, content in {
            "invitation": invitation,
            "title": Text(view.title),
            "say": Text("\n").join(
                Text(text, style)
                for text, style in (
                    (view.verdict, f"bold {LOST}"),
                    (view.looked_up, NEWEST),
                    (picture.said, ""),
                )
                if text
            ),
            "question": widgets.question(view),
            "seats": widgets.seats(view, width),
            "notices": Text(notices),
            "hints": widgets.hints(hints, width),
        }.items():
            self.query_one(f"#{name}", Static).update(content)
        self.query_one("#invitation").display = bool(invitation)
        self.query_one("#notices").display = bool(notices)
        self.query_one("#question").display = bool(view.question)

    def _draw_banners(self, view: View, roomy: bool) -> None:
        fragment, turn = self.query_one("#fragment", Banner), self.query_one("#turn", Banner)
        if view.losing_word:
            fragment.set(view.losing_word, colour=LOST)
        elif view.setting_up or view.winners:
            fragment.set("GHOST")
        else:
            fragment.set(view.fragment or "_", view.newest)
        name = view.turn or (f"{view.winners[0]} wins" if len(view.winners) == 1 else "")
        turn.set(name.upper(), None, f"▶ {view.prompt}" if view.turn else view.prompt, TURN)
        turn.set_class(roomy and not view.setting_up, "-roomy")
