"""Records a puzzle's goals from where a solution ends."""

from collections.abc import Collection
from copy import deepcopy
from pathlib import Path
from typing import Any

import karel_sim
from karel.engine.layout import BEEPER, FLAG, OPEN
from karel.loader import numbered_worlds
from karel_sim.formats import PuzzleFile
from karel_sim.judge import WorldResult
from karel_sim.result import Result

Data = dict[str, Any]

PARTS = ("beepers", "colors", "position", "direction")

_RECORDED = ("karel", "world", "beeper_counts", "colors", "flag")


def pairs(data: Data) -> list[Data]:
    """Each world's {"input", "goal"}, as part of the data itself, in the order of their numbers."""
    return [pair for _, pair in numbered_worlds(data) if isinstance(pair, dict)]


def play_solution(data: Data, source: str, solution: Path, **limits: Any) -> Result:
    """Of the old goals, which may no longer fit their worlds, only the flag must be met."""
    bare = deepcopy(data)
    for pair in pairs(bare):
        old = pair.pop("goal", None)
        if isinstance(old, dict) and old.get("flag") is True:
            pair["goal"] = {"flag": True}
    puzzle = PuzzleFile(bare, source)
    return karel_sim.run_program(solution, puzzle, for_board=False, folder=Path.cwd(), **limits)


def moved_by_hand(end: WorldResult) -> bool:
    """Where such a solution ends says nothing of where Karel's commands can lead."""
    return bool(end.world and end.world.changed_by_hand)


def record_goals(data: Data, result: Result, only: Collection[str] | None = None) -> bool:
    """Sets each world's goal in `data`, and says whether any old goal guided that.

    Unless `only` names the PARTS, what a goal left free stays free. A world with no goal follows
    the first that has one.
    """
    old = [_stated(pair.get("goal")) for pair in pairs(data)]
    model = next(filter(None, old), None)
    for pair, before, end in zip(pairs(data), old, result.worlds, strict=True):
        if only or not model:
            pair["goal"] = recorded_goal(end, pair.get("goal"), only)
        else:
            pair["goal"] = _as_free_as(end, pair["goal"] if before else model, is_own=bool(before))
    return bool(model)


def _stated(goal: object) -> Data:
    """The parts of a goal that ask for something."""
    if not isinstance(goal, dict):
        return {}
    karel = goal.get("karel") if isinstance(goal.get("karel"), dict) else None
    asked = {key: value for key, value in (karel or {}).items() if value is not None}
    parts = {key: goal.get(key) for key in ("world", "beeper_counts", "flag")} | {"karel": asked}
    paint = {"colors": goal["colors"]} if goal.get("colors") is not None else {}
    return {key: value for key, value in parts.items() if value} | paint


def _as_free_as(end: WorldResult, old: Data, is_own: bool) -> Data:
    """The end state, as far as `old` asks. Another world's goal says only which kinds of thing."""
    assert end.world and end.karel
    stated, layout = _stated(old), end.world.layout
    goal = recorded_goal(end, old if is_own else stated, PARTS)
    asked = stated.get("karel", {})
    goal["karel"] = {key: value for key, value in (asked | end.karel).items() if key in asked}
    if "world" not in stated and (is_own or "beeper_counts" not in stated):
        del goal["world"]
        piles = {"{},{}".format(*layout.xy(at)): n for at, n in enumerate(end.world.beepers)}
        listed = stated.get("beeper_counts", ())
        goal["beeper_counts"] = {key: piles.get(key.replace(" ", ""), 0) for key in listed}
    if not is_own and layout.tiles[end.world.at] != FLAG:
        goal.pop("flag", None)
    unasked = {"colors"} - stated.keys() | {key for key in _RECORDED[:3] if not goal.get(key)}
    return {key: value for key, value in goal.items() if key not in unasked}


def recorded_goal(end: WorldResult, old: object, only: Collection[str] | None = None) -> Data:
    """The end state, or `only` those of its PARTS.

    The flag, and the bag with the beepers, are asked for where the old goal asked for them.
    """
    assert end.world and end.karel and end.ending
    world, layout = end.world, end.world.layout
    before = old if isinstance(old, dict) else {}
    old_karel = before["karel"] if isinstance(before.get("karel"), dict) else {}
    has_paint = end.colors or any(end.ending.puzzle.starts[end.ending.number].paint)
    if only is None:
        only = set(PARTS) if has_paint or "colors" in before else set(PARTS) - {"colors"}
    wanted = dict.fromkeys("xy", "position" in only) | {
        "direction": "direction" in only,
        "bag": "beepers" in only and old_karel.get("bag") is not None,
    }
    karel = {key: value for key, value in (old_karel | end.karel).items() if wanted.get(key, True)}
    goal: Data = {"karel": karel} if karel else {}
    if "beepers" in only:
        piles = {at: count for at, count in enumerate(world.beepers) if count}
        goal["world"], counts = drawn_beepers(layout.width, list(layout.tiles), piles)
        if counts:
            goal["beeper_counts"] = counts
    if "colors" in only:
        goal["colors"] = end.colors
    if before.get("flag"):
        goal["flag"] = True
    return goal | {key: value for key, value in before.items() if key not in _RECORDED}


def drawn_beepers(
    width: int, tiles: list[int], piles: dict[int, int]
) -> tuple[list[list[int]], dict[str, int]]:
    """A file's `world` and `beeper_counts`. The tile itself says "one", except on a flag."""
    tiles = [BEEPER if tile == OPEN and piles.get(at) else tile for at, tile in enumerate(tiles)]
    rows = [tiles[first : first + width] for first in range(0, len(tiles), width)]
    listed = (at for at in sorted(piles) if piles[at] > (tiles[at] == BEEPER))
    return rows[::-1], {f"{at % width}, {at // width}": piles[at] for at in listed}
