"""Rebuild docs/table.svg: the real table view, some way into a game."""

import asyncio
import re
from pathlib import Path

from ghost_voice import lexicon
from ghost_voice.cli.parts import wording
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.game_loop import GameLoop, Typed
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import Game, HouseRules, Record
from ghost_voice.screen import Activity
from ghost_voice.screen.table_view import TableApp, TableScreen

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "table.svg"
HOUSE = HouseRules(("Ann", "Ben", "Cy", "Dorothy"))
MOVES = "c a r d m i l k z x challenge concede g h o s"


async def picture() -> str:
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


if __name__ == "__main__":
    PICTURE.write_text(asyncio.run(picture()), encoding="utf-8", newline="\n")
