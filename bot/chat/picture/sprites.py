"""The pieces of the picture. Each is drawn at double size and scaled down for smooth edges. Most are kept.

JPEG pays for each edge inside one of its 8-pixel blocks, so colours are flat and sizes are multiples of 8.
Callers share the images they get, and must not draw on them.
"""

from cmath import rect, tau
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageOps

from bot.chat.picture.lettering import font
from engine.cards import Card, Suit

CARD = (80, 112)
PAPER = "#fdfaf2"
GOLD = "#ffd45e"
BACK = "#8c1d2f"
CLOTH = "#1a7049"

_FINE = 2
_SHADED_PAPER = "#d6d3cb"
_TRAY = "#064a2b"
_SIGNS = dict(zip(Suit, "♠♥♦♣", strict=True))
_INKS = dict(zip(Suit, ("#16181d", "#cf1b2b", "#cf1b2b", "#16181d"), strict=True))
_FIGURES = {11: "♞", 12: "♛", 13: "♚"}
_DARK_GOLD = "#b07d1c"
_OUTLINE = "#2a1630"


def felt(size: tuple[int, int], margin: int, tray: int) -> Image.Image:
    """The table from above, `margin` from the top and the bottom, and darker left of `tray`. Its one user keeps it."""
    width, height = size[0] * _FINE, size[1] * _FINE
    image = Image.new("RGB", (width, height), "#141a20")

    def outline(inset: int) -> Image.Image:
        x, y, mask = inset * _FINE, (margin + inset) * _FINE, Image.new("1", image.size)
        ImageDraw.Draw(mask).rounded_rectangle((x, y, width - x - 1, height - y - 1), (48 - inset) * _FINE, fill=1)
        return mask

    cloth = Image.new("RGB", image.size, CLOTH)
    cloth.paste(_TRAY, (0, 0, tray * _FINE, height))
    image.paste("#7a5232", mask=outline(0))
    image.paste("#623a1a", mask=outline(8))
    image.paste(cloth, mask=outline(16))
    return image.reduce(_FINE)


@lru_cache(maxsize=128)
def face(card: Card, index: str, *, covered: bool = False) -> Image.Image:
    """The index and suit stand in the left strip, which an answer laid across the card leaves in view."""
    image, pen = _blank(CARD, _SHADED_PAPER if covered else PAPER)
    ink, sign = _INKS[card.suit], _SIGNS[card.suit]
    mask = Image.new("L", (int(font(80).getlength(index)) + 1, 88))
    ImageDraw.Draw(mask).text((0, 70), index, fill=255, font=font(80), anchor="ls")
    mask = mask.resize((min(mask.width, 74), mask.height), Image.Resampling.LANCZOS)
    image.paste(ink, (43 - mask.width // 2, 2), mask)
    pen.text((43, 114), sign, fill=ink, font=font(77), anchor="mm")
    if covered:
        return image.reduce(_FINE)
    pen.text((110, 172), sign, fill=ink, font=font(112), anchor="mm")
    if figure := _FIGURES.get(card.rank):
        pen.text((118, 42), figure, fill="#c4922a", font=font(70), anchor="mm")
    return image.reduce(_FINE)


@lru_cache(maxsize=16)
def back(size: tuple[int, int]) -> Image.Image:
    """Plain in the middle, where a pile's count is written."""
    image, pen = _blank(size, PAPER)
    width, height = image.size
    pen.rounded_rectangle((8, 8, width - 9, height - 9), 8, BACK)
    return image.reduce(_FINE)


@cache
def trump_token(suit: Suit) -> Image.Image:
    image = Image.new("RGBA", (168, 168))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, 167, 167), fill=PAPER, outline=GOLD, width=8)
    left, top, right, bottom = pen.textbbox((0, 0), _SIGNS[suit], font=font(134))
    pen.text((84 - (left + right) / 2, 84 - (top + bottom) / 2), _SIGNS[suit], _INKS[suit], font(134))
    return image.reduce(_FINE)


@lru_cache(maxsize=32)
def plate(size: tuple[int, int], fill: str, rim: str, rim_width: int, radius: int) -> Image.Image:
    image = Image.new("RGBA", (size[0] * _FINE, size[1] * _FINE))
    box = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, radius * _FINE, fill, rim, rim_width * _FINE)
    return image.reduce(_FINE)


@cache
def side_mark(side: int) -> Image.Image:
    """As in the text: a blue circle, or an orange square."""
    if side == 0:
        return plate((48, 48), "#1d6fd0", PAPER, 2, 24)
    return plate((40, 40), "#ffa033", PAPER, 0, 0)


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
    return image.reduce(5)


@cache
def arrow() -> Image.Image:
    """A mask. The font has none."""
    image = Image.new("L", (72, 64))
    ImageDraw.Draw(image).polygon(((0, 24), (36, 24), (36, 0), (71, 32), (36, 63), (36, 39), (0, 39)), 255)
    return image.reduce(4)


@lru_cache(maxsize=3)
def fool(epaulettes: int) -> Image.Image:
    """The durak, head and shoulders."""
    image = Image.new("RGBA", (720, 520))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((150, 372, 570, 519), 84, "#7d2f96", corners=(True, True, False, False))
    image.paste("#c62f3e", mask=_left_half(image))
    for x in (300, 420, 360):
        pen.polygon(((x - 44, 366), (x + 44, 366), (x + (x - 360) // 6, 446)), PAPER)
    for y in (468, 499):
        pen.circle((360, y), 10, GOLD)
    _draw_head(pen)
    _draw_cap(pen)
    board = _epaulette()
    for sprite, left in ((board, 76), (ImageOps.mirror(board), 644 - board.width))[:epaulettes]:
        image.alpha_composite(sprite, (left, 318))
    return image.reduce(_FINE)


def _left_half(image: Image.Image) -> Image.Image:
    mask = image.getchannel("A")
    mask.paste(0, (image.width // 2, 0, *image.size))
    return mask


def _draw_head(pen: ImageDraw.ImageDraw) -> None:
    pen.ellipse((268, 196, 452, 394), "#f6cfa4")
    for side in (-1, 1):
        pen.circle((360 + 36 * side, 296), 10, _OUTLINE)
        pen.line((360 + 20 * side, 268, 360 + 56 * side, 280), _OUTLINE, 6)
        pen.circle((360 + 58 * side, 330), 16, "#f2a58c")
    pen.circle((360, 322), 14, "#d9483f")
    pen.arc((328, 350, 392, 398), 215, 325, _OUTLINE, 7)


def _draw_cap(pen: ImageDraw.ImageDraw) -> None:
    # Each horn is a run of shrinking discs along a curve from the brim, through a bend, to its bell.
    for colour, (brim, bend, tip) in (
        ("#f0a92e", (360 + 196j, 330 + 44j, 398 + 22j)),
        ("#c62f3e", (316 + 198j, 262 + 14j, 172 + 140j)),
        ("#7d2f96", (404 + 198j, 458 + 14j, 548 + 140j)),
    ):
        for step in range(201):
            t = step / 200
            point = (1 - t) ** 2 * brim + 2 * t * (1 - t) * bend + t**2 * tip
            pen.circle((point.real, point.imag), 50 - 45 * t, colour)
        pen.circle((tip.real, tip.imag), 19, GOLD, _DARK_GOLD, 3)
    pen.rounded_rectangle((256, 206, 464, 252), 18, PAPER)


def _epaulette() -> Image.Image:
    """For the shoulder on the left: a braided board with stars, buttoned by the collar, and a hanging fringe."""
    image = Image.new("RGBA", (220, 190))
    pen = ImageDraw.Draw(image)
    for x in range(26, 118, 14):
        pen.rounded_rectangle((x, 76, x + 14, 172 - abs(x - 68) // 4), 7, GOLD, _DARK_GOLD, 3)
    board = Image.new("RGBA", image.size)
    pen = ImageDraw.Draw(board)
    pen.rounded_rectangle((60, 34, 208, 92), 24, GOLD, _DARK_GOLD, 4)
    pen.ellipse((16, 22, 132, 104), GOLD, _DARK_GOLD, 4)
    pen.ellipse((30, 34, 118, 92), "#1d2f6b")
    pen.rounded_rectangle((90, 46, 196, 80), 16, "#1d2f6b")
    for x, radius in ((70, 25), (130, 16)):
        points = (rect(radius * (0.42 if n % 2 else 1), tau * (n / 10 - 0.25)) for n in range(10))
        pen.polygon([(x + point.real, 64 + point.imag) for point in points], PAPER)
    pen.circle((176, 63), 10, GOLD)
    return Image.alpha_composite(image, board.rotate(12, Image.Resampling.BICUBIC, center=(74, 63)))


def _blank(size: tuple[int, int], paper: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (size[0] * _FINE, size[1] * _FINE))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), 14, paper)
    return image, pen
