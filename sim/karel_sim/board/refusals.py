"""The checks that a board's displayio makes and Blinka's skips.

The tests' displayio for MicroPython uses them too, so this file keeps to that language.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def whole(value: object, name: str) -> int:
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")
    return value


def within(value: object, low: int, high: int, name: str) -> int:
    number = whole(value, name)
    if not low <= number <= high:
        raise ValueError(f"{name} must be {low}-{high}")
    return number


def no_slice(index: object) -> int:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    return whole(index, "index")


def cell(index: "Any", width: int, height: int) -> int:
    """The place, counted row by row, of an index or an (x, y) pair."""
    if isinstance(index, (tuple, list)):
        x, y = index
    else:
        x, y = no_slice(index) % width, index // width
    if not (0 <= whole(x, "x") < width and 0 <= whole(y, "y") < height):
        raise IndexError("Index out of bounds")
    return int(y * width + x)


def tile(value: object, tiles_in_sheet: int) -> int:
    number = whole(value, "tile")
    if not 0 <= number < tiles_in_sheet:
        raise ValueError("Tile index out of bounds")
    return number


def bits_for(value_count: object) -> int:
    """How many bits a Bitmap keeps for each pixel."""
    bits = 1
    while within(value_count, 1, 65536, "value_count") > 1 << bits:
        bits *= 2
    return bits


def region(bitmap: "Any", x1: object, y1: object, x2: object, y2: object) -> None:
    """bitmaptools takes only rectangles that lie inside the bitmap."""
    within(x2, within(x1, 0, bitmap.width, "x1"), bitmap.width, "x2")
    within(y2, within(y1, 0, bitmap.height, "y1"), bitmap.height, "y2")


def blit(target: "Any", source: "Any", x: object, y: object) -> None:
    within(x, 0, target.width, "x")
    within(y, 0, target.height, "y")
    if source.bits_per_value > target.bits_per_value:
        raise ValueError("source palette too large")
