"""Draws the digits for the counts on piles, each in the corner of a tile."""

import displayio
from bitmaptools import fill_region

from karel.screen.compose.drawing import CHROME, WHITE, inks, stamp
from karel.screen.counts import SIGNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.screen.view import WorldView


def draw_digits(view: "WorldView") -> "tuple[displayio.Bitmap, displayio.Palette, int]":
    """The tiles, their colours, and the width of a digit."""
    size = view.sheet.size
    # Small digits are plain enough once the tile is scaled up, and hide less of it.
    is_large = size >= 18 and view.tile == size
    pitch, height, prefix = (5, 9, "large ") if is_large else (4, 7, "small ")
    tiles = displayio.Bitmap(len(SIGNS) * size, size, 3)
    for tile in range(1, len(SIGNS)):
        right = (tile + 1) * size
        fill_region(tiles, right - pitch - 1, size - height, right, size, 1)
        stamp(tiles, prefix + SIGNS[tile], right - pitch, size - height + 1, 2)
    return tiles, inks(None, CHROME, WHITE), pitch
