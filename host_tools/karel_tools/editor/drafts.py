"""A puzzle in the shape that the page draws and changes, and the way back to its JSON.

A draft has `worlds`, and the puzzle's other keys with their defaults filled in. A world has its
size, `tiles` and `walls` as in world_json(), `hidden`, a `start` and a `goal`. In a goal, null
means "not checked". `original` is the file's JSON as text and a world's `origin` is its place
there, so that saving keeps all that the editor does not know, and all that was not changed.
"""

import json
from copy import deepcopy
from typing import Any

from karel.engine.colors import PAINTS
from karel.engine.errors import PuzzleError
from karel.engine.layout import DIRECTIONS, EAST, NORTH, OPEN
from karel.engine.puzzle import THEMES, Goal
from karel.engine.world import INFINITE, World
from karel.loader import KEYS, LETTERS, WORLD_KEYS, inspect_puzzle
from karel.messages import Message
from karel_sim.check import changed_walls
from karel_tools.homework.goals import drawn_beepers, pairs
from karel_tools.web import world_json

Data = dict[str, Any]

NO_GOAL: Data = dict.fromkeys(("x", "y", "direction", "bag", "beepers", "paint")) | {
    "everyCorner": False,
    "flag": False,
}
# The size that Adafruit's Karel reads too.
_NEW_SIDE = 10
_NO_CHALLENGE: Data = {"use": [], "avoid": [], "max_lines": None, "points": None}
_SHAPE = ("width", "height", "tiles")
_ORDER = ("$schema", "format", "title", "task", "hints", "theme", "input", "goal", "more_worlds")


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
        "lesson": puzzle.lesson,
        "starter": puzzle.starter,
        "points": puzzle.points,
        "coach": puzzle.coach,
        "challenge": puzzle.challenge or deepcopy(_NO_CHALLENGE),
        "labels": puzzle.starts[0].layout.lettered,
        "worlds": [
            _world(start, goal)
            | {"origin": number, "hidden": puzzle.hidden[number]}
            | {"clashing": _clashing(data, pairs(data)[number]) if number else []}
            for number, (start, goal) in enumerate(zip(puzzle.starts, puzzle.goals, strict=True))
        ],
    }


def _clashing(data: Data, pair: Data) -> list[str]:
    """A further world's own keys that would change their meaning if it became the first."""
    return [key for key in pair if key not in WORLD_KEYS and (key in KEYS or key in data)]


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
        "keys": list(start.keys or ()),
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


def puzzle_of(draft: Data) -> Data:
    data: Data = json.loads(draft["original"])
    before = draft_of(data)
    draft = before | draft  # A page from an older Karel has fewer keys.
    old_pairs = [{key: data[key] for key in ("input", "goal") if key in data}, *pairs(data)[1:]]
    first, *more = (
        _pair(world, before["worlds"][world["origin"]], deepcopy(old_pairs[world["origin"]]))
        for world in draft["worlds"]
    )
    left_behind = ("hidden", *_clashing(data, first))
    data.pop("goal", None)
    data |= {key: value for key, value in first.items() if key not in left_behind}
    _state(data, more_worlds=more)
    others = {
        **{key: _text(draft[key]) for key in ("title", "task", "lesson")},
        **{key: _state(dict(data.get(key) or {}), **draft[key]) for key in ("rules", "challenge")},
        "hints": [text for text in map(_text, draft["hints"]) if text],
        "theme": None if draft["theme"] == THEMES[0] else draft["theme"],
        "labels": draft["labels"] and LETTERS,
        "starter": draft["starter"],
        "points": draft["points"],
    }
    _state(data, **{key: value for key, value in others.items() if draft[key] != before[key]})
    if draft["coach"] != before["coach"]:
        data.pop("coach", None)
        data |= {} if draft["coach"] else {"coach": False}
    return {key: data[key] for key in _ORDER if key in data} | data


def _state(data: Data, **values: object) -> Data:
    """Set each key, or take it out where its value says nothing. A 0 says something."""
    for key, value in values.items():
        if value or type(value) is int:
            data[key] = value
        else:
            data.pop(key, None)
    return data


def _text(text: str | dict[str, str]) -> str | dict[str, str]:
    return text if isinstance(text, str) else {lang: each for lang, each in text.items() if each}


def _pair(world: Data, before: Data, pair: Data) -> Data:
    is_reshaped = any(world[key] != before[key] for key in (*_SHAPE, "walls"))
    if is_reshaped or world["start"] != before["start"]:
        _write_start(pair["input"], world)
    if is_reshaped or world["goal"] != before["goal"] or _has_other_walls(pair):
        _state(pair, goal=_write_goal(pair.get("goal") or {}, world))
    if world.get("hidden", before["hidden"]) != before["hidden"]:
        _state(pair, hidden=world["hidden"])
    return pair


def _has_other_walls(pair: Data) -> bool:
    """The page draws one set of walls for both, so it could not show this fault to be mended."""
    return any(changed_walls(inspect_puzzle(pair)[0].starts[0].layout, pair.get("goal") or {}))


def _write_start(part: Data, world: Data) -> None:
    start = world["start"]
    rows, counts = _drawn(world, start["beepers"])
    _state(part, karel=_karel(part, start), world=rows, beeper_counts=counts)
    _state(part, walls=_walls(world), colors=_colors(world, start["paint"]), keys=start.get("keys"))


def _write_goal(part: Data, world: Data) -> Data:
    goal = world["goal"]
    piles = goal["beepers"]
    if piles is not None and goal["everyCorner"]:
        rows, counts = _drawn(world, piles)
    else:
        rows, counts = [], {_key(world, at): count for at, count in (piles or {}).items()}
    _state(part, karel=_karel(part, goal), world=rows, beeper_counts=counts)
    _state(part, walls=None, colors=None, flag=goal["flag"])
    if goal["paint"] is not None:  # Even no paint at all is a thing to check.
        part["colors"] = _colors(world, goal["paint"])
    return part


def _drawn(world: Data, piles: Data) -> tuple[list[list[int]], dict[str, int]]:
    tiles = [int(digit, 16) for digit in world["tiles"]]
    return drawn_beepers(world["width"], tiles, {int(at): count for at, count in piles.items()})


def _karel(part: Data, karel: Data) -> Data:
    direction = None if karel["direction"] is None else DIRECTIONS[karel["direction"]]
    bag = "infinite" if karel["bag"] == INFINITE else karel["bag"]
    return _state(part.get("karel") or {}, x=karel["x"], y=karel["y"], direction=direction, bag=bag)


def _colors(world: Data, paint: Data) -> dict[str, str]:
    return {_key(world, at): PAINTS[code] for at, code in paint.items()}


def _walls(world: Data) -> dict[str, list[str]]:
    """Each wall once: from the corner south or west of it, unless it is on that edge."""
    walls: dict[str, list[str]] = {}
    for at, digit in enumerate(world["walls"]):
        on_edge = (True, True, at % world["width"] == 0, at < world["width"])
        for side, name in enumerate(DIRECTIONS if digit != "0" else ()):
            if int(digit, 16) >> side & 1 and (side in (EAST, NORTH) or on_edge[side]):
                walls.setdefault(_key(world, at), []).append(name)
    return walls


def _key(world: Data, at: int | str) -> str:
    y, x = divmod(int(at), world["width"])
    return f"{x}, {y}"
