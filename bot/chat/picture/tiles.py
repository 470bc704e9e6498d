"""A JPEG put together from tiles that were encoded apart, so that what did not change is not encoded again.

A JPEG's restart intervals are independent of each other. Here each is one cell of a grid, and all tiles use the
same tables, so a tile's cells can replace any others. The result is the very file that encoding the whole would give.
"""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from PIL import Image

CELL_WIDTH, CELL_HEIGHT = 64, 16

_BLOCK = 16
"""The side of the square that JPEG encodes at a time, with colour at half resolution."""
# The standard tables suit photographs. Letters and suits are all sharp edges, which flatter tables keep cleaner.
_QUANTISATION = [
    [6, *(15 + 3 * (place // 8 + place % 8) for place in range(1, 64))],
    [6, *(12 + 5 * (place // 8 + place % 8) for place in range(1, 64))],
]
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_RESTARTS = [bytes((0xFF, 0xD0 + number)) for number in range(8)]
_START_OF_SCAN = re.compile(rb"\xff\xda\x00\x0c.{10}", re.DOTALL)
_END_OF_IMAGE = b"\xff\xd9"


class Tile(NamedTuple):
    columns: int
    cells: tuple[bytes, ...]
    """Row by row."""


Placed = tuple[Tile, int, int]
"""A tile with its left and top in pixels, which lie on the grid."""


def encode(image: Image.Image) -> Tile:
    return _encode(image)[1]


def cells_under(left: int, top: int, right: int, bottom: int) -> tuple[int, int, int, int]:
    """The smallest box on the grid that holds this one."""
    return (
        left - left % CELL_WIDTH,
        top - top % CELL_HEIGHT,
        right + -right % CELL_WIDTH,
        bottom + -bottom % CELL_HEIGHT,
    )


class Backdrop:
    def __init__(self, image: Image.Image) -> None:
        self._header, self._whole = _encode(image)

    def jpeg_with(self, tiles: Iterable[Placed]) -> bytes:
        columns, cells = self._whole.columns, list(self._whole.cells)
        for tile, left, top in tiles:
            assert left % CELL_WIDTH == top % CELL_HEIGHT == 0
            at = top // CELL_HEIGHT * columns + left // CELL_WIDTH
            for start in range(0, len(tile.cells), tile.columns):
                cells[at : at + tile.columns] = tile.cells[start : start + tile.columns]
                at += columns
        # Between the cells go the restart markers, which count from 0 to 7 over and over.
        parts = [self._header] * (2 * len(cells) + 1)
        parts[1::2] = cells
        parts[2::2] = (_RESTARTS * (len(cells) // 8 + 1))[: len(cells)]
        parts[-1] = _END_OF_IMAGE
        return b"".join(parts)


def _encode(image: Image.Image) -> tuple[bytes, Tile]:
    assert image.width % CELL_WIDTH == image.height % CELL_HEIGHT == 0
    file = BytesIO()
    image.save(file, "JPEG", qtables=_QUANTISATION, subsampling="4:2:0", restart_marker_blocks=CELL_WIDTH // _BLOCK)
    data = file.getvalue()
    scan = _START_OF_SCAN.search(data)
    assert scan
    cells = _RESTART.split(data[scan.end() : -len(_END_OF_IMAGE)])
    return data[: scan.end()], Tile(image.width // CELL_WIDTH, tuple(cells))
