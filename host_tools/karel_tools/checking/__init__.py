"""Finds what is wrong with a puzzle: in its format, in its goals, or for a board."""

from collections.abc import Iterator
from typing import Any

from karel.engine.ending import SOLVED, Ending
from karel.engine.puzzle import Puzzle
from karel.loader import inspect_puzzle
from karel.messages import Message
from karel_tools.checking.board_size import size_warnings
from karel_tools.checking.changed_walls import changed_walls
from karel_tools.checking.obstacles import obstacles


def check_puzzle(data: Any, source: str = "") -> tuple[list[Message], list[Message]]:
    """Every problem and every warning. Each has the values `file`, `path` and `what`."""
    puzzle, problems = inspect_puzzle(data, source)
    faults, doubts = list(_goal_faults(data, puzzle, bool(problems))), []
    if not problems:
        if _is_solved_at_the_start(puzzle):
            faults.append(("goal", Message("check.already_met")))
        doubts = [("input.world", warning) for warning in size_warnings(data, puzzle)]
        paths = [prefix + "goal" for prefix, _ in _pairs(data)]
        doubts += [(paths[each], Message("check.no_goal")) for each in worlds_without_goal(puzzle)]
    return problems + _placed(faults, source), puzzle.warnings + _placed(doubts, source)


def _goal_faults(data: Any, puzzle: Puzzle, is_broken: bool) -> Iterator[tuple[str, Message]]:
    if not puzzle.starts:
        return
    for number, (prefix, pair) in enumerate(_pairs(data)):
        loaded = puzzle
        if is_broken:
            # A half-read world would give false alarms, but its sound neighbours can be judged.
            loaded, problems = inspect_puzzle(pair)
            if problems:
                continue
            number = 0
        start, goal = loaded.starts[number], loaded.goals[number]
        for path, what in changed_walls(start.layout, pair.get("goal") or {}):
            yield prefix + path, what
        for what in obstacles(start, goal, puzzle.rules):
            yield prefix + "goal", what


def _pairs(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    yield "", data
    more = data.get("more_worlds")
    for index, pair in enumerate(more if isinstance(more, list) else []):
        yield f"more_worlds[{index}].", pair


def worlds_without_goal(puzzle: Puzzle) -> list[int]:
    """Where any program that ends passes. The first world is 0."""
    goals = enumerate(puzzle.goals)
    return [number for number, goal in goals if goal is None and not puzzle.rules.trail]


def _is_solved_at_the_start(puzzle: Puzzle) -> bool:
    endings = [Ending(puzzle, number, start) for number, start in enumerate(puzzle.starts)]
    return all(end.passed for end in endings) and any(end.status == SOLVED for end in endings)


def _placed(notes: list[tuple[str, Message]], source: str) -> list[Message]:
    code = "puzzle.in_file" if source else "puzzle.at"
    return [Message(code, file=source, path=path, what=what) for path, what in notes]
