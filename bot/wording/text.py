"""Putting sentences together, and taking their markup off."""

import re
from collections.abc import Iterable
from html import unescape

_TAG = re.compile("<[^>]*>")


def paragraphs(*parts: str | Iterable[str]) -> str:
    """Each part is a paragraph or its lines. Empty ones are left out."""
    texts = (part if isinstance(part, str) else "\n".join(filter(None, part)) for part in parts)
    return "\n\n".join(filter(None, texts))


def without_markup(html: str) -> str:
    return unescape(_TAG.sub("", html))
