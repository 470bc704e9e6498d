"""The page as one document, with its styles, art, words and scripts, put together and compressed at the start.

It costs a phone one round trip, and can neither arrive in part nor mix two releases.
"""

import base64
import gzip
import hashlib
import re
from importlib.resources import files
from urllib.parse import quote, urlsplit

from aiohttp import web
from pydantic_core import to_json

from bot.i18n import LANGUAGES, templates, words_in
from bot.live.bundle import bundle, without_comments
from engine.cards import RANK_NAMES

WORDS_TAG = '<script type="application/json" id="words">'
_HEAD = "<!-- site.py lists the styles and scripts here. -->"
_SUFFIXES = (".html", ".js", ".css", ".svg")


class Site:
    def __init__(self, page_url: str, language: str) -> None:
        found = files("bot.live").joinpath("page").iterdir()
        sources = {file.name: file.read_text("utf-8") for file in found if file.name.endswith(_SUFFIXES)}
        plain = (without_comments(sources[name]) for name in ("early-socket.js", "fallback.js"))
        style, scripts = _style(sources), [*plain, bundle(sources, "main.js")]
        self._body = _document(sources, language, style, scripts).encode()
        self._zipped = gzip.compress(self._body, mtime=0)
        self._tag = hashlib.sha256(self._body).hexdigest()[:16]
        self._headers = {
            "Content-Security-Policy": _policy(page_url, style, scripts),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            # Asked about each time, so that it is never older than the bot. A proxy's changes would break the hashes.
            "Cache-Control": "no-cache, no-transform",
            "Vary": "Accept-Encoding",
            "ETag": f'W/"{self._tag}"',
        }

    async def add_slash(self, request: web.Request) -> web.Response:
        """The page names its socket relative to its folder."""
        raise web.HTTPPermanentRedirect(request.rel_url.with_path(f"{request.path}/", keep_query=True))

    async def page(self, request: web.Request) -> web.Response:
        if any(tag.value == self._tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=self._headers)
        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        headers = self._headers | ({"Content-Encoding": "gzip"} if zipped else {})
        body = self._zipped if zipped else self._body
        return web.Response(body=body, content_type="text/html", charset="utf-8", headers=headers)


def _document(sources: dict[str, str], language: str, style: str, scripts: list[str]) -> str:
    first, *others = (f"<script>{script}</script>" for script in scripts)
    end_of_body = [
        f'<div class="unseen" aria-hidden="true">{sources["faces.svg"]}</div>',
        f"{WORDS_TAG}{_words()}</script>",
        *others,
        # Last, so that it is seen only if no script has run, as when a proxy has changed them or forbids them.
        f'<p id="no-scripts">{words_in(language).html("live-unsupported")}</p>',
    ]
    return (
        sources["index.html"]
        .replace('<html lang="en">', f'<html lang="{language}">')
        .replace("</body>", "".join(end_of_body) + "</body>")
        .replace(_HEAD, f"{first}<style>{style}</style>")
    )


def _style(sources: dict[str, str]) -> str:
    """`style.css` comes first, so that the others can override it."""
    names = sorted((name for name in sources if name.endswith(".css")), key=lambda name: (name != "style.css", name))
    style = "".join(without_comments(sources[name]) for name in names)
    return re.sub(r"url\(([\w-]+\.svg)\)", lambda url: f"url(data:image/svg+xml,{quote(sources[url[1]])})", style)


def _words() -> str:
    words = {
        language: {
            "language": language,
            "ranks": dict(zip(RANK_NAMES, words_in(language).ranks, strict=True)),
            "messages": templates(language),
        }
        for language in LANGUAGES
    }
    return to_json(words).decode().replace("<", r"\u003c")


def _policy(page_url: str, style: str, scripts: list[str]) -> str:
    """Older Safari does not count a socket as 'self'. Telegram's web clients frame the page, so framing is allowed."""
    address = urlsplit(page_url)
    socket = f"{address.scheme.replace('http', 'ws')}://{address.netloc}"
    return (
        f"default-src 'none'; script-src {' '.join(map(_hash_source, scripts))}; style-src {_hash_source(style)};"
        f" img-src data:; connect-src 'self' {socket}; base-uri 'none'; form-action 'none'"
    )


def _hash_source(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
