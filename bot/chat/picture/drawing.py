"""The board as a picture, laid out to be read at about half its size in a phone's chat bubble.

Each seat, name, pile and pair of cards is a tile: it is drawn and encoded by itself, and cached by what it shows. So
the layout follows the grid of `tiles`, only a name covers another tile, and the cloth is one flat colour wherever a
card may lie. Long edges fall on multiples of 8, where they cost next to no bytes. The fonts are shared, so draw from
one thread.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.chat.picture import lettering, sprites, tiles
from bot.chat.picture.short_names import short_names
from bot.chat.picture.spec import PictureSpec, SeatSpec
from bot.chat.picture.tiles import Placed, Tile
from bot.model.play.role import Role
from engine.cards import Card, Suit

WIDTH, HEIGHT = 576, 512

_Point = tuple[int, int]
_Face = tuple[Card, str]
"""A card and its index in the chat's language."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class _Durak(NamedTuple):
    name: str
    epaulettes: int
    cards: tuple[_Face, ...]


class _Look(NamedTuple):
    fill: str
    name: str
    label: str


TRUMP = Box(0, 96, 128, 80)
STOCK = Box(0, 176, 128, 112)
DISCARDS = Box(0, 288, 128, 128)
TABLE = Box(128, 96, 384, 320)

_PILES_X = 72
_PAIR = (128, 160)
_PAIRS_IN_A_ROW = 3
_SEAT_HEIGHT = 80
_SEAT_ROWS = {1: (320, (128,)), 2: (256, (0, 320)), 3: (192, (0, 192, 384))}
"""By how many sit in a row: the width of a seat, and the left of each."""
_NAME_SIZE = 24
_DURAKS = {1: (32, 0.6), 2: (28, 0.6), 3: (24, 0.44)}
"""By how many lost: the size of each name, and the scale of each figure."""
_LAST_CARDS_TOP, _LAST_CARDS_HEIGHT = 204, 112
"""Within `TABLE`."""
_INDEX = (0.55, 0.7)
"""The part of a card's width and height that has its rank and suit."""
_NAME_LEFT = tiles.CELL_WIDTH
_NAME_GAP = 8
_ROBOT_WIDTH = 24
_ARROW_WIDTH = 22
_CAPTION = "#d5ecdc"
_LOOKS = {
    Role.ATTACKER: _Look("#9c3a17", "#ffffff", "#ffe0c7"),
    Role.DEFENDER: _Look("#1b4f94", "#ffffff", "#d3e6ff"),
    Role.WAITING: _Look("#33404d", "#ffffff", "#bcc8d3"),
    Role.OUT: _Look("#252e38", "#9aa7b3", "#8fd3a6"),
    Role.DURAK: _Look("#6d2380", "#ffffff", sprites.GOLD),
}
_SIDE_LOOKS = (_LOOKS[Role.DEFENDER], _LOOKS[Role.ATTACKER])
"""Where blue and orange mean sides, the attacker and the defender take the colours of theirs."""
_COUNT_INKS = {None: sprites.BACK, 0: "#ffffff", 1: "#2e1600"}
"""By side."""


def draw(spec: PictureSpec) -> bytes:
    """The spec as a JPEG."""
    return _backdrop().jpeg_with((*_seats(spec), *_piles(spec), *_table(spec)))


@cache
def seat_boxes(seats: int) -> tuple[Box, ...]:
    """Clockwise: rightward along the top, then leftward along the bottom."""

    def row(count: int, top: int) -> list[Box]:
        width, lefts = _SEAT_ROWS[count]
        return [Box(left, top, width, _SEAT_HEIGHT) for left in lefts]

    return (*row(seats - seats // 2, 0), *reversed(row(seats // 2, HEIGHT - _SEAT_HEIGHT)))


def _seats(spec: PictureSpec) -> Iterator[Placed]:
    boxes = seat_boxes(len(spec.seats))
    rooms = tuple(_room(box) - _ROBOT_WIDTH * seat.computer for seat, box in zip(spec.seats, boxes, strict=True))
    names = _short_names(tuple(seat.name for seat in spec.seats), rooms)
    for seat, name, box in zip(spec.seats, names, boxes, strict=True):
        label = seat.label if seat.played_by is None else names[seat.played_by]
        nameless = replace(seat, name="", label=label)
        yield _seat(nameless, box), box.left, box.top
        yield _name(name, replace(nameless, cards=min(seat.cards, 1)), box)


def _piles(spec: PictureSpec) -> Iterator[Placed]:
    if spec.stock:
        yield _trump(_face(spec, spec.trump_card)), TRUMP.left, TRUMP.top
        yield _stock(spec.stock, spec.stock_label), STOCK.left, STOCK.top
    else:
        yield _empty_stock(spec.trump_card.suit, spec.stock_label), TRUMP.left, TRUMP.top
    if spec.discards:
        yield _discards(spec.discards, spec.discards_label), DISCARDS.left, DISCARDS.top


def _table(spec: PictureSpec) -> Iterator[Placed]:
    duraks = [number for number, seat in enumerate(spec.seats) if seat.role is Role.DURAK]
    if duraks and (any(seat.last_cards for seat in spec.seats) or not spec.table):
        size, _ = _DURAKS[len(duraks)]
        rooms = [TABLE.width // len(duraks) - _NAME_GAP] * len(spec.seats)
        names = short_names([seat.name for seat in spec.seats], rooms, lettering.smallest(size))
        shown = (
            _Durak(names[number], seat.epaulettes, tuple(_face(spec, card) for card in seat.last_cards))
            for number, seat in enumerate(spec.seats)
            if number in duraks
        )
        yield _duraks(tuple(shown)), TABLE.left, TABLE.top
        return
    width, height = _PAIR
    rows = [spec.table[start : start + _PAIRS_IN_A_ROW] for start in range(0, len(spec.table), _PAIRS_IN_A_ROW)]
    for row, top in zip(rows, _centred(len(rows), height, TABLE.top, TABLE.height), strict=True):
        for (attack, answer), left in zip(row, _centred(len(row), width, TABLE.left, TABLE.width), strict=True):
            yield _pair(_face(spec, attack), None if answer is None else _face(spec, answer)), left, top


@cache
def _felt() -> Image.Image:
    """The piles lie on darker cloth, so that a lone trump is not mistaken for an attacking card."""
    return sprites.felt((WIDTH, HEIGHT), margin=32, tray=TABLE.left)


@cache
def _backdrop() -> tiles.Backdrop:
    return tiles.Backdrop(_felt())


@lru_cache(maxsize=2048)
def _short_names(names: tuple[str, ...], rooms: tuple[int, ...]) -> tuple[str, ...]:
    return short_names(names, rooms, lettering.smallest(_NAME_SIZE))


@lru_cache(maxsize=1024)
def _seat(seat: SeatSpec, box: Box) -> Tile:
    """Without the name, so that all tables share it."""
    image = _plate(replace(seat, cards=min(seat.cards, 1)), box).copy()
    if seat.cards:
        _write_centred(image, str(seat.cards), 28, _COUNT_INKS[seat.side], (36, box.height // 2), 36)
    return tiles.encode(image)


@lru_cache(maxsize=6144)
def _name(name: str, seat: SeatSpec, box: Box) -> Placed:
    """Only those cells of the seat that the name touches, which lie clear of the number of cards."""
    left, y = _name_start(seat)
    robot = _ROBOT_WIDTH * seat.computer
    mask = lettering.line(name, _NAME_SIZE, _room(box) - robot)
    left, top = left + robot, y - mask.height // 2
    cells = tiles.cells_under(left, top, left + max(mask.width, 1), top + mask.height)
    image = _plate(seat, box).crop(cells)
    image.paste(_look(seat).name, (left - cells[0], top - cells[1]), mask)
    return tiles.encode(image), box.left + cells[0], box.top + cells[1]


@lru_cache(maxsize=32)
def _plate(seat: SeatSpec, box: Box) -> Image.Image:
    image, look = _under(box), _look(seat)
    plate = sprites.plate((box.width - 6, box.height - 16), look.fill, sprites.GOLD, 4 * seat.acting, 14)
    _put(image, plate, (box.width // 2, box.height // 2))
    left, y = _name_start(seat)
    if seat.side is not None:
        _put(image, sprites.side_mark(seat.side), (36, box.height // 2))
    elif seat.cards:
        _put(image, sprites.plate((40, 48), sprites.PAPER, sprites.PAPER, 0, 6), (36, box.height // 2))
    if seat.played_by is not None:
        image.paste(sprites.GOLD, (left, box.height // 2 + 5), sprites.arrow())
        start = left + _ARROW_WIDTH, box.height // 2 + 13
        _write(image, seat.label, 20, sprites.GOLD, start, _room(box) - _ARROW_WIDTH)
    elif seat.label:
        _write(image, seat.label, 20, look.label, (left, box.height // 2 + 13), _room(box))
    if seat.computer:
        image.paste(look.name, (left, y - 11), sprites.robot())
    return image


def _look(seat: SeatSpec) -> _Look:
    in_the_bout = seat.role in (Role.ATTACKER, Role.DEFENDER)
    return _SIDE_LOOKS[seat.side] if in_the_bout and seat.side is not None else _LOOKS[seat.role]


def _name_start(seat: SeatSpec) -> _Point:
    return _NAME_LEFT if seat.cards or seat.side is not None else 20, _SEAT_HEIGHT // 2 - (12 if seat.label else 0)


@lru_cache(maxsize=160)
def _trump(face: _Face) -> Tile:
    """Only its upper part shows. The rest is under the stock."""
    image = _under(TRUMP)
    _put(image, sprites.face(*face), (_PILES_X, sprites.CARD[1] // 2))
    return tiles.encode(image)


@lru_cache(maxsize=160)
def _stock(count: int, label: str) -> Tile:
    image = _under(STOCK)
    # The pile lies across the trump, and grows a layer for every twelve cards.
    for layer in reversed(range(min(3, count // 12 + 1))):
        _put(image, sprites.back((96, 64)), (_PILES_X, 32 + 4 * layer))
    _write_count(image, count, 32, label, 96)
    return tiles.encode(image)


@lru_cache(maxsize=16)
def _empty_stock(trump: Suit, label: str) -> Tile:
    image = _under(TRUMP._replace(height=TRUMP.height + STOCK.height))
    _put(image, sprites.trump_token(trump), (_PILES_X, 56))
    _write_count(image, 0, TRUMP.height + 58, label, TRUMP.height + 95)
    return tiles.encode(image)


@lru_cache(maxsize=160)
def _discards(count: int, label: str) -> Tile:
    image = _under(DISCARDS)
    _put(image, sprites.back((64, 80)), (_PILES_X + 8, 48))
    _put(image, sprites.back((64, 80)), (_PILES_X, 56))
    _write_count(image, count, 56, label, 114)
    return tiles.encode(image)


@lru_cache(maxsize=768)
def _pair(attack: _Face, answer: _Face | None) -> Tile:
    image = Image.new("RGB", _PAIR, sprites.CLOTH)
    _put(image, sprites.face(*attack, covered=answer is not None), (48, 64))
    if answer is not None:
        _put(image, sprites.face(*answer), (88, 96))
    return tiles.encode(image)


@lru_cache(maxsize=16)
def _duraks(duraks: tuple[_Durak, ...]) -> Tile:
    """Side by side, each with their epaulettes, their name and their last cards."""
    image, (size, scale), width = _under(TABLE), _DURAKS[len(duraks)], TABLE.width // len(duraks)
    for x, (name, epaulettes, cards) in zip(range(width // 2, TABLE.width, width), duraks, strict=True):
        fool = ImageOps.scale(sprites.fool(epaulettes), scale)
        _put(image, fool, (x, 158 - fool.height // 2))
        _write_centred(image, name, size, "white", (x, 180), width - _NAME_GAP)
        _spread(image, cards, x, width - 2 * _NAME_GAP)
    return tiles.encode(image)


def _spread(image: Image.Image, cards: tuple[_Face, ...], middle: int, room: int) -> None:
    """In overlapping rows, as large as leaves every rank and suit in view."""
    if not cards:
        return

    def scale_in(rows: int) -> float:
        across = 1 + _INDEX[0] * (ceil(len(cards) / rows) - 1)
        return min(room / sprites.CARD[0] / across, _LAST_CARDS_HEIGHT / sprites.CARD[1] / (1 + _INDEX[1] * (rows - 1)))

    rows = max(range(1, len(cards) + 1), key=scale_in)
    in_a_row, scale = ceil(len(cards) / rows), scale_in(rows)
    width, height = (side * scale for side in sprites.CARD)
    step = min(width + 4, (room - width) / max(in_a_row - 1, 1))
    for index, face in enumerate(cards):
        row, column = divmod(index, in_a_row)
        x, y = middle + step * (column - (in_a_row - 1) / 2), _LAST_CARDS_TOP + height * (0.5 + _INDEX[1] * row)
        card = ImageOps.scale(sprites.face(*face, covered=step < width and index < len(cards) - 1), scale)
        left, top = round(x - card.width / 2), round(y - card.height / 2)
        image.paste(sprites.CLOTH, (left - 2, top - 2), card)  # An edge against the card beneath.
        image.paste(card, (left, top), card)


def _room(seat: Box) -> int:
    return seat.width - _NAME_LEFT - 6


def _face(spec: PictureSpec, card: Card) -> _Face:
    return card, spec.ranks[card.rank - 2]


def _centred(count: int, step: int, start: int, length: int) -> list[int]:
    return [start + (length - count * step) // 2 + place * step for place in range(count)]


def _under(box: Box) -> Image.Image:
    return _felt().crop((box.left, box.top, box.left + box.width, box.top + box.height))


def _put(image: Image.Image, sprite: Image.Image, centre: _Point) -> None:
    image.paste(sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2), sprite)


def _write_count(image: Image.Image, count: int, count_y: int, label: str, label_y: int) -> None:
    _write_centred(image, str(count), 32, "white", (_PILES_X, count_y), 44)
    _write_centred(image, label, 20, _CAPTION, (_PILES_X, label_y), 100)


def _write(image: Image.Image, text: str, size: int, colour: str, start: _Point, room: int) -> None:
    mask = lettering.line(text, size, room)
    image.paste(colour, (start[0], start[1] - mask.height // 2), mask)


def _write_centred(image: Image.Image, text: str, size: int, colour: str, centre: _Point, room: int) -> None:
    mask = lettering.line(text, size, room)
    image.paste(colour, (centre[0] - mask.width // 2, centre[1] - mask.height // 2), mask)
