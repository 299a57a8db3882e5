"""The parts of the table view. Names reach them only as `Text`, never as markup."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from ghost_voice.referee.view import Seat, View
from ghost_voice.screen import Activity, big_letters, qr_code
from ghost_voice.screen.picture import loss_letters

NEWEST, TURN, LOST, FAINT, PLAIN = "#ffd24a", "#6fe3c1", "#ff8a80", "#8a93a6", "#f2f4f8"
_METER_CELLS, _METER_FLOOR_DB = 12, -66
_SEAT_COLUMNS = 38
_ICONS = {Activity.LISTENING: "●", Activity.SPEAKING: "♪", Activity.PAUSED: "‖", Activity.TYPING: "○"}


class Banner(Widget):
    """A word in the largest letters that fit, or in plain ones if it cannot be drawn."""

    word, marked, plain, colour = "", None, "", PLAIN

    def set(self, word: str, marked: int | None = None, plain: str = "", colour: str = PLAIN) -> None:
        self.word, self.marked, self.plain, self.colour = word, marked, plain, colour
        self.refresh()

    def render_line(self, y: int) -> Strip:
        rows, base = self._rows(), self.rich_style
        place = y - (self.size.height - len(rows)) // 2
        row = Strip(rows[place] if 0 <= place < len(rows) else [])
        margin = Strip.blank(max(self.size.width - row.cell_length, 0) // 2)
        return Strip.join([margin, row]).adjust_cell_length(self.size.width).apply_style(base)

    def _rows(self) -> list[list[Segment]]:
        drawable = self.word and set(self.word) <= big_letters.GLYPHS.keys()
        layout = big_letters.fit(len(self.word), *self.size, self.marked is not None) if drawable else None
        bold, newest = Style(bold=True, color=self.colour), Style(bold=True, reverse=True, color=NEWEST)
        if layout:
            paints = {big_letters.PAINTED: Style(reverse=True, color=self.colour), big_letters.MARKED: newest}
            rows = big_letters.draw(self.word, layout, self.marked)
            return [
                [Segment(" " * len(list(run)), paints.get(cell)) for cell, run in groupby(row)]
                for row in rows
            ]
        if self.plain:
            return [[Segment(self.plain, bold)]]
        return [
            [
                Segment(f"{each} ", newest if place == self.marked else bold)
                for place, each in enumerate(self.word)
            ]
        ]


class Typing(Input):
    """Hands each line over at once. Textual's own events come late, by which time more has been typed."""

    def __init__(self, typed: Callable[[str], None]) -> None:
        super().__init__(placeholder="or type here, and press Enter. Ctrl-C leaves.", compact=True)
        self._typed, self.cursor_blink = typed, False

    def on_key(self, key: events.Key) -> None:
        # Not as bindings, which wait their turn behind the letters that follow.
        if key.key in ("enter", "ctrl+j"):
            self._submit()
        elif key.key == "backspace":
            self.action_delete_left()
        else:
            return
        key.prevent_default()
        key.stop()

    def on_paste(self, paste: events.Paste) -> None:
        *lines, rest = paste.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in lines:
            self.insert_text_at_cursor(line)
            self._submit()
        self.insert_text_at_cursor(rest)
        paste.prevent_default()
        paste.stop()

    def _submit(self) -> None:
        self._typed(self.value)
        self.clear()


def seats(view: View, width: int) -> Table | Text:
    """Every player, clockwise down each column, with their GHOST letters."""
    count = len(view.seats)
    if not count:
        return Text()
    columns = max(1, min(count, width // _SEAT_COLUMNS, 4))
    rows = -(-count // columns)
    columns = -(-count // rows)
    table = Table.grid(expand=True)
    for _ in range(columns):
        table.add_column(ratio=1, no_wrap=True, justify="center")
    room = min(
        width // columns - 9 - len(loss_letters(view)), max(Text(seat.name).cell_len for seat in view.seats)
    )
    for row in range(rows):
        table.add_row(*(_seat(view, seat, max(room, 1)) for seat in view.seats[row::rows]))
    return table


def _seat(view: View, seat: Seat, room: int) -> Text:
    won = seat.name in view.winners
    lit = won or seat.name == view.turn
    style = (
        f"bold reverse {TURN}" if lit else f"strike {FAINT}" if seat.out else FAINT if seat.skipped else ""
    )
    label = Text(seat.name)
    label.truncate(room, overflow="ellipsis", pad=True)
    mark = "★" if won else "▶" if lit else "‖" if seat.skipped else " "
    signs = loss_letters(view)
    letters = signs[: seat.losses] if seat.losses <= len(signs) else f"{seat.losses} lost"
    return Text.assemble(
        (f"{mark} {label.plain} ", style),
        " ",
        (letters, f"bold {LOST}"),
        ("·" * (len(signs) - seat.losses), FAINT),
    )


def question(view: View) -> Text:
    choices = (Text(f" {each} ", f"reverse {NEWEST}") for each in view.choices)
    return Text.assemble((view.question, f"bold {NEWEST}"), "\n", Text("  ").join(choices))


def invitation(address: str) -> Text:
    if not address:
        return Text()
    rows = qr_code.rows(address)
    width = len(rows[0])
    lines = [Text(row, f"{qr_code.INK} on {qr_code.PAPER}") for row in rows]
    written = [Text(address[start : start + width]) for start in range(0, len(address), width)]
    return Text("\n").join([Text("Scan to join".center(width), "bold"), *lines, *written])


def status(activity: Activity, decibels: float, heard: str) -> Text:
    lit = round(_METER_CELLS * min(max(1 - decibels / _METER_FLOOR_DB, 0), 1))
    return Text.assemble(
        (
            f"{_ICONS[activity]} {activity.capitalize():<14}",
            f"bold {TURN if activity is Activity.LISTENING else NEWEST}",
        ),
        ("mic ", FAINT),
        ("█" * lit, TURN),
        ("·" * (_METER_CELLS - lit), FAINT),
        ("   heard " if heard else "", FAINT),
        (heard, "bold"),
        no_wrap=True,
        overflow="ellipsis",
    )


def hints(things_to_say: Sequence[str], width: int) -> Text:
    """As many as fit whole. The last, which is "help" or "quit", always stays."""
    line = Text.assemble(("Say: ", FAINT), " · ".join(things_to_say), no_wrap=True, overflow="ellipsis")
    if len(line) <= width or len(things_to_say) < 2:
        return line
    return hints([*things_to_say[:-2], things_to_say[-1]], width)
