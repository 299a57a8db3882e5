import re
import shlex

import pytest
from support import ROOT, play

from ghost_voice.cli.arguments import parse_arguments, parser
from scripts import build_phrase_page

PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def test_the_page_of_phrases_matches_the_grammars():
    assert text(build_phrase_page.PAGE) == build_phrase_page.page(), "Run scripts/build_phrase_page.py."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_parse(page):
    for link in re.findall(r"\]\((?!http)([^)#]+)", text(page)):
        assert (page.parent / link).exists(), link
    for line in re.findall(r"^ {4}(?:ghost-voice|scripts/play)( [^#\n]*)", text(page), re.MULTILINE):
        parse_arguments(shlex.split(line))


def test_every_command_and_flag_is_documented():
    everything = "".join(map(text, PAGES))
    commands = parser()._subparsers._group_actions[0].choices
    flags = {flag for command in commands.values() for flag in command._option_string_actions}
    assert not [flag for flag in flags - {"-h"} if flag not in everything]
    assert not [name for name in commands if f"ghost-voice {name}" not in everything]


def test_the_readmes_conversation_is_the_real_one():
    lines = re.findall(r"^ {4}(\w+): +(.+)$", text(ROOT / "README.md"), re.MULTILINE)
    states = play(";".join(words for name, words in lines if name != "Laptop"), "--players", "Ann,Ben")
    replies = [words for name, words in lines if name == "Laptop"]
    assert replies and [state["say"] for state in states[1:]] == replies
