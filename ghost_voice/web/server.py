"""Runs the page's server on a thread of its own."""

import asyncio
import socket
import threading
from contextlib import suppress

import uvicorn

from ghost_voice.web import addresses
from ghost_voice.web.addresses import LOOPBACK, Addresses
from ghost_voice.web.connections import Connection
from ghost_voice.web.feed import Feed
from ghost_voice.web.guards import Guards
from ghost_voice.web.laptop import Laptop
from ghost_voice.web.routes import Routes
from ghost_voice.web.showing import PageScreen

_FAREWELL_SECONDS = 1


class PageServer:
    def __init__(self, screen: PageScreen, laptop: Laptop, port: int = 0) -> None:
        """Serves this machine alone. Port 0 is any that is free."""
        own = addresses.listening_on(LOOPBACK, port)
        self.addresses = Addresses(own.getsockname()[1])
        self._feed = Feed(screen)
        self._config = uvicorn.Config(
            Guards(Routes(screen, self._feed, laptop).app(), self.addresses),
            http=Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=2,
            # Standard output may be JSON, and the terminal may be the full screen.
            log_config=None,
            log_level="critical",
            access_log=False,
        )
        self._servers: list[uvicorn.Server] = []  # one for each address
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        screen.changed = self._wake
        self._serve(own)

    def serve_phones(self) -> str:
        """Serves the local network too, as it is now, and gives the phones' address."""
        address = addresses.on_the_network()
        if address not in (LOOPBACK, *self.addresses.network):
            self._serve(addresses.listening_on(address, self.addresses.port))
            self.addresses.network.append(address)
        return self.addresses.for_phones(address)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._farewell(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _serve(self, listening: socket.socket) -> None:
        server = uvicorn.Server(self._config)
        serving = asyncio.run_coroutine_threadsafe(server.serve([listening]), self._loop)
        while not server.started:
            with suppress(TimeoutError):
                serving.result(0.005)  # which raises whatever stopped it
        self._servers.append(server)

    def _wake(self) -> None:
        with suppress(RuntimeError):  # closed
            self._loop.call_soon_threadsafe(self._feed.wake)

    async def _farewell(self) -> None:
        """Tells the pages, and waits only a moment for one that is stalled."""
        for listener in (each for server in self._servers for each in server.servers):
            listener.close()
        self._feed.close()
        if answering := [task for server in self._servers for task in server.server_state.tasks]:
            await asyncio.wait(answering, timeout=_FAREWELL_SECONDS)
        for connection in [each for server in self._servers for each in server.server_state.connections]:
            connection.transport.abort()
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
