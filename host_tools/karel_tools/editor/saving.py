"""Turns a draft back into a puzzle's JSON. What was not changed stays as the file had it."""

import json
from copy import deepcopy

from karel.engine.colors import PAINTS
from karel.engine.layout import DIRECTIONS, EAST, NORTH
from karel.engine.puzzle import THEMES
from karel.engine.world import INFINITE
from karel.loader import inspect_puzzle
from karel_tools.checking.changed_walls import changed_walls
from karel_tools.editor.drafts import Data, draft_of
from karel_tools.goals import drawn_beepers, pairs

_SHAPE = ("width", "height", "tiles")
_ORDER = ("$schema", "format", "title", "task", "hints", "theme", "input", "goal", "more_worlds")


def puzzle_of(draft: Data) -> Data:
    data: Data = json.loads(draft["original"])
    before = draft_of(data)
    old_pairs = [{key: data[key] for key in ("input", "goal") if key in data}, *pairs(data)[1:]]
    first, *more = (
        _pair(world, before["worlds"][world["origin"]], deepcopy(old_pairs[world["origin"]]))
        for world in draft["worlds"]
    )
    data.pop("goal", None)
    data |= first
    _state(data, more_worlds=more)
    changed = {key for key in before if draft[key] != before[key]}
    wording = {
        "title": _text(draft["title"]),
        "task": _text(draft["task"]),
        "hints": [text for text in map(_text, draft["hints"]) if text],
        "theme": None if draft["theme"] == THEMES[0] else draft["theme"],
        "rules": _state(dict(data.get("rules") or {}), **draft["rules"]),
    }
    _state(data, **{key: value for key, value in wording.items() if key in changed})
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
    return pair


def _has_other_walls(pair: Data) -> bool:
    """The page draws one set of walls for both, so it could not show this fault to be mended."""
    return any(changed_walls(inspect_puzzle(pair)[0].starts[0].layout, pair.get("goal") or {}))


def _write_start(part: Data, world: Data) -> None:
    start = world["start"]
    rows, counts = _drawn(world, start["beepers"])
    _state(part, karel=_karel(part, start), world=rows, beeper_counts=counts)
    _state(part, walls=_walls(world), colors=_colors(world, start["paint"]))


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
