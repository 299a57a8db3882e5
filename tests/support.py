"""A table to play at without sound, and the installed command."""

import io
import json
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from unittest import mock

from ghost_voice import lexicon
from ghost_voice.cli import main, meanings
from ghost_voice.cli.parts import wording
from ghost_voice.computer.knowledge import WordKnowledge
from ghost_voice.language import Language
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Source
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.referee import Referee
from ghost_voice.rules import HouseRules, Record

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("ghost-voice"))
read_line = Language.load().read_line
shipped = cache(lexicon.shipped)
wordnet = cache(meanings.at_hand)


class Table:
    def __init__(
        self,
        players="Ann Ben Cy",
        words=None,
        computers=None,
        verbosity=Verbosity.NORMAL,
        extra=None,
        seed=1,
        standing=(),
        definitions=None,
        **house,
    ):
        lineup = Lineup(
            HouseRules(tuple(players.split("," if "," in players else None)), **house), computers or {}
        )
        self.words = words or shipped("standard")
        self.knowledge = WordKnowledge(self.words, extra, wordnet(), seed, shipped, definitions)
        self.referee = Referee(Record(lineup.first_game(standing)), self.knowledge, wording(verbosity))
        self.replies = []

    @property
    def game(self):
        return self.referee.game

    def give(self, intent, source=Source.VOICE):
        """What the referee says to it, if anything."""
        reply = self.referee.hear(Heard(intent, source, self.referee.expectation))
        self.replies.append(reply)
        return reply.announcement and reply.announcement.say

    def type(self, lines, source=Source.KEYBOARD):
        """Lines are parted by semicolons. Gives the answer to the last."""
        return [self.give(read_line(line, self.referee.expectation), source) for line in lines.split(";")][-1]

    def say(self, lines):
        return self.type(lines, Source.VOICE)


def run(*arguments, lines="", **options):
    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        input=lines.replace(";", "\n").encode(),
        capture_output=True,
        timeout=120,
        **options,
    )
    done.stdout, done.stderr = (
        each.decode(errors="replace").replace("\r\n", "\n") for each in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def play(lines, *arguments):
    """The states that a typed game announces."""
    done = run("play", "--typed", "--mute", "--json", *arguments, lines=lines)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def sit(lines, *arguments):
    """As `play`, but in this process, which is quicker. Gives the states, and standard error."""
    shown, notes = io.StringIO(), io.StringIO()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as keyboard:
        keyboard.write(lines.replace(";", "\n"))
        keyboard.seek(0)
        with mock.patch("sys.stdin", keyboard), redirect_stdout(shown), redirect_stderr(notes):
            status = main(["play", "--typed", "--mute", "--json", *map(str, arguments)])
    assert status == 0, notes.getvalue()
    return [json.loads(line) for line in shown.getvalue().splitlines()], notes.getvalue()
