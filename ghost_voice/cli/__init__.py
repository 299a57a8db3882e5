"""The command line. Each command is a module with a `run`, imported only when it is used."""

import contextlib
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ghost_voice.cli.signals import Ended, on_ending, raise_ended
from ghost_voice.problem import Problem, cause, disk_is_full, would_not_load

_INTERRUPTED = 130
_READER_GONE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it
_BAD_LIBRARY = (126, 127, 193, 1114)  # Windows' codes for a DLL that is missing, old, foreign or failing


def main(argv: Sequence[str] | None = None) -> int:
    # The sums are small, and idle maths threads would spin on a second core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may be in a script that the console lacks
    try:
        with on_ending(raise_ended):
            return _run(sys.argv[1:] if argv is None else argv)
    except Problem as problem:
        return _fail(str(problem))
    except Ended as ended:
        return 128 + ended.signal
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (ImportError, MemoryError) as error:
        return _fail(str(would_not_load("A library", error)))
    except OSError as error:
        return _system_failure(error)


def _system_failure(error: OSError) -> int:
    if error.filename:
        cure = "Free some space." if disk_is_full(error) else "Check that it exists, and its permissions."
        return _fail(f"Cannot use {error.filename}: {cause(error)}. {cure}")
    if error.errno is None or getattr(error, "winerror", None) in _BAD_LIBRARY:
        return _fail(str(would_not_load("A library", error)))  # as ctypes and cffi say it
    with contextlib.suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
    if error.errno in _READER_GONE:
        return 0
    if disk_is_full(error):
        return _fail(f"Cannot write the output: {cause(error)}. Send it somewhere else, or free some space.")
    return _fail(f"The system reported: {cause(error)}. If it happens again, run: ghost-voice doctor")


def _run(argv: Sequence[str]) -> int:
    from ghost_voice.cli.arguments import parse_arguments

    try:
        args = parse_arguments(argv)
        status: int = importlib.import_module(f"ghost_voice.cli.{args.command}").run(args)
    finally:
        if sys.stdout:
            sys.stdout.flush()
    return status


def _fail(message: str) -> int:
    with contextlib.suppress(OSError):
        print(f"ghost-voice: {message}", file=sys.stderr)
    return 1
