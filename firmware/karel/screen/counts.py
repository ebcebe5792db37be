"""The number on a pile. One layer for each decimal place keeps the memory fixed."""

import displayio
from bitmaptools import fill_region

from karel.screen.drawing import CHROME, WHITE, inks, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.screen.view import WorldView

# A sign's tile is its place here. The first is blank.
_SIGNS = " 0123456789+"


class Counts:
    def __init__(self, view: "WorldView") -> None:
        self._view = view
        size = view.sheet.size
        # Small digits are plain enough once the tile is scaled up, and hide less of it.
        is_large = size >= 18 and view.tile == size
        self._pitch, height, prefix = (5, 9, "large ") if is_large else (4, 7, "small ")
        self._most = max(1, size // self._pitch)
        self._tiles = displayio.Bitmap(len(_SIGNS) * size, size, 3)
        self._palette = inks(None, CHROME, WHITE)
        self._places: list[displayio.TileGrid] = []
        for tile in range(1, len(_SIGNS)):
            right = (tile + 1) * size
            fill_region(self._tiles, right - self._pitch - 1, size - height, right, size, 1)
            stamp(self._tiles, prefix + _SIGNS[tile], right - self._pitch, size - height + 1, 2)

    def show(self, cell: int, count: int) -> None:
        text = str(count) if count > 1 else ""
        if len(text) > self._most:
            text = "9" * (self._most - 1) + "+"
        while len(self._places) < len(text):
            layer = self._view.add_layer(self._tiles, self._palette)
            layer.x = -self._pitch * len(self._places)
            self._places.append(layer)
        for place, layer in enumerate(self._places):
            tile = _SIGNS.index(text[-1 - place]) if place < len(text) else 0
            if layer[cell] != tile:
                layer[cell] = tile
