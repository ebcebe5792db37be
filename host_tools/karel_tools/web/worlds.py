"""The engine's worlds as plain JSON, for world_view.js. A corner is `y * width + x`."""

from collections.abc import Iterable
from typing import Any

from karel.engine.layout import THIN_WALL
from karel.engine.puzzle import Goal
from karel.engine.world import World


def world_json(world: World) -> dict[str, Any]:
    """`tiles` and `walls` have one hex digit a corner: its tile, and bit d for a thin wall."""
    layout = world.layout
    return {
        "width": layout.width,
        "height": layout.height,
        "bounds": layout.bounds(),
        "tiles": "".join(f"{tile:x}" for tile in layout.tiles),
        "walls": "".join(f"{sides >> THIN_WALL:x}" for sides in layout.sides),
        "at": world.at,
        "direction": world.direction,
        "bag": world.bag,
        "beepers": _sparse(world.beepers),
        "paint": _sparse(world.paint),
        "trail": list(world.trail),
    }


def goal_json(goal: Goal | None) -> dict[str, Any] | None:
    """Only what the goal states, to lay over a world. `at` is -1 where it names no one corner."""
    if goal is None:
        return None
    scene = goal.scene
    return {
        "at": scene.at,
        "direction": goal.direction,
        "beepers": {at: scene.beepers[at] for at in goal.beeper_corners if scene.beepers[at]},
        "paint": _sparse(scene.paint) if goal.checks_paint else {},
    }


def _sparse(values: Iterable[int]) -> dict[int, int]:
    return {corner: value for corner, value in enumerate(values) if value}
