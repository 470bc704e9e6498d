"""Whether the live table can be reached at its public address."""

import asyncio
from collections.abc import AsyncIterator
from http import HTTPStatus

import aiohttp
from yarl import URL

from bot.chat.http_session import open_session
from bot.config.settings import Settings
from bot.errors import Fatal
from bot.live.frames import Code
from bot.live.site import WORDS_TAG
from bot.tools.doctor.finding import Finding, Severity

_SUBJECT = "Live table"
_ANSWERS_WITHIN = 10.0
_FAILURES = (aiohttp.ClientError, OSError, ValueError, TypeError)


async def findings(settings: Settings) -> AsyncIterator[Finding]:
    if settings.page_url is None:
        yield Finding(Severity.OK, _SUBJECT, "It is off. DURAK_PUBLIC_URL turns it on.")
        return
    page = URL(settings.page_url)
    try:
        session = open_session(page)
    except Fatal as error:
        yield Finding(Severity.FAULT, _SUBJECT, str(error))
        return
    async with session:
        if problem := await _page_problem(session, page):
            fix = f"Check that the bot runs, and that {page.path} there is passed to {settings.variable('listen')}."
            yield Finding(Severity.FAULT, _SUBJECT, f"{page} does not give the page ({problem}). {fix}")
        elif problem := await _socket_problem(session, page):
            fix = "Have the proxy pass WebSocket upgrades."
            yield Finding(Severity.FAULT, _SUBJECT, f"The page's socket does not answer ({problem}). {fix}")
        else:
            yield Finding(Severity.OK, _SUBJECT, f"Its page and its socket answer at {page}.")


async def _page_problem(session: aiohttp.ClientSession, page: URL) -> str | None:
    try:
        async with asyncio.timeout(_ANSWERS_WITHIN), session.get(page, allow_redirects=False) as response:
            if response.status != HTTPStatus.OK:
                return f"status {response.status}"
            return None if WORDS_TAG in await response.text() else "another program answers"
    except _FAILURES as error:
        return str(error) or type(error).__name__


async def _socket_problem(session: aiohttp.ClientSession, page: URL) -> str | None:
    """It signs nobody in, so the right answer is a refusal."""
    try:
        async with asyncio.timeout(_ANSWERS_WITHIN), session.ws_connect(page / "socket") as socket:
            await socket.send_json({"type": "hello", "initData": "", "table": None})
            return None if (await socket.receive_json()).get("code") == Code.NOT_SIGNED_IN else "a strange answer"
    except _FAILURES as error:
        return str(error) or type(error).__name__
