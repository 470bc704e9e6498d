"""Text for the picture: only what the font can draw, and never wider than the room it is given."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

_FONT = Path(__file__).with_name("fonts") / "DejaVuSansCondensed-Bold.ttf"
_NO_GLYPH = "\uffff"


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    """From the baseline."""


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine, and none of the font's scripts needs shaping.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def legible(text: str) -> str:
    """`text` with the scripts that the font lacks in Latin letters. Emoji are named only if there is nothing else."""
    # NFKC turns the ornamental alphabets that people put in their names into plain letters.
    plain = unicodedata.normalize("NFKC", text)
    spelled = "".join(map(_spelled, plain))
    if not any(char.isalpha() for char in spelled):
        spelled = "".join(_spelled(char) or anyascii(char).replace(":", " ").replace("_", " ") for char in plain)
    return " ".join(spelled.split())


def width(text: str, size: int) -> int:
    return sum(_advance(char, size) for char in text)


def smallest(size: int) -> int:
    """How small text of this size may be set before it should be shortened instead."""
    return size * 5 // 6


@lru_cache(maxsize=256)
def line(text: str, size: int, room: int) -> Image.Image:
    """A mask of the whole of `text`, with capitals centred on its height.

    Text wider than `room` is set a little smaller, and then narrowed. It is never cut, so a figure is always whole.
    """
    height = size * 3 // 2
    size = next(
        (fitting for fitting in range(size, smallest(size), -1) if width(text, fitting) <= room), smallest(size)
    )
    mask = Image.new("L", (width(text, size), height))
    x, baseline = 0, round(height / 2 + size * 0.365)
    # Pasting kept glyphs is several times quicker than having FreeType set the line.
    for char in text:
        glyph = _glyph(char, size)
        mask.paste(255, (x + glyph.left, baseline + glyph.top), glyph.mask)
        x += _advance(char, size)
    return mask if mask.width <= room else mask.resize((room, height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=4096)
def _advance(char: str, size: int) -> int:
    return round(font(size).getlength(char))


@lru_cache(maxsize=1024)
def _glyph(char: str, size: int) -> _Glyph:
    left, top, right, bottom = map(int, font(size).getbbox(char, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), char, fill=255, font=font(size), anchor="ls")
    return _Glyph(mask, left, top)


@lru_cache(maxsize=4096)
def _spelled(char: str) -> str:
    if char.isspace():
        return " "
    category = unicodedata.category(char)
    if category.startswith("C"):
        return ""
    # Pillow does not expose a font's character map, but every missing character draws the same box.
    if _shape(char) != _shape(_NO_GLYPH):
        return char
    return "" if category.startswith("S") else anyascii(char)


def _shape(char: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((2, 2), char, fill=255, font=font(16))
    return image.tobytes()
