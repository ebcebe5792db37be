"""Lay a theme's tiles out in the order that the firmware expects."""

from pathlib import Path

from art import bmp
from art.canvas import Canvas
from art.palette import CLEAR, GRID, INDEX, VOID
from art.themes import THEMES, Theme, outlined_map

FOLDER = Path(__file__).resolve().parent.parent / "firmware" / "karel" / "sheets"
SIZES = (8, 10, 12, 14, 16, 18, 20, 22, 24)


def build_all() -> dict[str, bytes]:
    """Every sheet's contents, by file name."""
    return {f"{theme.name}_{size}.bmp": _sheet(theme, size) for theme in THEMES for size in SIZES}


def _sheet(theme: Theme, size: int) -> bytes:
    grid = Canvas.generate(size, lambda x, y: GRID if size - 1 in (x, y) else CLEAR)
    tiles = [
        *theme.karel(size),
        theme.beeper(size).over(grid),
        grid,
        theme.wall(size),
        Canvas(size, VOID),
        theme.flag(size).over(grid),
        outlined_map("shark")(size).over(grid),
        theme.trail(size),
    ]
    rows = [[INDEX[ink] for tile in tiles for ink in tile.rows[y]] for y in range(size)]
    return bmp.encode(rows, theme.colours)
