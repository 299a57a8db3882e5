"""Being told to end, by `kill` or by a closed terminal, is as tidy as quitting."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Ended(BaseException):
    def __init__(self, number: int) -> None:
        self.signal = number


def raise_ended(number: int) -> None:
    for each in _ENDINGS:  # a closing terminal sends two, and the second would cut the tidying short
        signal.signal(each, signal.SIG_IGN)
    raise Ended(number)


@contextmanager
def on_ending(act: Callable[[int], None]) -> Iterator[None]:
    allowed = threading.current_thread() is threading.main_thread()
    before = {each: signal.getsignal(each) for each in _ENDINGS if allowed}
    for each, handler in before.items():
        if handler is not signal.SIG_IGN:  # as under nohup
            signal.signal(each, lambda number, _: act(number))
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler or signal.SIG_DFL)
