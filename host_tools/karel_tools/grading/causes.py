"""Sorts a failure into a cause that many programs can share, and that is true of each."""

from karel.engine.ending import LIMIT, Ending, Failure
from karel.engine.puzzle import Goal
from karel_sim.result import Result
from karel_tools.grading.grades import Cause, shortened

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
    "goal.place": "place",
    "goal.column": "place",
    "goal.row": "place",
    "goal.flag": "flag",
    "goal.direction": "direction",
    "goal.bag": "bag",
    "goal.paint": "paint",
}
_LONGEST_DETAIL = 60


def cause_of(result: Result) -> Cause | None:
    """Of the first world that fails."""
    shown = result.shown
    if shown.passed:
        return None
    ending = shown.ending
    world = ending.number + 1 if ending and len(ending.puzzle.starts) > 1 else 0
    if shown.failure:
        return _of_failure(shown.failure, bool(shown.circuit), world)
    assert ending
    first = next(ending.differences())
    if first.code == "goal.forbidden":
        return Cause("forbidden", detail=str(first.values["name"]))
    if first.code != "goal.by_hand" and not any(
        each.actions or each.failure for each in result.worlds
    ):
        return Cause("nothing")
    return Cause(_of_difference(first.code, ending), world)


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
    if failure.kind == "NameError" and "name" in failure.message.values:
        return Cause("name", detail=shortened(failure.message.values["name"], _LONGEST_DETAIL))
    return Cause("other_error", world, shortened(failure.kind, _LONGEST_DETAIL))


def _of_difference(code: str, ending: Ending) -> str:
    goal = ending.puzzle.goals[ending.number]
    if code.startswith("goal.trail"):
        return "trail"
    if goal and code in ("goal.place", "goal.column", "goal.row", "goal.flag"):
        return _near_miss(ending, goal) or _BY_DIFFERENCE[code]
    if goal and code in ("goal.beepers", "goal.paint") and _missed_last_corner(ending, goal):
        return "last_corner"
    if goal and code == "goal.beepers":
        found, wanted = ending.world.beepers, goal.scene.beepers
        is_over = {found[at] > wanted[at] for at in goal.beeper_corners if found[at] != wanted[at]}
        return (
            "beepers"
            if len(is_over) > 1
            else "too_many_beepers"
            if any(is_over)
            else "too_few_beepers"
        )
    return _BY_DIFFERENCE.get(code, "goal")


def _near_miss(ending: Ending, goal: Goal) -> str | None:
    world = ending.world
    if goal.scene.at not in world.layout.reachable(world.at):
        return None
    ahead, behind = (world.layout.neighbor(world.at, world.direction ^ turn) for turn in (0, 2))
    return {ahead: "one_short", behind: "one_too_far"}.get(goal.scene.at)


def _missed_last_corner(ending: Ending, goal: Goal) -> bool:
    """All is done but at the far end of the work, where Karel stands and has touched nothing."""
    world, start, wanted = ending.world, ending.puzzle.starts[ending.number], goal.scene
    here = world.at
    if sum(1 for _ in ending.differences()) > 1 or (here == start.at and world.moves):
        return False
    if (world.beepers[here], world.paint[here]) != (start.beepers[here], start.paint[here]):
        return False
    work = [
        at
        for at in range(len(start.beepers))
        if (wanted.beepers[at], wanted.paint[at]) != (start.beepers[at], start.paint[at])
    ]
    if work == [here]:
        return len(world.layout.reachable(here)) <= 1
    return here in work[:1] + work[-1:] and not world.layout.is_open(here, world.direction)
