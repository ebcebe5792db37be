"""Compares the walls that a goal draws with the start's. No program can change them."""

from collections.abc import Iterator
from typing import Any

from karel.engine.layout import EAST, NORTH, SOLID, Layout
from karel.loader.checker import Checker
from karel.loader.grid import read_grid, read_walls
from karel.messages import Message
from karel_tools.checking.corners import about_corners


def changed_walls(start: Layout, goal: dict[str, Any]) -> Iterator[tuple[str, Message]]:
    """The path and message for each kind of wall that differs. The goal must be well formed."""
    check = Checker("", [])
    drawn = read_grid(check, goal.get("world"), "")
    if drawn:
        pairs = enumerate(zip(start.tiles, drawn.layout.tiles, strict=True))
        corners = [corner for corner, (old, new) in pairs if (old in SOLID) != (new in SOLID)]
        if corners:
            yield "goal.world", about_corners("check.changed_tiles", start, corners)
    if goal.get("walls") is not None:
        walled = Layout(start.width, start.tiles)
        read_walls(check, goal["walls"], "", walled)
        corners = [at for at in range(len(start.tiles)) if _way_differs(start, walled, at)]
        if corners:
            yield "goal.walls", about_corners("check.changed_walls", start, corners)


def _way_differs(first: Layout, second: Layout, corner: int) -> bool:
    # A thin wall on the world's edge blocks nothing new, so only open ways are compared.
    return any(first.is_open(corner, way) != second.is_open(corner, way) for way in (EAST, NORTH))
