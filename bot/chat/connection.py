"""The way to Telegram: directly, or through the proxy that the standard variables name."""

import urllib.request
from typing import Any

import aiohttp
from aiohttp_socks import ProxyConnector, ProxyType
from yarl import URL

from bot import certificates, env_file
from bot.errors import Fatal

_SOCKS = ("socks", "socks5", "socks5h")
_SOCKS_PORT = 1080


def proxy_for(url: URL) -> URL | None:
    proxies = urllib.request.getproxies()
    kind = url.scheme if url.scheme in proxies else "all"
    if kind not in proxies or urllib.request.proxy_bypass(url.host_port_subcomponent or ""):
        return None
    text = env_file.bare(proxies[kind])
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https", *_SOCKS) or not proxy.host or proxy.path_qs not in ("", "/"):
        raise Fatal(
            f"{kind.upper()}_PROXY: give http://HOST:PORT or socks5://USER:PASSWORD@HOST:PORT, with any / ? # in the"
            " password percent-encoded. An MTProto proxy cannot carry a bot's calls."
        )
    return proxy


def open_session(url: URL) -> aiohttp.ClientSession:
    """The variables are read once: aiohttp's `trust_env` would read them on every call."""
    proxy = proxy_for(url)
    # With a limit, chats whose calls hang could take every connection.
    options: dict[str, Any] = {"limit": 0, "ssl": certificates.trusted() if url.scheme == "https" else True}
    connector: aiohttp.TCPConnector
    if proxy and proxy.scheme in _SOCKS:
        address = proxy.host or "", proxy.port or _SOCKS_PORT
        # The proxy looks the name up, since where Telegram is blocked its name often is too.
        connector = ProxyConnector(*address, ProxyType.SOCKS5, proxy.user, proxy.password, rdns=True, **options)
        proxy = None
    else:
        connector = aiohttp.TCPConnector(**options)
    return aiohttp.ClientSession(connector=connector, proxy=proxy, cookie_jar=aiohttp.DummyCookieJar())
