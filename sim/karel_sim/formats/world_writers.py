"""Writes a puzzle's first world as `.w` or `.kwld` text, and says what those cannot hold."""

from collections.abc import Iterator

from karel.engine.colors import PAINTS
from karel.engine.layout import DIRECTIONS, EAST, FLAG, NORTH, SHARK, SOLID, Layout
from karel.engine.puzzle import THEMES, Goal, Puzzle, Rules
from karel.engine.world import INFINITE, World, direction_word
from karel.messages import Message

# The paints that Stanford's Karel lacks, and the one of its own that stands in for each.
STAND_INS = {
    "purple": "magenta",
    "brown": "orange",
    "dark_green": "green",
    "turquoise": "cyan",
    "dark_blue": "blue",
    "dark_red": "red",
}


def world_texts(puzzle: Puzzle) -> tuple[str, str | None, list[Message]]:
    """The text of NAME.w, that of NAME_end.w if there is a goal, and what they lose."""
    start, goal = puzzle.starts[0], puzzle.goals[0]
    losses = [*_puzzle_losses(puzzle), *_world_losses(start), *_paint_losses(start, goal)]
    start_text = _text(start, start.bag if start.bag_limit else INFINITE)
    if not goal:
        return start_text, None, losses
    return start_text, _text(goal.scene, goal.bag), [*losses, *_goal_losses(goal)]


def kwld_text(puzzle: Puzzle) -> tuple[str, list[Message]]:
    """The text of a `.kwld` world, and what it loses."""
    start, goal = puzzle.starts[0], puzzle.goals[0]
    layout = start.layout
    losses = [*_puzzle_losses(puzzle), *_world_losses(start)]
    if keys := [key for key, used in (("goal", goal), ("colors", any(start.paint))) if used]:
        losses.append(Message("stanford.lost_keys", keys=", ".join(keys)))

    def street_and_avenue(corner: int) -> tuple[int, int]:
        x, y = layout.xy(corner)
        return y + 1, x + 1

    bag = start.bag if start.bag_limit and start.bag != INFINITE else "inf"
    karel = (*street_and_avenue(start.at), DIRECTIONS[start.direction], bag)
    lines = ["-".join(map(str, karel)), f"streets {layout.height}"]
    if layout.width != layout.height:
        lines.append(f"avenues {layout.width}")
        losses.append(Message("stanford.kwld_not_square"))
    for at, count in enumerate(start.beepers):
        if count:
            lines.append("beepers {} {} {}".format(*street_and_avenue(at), count))
    for at, way in _walls(layout):
        street, avenue = street_and_avenue(at)
        if way == NORTH:
            lines.append(f"eastwestwalls {street} {avenue} {avenue}")
        elif way == EAST:
            lines.append(f"northsouthwalls {avenue} {street} {street}")
    return "\n".join(lines) + "\n", losses


def _text(world: World, bag: int | None) -> str:
    layout = world.layout
    lines = [f"Dimension: ({layout.width}, {layout.height})"]
    lines += [_line("Wall", layout, at, DIRECTIONS[way]) for at, way in _walls(layout)]
    lines += [_line("Beeper", layout, at, n) for at, n in enumerate(world.beepers) if n]
    lines += [_line("Color", layout, at, _color(n)) for at, n in enumerate(world.paint) if n]
    if world.at >= 0:
        lines.append(_line("Karel", layout, world.at, DIRECTIONS[world.direction]))
    if bag is not None:
        lines.append(f"BeeperBag: {'INFINITY' if bag == INFINITE else bag}")
    return "\n".join(lines) + "\n"


def _line(keyword: str, layout: Layout, corner: int, value: object) -> str:
    x, y = layout.xy(corner)
    return f"{keyword}: ({x + 1}, {y + 1}); {value}"


def _walls(layout: Layout) -> Iterator[tuple[int, int]]:
    """Each thin wall once, and a wall wherever a solid tile meets an open one."""
    for corner, tile in enumerate(layout.tiles):
        for way in range(len(DIRECTIONS)):
            other = layout.neighbor(corner, way)
            if other >= 0 and way not in (EAST, NORTH):
                continue
            meets_solid = other >= 0 and (tile in SOLID) != (layout.tiles[other] in SOLID)
            if meets_solid or layout.has_thin_wall(corner, way):
                yield corner, way


def _color(code: int) -> str:
    return STAND_INS.get(PAINTS[code], PAINTS[code]).replace("_", " ").title()


def _puzzle_losses(puzzle: Puzzle) -> Iterator[Message]:
    parts = {
        "title": puzzle.title,
        "task": puzzle.task,
        "hints": puzzle.hints,
        "theme": puzzle.theme != THEMES[0],
        "rules": vars(puzzle.rules) != vars(Rules()),
        "keys": puzzle.starts[0].keys,
        "more_worlds": puzzle.starts[1:],
    }
    if keys := [key for key, is_used in parts.items() if is_used]:
        yield Message("stanford.lost_keys", keys=", ".join(keys))


def _world_losses(start: World) -> Iterator[Message]:
    tiles = set(start.layout.tiles)
    if tiles & (set(SOLID) - {SHARK}):
        yield Message("stanford.lost_tiles")
    if SHARK in tiles:
        yield Message("stanford.lost_sharks")
    if FLAG in tiles:
        yield Message("stanford.lost_flags")
    if not start.bag_limit:
        yield Message("stanford.lost_bag")


def _paint_losses(start: World, goal: Goal | None) -> Iterator[Message]:
    used = {PAINTS[code] for code in start.paint + (goal.scene.paint if goal else b"")}
    for name, stand_in in STAND_INS.items():
        if name in used:
            old, new = Message("word." + name), Message("word." + stand_in)
            yield Message("stanford.lost_color", old=old, new=new)


def _goal_losses(goal: Goal) -> Iterator[Message]:
    scene = goal.scene
    if scene.at >= 0 and goal.direction is None:
        yield Message("stanford.fixed_direction", direction=direction_word(scene.direction))
    if scene.at < 0 and (goal.flag or (goal.x, goal.y, goal.direction) != (None, None, None)):
        yield Message("stanford.lost_ending")
    if len(goal.beeper_corners) < len(scene.beepers):
        yield Message("stanford.fixed_beepers")
    if not goal.checks_paint:
        yield Message("stanford.fixed_paint")
