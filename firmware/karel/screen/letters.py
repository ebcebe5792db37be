"""Writes text in the board's own font."""

from terminalio import FONT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import displayio


def glyph(letter: str) -> int:
    found: Any = FONT.get_glyph(ord(letter))
    return int(found.tile_index)


def write(grid: "displayio.TileGrid", text: str, column: int = 0, row: int = 0) -> None:
    """Only letters that change are touched, so only they are sent to the panel."""
    cell = row * grid.width + column
    for letter in text[: max(0, grid.width - column)]:
        tile = glyph(letter)
        if grid[cell] != tile:
            grid[cell] = tile
        cell += 1
