"""The page and what it may ask for. It listens on loopback and obeys only its own page."""

import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, StringConstraints

from bot.errors import Fatal
from bot.tools.demo.live_proxy import LiveProxy
from bot.tools.demo.messenger import Messenger, Status

_HOST = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
_LIVE_PAGE = _PAGE.parents[2] / "live" / "page"
"""The two pages share `dom.js`."""
_MESSENGER = web.AppKey("messenger", Messenger)
_routes = web.RouteTableDef()


class _NewFriend(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
    language: str


class _Friend(BaseModel):
    friend: int


class _Autoplay(BaseModel):
    friend: int
    on: bool


class _TypedText(BaseModel):
    friend: int
    chat: int
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4096)]
    reply_to: int | None = None


class _InlineQuery(BaseModel):
    friend: int
    chat: int
    text: str


class _Suggestion(BaseModel):
    friend: int
    query: str
    result: int


class _Press(BaseModel):
    friend: int
    chat: int
    message: int
    data: str


class _Link(BaseModel):
    friend: int
    url: str


@asynccontextmanager
async def serving(messenger: Messenger, proxy: LiveProxy, port: int) -> AsyncIterator[str]:
    """Yields the page's address."""
    app = web.Application(middlewares=[_own_page_only, _refusals])
    app[_MESSENGER] = messenger
    app.add_routes([*_routes, web.static("/page", _PAGE), web.static("/live/page", _LIVE_PAGE)])
    proxy.add_to(app)
    app.on_response_prepare.append(_confine)
    # A page's stream of states never ends by itself, so it is not waited for.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _HOST, port).start()
        except OSError as error:
            why = os.strerror(error.errno or 0).lower()
            raise Fatal(f"Cannot listen on port {port}: {why}. Choose another with --port.") from None
        yield f"http://{_HOST}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Host keeps out a site whose name points at loopback; Origin, one that posts here from elsewhere."""
    own = f"http://{request.host}"
    local = request.host.partition(":")[0] in (_HOST, "localhost")
    if not local or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except KeyError:
        raise web.HTTPNotFound(text="That is no longer here.") from None
    except ValueError as error:
        raise web.HTTPBadRequest(text=str(error)) from None


async def _confine(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
    response.headers.setdefault("Cache-Control", "no-cache")


@_routes.get("/")
async def _index(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_PAGE / "index.html")


@_routes.get("/states")
async def _states(request: web.Request) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    with suppress(ConnectionError):
        async for state in request.app[_MESSENGER].states():
            await response.write(f"data: {json.dumps(state)}\n\n".encode())
    return response


@_routes.get("/files/{id}")
async def _file(request: web.Request) -> web.Response:
    file = request.app[_MESSENGER].file(request.match_info["id"])
    if file is None:
        raise web.HTTPNotFound
    return web.Response(body=file.data, headers={"Cache-Control": "max-age=3600"})


@_routes.post("/friends")
async def _add_friend(request: web.Request) -> web.Response:
    new = _NewFriend.model_validate_json(await request.read())
    return web.json_response({"id": request.app[_MESSENGER].add_friend(new.name, new.language).id})


@_routes.post("/crowd")
async def _fill_group(request: web.Request) -> web.Response:
    request.app[_MESSENGER].fill_group()
    return web.json_response({})


@_routes.post("/phones")
async def _show_phone(request: web.Request) -> web.Response:
    messenger, asked = request.app[_MESSENGER], _Friend.model_validate_json(await request.read())
    messenger.show_phone(messenger.friends[asked.friend])
    return web.json_response({})


@_routes.post("/autoplay")
async def _set_autoplay(request: web.Request) -> web.Response:
    messenger, asked = request.app[_MESSENGER], _Autoplay.model_validate_json(await request.read())
    messenger.set_autoplay(messenger.friends[asked.friend], on=asked.on)
    return web.json_response({})


@_routes.post("/send")
async def _send(request: web.Request) -> web.Response:
    messenger, typed = request.app[_MESSENGER], _TypedText.model_validate_json(await request.read())
    chat = messenger.chat(typed.chat)
    # As in Telegram, a reply to a message that has gone is sent as a plain one.
    parent = chat.by_id.get(typed.reply_to) if typed.reply_to else None
    messenger.friends[typed.friend].send(chat, typed.text, reply_to=parent)
    return web.json_response({})


@_routes.post("/suggestions")
async def _suggest(request: web.Request) -> web.Response:
    messenger, typed = request.app[_MESSENGER], _InlineQuery.model_validate_json(await request.read())
    friend, chat = messenger.friends[typed.friend], messenger.chat(typed.chat)
    return web.json_response(await messenger.suggestions(friend, chat, typed.text))


@_routes.post("/send-suggestion")
async def _send_suggestion(request: web.Request) -> web.Response:
    messenger, chosen = request.app[_MESSENGER], _Suggestion.model_validate_json(await request.read())
    messenger.send_suggestion(messenger.friends[chosen.friend], chosen.query, chosen.result)
    return web.json_response({})


@_routes.post("/press")
async def _press(request: web.Request) -> web.Response:
    messenger, press = request.app[_MESSENGER], _Press.model_validate_json(await request.read())
    message = messenger.chat(press.chat).by_id[press.message]
    friend = messenger.friends[press.friend]
    answer = await messenger.press(friend, message, press.data)
    opened = messenger.open_link(friend, answer.url).id if answer.url else None
    return web.json_response({"text": answer.text, "alert": answer.alert, "opened": opened})


@_routes.post("/open")
async def _open(request: web.Request) -> web.Response:
    messenger, link = request.app[_MESSENGER], _Link.model_validate_json(await request.read())
    return web.json_response({"opened": messenger.open_link(messenger.friends[link.friend], link.url).id})


@_routes.post("/sign-in")
async def _sign_in(request: web.Request) -> web.Response:
    asked = _Friend.model_validate_json(await request.read())
    return web.json_response({"initData": request.app[_MESSENGER].friends[asked.friend].init_data()})


@_routes.post("/restart")
async def _restart(request: web.Request) -> web.Response:
    messenger = request.app[_MESSENGER]
    if messenger.status is Status.RUNNING:
        messenger.show(Status.RESTARTING)
    return web.json_response({})
