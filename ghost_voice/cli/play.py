"""`ghost-voice play`: wires the devices and the screen to the game loop."""

import argparse
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from wakepy import keep

from ghost_voice.audio.card import SoundCard
from ghost_voice.audio.files import Recorder, read_chunks
from ghost_voice.audio.messages import Wanted
from ghost_voice.cli import keyboard, meanings, parts
from ghost_voice.cli.game_opener import GameOpener
from ghost_voice.cli.inputs import Inbox, Signal, then_quiet
from ghost_voice.cli.sharing import Sharing
from ghost_voice.cli.signals import Ended, on_ending
from ghost_voice.game_loop import GameLoop, Trouble, Typed
from ghost_voice.hearing.caution import Caution
from ghost_voice.language import Language
from ghost_voice.problem import Problem
from ghost_voice.referee.intents import VOICE_CHANGES, Command
from ghost_voice.screen import Screens
from ghost_voice.screen.lines import JsonLines, PlainLines
from ghost_voice.speaking.speaker import Speaker
from ghost_voice.storage import preferences
from ghost_voice.storage.home import data_folder
from ghost_voice.storage.preferences import Preferences
from ghost_voice.storage.saved_games import SavedGames

_LAST_WORDS_SECONDS = 15.0
_DEVICE_LAG_SECONDS = 0.3  # or the last word is cut


def run(args: argparse.Namespace) -> int:
    if args.record and args.typed:
        raise Problem("A typed game has no audio to record. Leave out --record or --typed.")
    saved_games = SavedGames(data_folder())
    opener, inbox = GameOpener(args, saved_games), Inbox()
    recording = read_chunks(args.audio) if args.audio else None
    chosen = parts.chosen_preferences(args)
    terminal = Screens(JsonLines() if args.json else PlainLines())
    loop = GameLoop(iter(()), terminal, paced=not (args.typed or args.audio), language=Language.load())
    sharing = Sharing(loop, inbox, opener, saved_games, args.port or 0)
    with ExitStack() as cleanup:
        cleanup.callback(lambda: parts.tell(opener.close()))
        cleanup.callback(sharing.close)
        if args.web:
            sharing.open(phones=args.web == "lan")
        if not args.typed:
            _add_hearing(loop, args, inbox, opener.notes.append)
        if args.record and loop.listener:
            loop.recorder = Recorder(args.record)
            cleanup.callback(loop.recorder.close)
        if recording:
            loop.events = inbox.among(then_quiet(recording))
        else:
            loop.events = inbox.events(listening=loop.listener is not None)
            _add_devices(loop, args, chosen, inbox, cleanup)
            cleanup.enter_context(keep.presenting(on_fail="pass"))  # nobody touches the laptop for an hour

        def play() -> None:
            opener.run(loop, chosen.verbosity)

        try:
            if _wants_full_screen(args):
                _on_full_screen(play, loop, terminal, inbox, sharing)
            else:
                if not recording:
                    inbox.read_lines(cleanup.enter_context(keyboard.lines()))
                play()
                _let_it_finish(loop)
        except KeyboardInterrupt:
            print(file=sys.stderr)  # past the ^C
    return 0


def _add_hearing(loop: GameLoop, args: argparse.Namespace, inbox: Inbox, note: Callable[[str], None]) -> None:
    # Imported here so that a typed game neither waits for the recognizers nor needs them.
    from ghost_voice.cli.recognizers import TABLE_WAITING, new_listener

    try:
        loop.listener = new_listener(args.recognizer, args.model, Caution(args.caution), TABLE_WAITING, note)
    except Problem as problem:
        if args.audio:
            raise
        inbox.put(Trouble("model", str(problem)))
    try:
        meanings.fetched(TABLE_WAITING)
    except Problem as problem:
        note(str(problem))


def _add_devices(
    loop: GameLoop, args: argparse.Namespace, chosen: Preferences, inbox: Inbox, cleanup: ExitStack
) -> None:
    wanted = Wanted(loop.listener is not None, not args.mute, args.input, args.output)

    def adjust(command: Command) -> None:
        nonlocal chosen
        chosen = chosen.adjusted(command)
        if loop.speaker:
            loop.speaker.set_delivery(parts.delivery(chosen, not args.no_sounds))
        try:
            preferences.save(data_folder(), chosen)
        except Problem as problem:
            loop.screen.notice("", str(problem))

    loop.requests |= {command: partial(adjust, command) for command in VOICE_CHANGES}
    if not (wanted.listen or wanted.speak):
        return
    card = SoundCard(wanted, inbox.put)
    cleanup.callback(card.close)
    loop.hurry = card.hurry
    if wanted.speak:
        try:
            clips = parts.clips(chosen)
        except Problem as problem:
            parts.tell(f"{problem} The default voice is used meanwhile.")
            clips = parts.clips(Preferences())
        loop.speaker = Speaker(
            clips,
            parts.delivery(chosen, not args.no_sounds),
            card,
            lambda text: inbox.put(Trouble("voice", text)),
        )
        cleanup.callback(loop.speaker.close)


def _wants_full_screen(args: argparse.Namespace) -> bool:
    lines = args.json or args.plain or args.typed or args.audio or os.environ.get("TERM") == "dumb"
    return not lines and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _on_full_screen(
    play: Callable[[], None], loop: GameLoop, terminal: Screens, inbox: Inbox, sharing: Sharing
) -> None:
    """Textual needs the main thread, so the game moves to another."""
    from ghost_voice.screen.table_view import TableApp, TableScreen

    screen = TableScreen()
    failures: list[BaseException] = []

    def end(number: int) -> None:
        failures.append(Ended(number))
        screen.closed = True

    def game() -> None:
        try:
            play()
            if loop.quit:
                _let_it_finish(loop)
        except Exception as failure:  # raised again once the terminal is restored
            failures.append(failure)
        screen.closed = True

    sharing.show_addresses(screen)  # the full screen hides what was printed
    lines, terminal.all = terminal.all, [screen]
    thread = threading.Thread(target=game, daemon=True)
    thread.start()
    try:
        with on_ending(end):
            TableApp(screen, lambda line: inbox.put(Typed(line))).run(mouse=False)
    finally:
        inbox.put(Signal.LEAVE)
        thread.join()
        terminal.all = lines
    if failures:
        raise failures[0]


def _let_it_finish(loop: GameLoop) -> None:
    deadline = time.monotonic() + _LAST_WORDS_SECONDS
    while loop.speaker and loop.speaker.speaking and time.monotonic() < deadline:
        time.sleep(0.05)
    if loop.speaker and not loop.speaker.broken:
        time.sleep(_DEVICE_LAG_SECONDS)
