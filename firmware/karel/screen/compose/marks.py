"""Crosses each wrong corner, or frames the one where Karel stood at an error."""

import displayio
from bitmaptools import fill_region

from karel.screen.compose.drawing import WHITE, inks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from karel.engine.ending import Ending
    from karel.screen.view import WorldView

MARK_RED = 0xF81828


def mark_corners(view: "WorldView", ending: "Ending", may_scroll: bool) -> None:
    if view.scroller and may_scroll and all(view.cell(at) < 0 for at in _corners(ending)):
        for corner in _corners(ending):
            view.scroller.center(corner)
            break
    if view.marks is not None:
        view.layers.remove(view.marks)
    tiles = _mark_tiles(view.sheet.size, not ending.failure)
    view.marks = view.add_layer(tiles, inks(None, MARK_RED, WHITE))
    for corner in _corners(ending):
        if view.cell(corner) >= 0:
            view.marks[view.cell(corner)] = 1


def _corners(ending: "Ending") -> "Iterator[int]":
    if ending.failure:
        yield ending.world.at
        return
    for difference in ending.differences():
        values = difference.values
        if "x" in values:
            yield values["y"] * ending.world.layout.width + values["x"]  # type: ignore[operator]


def _mark_tiles(size: int, crossed: bool) -> displayio.Bitmap:
    tiles = displayio.Bitmap(2 * size, size, 3)
    rim = 2 if size >= 16 else 1
    fill_region(tiles, size, 0, 2 * size, size, 1)
    fill_region(tiles, size + rim, rim, 2 * size - rim, size - rim, 0)
    if crossed:
        # A badge in one corner leaves Karel's direction and the pile's count in sight.
        side = max(5, size * 2 // 5 | 1)
        fill_region(tiles, size, 0, size + side, side, 1)
        for step in range(1, side - 1):
            tiles[size + step, step] = tiles[size + side - 1 - step, step] = 2
    return tiles
