"""What every request must get past: the rate, the Host, the Origin and the token, in that order."""

import asyncio
import secrets
import time
from functools import lru_cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ghost_voice.web import limits
from ghost_voice.web.addresses import LOOPBACK, Addresses
from ghost_voice.web.limits import Rate, Refused

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_COOLING_SECONDS = 0.5  # before a flood is answered, which keeps it from taking the hearing's time
_DEVICES_REMEMBERED = 1024


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, float(rate.burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.each_second)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guards:
    """Passes a request on without its token, and with `laptop` in its scope."""

    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self._addresses = app, addresses
        self._allowance = lru_cache(_DEVICES_REMEMBERED)(lambda _device, rate: Allowance(rate))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        token, slash, rest = scope["path"].removeprefix("/").partition("/")
        try:
            await self._check_rate(scope)
            scope = {**scope, "path": f"/{rest}", "laptop": self._check(scope, token)}
            answer = self._app if slash else RedirectResponse(f"/{token}/")
        except Refused as refused:
            answer = PlainTextResponse(str(refused), refused.status)
        await answer(scope, receive, send_guarded)

    async def _check_rate(self, scope: Scope) -> None:
        device = scope["client"] and scope["client"][0], scope["server"][0]
        rate = limits.POSTS if scope["method"] == "POST" else limits.REQUESTS
        if not self._allowance(device, rate).spend():
            await asyncio.sleep(_COOLING_SECONDS)
            raise Refused(429, f"That is too fast: {rate.each_second} a second is the most. Wait a moment.")

    def _check(self, scope: Scope, token: str) -> bool:
        """Whether it is the laptop's own page."""
        headers, addresses = Headers(scope=scope), self._addresses
        host = headers.get("host", "")
        if not addresses.is_ours(host):
            raise Refused(403, "That is not this table's address. Use the one that the laptop shows.")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Refused(403, "Only the table's own page may ask this.")
        laptop, phone = (
            secrets.compare_digest(token.lower().encode(errors="replace"), each.encode())
            for each in (addresses.laptop_token, addresses.phones_token)
        )
        if not (laptop or phone):
            raise Refused(403, "This address is incomplete, or from an earlier game. Scan the laptop's code.")
        # The laptop's address can be read over a shoulder, so it counts only on the laptop.
        return laptop and scope["server"][0] == LOOPBACK and addresses.is_loopback(host)
