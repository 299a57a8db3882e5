"""What can be asked for, once past the guards."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict
from importlib.resources import files
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ghost_voice import lexicon
from ghost_voice.problem import Problem
from ghost_voice.referee.view import PastRound
from ghost_voice.screen import qr_code
from ghost_voice.web import forms, limits, taps
from ghost_voice.web.feed import Feed, Watcher
from ghost_voice.web.fields import Fields
from ghost_voice.web.laptop import Laptop, Result
from ghost_voice.web.limits import Refused
from ghost_voice.web.showing import PageScreen

# Not from the system's table, in which Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_DONE = 204


class Routes:
    def __init__(self, screen: PageScreen, feed: Feed, laptop: Laptop) -> None:
        self._screen, self._feed, self._laptop = screen, feed, laptop
        self._files = {
            each.name: (each.read_bytes(), _TYPES[PurePath(each.name).suffix])
            for each in files("ghost_voice.web").joinpath("page").iterdir()
            if PurePath(each.name).suffix in _TYPES
        }
        self._evening: tuple[int, Sequence[PastRound]] = 0, ()  # as of that moment
        self._lists_read = 0
        self._list: lexicon.OwnList | None = None  # the latest, which a form names by its number

    def app(self) -> Starlette:
        gets = {
            "/state": self._state,
            "/events": self._events,
            "/rounds": self._rounds,
            "/games": self._games,
            "/qr.svg": self._qr_code,
            "/": self._file,
            "/{name}.{suffix}": self._file,
        }
        posts = {"/tap": self._tap, "/list": self._read_list, "/start": self._start, "/resume": self._resume}
        routes = [Route(path, serve) for path, serve in gets.items()]
        routes += [Route(path, serve, methods=["POST"]) for path, serve in posts.items()]
        app = Starlette(routes=routes, exception_handlers={Refused: _refusal, Problem: _refusal})
        app.router.redirect_slashes = False  # it would redirect to an address with no token
        return app

    async def _file(self, request: Request) -> Response:
        name = request.scope["path"].removeprefix("/") or "index.html"
        if name not in self._files:
            raise Refused(404, "There is nothing at this address.")
        content, kind = self._files[name]
        return Response(content, media_type=kind)

    async def _state(self, request: Request) -> Response:
        return Response(self._feed.latest(request.scope["laptop"]), media_type="application/json")

    async def _events(self, request: Request) -> Response:
        watcher = self._feed.join(request.scope["laptop"], request.query_params.get("page", ""))
        return _Stream(self._feed, watcher)

    async def _qr_code(self, _: Request) -> Response:
        if not (address := self._screen.showing.phones_address):
            raise Refused(404, "Phones are not being served. Say: show it on our phones.")
        return Response(qr_code.svg(address), media_type=_TYPES[".svg"])

    async def _tap(self, request: Request) -> Response:
        tap, laptop = taps.Tap.of(await _fields(request)), request.scope["laptop"]
        await self._errand(lambda: self._laptop.deliver(taps.meant(tap, self._screen.showing, laptop)))
        return Response(status_code=_DONE)

    async def _rounds(self, _: Request) -> Response:
        moment = self._screen.showing.moment
        if self._evening[0] != moment:  # so that the loop is asked once, however often phones ask
            self._evening = moment, await self._errand(self._laptop.evening)
        return JSONResponse({"rounds": [asdict(each) for each in self._evening[1]]})

    async def _games(self, request: Request) -> Response:
        _laptop_only(request)
        games = await asyncio.to_thread(self._laptop.unfinished_games)
        return JSONResponse({"games": [each._asdict() for each in games]})

    async def _resume(self, request: Request) -> Response:
        _laptop_only(request)
        number = (await _fields(request)).number("number")
        await self._errand(lambda: self._laptop.resume(number))
        return Response(status_code=_DONE)

    async def _read_list(self, request: Request) -> Response:
        _laptop_only(request)
        about, data = Fields(dict(request.query_params)), await _body(request, limits.LIST_BYTES)
        own = await asyncio.to_thread(forms.read_list, data, about)
        self._list, self._lists_read = own, self._lists_read + 1
        return JSONResponse({"list": self._lists_read, **forms.report_on(own)})

    async def _start(self, request: Request) -> Response:
        _laptop_only(request)
        fields = await _fields(request)
        if fields.has("list") and fields.number("list") != self._lists_read:
            raise Refused(409, "Another word list has been read since this one. Choose yours again.")
        form, own = forms.form_of(fields), self._list if fields.has("list") else None
        as_extra = not fields.flag("list_alone")
        await self._errand(lambda: self._laptop.start(form, own, as_extra))
        return Response(status_code=_DONE)

    async def _errand(self, errand: Callable[[], Result]) -> Result:
        future = self._laptop.soon(errand)
        done = asyncio.wrap_future(future)
        await asyncio.wait([done], timeout=limits.PATIENCE_SECONDS)
        if future.cancel():  # so that it cannot land long after the phone has given up
            raise Refused(503, "The laptop is busy, and nothing was done. Try again in a moment.")
        return await done


class _Stream(StreamingResponse):
    """Gives up its page's place, however it ends."""

    def __init__(self, feed: Feed, watcher: Watcher) -> None:
        super().__init__(feed.events(watcher), media_type="text/event-stream")
        self._feed, self._watcher = feed, watcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._feed.leave(self._watcher)


async def _refusal(_: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), error.status if isinstance(error, Refused) else 422)


def _laptop_only(request: Request) -> None:
    if not request.scope["laptop"]:
        raise Refused(403, "Only the laptop's own page can do that.")


async def _fields(request: Request) -> Fields:
    return Fields.parse(await _body(request, limits.REQUEST_BYTES))


async def _body(request: Request, most: int) -> bytes:
    too_much = Refused(413, f"That is too large: the page takes {most:,} bytes at most.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_much
    body = bytearray()
    try:
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > most:
                    raise too_much
    except (TimeoutError, ClientDisconnect):
        raise Refused(408, "That did not arrive whole. Try again.") from None
    return bytes(body)
