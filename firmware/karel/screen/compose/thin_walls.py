"""Draws a tile for each set of thin walls that a corner can have."""

import displayio
from bitmaptools import fill_region


def wall_tiles(size: int) -> displayio.Bitmap:
    """Bit d of a tile's number is a wall in direction d. Each corner draws its own half."""
    half = 2 if size >= 18 else 1
    far = size - half
    sides = ((far, 0, size, size), (0, 0, size, half), (0, 0, half, size), (0, far, size, size))
    tiles = displayio.Bitmap(16 * size, size, 2)
    for tile in range(16):
        for direction, (left, top, right, bottom) in enumerate(sides):
            if tile >> direction & 1:
                fill_region(tiles, tile * size + left, top, tile * size + right, bottom, 1)
    return tiles
