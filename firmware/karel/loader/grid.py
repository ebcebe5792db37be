"""Reads the `world` grid and what lies on it: piles, thin walls and paint."""

from karel.engine.colors import PAINTS, color_code
from karel.engine.layout import BEEPER, MAX_SIDE, OPEN, SHARK, SOLID, Layout
from karel.engine.world import World
from karel.loader.checker import Checker

_TILES = tuple(range(BEEPER, SHARK + 1))


def read_grid(check: Checker, rows: object, path: str) -> "World | None":
    """A world with the grid's tiles and single beepers, or None if the grid has no shape."""
    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) for row in rows):
        check.problem(path, "grid")
        return None
    lengths = [len(row) for row in rows]
    if max(len(rows), max(lengths)) > MAX_SIDE:
        check.problem(path, "too_large", width=max(lengths), height=len(rows), most=MAX_SIDE)
        return None
    # The odd row out is the one to blame, even when it comes first.
    width = max((lengths.count(length), length) for length in lengths)[1]
    if not width:
        check.problem(path, "grid")
        return None
    for index, length in enumerate(lengths):
        if length != width:
            check.problem(f"{path}[{index}]", "ragged", count=length, wanted=width)
    tiles = bytearray(bytes((OPEN,)) * (width * len(rows)))
    beepers = bytearray(len(tiles))
    for index, row in enumerate(rows):
        first = (len(rows) - 1 - index) * width
        for x, tile in enumerate(row[:width]):
            if tile == BEEPER:
                beepers[first + x] = 1
            elif tile in _TILES:
                tiles[first + x] = int(tile)
            else:
                check.wrong(f"{path}[{index}][{x}]", "tile", tile)
    world = World(Layout(width, tiles))
    world.beepers = beepers
    return world


def read_piles(check: Checker, data: object, path: str, world: World) -> "list[int]":
    """Put the piles in the world, and return their corners."""
    listed = []
    for corner, value, place in check.corners(data, path, world.layout):
        count = check.number(value, place)
        if world.layout.tiles[corner] in SOLID:
            x, y = world.layout.xy(corner)
            check.problem(place, "pile_on_solid", x=x, y=y)
        elif count is not None:
            world.set_beepers(corner, count)
            listed.append(corner)
    return sorted(listed)


def read_walls(check: Checker, data: object, path: str, layout: Layout) -> None:
    for corner, sides, place in check.corners(data, path, layout):
        for side in check.sequence(sides, place):
            direction = check.direction(side, place) if check.required(side, place) else None
            if direction is not None:
                layout.add_thin_wall(corner, direction)


def read_paint(check: Checker, data: object, path: str, world: World) -> None:
    for corner, color, place in check.corners(data, path, world.layout):
        try:
            world.paint[corner] = color_code(color)
        except ValueError:
            check.unknown(place, "color", color, PAINTS[1:])
