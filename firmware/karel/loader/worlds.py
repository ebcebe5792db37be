"""Reads one `input` and its `goal`: the grid, and the piles, thin walls and paint on it."""

from karel.engine.colors import PAINTS, color_code
from karel.engine.layout import BEEPER, FLAG, MAX_SIDE, OPEN, SHARK, SOLID, Layout
from karel.engine.puzzle import Goal
from karel.engine.world import INFINITE, World
from karel.loader.checker import Checker

_SCENE_KEYS = ("karel", "world", "beeper_counts", "walls", "colors")
START_KEYS = _SCENE_KEYS + ("keys",)
GOAL_KEYS = _SCENE_KEYS + ("flag",)
KAREL_KEYS = ("x", "y", "direction", "bag")
_TILES = tuple(range(BEEPER, SHARK + 1))


def read_start(check: Checker, value: object, path: str) -> "World | None":
    if not check.required(value, path) or not check.is_mapping(value, path):
        return None
    data = check.mapping(value, path, START_KEYS)
    karel, place = data.get("karel"), path + ".karel"
    if check.required(karel, place) and isinstance(karel, dict):
        for key in KAREL_KEYS[:3]:
            check.required(karel.get(key), place + "." + key)
    world = None
    if check.required(data.get("world"), path + ".world"):
        world = read_grid(check, data["world"], path + ".world")
    x, y, direction, bag = _read_karel(check, karel, place, world.layout if world else None)
    if world:
        world.at = (y or 0) * world.layout.width + (x or 0)
        world.direction = direction or 0
        world.bag, world.bag_limit = bag or 0, bag is not None
        read_piles(check, data.get("beeper_counts"), path + ".beeper_counts", world)
        read_walls(check, data.get("walls"), path + ".walls", world.layout)
        read_paint(check, data.get("colors"), path + ".colors", world)
        if data.get("keys") is not None:
            world.keys = _read_keys(check, data["keys"], path + ".keys")
    return world


def _read_keys(check: Checker, value: object, path: str) -> "tuple[str, ...]":
    from karel.engine.vocabulary import KEYS

    keys = []
    for index, key in enumerate(check.sequence(value, path)):
        if isinstance(key, str) and key.lower() in KEYS:
            keys.append(KEYS[KEYS.index(key.lower())])  # One string for each name saves memory.
        else:
            check.wrong(f"{path}[{index}]", "press", key)
    return tuple(keys)


def read_goal(check: Checker, value: object, path: str, start: World) -> "Goal | None":
    data = check.mapping(value, path, GOAL_KEYS)
    goal = Goal(start)
    scene, layout = goal.scene, start.layout
    if data.get("world") is not None:
        drawn = read_grid(check, data["world"], path + ".world")
        if drawn and _same_size(check, path + ".world", drawn.layout, layout):
            scene.layout, scene.beepers = drawn.layout, drawn.beepers
            goal.beeper_corners = range(len(layout.tiles))
    listed = read_piles(check, data.get("beeper_counts"), path + ".beeper_counts", scene)
    goal.beeper_corners = goal.beeper_corners or listed
    # No program can change the layout, so the goal's own is checked for form and then dropped.
    scene.layout = layout
    if data.get("walls") is not None:
        read_walls(check, data["walls"], path + ".walls", Layout(layout.width, layout.tiles))
    if data.get("colors") is not None:
        goal.checks_paint = True
        scene.paint = bytearray(len(layout.tiles))
        read_paint(check, data["colors"], path + ".colors", scene)
    goal.flag = check.switch(data.get("flag"), path + ".flag")
    karel = _read_karel(check, data.get("karel"), path + ".karel", layout)
    goal.x, goal.y, goal.direction, goal.bag = karel
    _pose(goal)
    return None if goal.is_empty() else goal


def _pose(goal: Goal) -> None:
    """Stand Karel in the goal's scene. Its corner is -1 where the goal names no single one."""
    scene = goal.scene
    scene.at = -1
    if goal.x is not None and goal.y is not None:
        scene.at = goal.y * scene.layout.width + goal.x
    elif goal.flag and bytes(scene.layout.tiles).count(bytes((FLAG,))) == 1:
        scene.at = bytes(scene.layout.tiles).find(bytes((FLAG,)))
    if goal.direction is not None:
        scene.direction = goal.direction
    if goal.bag is not None:
        scene.bag = goal.bag


def _same_size(check: Checker, path: str, drawn: Layout, start: Layout) -> bool:
    found, wanted = f"{drawn.width}x{drawn.height}", f"{start.width}x{start.height}"
    if found != wanted:
        check.problem(path, "goal_size", found=found, wanted=wanted)
    return found == wanted


def _read_karel(
    check: Checker, value: object, path: str, layout: "Layout | None"
) -> "tuple[int | None, int | None, int | None, int | None]":
    data = check.mapping(value, path, KAREL_KEYS)
    x = check.number(data.get("x"), path + ".x")
    y = check.number(data.get("y"), path + ".y")
    if layout and not layout.contains(x or 0, y or 0):
        check.outside(path, x or 0, y or 0, layout)
        x = y = None
    elif layout and x is not None and y is not None and layout.tiles[y * layout.width + x] in SOLID:
        check.problem(path, "karel_on_solid", x=x, y=y)
    direction = check.direction(data.get("direction"), path + ".direction")
    return x, y, direction, _read_bag(check, data.get("bag"), path + ".bag")


def _read_bag(check: Checker, value: object, path: str) -> "int | None":
    if not isinstance(value, str):
        return check.number(value, path)
    if value.lower() == "infinite":
        return INFINITE
    check.wrong(path, "bag", value)
    return None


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
