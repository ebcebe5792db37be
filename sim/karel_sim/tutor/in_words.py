"""A world, its goal and each step of a run as sentences, for someone who cannot see the picture."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from karel.engine import actions
from karel.engine.colors import PAINTS
from karel.engine.layout import EAST, FLAG, NORTH, SHARK, SOLID, Layout
from karel.engine.puzzle import Goal, Puzzle
from karel.engine.vocabulary import COMMANDS
from karel.engine.world import INFINITE, World, direction_word
from karel.messages import Message, say
from karel_sim.judge import Replay
from karel_sim.result import Result

# An endless loop has a million steps, and the verdict comes after them.
MOST_STEPS = 500


def describe(puzzle: Puzzle, number: int = 0) -> list[str]:
    """One world, counted from 0, with its goal and the rules: all that the pictures show."""
    start, goal, total = puzzle.starts[number], puzzle.goals[number], len(puzzle.starts)
    return [
        *([say("describe.world_of", number=number + 1, total=total)] if total > 1 else []),
        *_size(start.layout),
        str(start.about(start.at, "describe.karel", direction=direction_word(start.direction))),
        say("describe.bag", bag=_bag(start.bag))
        if start.bag_limit or start.bag
        else say("describe.free_bag"),
        *_walls(start.layout),
        *_things(start),
        *([say("describe.keys", keys=_listed(start.keys))] if start.keys else []),
        *(_goal(goal) if goal and not goal.is_empty() else [say("describe.no_goal")]),
        *_rules(puzzle),
    ]


def _size(layout: Layout) -> Iterator[str]:
    left, bottom, width, height = layout.bounds()
    first = bottom * layout.width + left
    last = first + (height - 1) * layout.width + width - 1
    yield say(
        "describe.size",
        width=width,
        height=height,
        first=layout.corner_name(first),
        last=layout.corner_name(last),
    )
    yield say("describe.letters" if layout.lettered else "describe.numbers")


def _walls(layout: Layout) -> Iterator[str]:
    """By the open corners, since those are what a route is made of."""
    left, bottom, width, height = layout.bounds()
    rows = {
        y: [x for x in range(left, left + width) if layout.tiles[y * layout.width + x] not in SOLID]
        for y in reversed(range(bottom, bottom + height))
    }
    if all(len(row) == width for row in rows.values()):
        yield say("describe.all_open")
    else:
        yield say("describe.some_open")
        for y, row in rows.items():
            code = "describe.row" if row else "describe.closed_row"
            yield say(code, row=layout.row_name(y), columns=_listed(_stretches(layout, row)))
    for way, code in ((EAST, "describe.thin_east"), (NORTH, "describe.thin_north")):
        corners = range(len(layout.tiles))
        walled = [at for at in corners if layout.has_thin_wall(at, way)]
        if walled:
            yield say(code, corners=_named(layout, walled))


def _stretches(layout: Layout, columns: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(columns), lambda each: each[1] - each[0]):
        first, *rest = (layout.column_name(x) for _, x in run)
        yield say("describe.stretch", first=first, last=rest[-1]) if rest else first


def _things(world: World) -> Iterator[str]:
    layout = world.layout
    everywhere = range(len(layout.tiles))
    for tile, code in ((FLAG, "describe.flags"), (SHARK, "describe.sharks")):
        if corners := [at for at in everywhere if layout.tiles[at] == tile]:
            yield say(code, corners=_named(layout, corners), count=len(corners))
    piles = [at for at in everywhere if world.beepers[at]]
    yield from _piles(world, piles, "describe.piles") if piles else [say("describe.no_beepers")]
    yield from _paint(world, "describe.paint")


def _piles(world: World, corners: Iterable[int], code: str) -> Iterator[str]:
    for size, alike in _by_value(world.beepers, corners):
        beepers = Message("word.beepers", count=size)
        yield say(code, beepers=beepers, corners=_named(world.layout, alike), count=len(alike))


def _paint(world: World, code: str) -> Iterator[str]:
    painted = (at for at, paint in enumerate(world.paint) if paint)
    for paint, alike in _by_value(world.paint, painted):
        yield say(code, color=_color(paint), corners=_named(world.layout, alike))


def _by_value(values: Sequence[int], corners: Iterable[int]) -> list[tuple[int, list[int]]]:
    in_order = sorted(corners, key=values.__getitem__)
    return [(value, list(alike)) for value, alike in groupby(in_order, values.__getitem__)]


def _pose(goal: Goal) -> Iterator[str]:
    layout = goal.scene.layout
    if goal.x is not None and goal.y is not None:
        yield say("describe.end_at", corner=layout.corner_name(goal.y * layout.width + goal.x))
    elif goal.x is not None:
        yield say("describe.end_column", column=layout.column_name(goal.x))
    elif goal.y is not None:
        yield say("describe.end_row", row=layout.row_name(goal.y))
    elif not goal.flag:
        yield say("describe.end_anywhere")
    if goal.flag:
        yield say("describe.end_flag")
    if goal.direction is not None:
        yield say("describe.end_facing", direction=direction_word(goal.direction))


def _goal(goal: Goal) -> Iterator[str]:
    scene, layout = goal.scene, goal.scene.layout
    yield say("describe.goal")
    yield from _pose(goal)
    if goal.bag is not None:
        yield say("describe.end_bag", bag=_bag(goal.bag))
    if len(goal.beeper_corners) == len(layout.tiles):
        piles = [at for at in goal.beeper_corners if scene.beepers[at]]
        yield from _piles(scene, piles, "describe.end_piles")
        yield say("describe.end_no_other" if piles else "describe.end_no_beepers")
    else:
        yield from _piles(scene, goal.beeper_corners, "describe.end_piles")
    if goal.checks_paint:
        yield from _paint(scene, "describe.end_paint")
        yield say("describe.end_no_other_paint" if any(scene.paint) else "describe.end_no_paint")


def _rules(puzzle: Puzzle) -> Iterator[str]:
    rules = puzzle.rules
    if rules.max_actions is not None:
        yield say("describe.max_actions", count=rules.max_actions)
    if rules.forbid:
        yield say("describe.forbid", names=_listed(f"{name}()" for name in rules.forbid))
    for name in ("avoid_sharks", "trail", "stop_on_flag"):
        if getattr(rules, name):
            yield say(f"describe.{name}")


def terms_in_words(puzzle: Puzzle) -> list[str]:
    """What no picture of the first world shows: the bag, what its goal leaves free, the rules."""
    start, goal = puzzle.starts[0], puzzle.goals[0]
    terms = [say("describe.start_bag", bag=_bag(start.bag))] if start.bag_limit else []
    if goal:
        is_drawn_whole = None not in (goal.x, goal.y, goal.direction)
        terms += [] if is_drawn_whole else _pose(goal)
        terms += [] if goal.bag is None else [say("describe.end_bag", bag=_bag(goal.bag))]
        if 0 < len(goal.beeper_corners) < len(start.beepers):
            terms += _piles(goal.scene, goal.beeper_corners, "describe.end_piles")
            terms.append(say("describe.other_beepers_free"))
        elif not goal.beeper_corners and any(start.beepers):
            terms.append(say("describe.beepers_free"))
    return [*terms, *_rules(puzzle)]


def challenge_in_words(puzzle: Puzzle) -> str:
    """What the challenge asks, or "" if there is none."""
    if not (wanted := puzzle.challenge):
        return ""
    parts = [
        say(code, skills=_skills(wanted[key], f"{code}_pair"))
        for key, code in (("use", "describe.use"), ("avoid", "describe.avoid"))
        if wanted[key]
    ]
    if wanted["max_lines"]:
        parts.append(say("describe.max_lines", count=wanted["max_lines"]))
    return say("describe.challenge", what=" ".join(parts)) if parts else ""


def _skills(skills: list[str], joining: str) -> str:
    *most, last = (say(f"describe.skill_{skill}") for skill in skills)
    return say(joining, first=_listed(most), last=last) if most else last


def narrate(result: Result) -> Iterator[str]:
    """The world that the result shows, then its numbered steps. The verdict is not among them."""
    ending, trace = result.shown.ending, result.shown.trace
    if not ending:
        return
    yield from describe(ending.puzzle, ending.number)
    steps = narrate_world(ending.puzzle, ending.number, trace)
    for number, step in enumerate(islice(steps, MOST_STEPS), 1):
        yield say("describe.step", number=number, what=step)
    if len(trace) > MOST_STEPS:
        yield say("describe.more_steps", count=len(trace) - MOST_STEPS)
    code = "describe.ended" if trace else "describe.did_nothing"
    world = ending.world
    yield str(world.about(world.at, code, direction=direction_word(world.direction)))


def narrate_world(puzzle: Puzzle, number: int, trace: Iterable[int]) -> Iterator[str]:
    """One sentence for each entry of the trace."""
    replay = Replay(puzzle, number)
    for entry in replay.steps(trace):
        yield _step(puzzle, replay.world, entry & actions.KIND_MASK, entry >> actions.KIND_BITS)


def _step(puzzle: Puzzle, world: World, kind: int, value: int) -> str:
    if kind == actions.FORBIDDEN:
        return say("describe.did_forbidden", name=puzzle.rules.forbid[value])
    name = COMMANDS[kind] if kind < len(COMMANDS) else "by_hand"
    if kind == actions.TRY_MOVE:
        name = "move" if not world.was_stopped else "shark" if world.shark_ahead() else "bump"
    if name == "move" and world.on_flag():
        name = "reach_flag"
    elif name == "move" and world.beepers[world.at]:
        name = "reach_pile"
    values = {
        "direction": direction_word(world.direction),
        "beepers": Message("word.beepers", count=world.beepers[world.at]),
        "color": _color(world.paint[world.at]),
    }
    return str(world.about(world.at, f"describe.did_{name}", **values))


def _bag(bag: int) -> Message:
    return Message("word.infinite") if bag == INFINITE else Message("word.beepers", count=bag)


def _color(paint: int) -> Message:
    return Message("word." + (PAINTS[paint] or "unpainted"))


def _named(layout: Layout, corners: Iterable[int]) -> str:
    return _listed(map(layout.corner_name, corners))


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(parts)
