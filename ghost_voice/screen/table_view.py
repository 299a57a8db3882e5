"""The full-screen view. The game runs in another thread, and only leaves it things to draw."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.widgets import Input, Static

from ghost_voice.referee.announcements import Announcement, Topic
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.intents import Source
from ghost_voice.referee.lines import listed, newest_place
from ghost_voice.rules import Game
from ghost_voice.screen import Activity, Screen, widgets
from ghost_voice.screen.captions import caption, hints
from ghost_voice.screen.widgets import FAINT, LOST, NEWEST, TURN, Banner

_FRAMES_A_SECOND = 8
_SILENT_DB = -120.0
_FEW_PLAYERS, _USUAL_ROWS = 4, 24  # which leave room for the name in large letters too


@dataclass(frozen=True)
class Scene:
    announcement: Announcement | None = None
    verdict: Announcement | None = None  # stays up until the next round is under way
    question: Announcement | None = None
    expectation: Expectation | None = None
    notices: tuple[tuple[str, str], ...] = ()


class TableScreen(Screen):
    def __init__(self) -> None:
        self.scene, self.closed = Scene(), False
        self.activity, self.decibels, self.last_heard = Activity.TYPING, _SILENT_DB, ""

    def show(self, announcement: Announcement) -> None:
        scene, game = self.scene, announcement.game
        verdict = announcement if announcement.topic is Topic.VERDICT else scene.verdict
        if not (
            game
            and verdict
            and verdict.game
            and verdict.game.outcomes == game.outcomes
            and len(game.moves) < 2
        ):
            verdict = None
        question = announcement if announcement.topic is Topic.QUESTION else scene.question
        notices = tuple(each for each in scene.notices if each[0] or not (game and game.moves))
        self.scene = replace(
            scene, announcement=announcement, verdict=verdict, question=question, notices=notices
        )

    def notice(self, part: str, message: str, over: bool = False) -> None:
        others = tuple(each for each in self.scene.notices if each[0] != part or not part)
        self.scene = replace(self.scene, notices=others if over else (*others, (part, message)))

    def heard(self, heard: Heard) -> None:
        if heard.source is not Source.COMPUTER:
            self.last_heard = caption(heard.intent) or self.last_heard

    def expect(self, expectation: Expectation) -> None:
        question = self.scene.question if expectation.answers else None
        self.scene = replace(self.scene, expectation=expectation, question=question)

    def pulse(self, activity: Activity, decibels: float | None) -> None:
        self.activity = activity
        self.decibels = max(_SILENT_DB if decibels is None else decibels, self.decibels - 1.5)


class TableApp(App[None]):
    CSS = f"""
    Screen {{ background: #10141c; color: #f2f4f8; overflow: hidden; }}
    #title {{ height: 1; background: #222a3a; padding: 0 1; }}
    #fragment {{ height: 1fr; min-height: 1; margin: 1 1 0 1; }}
    Banner {{ content-align: center middle; text-align: center; }}
    #turn {{ height: 1; color: {TURN}; }}
    #say {{ height: auto; min-height: 2; padding: 0 1; text-align: center; }}
    #seats {{ height: auto; padding: 0 1; }}
    #notices {{ height: auto; max-height: 5; padding: 0 1; color: {LOST}; }}
    #status, #hints {{ height: 1; padding: 0 1; background: #222a3a; }}
    Input {{ background: #10141c; padding: 0 1; }}
    #turn.-roomy {{ height: 5; }}
    .-tall #turn {{ height: 6; }}
    .-tall #say {{ min-height: 3; }}
    .-tall #seats {{ margin-bottom: 1; }}
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, table: TableScreen, typed: Callable[[str], None]) -> None:
        super().__init__()
        self._table, self._typed = table, typed
        self._drawn: tuple[Scene, Size] | None = None
        self._status = Text()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Banner(id="fragment")
        yield Banner(id="turn")
        for name in ("say", "seats", "notices", "status", "hints"):
            yield Static(id=name)
        yield Input(placeholder="or type here, and press Enter. Ctrl-C leaves.", compact=True)

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.set_interval(1 / _FRAMES_A_SECOND, self.draw)
        self.draw()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        self._typed(submitted.value)
        submitted.input.clear()

    def draw(self) -> None:
        table = self._table
        if table.closed:
            self.exit()
            return
        status = widgets.status(table.activity, table.decibels, table.last_heard)
        if status != self._status:
            self._status = status
            self.query_one("#status", Static).update(status, layout=False)
        scene = table.scene
        if not self._drawn or self._drawn[0] is not scene or self._drawn[1] != self.size:
            self._drawn = scene, self.size
            self._draw_scene(scene)

    def _draw_scene(self, scene: Scene) -> None:
        game = scene.announcement.game if scene.announcement else None
        fragment, turn = self.query_one("#fragment", Banner), self.query_one("#turn", Banner)
        if game:
            fragment.set(*_headline(game))
            turn.set(*_whose_turn(game))
        else:
            fragment.set("GHOST")
        said = Text.assemble(
            ("Say: ", FAINT), " · ".join(hints(scene.expectation or Expectation(Stage.COUNT)))
        )
        said.no_wrap, said.overflow = True, "ellipsis"
        notices = "\n".join(message for _, message in scene.notices)
        self.query_one("#notices").display = bool(notices)
        few = game is not None and len(game.house.players) <= _FEW_PLAYERS
        turn.set_class(few and not notices and self.size.height >= _USUAL_ROWS, "-roomy")
        for name, content in {
            "title": _title(game),
            "say": _speech(scene),
            "seats": widgets.seats(game, self.size.width - 2) if game else Text(),
            "notices": Text(notices),
            "hints": said,
        }.items():
            self.query_one(f"#{name}", Static).update(content)


def _title(game: Game | None) -> Text:
    if game is None:
        return Text.assemble(("Ghost Voice", "bold"), "   Setting up")
    of = f" of {game.house.rounds}" if game.house.rounds else ""
    stage = "Game over" if game.over else f"Round {len(game.outcomes) + 1}{of}"
    challenge = ("   CHALLENGE" * game.challenged, f"bold {NEWEST}")
    return Text.assemble((game.house.variant.capitalize(), "bold"), f"   {stage}", challenge)


def _headline(game: Game) -> tuple[str, int | None, str]:
    if game.over:
        return (game.winners[0].upper() if len(game.winners) == 1 else "TIE"), None, listed(game.winners)
    return (game.fragment, newest_place(game), "") if game.fragment else ("_", None, "")


def _whose_turn(game: Game) -> tuple[str, int | None, str]:
    if game.player is None:
        return (
            ("WINS", None, "wins!") if len(game.winners) == 1 else ("", None, f"{listed(game.winners)} win!")
        )
    plain = f"{game.player} must spell a word" if game.challenged else f"{game.player}'s turn"
    return game.player.upper(), None, f"▶ {plain}"


def _speech(scene: Scene) -> Text:
    """The latest line, under a verdict that is still fresh and over a question that is still open."""
    latest = scene.announcement
    if latest and latest.topic is Topic.QUESTION and scene.question is None:
        latest = None  # it has lapsed
    styles = {Topic.QUESTION: f"bold {NEWEST}", Topic.VERDICT: f"bold {LOST}"}
    earlier = scene.verdict if latest is None or latest.topic is Topic.READBACK else None
    shown = [
        each for each in (earlier, latest if latest is not scene.question else None, scene.question) if each
    ]
    return Text("\n").join(Text(each.say, styles.get(each.topic, "")) for each in shown)
