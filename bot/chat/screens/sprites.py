"""The pieces of the picture. Each is drawn once at double size, scaled down for smooth edges, and kept.

Callers share the images they get, and must not draw on them.
"""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from bot.chat.screens.lettering import font
from engine.cards import Card, Suit

CARD = (104, 146)
PAPER = "#fdfaf2"
GOLD = "#ffd45e"
BACK = "#8c1d2f"

_FINE = 2
_SIGNS = dict(zip(Suit, "♠♥♦♣", strict=True))
_INKS = dict(zip(Suit, ("#16181d", "#cf1b2b", "#cf1b2b", "#16181d"), strict=True))
_FIGURES = {11: "♞", 12: "♛", 13: "♚"}
_BACK_PATTERN = "#b9515c"


def felt(size: tuple[int, int], margin: int) -> Image.Image:
    """The table from above, `margin` from the top and the bottom. Its one user keeps it."""
    width, height = size[0] * _FINE, size[1] * _FINE
    image = Image.new("RGB", (width, height), "#141a20")
    pen = ImageDraw.Draw(image)

    def outline(inset: int) -> tuple[tuple[int, int, int, int], int]:
        x, y = (4 + inset) * _FINE, (margin + inset) * _FINE
        return (x, y, width - x, height - y), (84 - inset) * _FINE

    for inset, colour in ((0, "#3a2415"), (2, "#7a4e2b"), (7, "#5d3a20"), (11, "#08301f")):
        pen.rounded_rectangle(*outline(inset), fill=colour)
    cloth = Image.new("L", image.size)
    ImageDraw.Draw(cloth).rounded_rectangle(*outline(14), fill=255)
    light = Image.radial_gradient("L").resize(image.size, Image.Resampling.BILINEAR)
    image.paste(ImageOps.colorize(light, "#23895a", "#0a432d"), mask=cloth)
    return image.reduce(_FINE)


@lru_cache(maxsize=160)
def face(card: Card, index: str, angle: int) -> Image.Image:
    """The index and suit stand in the left strip, which an answer laid across the card leaves in view."""
    image, pen = _blank(CARD)
    ink, sign = _INKS[card.suit], _SIGNS[card.suit]
    mask = Image.new("L", (int(font(100).getlength(index)) + 1, 110))
    ImageDraw.Draw(mask).text((0, 90), index, fill=255, font=font(100), anchor="ls")
    mask = mask.resize((min(mask.width, 92), mask.height), Image.Resampling.LANCZOS)
    image.paste(ink, (54 - mask.width // 2, 2), mask)
    pen.text((54, 146), sign, fill=ink, font=font(96), anchor="mm")
    pen.text((138, 220), sign, fill=ink, font=font(148), anchor="mm")
    if figure := _FIGURES.get(card.rank):
        pen.text((152, 54), figure, fill="#c4922a", font=font(92), anchor="mm")
    return _laid(image, angle)


@lru_cache(maxsize=16)
def back(size: tuple[int, int], angle: int = 0) -> Image.Image:
    image, _ = _blank(size)
    width, height = image.size
    pattern = Image.new("RGB", image.size, BACK)
    pen = ImageDraw.Draw(pattern)
    for x in range(-height, width, 22):
        pen.line((x, 0, x + height, height), fill=_BACK_PATTERN, width=2)
        pen.line((x + height, 0, x, height), fill=_BACK_PATTERN, width=2)
    window = Image.new("L", image.size)
    edge = width // 18
    ImageDraw.Draw(window).rounded_rectangle((edge, edge, width - edge, height - edge), edge, fill=255)
    image.paste(pattern, mask=window)
    return _laid(image, angle)


@cache
def trump_token(suit: Suit) -> Image.Image:
    image = Image.new("RGBA", (200, 200))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, 199, 199), fill=PAPER, outline=GOLD, width=10)
    left, top, right, bottom = pen.textbbox((0, 0), _SIGNS[suit], font=font(160))
    pen.text((100 - (left + right) / 2, 100 - (top + bottom) / 2), _SIGNS[suit], _INKS[suit], font(160))
    return _laid(image, 0)


@lru_cache(maxsize=48)
def plate(size: tuple[int, int], fill: str, rim: str, rim_width: int, radius: int) -> Image.Image:
    image = Image.new("RGBA", (size[0] * _FINE, size[1] * _FINE))
    box = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, radius * _FINE, fill, rim, rim_width * _FINE)
    return image.reduce(_FINE)


@cache
def robot() -> Image.Image:
    """A mask that marks a computer's seat."""
    image = Image.new("L", (96, 104))
    pen = ImageDraw.Draw(image)
    pen.ellipse((38, 0, 58, 20), fill=255)
    pen.rectangle((44, 16, 52, 34), fill=255)
    pen.rounded_rectangle((4, 30, 92, 96), 18, fill=255)
    for x in (20, 56):
        pen.ellipse((x, 46, x + 20, 66), fill=0)
    pen.rectangle((30, 76, 66, 83), fill=0)
    return image.reduce(4)


@cache
def fools_cap() -> Image.Image:
    image = Image.new("RGBA", (560, 400))
    pen = ImageDraw.Draw(image)
    # Each horn is a run of shrinking discs along a curve from the brim, through a bend, to its bell.
    for colour, curve in (
        ("#f0a92e", (280 + 310j, 240 + 60j, 330 + 30j)),
        ("#c62f3e", (222 + 312j, 150 + 40j, 36 + 200j)),
        ("#7d2f96", (338 + 312j, 410 + 40j, 524 + 200j)),
    ):
        brim, bend, tip = curve
        for step in range(201):
            t = step / 200
            point = (1 - t) ** 2 * brim + 2 * t * (1 - t) * bend + t**2 * tip
            pen.circle((point.real, point.imag), 68 - 62 * t, colour)
        pen.circle((tip.real, tip.imag), 24, GOLD, "#b07d1c", 4)
    pen.rounded_rectangle((140, 322, 420, 386), 22, PAPER)
    return _laid(image, 0)


def _blank(size: tuple[int, int]) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (size[0] * _FINE, size[1] * _FINE))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), image.width // 11, PAPER, "#9a958a", 2)
    return image, pen


def _laid(fine: Image.Image, angle: int) -> Image.Image:
    """Turned anticlockwise by `angle`, at its final size, over a soft shadow."""
    piece = ImageOps.expand(fine, 6 * _FINE).rotate(angle, Image.Resampling.BICUBIC, expand=True)
    piece = piece.reduce(_FINE)
    shade = piece.getchannel("A").filter(ImageFilter.GaussianBlur(2.5)).point(lambda alpha: alpha * 0.6)
    shadow = Image.new("RGBA", piece.size)
    shadow.paste("black", (0, 2), shade)
    return Image.alpha_composite(shadow, piece)
