"""The command line. Each command is a module with a `run`, imported only when it is used."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from ghost_voice.problem import Problem

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # The sums are small, and idle maths threads would spin on a second core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may be in a script that the console lacks
    try:
        from ghost_voice.cli.arguments import parse_arguments

        args = parse_arguments(sys.argv[1:] if argv is None else argv)
        status: int = importlib.import_module(f"ghost_voice.cli.{args.command}").run(args)
        sys.stdout.flush()
        return status
    except Problem as problem:
        print(f"ghost-voice: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 0
