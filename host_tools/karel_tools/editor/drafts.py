"""A puzzle in the shape that the page draws and changes.

A draft has `title`, `task`, `hints`, `theme`, `rules` and `worlds`. A world has its size, `tiles`
and `walls` as in world_json(), a `start` and a `goal`. In a goal, null means "not checked".
`original` is the file's JSON as text and a world's `origin` is its place there, so that saving
keeps all that the editor does not know.
"""

import json
from typing import Any

from karel.engine.errors import PuzzleError
from karel.engine.layout import OPEN
from karel.engine.puzzle import Goal
from karel.engine.world import World
from karel.loader import inspect_puzzle
from karel.messages import Message
from karel_tools.web import world_json

Data = dict[str, Any]

NO_GOAL: Data = dict.fromkeys(("x", "y", "direction", "bag", "beepers", "paint")) | {
    "everyCorner": False,
    "flag": False,
}
# The size that Adafruit's Karel reads too.
_NEW_SIDE = 10


def new_puzzle() -> Data:
    rows = [[OPEN] * _NEW_SIDE for _ in range(_NEW_SIDE)]
    return {"input": {"karel": {"x": 0, "y": 0, "direction": "east"}, "world": rows}}


def draft_of(data: Data, source: str = "") -> Data:
    """Raises PuzzleError unless each problem is one that the page can show and mend."""
    puzzle, problems = inspect_puzzle(data, source)
    if beyond_us := [problem for problem in problems if not _is_about_placing_karel(problem)]:
        raise PuzzleError(*beyond_us)
    return {
        "original": json.dumps(data),
        "title": puzzle.title,
        "task": puzzle.task,
        "hints": puzzle.hints,
        "theme": puzzle.theme,
        "rules": vars(puzzle.rules),
        "worlds": [
            _world(start, goal) | {"origin": number}
            for number, (start, goal) in enumerate(zip(puzzle.starts, puzzle.goals, strict=True))
        ],
    }


def _is_about_placing_karel(problem: Message) -> bool:
    what, path = problem.values["what"], str(problem.values["path"])
    code = what.code if isinstance(what, Message) else ""
    return path.endswith(".karel") and code in ("puzzle.karel_on_solid", "puzzle.outside")


def _world(start: World, goal: Goal | None) -> Data:
    drawn = world_json(start)
    x, y = start.layout.xy(start.at)
    karel = {
        "x": x,
        "y": y,
        "direction": start.direction,
        "bag": start.bag if start.bag_limit else None,
    }
    return {key: drawn[key] for key in ("width", "height", "tiles", "walls")} | {
        "start": karel | {"beepers": _layer(start.beepers), "paint": _layer(start.paint)},
        "goal": goal_draft(goal),
    }


def goal_draft(goal: Goal | None) -> Data:
    if goal is None:
        return dict(NO_GOAL)
    scene = goal.scene
    is_every_corner = isinstance(goal.beeper_corners, range)
    if is_every_corner:
        beepers: Data | None = _layer(scene.beepers)
    else:
        beepers = {str(at): scene.beepers[at] for at in goal.beeper_corners} or None
    return {
        "x": goal.x,
        "y": goal.y,
        "direction": goal.direction,
        "bag": goal.bag,
        "beepers": beepers,
        "paint": _layer(scene.paint) if goal.checks_paint else None,
        "everyCorner": is_every_corner,
        "flag": goal.flag,
    }


def _layer(values: bytearray | list[int]) -> Data:
    return {str(at): value for at, value in enumerate(values) if value}
