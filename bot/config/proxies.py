"""The proxy that the standard variables, or the system's settings, name for an address."""

import urllib.request

from yarl import URL

from bot.config import env_file
from bot.errors import Fatal

SOCKS4 = ("socks4", "socks4a")
"""Python reports the SOCKS proxy in Windows' settings as one of these."""
SOCKS = ("socks", "socks5", "socks5h", *SOCKS4)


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
    if proxy.scheme not in ("http", "https", *SOCKS) or not proxy.host or proxy.path_qs not in ("", "/"):
        raise Fatal(
            f"{kind.upper()}_PROXY: give http://HOST:PORT or socks5://USER:PASSWORD@HOST:PORT, with any / ? # in the"
            " password percent-encoded. An MTProto proxy cannot carry a bot's calls."
        )
    if proxy.scheme in SOCKS and not f"{proxy.user}{proxy.password}".isascii():
        raise Fatal(f"{kind.upper()}_PROXY: a SOCKS user and password can have only Latin letters, digits and signs.")
    return proxy
