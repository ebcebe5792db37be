"""Judges a world against its goal and the puzzle's rules."""

from karel.engine.colors import PAINTS
from karel.engine.layout import FLAG
from karel.engine.puzzle import Goal, Puzzle
from karel.engine.world import INFINITE, World, direction_word
from karel.messages import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator


def differences(puzzle: Puzzle, number: int, world: World) -> "Iterator[Message]":
    """Every broken rule, then every difference from the goal, one at a time to spare a board.

    A message about a corner has the values `x` and `y`.
    """
    yield from broken_rules(puzzle, number, world)
    goal = puzzle.goals[number]
    if goal:
        yield from goal_differences(goal, world)


def broken_rules(puzzle: Puzzle, number: int, world: World) -> "Iterator[Message]":
    rules = puzzle.rules
    if world.changed_by_hand and puzzle.goals[number]:
        yield Message("goal.by_hand")
    for name in world.forbidden_used:
        yield Message("goal.forbidden", name=name)
    if rules.max_actions is not None and world.actions > rules.max_actions:
        yield Message("goal.max_actions", count=world.actions, wanted=rules.max_actions)
    if rules.avoid_sharks and world.shark_met >= 0:
        yield _about(world, world.shark_met, "goal.shark")
    if rules.trail:
        yield from _trail_faults(world, puzzle.starts[number].at)


def _trail_faults(world: World, start: int) -> "Iterator[Message]":
    trail, layout = world.trail, world.layout
    if not trail or trail[0] != start:
        yield _about(world, start, "goal.trail_start")
    for index in range(1, len(trail)):
        if trail[index] not in layout.reachable(trail[index - 1]):
            yield _about(world, trail[index], "goal.trail_gap")
    if trail and FLAG not in [layout.tiles[at] for at in trail[-1:] + layout.reachable(trail[-1])]:
        yield _about(world, trail[-1], "goal.trail_end")


def goal_differences(goal: Goal, world: World) -> "Iterator[Message]":
    x, y = world.layout.xy(world.at)
    if goal.x not in (None, x) or goal.y not in (None, y):
        code = "goal.row" if goal.x is None else "goal.column" if goal.y is None else "goal.place"
        yield Message(code, x=x, y=y, wanted_x=goal.x, wanted_y=goal.y)
    if goal.flag and not world.on_flag():
        yield Message("goal.flag", x=x, y=y)
    if goal.direction is not None and goal.direction != world.direction:
        found, wanted = direction_word(world.direction), direction_word(goal.direction)
        yield Message("goal.direction", x=x, y=y, found=found, wanted=wanted)
    if goal.bag is not None and goal.bag != world.bag:
        yield Message("goal.bag", found=_bag_word(world.bag), wanted=_bag_word(goal.bag))
    scene = goal.scene
    for at in goal.beeper_corners:
        if world.beepers[at] != scene.beepers[at]:
            count = world.beepers[at]
            yield _about(world, at, "goal.beepers", count=count, wanted=scene.beepers[at])
    if goal.checks_paint and world.paint != scene.paint:
        for at, paint in enumerate(world.paint):
            if paint != scene.paint[at]:
                found, wanted = _paint_word(paint), _paint_word(scene.paint[at])
                yield _about(world, at, "goal.paint", found=found, wanted=wanted)


def wrong_at(goal: Goal, world: World, at: int, counted: "Container[int]") -> bool:
    """Whether goal_differences would name this corner. `counted` is goal.beeper_corners."""
    if at in counted and world.beepers[at] != goal.scene.beepers[at]:
        return True
    return goal.checks_paint and world.paint[at] != goal.scene.paint[at]


def _about(world: World, corner: int, code: str, **values: object) -> Message:
    x, y = world.layout.xy(corner)
    return Message(code, x=x, y=y, **values)


def _bag_word(bag: int) -> Message:
    return Message("word.infinite") if bag == INFINITE else Message("word.beepers", count=bag)


def _paint_word(code: int) -> Message:
    return Message("word." + (PAINTS[code] or "unpainted"))
