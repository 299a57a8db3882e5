"""Limits on connections, which apply before there is any request to guard."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from ghost_voice.web import limits

_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"Too many connections are open. Close some pages, and try again."
)


class Connection(H11Protocol):
    """Uvicorn's own waits for ever on a device that sends nothing, or reads nothing."""

    _full = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        others = [each for each in self.connections if isinstance(each, Connection) and not each._full]
        same_device = sum(each._device == self._device for each in others)
        self._full = len(others) > limits.CONNECTIONS or same_device > limits.CONNECTIONS_EACH
        if self._full:
            transport.write(_FULL)
            transport.write_eof()
            self.loop.call_later(0.2, transport.abort)  # at once, and the answer might not be read
        else:
            self.loop.call_later(limits.PATIENCE_SECONDS, self._drop_if_stalled, None, 0)

    def data_received(self, data: bytes) -> None:
        if not self._full:
            super().data_received(data)

    @property
    def _device(self) -> str:
        return self.client[0] if self.client else ""

    def _drop_if_stalled(self, request_before: object, unread_before: int) -> None:
        if self not in self.connections:
            return
        unread = self.transport.get_write_buffer_size()
        idle = self.cycle is request_before and (self.cycle is None or self.cycle.response_complete)
        if idle or unread >= unread_before > 0:
            self.transport.abort()
        else:
            self.loop.call_later(limits.PATIENCE_SECONDS, self._drop_if_stalled, self.cycle, unread)
