"""Every limit on what reaches the server. docs/table-view.md states them."""

from typing import NamedTuple


class Rate(NamedTuple):
    burst: int
    each_second: int


REQUEST_BYTES = 8 * 1024
LIST_BYTES = 8 * 2**20
TEXT_LENGTH = 64
# For each device.
REQUESTS = Rate(400, 50)
POSTS = Rate(30, 10)
CONNECTIONS_EACH = 64
# For the phones together. The laptop has as many again, so that they cannot shut it out.
PAGES = 40
CONNECTIONS = 128
PATIENCE_SECONDS = 10.0  # with a connection that sends no request, or reads no answer


class Refused(Exception):
    """A request that is not served. The message is for the person who made it."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
