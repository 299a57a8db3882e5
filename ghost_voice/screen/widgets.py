"""The parts of the table view. Names reach them only as `Text`, never as markup."""

from rich.table import Table
from rich.text import Text
from textual.widget import Widget

from ghost_voice.rules import GHOST, Game
from ghost_voice.screen import Activity, big_letters

NEWEST, TURN, LOST, FAINT = "#ffd24a", "#6fe3c1", "#ff8a80", "#8a93a6"
_METER_CELLS, _METER_FLOOR_DB = 12, -66
_SEAT_COLUMNS = 38
_ICONS = {Activity.LISTENING: "●", Activity.SPEAKING: "♪", Activity.PAUSED: "‖", Activity.TYPING: "○"}


class Banner(Widget):
    """A word in the largest letters that fit, or in plain ones if it cannot be drawn."""

    word, marked, plain = "", None, ""

    def set(self, word: str, marked: int | None = None, plain: str = "") -> None:
        self.word, self.marked, self.plain = word, marked, plain
        self.refresh()

    def render(self) -> Text:
        drawable = self.word and set(self.word) <= big_letters.GLYPHS.keys()
        layout = big_letters.fit(len(self.word), self.size.width, self.size.height) if drawable else None
        if layout:
            rows = big_letters.draw(self.word, layout, self.marked)
            lines = (Text.assemble(*((cells, NEWEST * marked) for cells, marked in row)) for row in rows)
            return Text("\n", no_wrap=True).join(lines)
        if self.plain:
            return Text(self.plain, "bold")
        return Text(" ").join(
            Text(letter, f"bold reverse {NEWEST}" if place == self.marked else "bold")
            for place, letter in enumerate(self.word)
        )


def seats(game: Game, width: int) -> Table:
    """Every player, clockwise down each column, with their GHOST letters."""
    count = len(game.house.players)
    columns = max(1, min(count, width // _SEAT_COLUMNS, 4))
    rows = -(-count // columns)
    columns = -(-count // rows)
    table = Table.grid(expand=True)
    for _ in range(columns):
        table.add_column(ratio=1, no_wrap=True, justify="center")
    room = min(width // columns - 14, max(Text(name).cell_len for name in game.house.players))
    for row in range(rows):
        table.add_row(*(_seat(game, seat, max(room, 1)) for seat in range(row, count, rows)))
    return table


def _seat(game: Game, seat: int, room: int) -> Text:
    name, lost = game.house.players[seat], game.losses[seat]
    lit = name == game.player or name in game.winners
    style = f"bold reverse {TURN}" if lit else "" if seat in game.active else f"strike {FAINT}"
    label = Text(name)
    label.truncate(room, overflow="ellipsis", pad=True)
    mark = "★" if name in game.winners else "▶" if lit else " "
    letters = GHOST[:lost] if lost <= len(GHOST) else f"{lost} lost"
    return Text.assemble(
        (f"{mark} {label.plain} ", style), " ", (letters, f"bold {LOST}"), ("·" * (5 - lost), FAINT)
    )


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
