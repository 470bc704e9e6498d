"""The page's files and words, compressed once at the start."""

import gzip
import hashlib
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import urlsplit

from aiohttp import web
from pydantic_core import to_json

from bot.i18n import LANGUAGES, language_for, templates, words_in
from engine.cards import RANK_NAMES

TELEGRAM_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
_HEAD = b"<!-- site.py lists the styles and scripts here. -->"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _File:
    def __init__(self, body: bytes, content_type: str) -> None:
        self.body, self.zipped, self.content_type = body, gzip.compress(body, mtime=0), content_type
        self.tag = hashlib.sha256(body).hexdigest()[:16]


class Site:
    def __init__(self, page_url: str, language: str) -> None:
        found = [
            (file, _TYPES.get(PurePath(file.name).suffix)) for file in files("bot.live").joinpath("page").iterdir()
        ]
        self._files = {file.name: _File(file.read_bytes(), kind) for file, kind in found if kind}
        index = self._files["index.html"].body.replace(_HEAD, _head(sorted(self._files)).encode())
        self._files["index.html"] = _File(index, "text/html")
        self._words = {each: _File(_words(each), "application/json") for each in LANGUAGES}
        self._language = language
        # Older Safari does not count a socket as 'self'. Telegram's web clients frame the page, so framing is allowed.
        address = urlsplit(page_url)
        socket = f"{address.scheme.replace('http', 'ws')}://{address.netloc}"
        self._headers = {
            "Content-Security-Policy": (
                f"default-src 'none'; script-src 'self' {TELEGRAM_SCRIPT}; style-src 'self'; img-src 'self' data:;"
                f" connect-src 'self' {socket}; base-uri 'none'; form-action 'none'"
            ),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",  # Asked about each time, so that a page never mixes two releases.
            "Vary": "Accept-Encoding",
        }

    async def add_slash(self, request: web.Request) -> web.Response:
        """The page names its files relative to its folder."""
        raise web.HTTPPermanentRedirect(request.rel_url.with_path(f"{request.path}/", keep_query=True))

    async def file(self, request: web.Request) -> web.Response:
        if file := self._files.get(request.match_info["name"] or "index.html"):
            return self._send(file, request)
        raise web.HTTPNotFound

    async def words(self, request: web.Request) -> web.Response:
        return self._send(self._words[language_for(request.query.get("language"), self._language)], request)

    def _send(self, file: _File, request: web.Request) -> web.Response:
        headers = self._headers | {"ETag": f'W/"{file.tag}"'}
        if any(tag.value == file.tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        headers |= {"Content-Encoding": "gzip"} if zipped else {}
        body = file.zipped if zipped else file.body
        return web.Response(body=body, content_type=file.content_type, charset="utf-8", headers=headers)


def _head(names: list[str]) -> str:
    """Every module is preloaded, so that none waits for the one that imports it."""
    styles = sorted((name for name in names if name.endswith(".css")), key=lambda name: name != "style.css")
    return "".join(
        [
            *(f'<link rel="stylesheet" href="{name}">' for name in styles),
            f'<script src="{TELEGRAM_SCRIPT}" defer></script><script type="module" src="main.js"></script>',
            *(f'<link rel="modulepreload" href="{name}">' for name in names if name.endswith(".js")),
            '<link rel="preload" href="faces.svg" as="fetch" crossorigin>',
        ]
    )


def _words(language: str) -> bytes:
    ranks = dict(zip(RANK_NAMES, words_in(language).ranks, strict=True))
    return to_json({"language": language, "ranks": ranks, "messages": templates(language, "live*.ftl")})
