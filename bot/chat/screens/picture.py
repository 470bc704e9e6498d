"""The board as a picture, laid out to be read at under half its size in a phone's chat bubble.

Drawing is pasting cached sprites and lines of text. Their fonts are shared, so call it from one thread.
"""

import os
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.chat.screens import lettering, sprites
from bot.chat.screens.picture_spec import PictureSpec, Role, SeatSpec
from engine.cards import Card

WIDTH, HEIGHT = 720, 656

_Point = tuple[int, int]

_QUALITY = 72
_SEAT_HEIGHT = 88
_SEAT_EDGE = 52
"""From the top or the bottom of the picture to the middle of a row of seats."""
_PILES_X = 104
_TABLE_CENTRE = (444, HEIGHT // 2)
_PAIR = (167, 212)
_SMALL_CARD = (62, 86)
_CAPTION = "#d5ecdc"


class _Look(NamedTuple):
    fill: str
    rim: str
    name: str
    label: str


_LOOKS = {
    Role.ATTACKER: _Look("#9c3a17", "#d9703f", "#ffffff", "#ffe0c7"),
    Role.DEFENDER: _Look("#1b4f94", "#5590dc", "#ffffff", "#d3e6ff"),
    Role.WAITING: _Look("#27313b", "#4a5866", "#ffffff", "#bcc8d3"),
    Role.OUT: _Look("#1a2128", "#333d47", "#9aa7b3", "#8fd3a6"),
    Role.DURAK: _Look("#6d2380", "#c579d8", "#ffffff", sprites.GOLD),
}

_legible = lru_cache(maxsize=2048)(lettering.legible)


def draw(spec: PictureSpec) -> bytes:
    """The spec as a JPEG."""
    image = _felt().copy()
    _draw_stock(image, spec)
    _draw_discards(image, spec)
    _draw_table(image, spec)
    places = _seat_places(len(spec.seats))
    for number, (seat, (centre, width)) in enumerate(zip(spec.seats, places, strict=True), 1):
        name = _legible(seat.name) or f"#{number}"
        _draw_seat(image, seat, name, centre, width)
        if seat.role is Role.DURAK and not spec.table:
            _draw_durak(image, name)
    # Encoding is most of the work, and Pillow lets other threads run meanwhile only if given a real file.
    with open(os.memfd_create("table"), "w+b") if hasattr(os, "memfd_create") else BytesIO() as file:
        image.save(file, "JPEG", quality=_QUALITY)
        file.seek(0)
        return file.read()


@cache
def _felt() -> Image.Image:
    felt = sprites.felt((WIDTH, HEIGHT), _SEAT_EDGE - 6)
    # The piles lie in a tray, so that a lone trump is not mistaken for an attacking card.
    _put(felt, sprites.plate((160, 444), "#03221599", "#ffffff30", 2, 18), (_PILES_X, HEIGHT // 2))
    return felt


def _seat_places(seats: int) -> list[tuple[_Point, int]]:
    """Each seat's centre and width, clockwise: rightward along the top, then leftward along the bottom."""

    def row(count: int, y: int) -> list[tuple[_Point, int]]:
        width = 230 if count == 3 else 320
        return [((x, y), width) for x in _spread(count, WIDTH // 2, width + (7 if count == 3 else 24))]

    return row(seats - seats // 2, _SEAT_EDGE) + row(seats // 2, HEIGHT - _SEAT_EDGE)[::-1]


def _draw_seat(image: Image.Image, seat: SeatSpec, name: str, centre: _Point, width: int) -> None:
    look = _LOOKS[seat.role]
    rim, rim_width = (sprites.GOLD, 5) if seat.acting else (look.rim, 2)
    _put(image, sprites.plate((width, _SEAT_HEIGHT), look.fill, rim, rim_width, 20), centre)
    x, y = centre
    left, right = x - width // 2 + 13, x + width // 2 - 11
    if seat.cards:
        _put(image, sprites.plate((48, 64), sprites.BACK, sprites.PAPER, 2, 7), (left + 23, y))
        _write_centred(image, str(seat.cards), 34, "white", (left + 23, y), 42)
        left += 50
    left += 5
    if label := _legible(seat.label):
        _write(image, label, 25, look.label, (left, y + 19), right - left)
        y -= 16
    if seat.computer:
        image.paste(look.name, (left, y - 14), sprites.robot())
        left += 29
    _write(image, name, 30, look.name, (left, y), right - left)


def _draw_durak(image: Image.Image, name: str) -> None:
    x, y = _TABLE_CENTRE
    _put(image, sprites.fools_cap(), (x, y - 46))
    _write_centred(image, name, 52, "white", (x, y + 96), 470)


def _draw_stock(image: Image.Image, spec: PictureSpec) -> None:
    x = _PILES_X
    if not spec.stock:
        _put(image, sprites.trump_token(spec.trump_card.suit), (x, 268))
    else:
        _put(image, _face(spec, spec.trump_card, 0), (x, 196))
        # The pile lies across the trump, and grows a layer for every eight cards.
        for layer in range(min(4, (spec.stock + 6) // 8)):
            _put(image, sprites.back((96, 134), 90), (x, 276 - 3 * layer))
    _write_count(image, spec.stock_label, spec.stock, 350)


def _draw_discards(image: Image.Image, spec: PictureSpec) -> None:
    if not spec.discards:
        return
    for shift, angle in ((-14, 20), (14, -16), (0, 3))[: spec.discards]:
        _put(image, sprites.back(_SMALL_CARD, angle), (_PILES_X + shift, 446))
    _write_count(image, spec.discards_label, spec.discards, 519)


def _write_count(image: Image.Image, label: str, count: int, y: int) -> None:
    number = lettering.line(str(count), 30, 44)
    word = lettering.line(_legible(label), 24, 104)
    left = _PILES_X - (word.width + 7 + number.width) // 2
    image.paste(_CAPTION, (left, y + 2 - word.height // 2), word)
    image.paste("white", (left + word.width + 7, y - number.height // 2), number)


def _draw_table(image: Image.Image, spec: PictureSpec) -> None:
    pairs = spec.table
    rows = [pairs[start : start + 3] for start in range(0, len(pairs), 3)]
    for row, y in zip(rows, _spread(len(rows), _TABLE_CENTRE[1], _PAIR[1]), strict=True):
        for (attack, answer), x in zip(row, _spread(len(row), _TABLE_CENTRE[0], _PAIR[0]), strict=True):
            _put(image, _face(spec, attack, 0), (x - 28, y - 20))
            if answer is not None:
                _put(image, _face(spec, answer, -8), (x + 22, y + 22))


def _face(spec: PictureSpec, card: Card, angle: int) -> Image.Image:
    return sprites.face(card, spec.ranks[card.rank - 2], angle)


def _spread(count: int, centre: int, step: int) -> list[int]:
    return [centre + (2 * place + 1 - count) * step // 2 for place in range(count)]


def _put(image: Image.Image, sprite: Image.Image, centre: _Point) -> None:
    image.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2), sprite)


def _write(image: Image.Image, text: str, size: int, colour: str, start: _Point, room: int) -> None:
    mask = lettering.line(text, size, room)
    image.paste(colour, (start[0], start[1] - mask.height // 2), mask)


def _write_centred(image: Image.Image, text: str, size: int, colour: str, centre: _Point, room: int) -> None:
    mask = lettering.line(text, size, room)
    image.paste(colour, (centre[0] - mask.width // 2, centre[1] - mask.height // 2), mask)
