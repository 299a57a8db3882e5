"""Rebuild the pictures in docs/: the real terminal and the real page, some way into a game."""

import asyncio
import base64
import os
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from ghost_voice import lexicon
from ghost_voice.cli.parts import wording
from ghost_voice.cli.recognizers import new_listener
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.game_loop import GameLoop, Typed
from ghost_voice.referee.intents import Letter
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import Game, HouseRules, Record
from ghost_voice.screen import Activity
from ghost_voice.screen.table_view import TableApp, TableScreen

ROOT = Path(__file__).resolve().parent.parent
HOUSE = HouseRules(("Ann", "Ben", "Cy", "Dorothy"))
MOVES = "c a r d m i l k z x challenge concede g h o s"
FRAME = "height: 400px; border: 6px solid #3b3550; border-radius: 16px"


async def terminal() -> str:
    screen = TableScreen()
    referee = Referee(Record(Game.begin(HOUSE)), WordKnowledge(lexicon.shipped(lexicon.DEFAULT)), wording())
    GameLoop(map(Typed, MOVES.split()), screen).play(referee, None)
    screen.pulse(Activity.LISTENING, -35)
    app = TableApp(screen, print)
    async with app.run_test(size=(110, 36)) as pilot:
        await pilot.pause()
        svg = app.export_screenshot(title="ghost-voice")
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # it would fetch a font
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)  # or some viewers close up the gaps


def page() -> bytes:
    """A television, and beside it the phone of the player whose turn it is."""
    sys.path.insert(0, str(ROOT))
    from benchmarks.served import PHONE, TELEVISION, ServedGame, chromium

    with (
        closing(ServedGame("--players", ",".join(HOUSE.players), listener=new_listener("vosk"))) as game,
        chromium() as browser,
    ):
        game.type(";".join(MOVES.split()[:-1]))
        game.hear(Letter(MOVES[-1].upper()))
        frames = ""
        turn = game.sharing.screen.picture.view.turn
        for (width, height), holder in ((TELEVISION, "Just watch"), (PHONE, turn)):
            shown = browser.new_page(
                viewport={"width": width, "height": height},
                color_scheme="light" if holder == turn else "dark",
                reduced_motion="reduce",
            )
            shown.goto(game.for_phones)
            shown.get_by_role("button", name=holder).click()
            picture = base64.b64encode(shown.screenshot()).decode()
            frames += f'<img style="{FRAME}" src="data:image/png;base64,{picture}">'
        both = browser.new_page()
        both.set_content(f'<div style="display: inline-flex; gap: 12px">{frames}</div>')
        return both.locator("div").screenshot(omit_background=True)


if __name__ == "__main__":
    (ROOT / "docs/table.svg").write_text(asyncio.run(terminal()), encoding="utf-8", newline="\n")
    with tempfile.TemporaryDirectory() as home:
        os.environ["GHOST_VOICE_HOME"] = home
        (ROOT / "docs/table-view.png").write_bytes(page())
