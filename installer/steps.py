"""The steps that a launcher asks for. Each gives its exit status."""

import argparse
import errno
import io
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from installer import SOURCE, Failure, libraries, menus, system_packages
from installer.app import App, Download, Release
from installer.progress import Bar
from installer.uninstall import uninstall

_INTERRUPTED = 130
_NOT_AT_A_TABLE = {"--typed", "--json", "--plain", "--audio", "--help", "-h", "--version"}


def main(folder: str, step: str, *arguments: str) -> int:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(errors="replace")
    app = App(Path(folder))
    try:
        match step:
            case "ready":
                return int(app.is_newer(Download(SOURCE)) or not app.works())
            case "install":
                return install(app, *arguments)
            case "finish":
                return finish(app)
            case "uninstall":
                with app.locked():
                    uninstall(app)
                return 0
        return start(app, arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Failure as failure:
        print(f"\n\n{failure}", file=sys.stderr)
    except OSError as error:
        cure = "Free 2 GB" if error.errno == errno.ENOSPC else "Check its permissions, and close any game"
        where = error.filename or app.folder
        print(f"\n\nCannot use {where}: {error.strerror}. {cure}, then open this again.", file=sys.stderr)
    return 1


def install(app: App, uv: str) -> int:
    """This download, or afresh whichever later one has been damaged."""
    with app.locked():
        download, release = Download(SOURCE), app.current()
        if app.is_newer(download) or not (release and release.source.is_dir()):
            release = Release(app.folder / download.fingerprint())
            if release.source.resolve() != SOURCE:
                shutil.rmtree(release.source, ignore_errors=True)
                download.copy_to(release.source)
        if lacking := system_packages.missing(system_packages.TO_PLAY):
            print(file=sys.stderr)
            system_packages.install(lacking)  # without them it still plays, by keyboard
        libraries.install(uv, release, app.log, Bar())
        return subprocess.call([release.python, "-I", release.source / "installer", app.folder, "finish"])


def finish(app: App) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from installer.finish import fetch_models
    except (ImportError, OSError) as error:
        from ghost_voice.problem import would_not_load

        raise Failure(would_not_load("A library", error)) from None

    release, bar = Release(SOURCE.parent), Bar()
    notes = fetch_models(bar)
    menus.add(app, release)
    app.make_current(release)
    bar.finish()
    where = {"win32": "the Start menu", "darwin": "Applications, in your home folder"}.get(
        sys.platform, "your menu of apps"
    )
    print(*notes, f"Ghost Voice is now in {where}. You can delete the download.", sep="\n", file=sys.stderr)
    return 0


def start(app: App, arguments: Sequence[str]) -> int:
    if not (release := app.current()):
        raise Failure("Ghost Voice is not set up. Open this again.")
    command = [str(release.python), "-P", "-m", "ghost_voice"]
    if (flags := table_flags(arguments)) is not None:
        if not app.sound_checked.exists():
            _check_sound(app, command, flags)
        arguments = ["play", "--web", *flags]
    if os.name != "nt":
        os.execv(command[0], [*command, *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # the game has it too, and will say goodbye
    return subprocess.call([*command, *arguments])


def table_flags(arguments: Sequence[str]) -> Sequence[str] | None:
    """The flags of a game for people at a table, or None for any other command."""
    flags = arguments[1:] if arguments and arguments[0] == "play" else arguments
    if (flags and not flags[0].startswith("-")) or _NOT_AT_A_TABLE & {each.split("=")[0] for each in flags}:
        return None
    return flags


def _check_sound(app: App, command: Sequence[str], flags: Sequence[str]) -> None:
    shared = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for name in ("--input", "--output", "--model", "--recognizer"):
        shared.add_argument(name)
    chosen = [f"--{name}={value}" for name, value in vars(shared.parse_known_args(flags)[0]).items() if value]
    print("\nNow a ten-second sound check. Turn the volume up, and listen.\n", file=sys.stderr, flush=True)
    failed = subprocess.call([*command, "doctor", *chosen], stdin=subprocess.DEVNULL, stdout=sys.stderr)
    app.sound_checked.touch()
    if failed:
        print("\nTo check again once that is mended, open Ghost Voice Doctor.", file=sys.stderr)
        if sys.stdin.isatty():
            print("Press Enter to play. Typing works too. ", end="", file=sys.stderr, flush=True)
            sys.stdin.readline()
