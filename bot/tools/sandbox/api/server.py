"""The HTTP side: reads a request, runs its method and acts out the faults."""

import asyncio
import inspect
import re
import time
from collections import Counter
from dataclasses import dataclass
from urllib.parse import parse_qsl

from aiohttp import web

from bot.tools.sandbox.api.methods import Method, build_methods
from bot.tools.sandbox.api.params import decode_call
from bot.tools.sandbox.errors import ApiError, Json, bad_request, too_many_requests
from bot.tools.sandbox.faults import CALL_FAULTS, Fault
from bot.tools.sandbox.messages import File
from bot.tools.sandbox.state import TelegramState

MAX_REQUEST_BYTES = 50 * 2**20


@dataclass(slots=True)
class LoggedCall:
    method: str
    at: float
    params: Json
    status: int = 0  # Stays 0 for a call that never ran.
    error: str | None = None
    fault: Fault | None = None


class Server:
    def __init__(self, telegram: TelegramState, *, log_calls: bool) -> None:
        self.calls: list[LoggedCall] = []
        self.counts: Counter[str] = Counter()
        self.statuses: Counter[int] = Counter()
        self.received: Counter[str] = Counter()
        """The `bytes` of all request bodies, and the `files` among them."""
        self._telegram = telegram
        self._log_calls = log_calls
        self._methods = build_methods(telegram)
        self._handlers: set[asyncio.Task[object]] = set()
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        # No access log: every path holds the token.
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def start(self, port: int) -> str:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        for handler in self._handlers:
            handler.cancel()
        await asyncio.gather(*self._handlers, return_exceptions=True)
        await self._runner.cleanup()

    async def _handle(self, request: web.Request) -> web.Response:
        handler = asyncio.current_task()
        assert handler is not None
        self._handlers.add(handler)
        try:
            return await self._serve(request)
        except ConnectionError:  # The caller died while sending.
            return _hang_up(request)
        finally:
            self._handlers.discard(handler)

    async def _serve(self, request: web.Request) -> web.Response:
        faults = self._telegram.faults
        if faults.outage:
            return _hang_up(request)
        call = LoggedCall(request.match_info["method"], self._telegram.now(), {})
        try:
            response = web.json_response({"ok": True, "result": await self._run(request, call)})
        except ApiError as error:
            call.error = error.description
            response = web.json_response(error.to_json(), status=error.code)
        if call.fault == "502":  # From the proxy in front of the Bot API, so not JSON.
            response = web.Response(status=502, text="<h1>502 Bad Gateway</h1>", content_type="text/html")
        if call.fault not in ("drop", "stall"):
            call.status = response.status
        self.counts[call.method] += 1
        self.statuses[call.status] += 1
        self.received["bytes"] += request.content.total_bytes
        self.received["files"] += request.content_type == "multipart/form-data"
        if self._log_calls:
            self.calls.append(call)
        if faults.delay:
            await asyncio.sleep(faults.delay)
        if call.fault in ("stall", "hang"):
            await asyncio.Future()  # Until the server stops.
        return _hang_up(request) if faults.outage or call.fault in ("drop", "lose") else response

    async def _run(self, request: web.Request, call: LoggedCall) -> object:
        faults, patience = self._telegram.faults, self._telegram.flood.hold
        method = self._route(request.match_info["token"], call.method)
        call.method = method.name
        call.params = await _read_fields(request)  # Logged as they came if decoding refuses them.
        call.params = decode_call(method.signature, call.params)
        call.fault = faults.draw(CALL_FAULTS, method.name, call.params)
        if slowness := faults.slowness(method.name, call.params):
            await asyncio.sleep(slowness)
        match call.fault:
            case "drop" | "stall" | "502":
                return None
            case "429" if faults.retry_after > patience:
                raise too_many_requests(faults.retry_after)
            case "429":
                patience -= await asyncio.sleep(faults.retry_after, result=faults.retry_after)
            case "5xx":
                raise ApiError(500, "Internal Server Error: restart")
            case ApiError() as refusal:
                raise refusal.with_traceback(None)
            case "late":
                last_seen = time.monotonic()
                while request.transport or time.monotonic() < last_seen + faults.late_by:
                    last_seen = time.monotonic() if request.transport else last_seen
                    await asyncio.sleep(0.02)  # aiohttp has no event for a client that gives up.
        while True:
            try:
                result = method.run(call.params)
                return await result if inspect.iscoroutine(result) else result
            except ApiError as error:
                if not 0 < (wait := error.parameters.get("retry_after", 0)) <= patience:
                    raise
                patience -= await asyncio.sleep(wait, result=wait)

    def _route(self, token: str, name: str) -> Method:
        if token != self._telegram.token or self._telegram.token_revoked:
            well_formed = re.fullmatch(r"[0-9]+:.+", token)
            raise ApiError(401, "Unauthorized" if well_formed else "Unauthorized: invalid token specified")
        method = self._methods.get(name.lower())
        if method is None:
            raise ApiError(404, "Not Found: method not found")
        return method


async def _read_fields(request: web.Request) -> Json:
    fields: Json = dict(request.query)
    try:
        if request.content_type == "multipart/form-data":
            for name, value in (await request.post()).items():
                if isinstance(value, web.FileField):
                    with value.file:
                        fields[name] = File(value.filename, value.file.read())
                else:
                    fields[name] = value
        elif body := await request.text():
            is_json = request.content_type == "application/json"
            fields.update(await request.json() if is_json else parse_qsl(body, keep_blank_values=True))
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    except (ValueError, TypeError):
        raise bad_request("can't parse the request body") from None
    return fields


def _hang_up(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()
