"""A result as text: the verdict, the reasons, and Karel's world beside the goal."""

import unicodedata
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from karel.engine.colors import PAINTS
from karel.engine.ending import Ending
from karel.engine.layout import FLAG, SHARK
from karel.engine.puzzle import Goal, Puzzle, in_language
from karel.engine.world import World
from karel.messages import language, say
from karel.play.ascii_art import ARROWS, PAINT_SIGNS, draw
from karel_sim.judge.judging import Verdict
from karel_sim.judge.world_result import WorldResult

PLAIN, TITLE, GOOD, BAD, WARNING = "plain", "title", "good", "bad", "warning"

_MOST_REASONS = 12
_MOST_COLUMNS, _MOST_ROWS = 31, 31
_GAP = "    "

Window = tuple[int, int, int, int]


class TonedLine(NamedTuple):
    text: str
    tone: str = PLAIN


def report(result: Verdict, width: int = 100, with_pictures: bool = True) -> Iterator[TonedLine]:
    """`width` is the console's, in characters."""
    shown = result.shown
    if result.puzzle and (title := in_language(result.puzzle.title, language())):
        yield TonedLine(title, TITLE)
    if shown.ending and with_pictures:
        yield from map(TonedLine, _pictures(shown, shown.ending, width))
        yield TonedLine("")
    said = set()
    for world in result.worlds:
        yield TonedLine(str(world.headline()), GOOD if world.passed else BAD)
        reasons = _reasons(world)
        for index, reason in enumerate(reasons if world is shown else reasons[:1]):
            said.add(reason)
            yield from (TonedLine(f"  {part}") for part in reason.split("\n"))
            if index == 0 and world is shown and world.failure and world.faulty_line:
                yield TonedLine(f"    {world.failure.line} | {world.faulty_line}")
    if len(result.worlds) > 1:
        passed = sum(world.passed for world in result.worlds)
        tally = say("run.tally", passed=passed, total=len(result.worlds))
        yield TonedLine(tally, GOOD if result.passed else BAD)
    if result.passed and result.challenge:
        yield TonedLine(
            say("run.challenge_met" if result.challenge.met else "run.challenge"),
            GOOD if result.challenge.met else TITLE,
        )
        yield from (TonedLine(f"  {sentence}") for sentence in result.challenge.missing)
    for warning in result.warnings:
        if not any(reason and warning.endswith(reason) for reason in said):
            yield TonedLine(say("run.warning", what=warning), WARNING)


def _reasons(world: WorldResult) -> list[str]:
    first = [str(reason) for reason in world.reasons(_MOST_REASONS)]
    if len(first) < _MOST_REASONS or not world.ending:
        return first
    more = sum(1 for _ in world.ending.differences()) - len(first)
    return [*first, say("run.more", count=more)] if more else first


def _pictures(result: WorldResult, ending: Ending, width: int) -> Iterator[str]:
    world, goal = ending.world, ending.puzzle.goals[ending.number]
    wrong = [] if result.failure else result.wrong_corners()
    window = _window(world, wrong[0] if wrong else world.at)
    total = len(ending.puzzle.starts)
    name = say("run.world_of", number=ending.number + 1) if total > 1 else say("run.world")
    left = [name, *draw(world, circled={*wrong, *result.circuit}, window=window)]
    right = [] if result.passed or not goal else _goal_picture(goal, window)
    yield from _side_by_side(left, right, width)
    marks = "wrong" if wrong else "circuit" if result.circuit else None
    yield from _legend(world, goal if right else None, window, marks)


def start_beside_goal(puzzle: Puzzle, width: int, number: int = 0) -> Iterator[str]:
    """A world before any program has run."""
    start, goal = puzzle.starts[number], puzzle.goals[number]
    window = _window(start, start.at)
    right = _goal_picture(goal, window) if goal else []
    yield from _side_by_side([say("run.world"), *draw(start, window=window)], right, width)
    yield from _legend(start, goal, window, None)


def _side_by_side(left: list[str], right: list[str], width: int) -> Iterator[str]:
    span = max(map(_columns, left))
    if right and span + len(_GAP) + max(map(_columns, right)) <= width:
        for ours, theirs in zip_longest(left, right, fillvalue=""):
            yield (ours + " " * (span - _columns(ours)) + _GAP + theirs).rstrip()
    else:
        yield from left + right


def _goal_picture(goal: Goal, window: Window) -> list[str]:
    """A goal that asks only for the flag would repeat the picture, and tell nothing."""
    is_placed = goal.x is not None and goal.y is not None
    if not (is_placed or goal.beeper_corners or goal.checks_paint):
        return []
    sign = "" if not is_placed else "K" if goal.direction is None else ARROWS[goal.direction]
    return [say("run.goal"), *draw(goal.scene, sign, window=window)]


def _window(world: World, center: int) -> Window:
    left, bottom, width, height = world.layout.bounds()
    x, y = world.layout.xy(center)
    columns, rows = min(width, _MOST_COLUMNS), min(height, _MOST_ROWS)
    first_x = max(left, min(x - columns // 2, left + width - columns))
    first_y = max(bottom, min(y - rows // 2, bottom + height - rows))
    return first_x, first_y, columns, rows


def _legend(world: World, goal: Goal | None, window: Window, marks: str | None) -> Iterator[str]:
    worlds = [world, goal.scene] if goal else [world]
    tiles = worlds[0].layout.tiles
    keys = {
        "karel": True,
        "any_way": goal and None not in (goal.x, goal.y) and goal.direction is None,
        "beepers": any(any(world.beepers) for world in worlds),
        "flag": FLAG in tiles,
        "shark": SHARK in tiles,
        "trail": any(worlds[0].marked),
        marks: bool(marks),
    }
    paints = sorted({code for world in worlds for code in world.paint} - {0})
    entries = [say(f"run.key_{key}") for key, is_used in keys.items() if is_used]
    entries += [f"{PAINT_SIGNS[code]} {say('word.' + PAINTS[code])}" for code in paints]
    yield "   ".join(entries)
    if window != worlds[0].layout.bounds():
        yield say("run.cropped")


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)
