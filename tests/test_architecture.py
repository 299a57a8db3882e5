"""Imports point one way, and each outside library has one home."""

import ast

import pytest
from support import ROOT

PACKAGE = ROOT / "ghost_voice"
TYPES = {
    "referee.announcements",
    "referee.commands",
    "referee.expectation",
    "referee.intents",
    "referee.view",
}
SAMPLES = {"audio.chunks"}
# Every part may also import itself and `problem`.
MAY_IMPORT = {
    "problem": set(),
    "bundled": set(),
    "rules": set(),
    "audio": set(),
    "referee": {"rules"},
    "solver": {"rules"},
    "download": {"bundled"},
    "lexicon": {"rules", "bundled"},
    "language": {"rules", "bundled", *TYPES},
    "hearing": {"rules", "language", *TYPES, *SAMPLES},
    "speaking": {*TYPES, *SAMPLES},
    "storage": {"rules", "referee.lineup", *TYPES},
    "computer": {"rules", "solver", "lexicon", "referee.lineup", "referee.events", *TYPES},
    "screen": {"rules", *TYPES},
    "web": {"rules", "screen", "lexicon", "referee.form", *TYPES},
    "game_loop": {
        "rules",
        "referee",
        "language",
        "hearing",
        "speaking",
        "audio",
        "screen",
        "storage",
        "computer.seats",
    },
}
HOMES = {
    "vosk": "hearing",
    "pywebrtc_audio": "hearing",
    "pyttsx3": "speaking",
    "piper": "speaking",
    "sounddevice": "audio",
    "av": "audio",
    "textual": "screen",
    "segno": "screen",
    "starlette": "web",
    "uvicorn": "web",
    "ifaddr": "web",
    "ctranslate2": "hearing",
    "smart_open": "download",
    "requests": "download",
    "torch": "no part of the product",
}
PURE = {
    "bisect",
    "collections",
    "dataclasses",
    "enum",
    "functools",
    "re",
    "string",
    "typing",
    "unicodedata",
    "__future__",
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: path.relative_to(PACKAGE).as_posix()
)
def test_imports(path):
    part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    for name in imports(path):
        top, _, rest = name.partition(".")
        if top != "ghost_voice":
            assert HOMES.get(top, part) == part, f"{top} belongs in {HOMES[top]}"
            assert part not in ("rules", "referee") or top in PURE, f"{part} has no I/O and no clock"
        elif part not in ("cli", "__main__"):
            allowed = {part, "problem", *MAY_IMPORT[part]}
            assert any(f"{rest}.".startswith(f"{each}.") for each in allowed), f"{part} may not import {name}"


# Each step of hearing may use the types of the one before, and nothing of those after.
STEPS = {
    "segment": set(),
    "recognize": {"segment"},
    "interpret": {f"recognize.{each}" for each in ("Evidence", "LoneWord", "Slots", "GLANCE", "VOSK")},
    "decide": {"interpret.candidates", "weights", "caution"},
}


@pytest.mark.parametrize("step", STEPS)
def test_hearing_flows_one_way(step):
    paths = [*PACKAGE.glob(f"hearing/{step}.py"), *PACKAGE.glob(f"hearing/{step}/*.py")]
    used = {name.partition("hearing.")[2] for path in paths for name in imports(path) if ".hearing." in name}
    assert paths and not [name for name in used if not name.startswith((step, *STEPS[step]))]
