"""Text for the picture: only what the font can draw, and never wider than the room it is given."""

import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FONT = Path(__file__).with_name("fonts") / "DejaVuSansCondensed-Bold.ttf"
_NO_GLYPH = "\uffff"
_LONGEST = 64
"""More characters than any line of the picture has room for."""


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine, and none of the font's scripts needs shaping.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def legible(text: str) -> str:
    """`text` without what the font lacks, or nothing if no letter or digit remains."""
    # NFKC turns the ornamental alphabets that people put in their names into plain letters.
    plain = unicodedata.normalize("NFKC", text)
    kept = " ".join("".join(char for char in plain if char.isspace() or _has_glyph(char)).split())
    return kept if any(char.isalnum() for char in kept) else ""


@lru_cache(maxsize=1024)
def line(text: str, size: int, room: int) -> Image.Image:
    """A mask of `text` at most `room` wide, with capitals centred on its height.

    Text that is too wide is set a little smaller, and then cut short.
    """
    text = text[:_LONGEST]
    width = font(size).getlength(text)
    face = font(size if width < room else max(int(size * room / width - 0.5), size * 5 // 6))
    if face.getlength(text) >= room:
        cuts = [text[:length].rstrip() + "…" for length in range(len(text))]
        text = cuts[bisect(cuts, room - 1.0, lo=1, key=face.getlength) - 1]
    mask = Image.new("L", (int(face.getlength(text)) + 1, size * 3 // 2))
    baseline = round(mask.height / 2 + face.size * 0.365)
    ImageDraw.Draw(mask).text((0, baseline), text, fill=255, font=face, anchor="ls")
    return mask


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    # Pillow does not expose a font's character map, but every missing character draws the same box.
    return _shape(char) != _shape(_NO_GLYPH)


def _shape(char: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((2, 2), char, fill=255, font=font(16))
    return image.tobytes()
