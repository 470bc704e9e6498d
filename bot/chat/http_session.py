"""The way to Telegram: directly, or through the proxy that the standard variables name."""

from typing import Any

import aiohttp
from aiohttp_socks import ProxyConnector, ProxyType
from yarl import URL

from bot.config import certificates
from bot.config.proxies import SOCKS, SOCKS4, proxy_for

_SOCKS_PORT = 1080


def open_session(url: URL) -> aiohttp.ClientSession:
    """The variables are read once: aiohttp's `trust_env` would read them on every call."""
    proxy = proxy_for(url)
    # With a limit, chats whose calls hang could take every connection.
    options: dict[str, Any] = {"limit": 0, "ssl": certificates.trusted() if url.scheme == "https" else True}
    connector: aiohttp.TCPConnector
    if proxy and proxy.scheme in SOCKS:
        address = proxy.host or "", proxy.port or _SOCKS_PORT
        version = ProxyType.SOCKS4 if proxy.scheme in SOCKS4 else ProxyType.SOCKS5
        # The proxy looks the name up, since where Telegram is blocked its name often is too.
        connector = ProxyConnector(*address, version, proxy.user, proxy.password, rdns=True, **options)
        proxy = None
    else:
        connector = aiohttp.TCPConnector(**options)
        proxy = proxy and proxy.with_user(_as_latin1(proxy.user)).with_password(_as_latin1(proxy.password))
    return aiohttp.ClientSession(connector=connector, proxy=proxy, cookie_jar=aiohttp.DummyCookieJar())


def _as_latin1(text: str | None) -> str | None:
    """aiohttp encodes a proxy's user and password as Latin-1. This makes the bytes UTF-8, as curl sends them."""
    return text and text.encode().decode("latin1")
