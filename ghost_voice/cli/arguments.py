"""Every command and flag."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from ghost_voice import __version__
from ghost_voice.hearing.caution import Caution
from ghost_voice.lexicon import DEFAULT, SIZES
from ghost_voice.referee.announcements import Verbosity
from ghost_voice.rules import GHOST, HANDICAPS, HINTS, MIN_LENGTH, Finish, Name, Variant
from ghost_voice.storage.preferences import RATES

Parser = argparse.ArgumentParser
_ADULTS = "say and show swear words too, though never slurs"


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    return parser().parse_args(argv)


def parser() -> Parser:
    top = Parser(prog="ghost-voice", description="A hands-free referee for Ghost. With no command, it plays.")
    top.add_argument("--version", action="version", version=f"ghost-voice {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *groups: Callable[[Parser], None]) -> None:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        for group in groups:
            group(sub)

    command(
        "play",
        "referee a game",
        _play,
        _audience,
        _web,
        _variant,
        _dictionary,
        _model,
        _caution,
        _voice,
        _devices,
        _mute,
        _json,
    )
    command("demo", "play a short game in synthetic voices, with no microphone", _demo, _model, _mute, _json)
    command(
        "doctor", "check the models, the voice, the speaker and the microphone", _doctor, _model, _devices
    )
    command("devices", "list microphones and speakers")
    command("voices", "list the voices that can speak")
    command("history", "show past games and wins", _history, _adults, _json)
    command(
        "solve",
        "show which letters win, with two players",
        _solve,
        _min_length,
        _variant,
        _dictionary,
        _adults,
        _json,
    )
    command(
        "words",
        "show what is kept of a word file, and what is left out",
        _words,
        _column,
        _min_length,
        _adults,
        _json,
    )
    command("hear", "show what is made of recordings", _hear, _variant, _dictionary, _model, _caution, _json)
    return top


def _whole_number(allowed: range) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and int(text) in allowed):
            raise argparse.ArgumentTypeError(
                f"give a whole number from {allowed[0]} to {allowed[-1]}, not {text!r}"
            )
        return int(text)

    return convert


def _allowances(allowed: range, example: str) -> Callable[[str], list[tuple[str, int]]]:
    def convert(text: str) -> list[tuple[str, int]]:
        pairs = [
            (Name(name), count.strip())
            for name, _, count in (each.rpartition("=") for each in text.split(","))
        ]
        if not all(name and count for name, count in pairs):
            raise argparse.ArgumentTypeError(f"give a name and a number, like {example}, not {text!r}")
        whole = _whole_number(allowed)
        return [
            (name, whole(str(len(count)) if GHOST.startswith(count.upper()) else count))
            for name, count in pairs
        ]

    return convert


def _saved_game(text: str) -> int | Path:
    try:
        return Path(text) if text.endswith(".jsonl") else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a game's number or its .jsonl file, not {text!r}") from None


def _letters(text: str) -> str:
    letters = text.replace(" ", "").replace(",", "").replace("-", "")
    if letters and not (letters.isascii() and letters.isalpha()):
        raise argparse.ArgumentTypeError(f"a fragment is made of the letters A to Z, which {text!r} is not")
    return letters.upper()


def _play(sub: Parser) -> None:
    add = sub.add_argument
    add(
        "--players",
        metavar="A,B,...",
        help="2 to 8 names, clockwise, first player first, and Ann+Ben for a team; or you are asked",
    )
    add(
        "--computer",
        action="append",
        default=[],
        metavar="[NAME=]LEVEL",
        help="the laptop plays the seat NAME, or an extra one: easy, medium or hard; may be repeated",
    )
    add("--seed", type=int, help="make the laptop's play repeatable")
    add(
        "--finish", choices=list(map(str, Finish)), help="elimination at GHOST (the default), or fixed rounds"
    )
    add("--table-calls", action="store_true", help='players point out completed words, by saying "word"')
    add(
        "--resume",
        nargs="?",
        const=0,
        type=_saved_game,
        metavar="NUMBER",
        help="carry on the last unfinished game, one numbered by `history`, or a rescued file",
    )
    for flag, allowed, example, purpose in (
        ("--handicap", HANDICAPS, "Dad=2", "losses that a player starts each game with"),
        ("--hints", HINTS, "Mia=3", "hints that a player may ask for in each game"),
    ):
        convert = _allowances(allowed, example)
        add(
            flag,
            action="extend",
            default=[],
            type=convert,
            metavar="NAME=N",
            help=f"{purpose}; may be repeated",
        )
    add(
        "--extra-words",
        type=Path,
        metavar="FILE",
        help="add a class's words to the list, and steer toward them",
    )
    source = sub.add_mutually_exclusive_group()
    source.add_argument("--typed", action="store_true", help="read what players say from standard input")
    source.add_argument("--audio", type=Path, metavar="FILE", help="take the table's speech from a recording")
    add("--record", type=Path, metavar="FILE", help="keep what was heard in a new WAV file")
    add(
        "--no-sounds", action="store_true", help="no soft sounds for a move heard, one missed or a round lost"
    )
    add("--plain", action="store_true", help="plain lines in place of the full screen")


def _audience(sub: Parser) -> None:
    either = sub.add_mutually_exclusive_group()
    either.add_argument(
        "--children", action="store_true", help="the common words, hints, kinder losses and a gentle computer"
    )
    either.add_argument("--adults", action="store_true", help=_ADULTS)


def _adults(sub: Parser) -> None:
    sub.add_argument("--adults", action="store_true", help=_ADULTS)


def _web(sub: Parser) -> None:
    sub.add_argument(
        "--web",
        nargs="?",
        const="local",
        choices=("local", "lan"),
        metavar="lan",
        help="show the game in a browser on this machine, or with lan on phones too",
    )
    sub.add_argument(
        "--port", type=_whole_number(range(65536)), metavar="N", help="for the page; 0 takes any that is free"
    )


def _history(sub: Parser) -> None:
    sub.add_argument("--words", action="store_true", help="list the words that ended rounds, with meanings")


def _demo(sub: Parser) -> None:
    sub.add_argument("--save", type=Path, metavar="FILE", help="also save the game as a WAV file")


def _doctor(sub: Parser) -> None:
    sub.add_argument(
        "--wait", type=_whole_number(range(1, 121)), default=10, metavar="SECONDS", help="for the test letter"
    )


def _solve(sub: Parser) -> None:
    sub.add_argument("fragment", nargs="?", default="", type=_letters, help="the letters so far")


def _words(sub: Parser) -> None:
    sub.add_argument("file", type=Path, metavar="FILE", help="a list, sheet or document of words")


def _min_length(sub: Parser) -> None:
    sub.add_argument(
        "--min-length",
        type=_whole_number(range(1, 65)),
        default=MIN_LENGTH,
        metavar="N",
        help=f"the shortest word that counts (default: {MIN_LENGTH})",
    )


def _hear(sub: Parser) -> None:
    sub.add_argument("files", nargs="*", metavar="FILE", help="a recording in any usual format")
    sub.add_argument(
        "--list", type=Path, metavar="FILE", help="a tab-separated table of audio, fragment, player and stage"
    )
    sub.add_argument("--fragment", default="", type=_letters, help="the letters so far")
    sub.add_argument(
        "--stage", choices=("move", "defence"), default="move", help="defence: after a challenge"
    )
    sub.add_argument("--explain", action="store_true", help="show each utterance's candidates and chances")


def _variant(sub: Parser) -> None:
    sub.add_argument("--variant", choices=list(map(str, Variant)), help="superghost adds at either end")


def _dictionary(sub: Parser) -> None:
    sub.add_argument(
        "--dictionary",
        metavar="NAME_OR_FILE",
        help=f"{', '.join(SIZES)} or your own file (default: {DEFAULT})",
    )
    _column(sub)


def _column(sub: Parser) -> None:
    sub.add_argument("--column", metavar="NAME|NUMBER|all", help="which column of a word file has the words")


def _model(sub: Parser) -> None:
    sub.add_argument("--model", type=Path, metavar="DIR", help="a Vosk model that supports grammars")
    sub.add_argument(
        "--recognizer",
        choices=("both", "vosk", "whisper"),
        default="both",
        help="one alone is lighter, and hears less well (default: both)",
    )


def _caution(sub: Parser) -> None:
    sub.add_argument(
        "--caution",
        choices=list(map(str, Caution)),
        default=Caution.NORMAL,
        help="higher asks more questions and mishears less (default: normal)",
    )


def _voice(sub: Parser) -> None:
    add = sub.add_argument_group("speech (remembered)").add_argument
    add("--voice", metavar="NAME", help="part of a name from `voices`, piper, a Piper .onnx file, or default")
    add("--rate", type=_whole_number(RATES), metavar="N", help="words a minute")
    add("--verbosity", choices=list(map(str, Verbosity)), help="how much is said")


def _devices(sub: Parser) -> None:
    sub.add_argument("--input", metavar="NAME", help="part of a microphone's name, from `devices`")
    sub.add_argument("--output", metavar="NAME", help="part of a speaker's name")


def _mute(sub: Parser) -> None:
    sub.add_argument("--mute", action="store_true", help="do not speak")


def _json(sub: Parser) -> None:
    sub.add_argument("--json", action="store_true", help="print JSON, one object on each line")
