"""Sorts a failure into a cause that many programs can share."""

from itertools import islice

from karel.engine.ending import LIMIT, Ending, Failure
from karel_sim.result import WorldResult
from karel_tools.grading.grades import Cause

_BY_KIND = {
    "FrontIsBlocked": "wall",
    "BeeperNotPresent": "no_beeper",
    "NoBeepersInBag": "empty_bag",
    "RecursionError": "recursion",
    "MemoryError": "memory",
    "EOFError": "input",
}
# These would be the same in any world.
_BY_KIND_ANYWHERE = {
    "SyntaxError": "syntax",
    "IndentationError": "indentation",
    "TabError": "indentation",
    "MainNotRun": "no_main",
}
_BY_DIFFERENCE = {
    "goal.by_hand": "by_hand",
    "goal.max_actions": "too_many_actions",
    "goal.shark": "shark",
    "goal.flag": "flag",
    "goal.direction": "direction",
    "goal.bag": "bag",
    "goal.beepers": "beepers",
    "goal.paint": "paint",
}


def cause_of(result: WorldResult) -> Cause:
    ending = result.ending
    world = ending.number + 1 if ending and len(ending.puzzle.starts) > 1 else 0
    if result.failure:
        return _of_failure(result.failure, bool(result.circuit), world)
    assert ending
    return _of_differences(ending, world)


def _of_failure(failure: Failure, is_circling: bool, world: int) -> Cause:
    code = failure.message.code
    if failure.status == LIMIT:
        passed_goal = code == "teach.passed_goal"
        return Cause(
            "passed_goal" if passed_goal else "circles" if is_circling else "endless", world
        )
    if failure.kind in _BY_KIND:
        return Cause(_BY_KIND[failure.kind], world)
    if failure.kind in _BY_KIND_ANYWHERE or code == "error.no_main":
        return Cause(_BY_KIND_ANYWHERE.get(failure.kind, "no_main"))
    if code == "error.name":
        return Cause("name", detail=str(failure.message.values["name"]))
    return Cause("other_error", world, failure.kind)


def _of_differences(ending: Ending, world: int) -> Cause:
    first, *others = islice(ending.differences(), 2)
    here = ending.world.layout.xy(ending.world.at)
    if ending.world.actions == 0 and not ending.world.changed_by_hand:
        return Cause("nothing")
    if first.code == "goal.forbidden":
        return Cause("forbidden", detail=str(first.values["name"]))
    if first.code.startswith("goal.trail"):
        return Cause("trail", world)
    if first.code in ("goal.place", "goal.column", "goal.row", "goal.flag"):
        return Cause(_near_miss(ending) or _BY_DIFFERENCE.get(first.code, "place"), world)
    is_under_karel = (first.values.get("x"), first.values.get("y")) == here
    if first.code in ("goal.beepers", "goal.paint") and is_under_karel and not others:
        return Cause("last_corner", world)
    return Cause(_BY_DIFFERENCE[first.code], world)


def _near_miss(ending: Ending) -> str | None:
    world, goal = ending.world, ending.puzzle.goals[ending.number]
    if goal is None or goal.scene.at < 0:
        return None
    ahead, behind = (world.layout.neighbor(world.at, world.direction ^ turn) for turn in (0, 2))
    return {ahead: "one_short", behind: "one_too_far"}.get(goal.scene.at)
