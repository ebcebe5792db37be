"""Finds what is wrong with a puzzle: in its format, in its goals, or for a board."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from karel.engine.ending import SOLVED, Ending
from karel.engine.errors import InputError
from karel.engine.layout import EAST, FLAG, NORTH, SOLID, Layout
from karel.engine.puzzle import THEMES, Puzzle
from karel.loader import KEYS, RULE_KEYS, TEACHING_KEYS, inspect_puzzle, numbered_worlds
from karel.loader.checker import Checker
from karel.loader.teaching import CHALLENGE_KEYS
from karel.loader.worlds import GOAL_KEYS, read_grid, read_walls
from karel.messages import Message
from karel.screen.bmp import BmpFile
from karel_sim.check.solvable import about_corners, obstacles
from karel_sim.formats import for_pupils

_SKILL_NEEDS = {
    "parameter": "function",
    "return": "function",
    "recursion": "function",
    "else": "if",
}

# What a board with 192 KB has left beside CircuitPython, Karel and its screen.
SPARE_BYTES = 64 * 1024
BLOCK_BYTES = 16  # A board's heap is handed out in blocks.
WORD_BYTES = 4
CORNER_BYTES = 8  # The tiles, walls, beepers and paint of a start and its goal.
WORLD_BYTES = 640


def check_puzzle(data: Any, source: str = "") -> tuple[list[Message], list[Message]]:
    """Every problem and every warning. Each has the values `file`, `path` and `what`."""
    puzzle, problems = inspect_puzzle(data, source)
    faults, doubts = list(_goal_faults(data, puzzle, bool(problems))), []
    if not problems:
        try:
            for_pupils(data, source)
        except InputError as error:
            return [error.message], puzzle.warnings
        if _is_solved_at_the_start(puzzle):
            faults.append(("goal", Message("check.already_met")))
        doubts = [("input.world", warning) for warning in _size_warnings(data, puzzle)]
        paths = [prefix + "goal" for prefix, _ in numbered_worlds(data)]
        doubts += [(paths[each], Message("check.no_goal")) for each in worlds_without_goal(puzzle)]
        doubts += _rule_doubts(puzzle)
    return problems + _placed(faults, source), puzzle.warnings + _placed(doubts, source)


def unsoundness(data: dict[str, Any], source: str = "") -> list[Message]:
    """Why marks on this puzzle would mean nothing: any program passes, or none can.

    A key that is nearly a known one counts too, or any that sets something and is not a remark,
    since what it was to say is not in force.
    """
    puzzle, problems = inspect_puzzle(data, source)
    if problems:
        return problems
    try:
        for_pupils(data, source)
    except InputError as error:
        return [error.message]
    paths = [prefix + "goal" for prefix, _ in numbered_worlds(data)]
    faults = [(paths[each], Message("check.no_goal")) for each in worlds_without_goal(puzzle)]
    for path, start, goal in zip(paths, puzzle.starts, puzzle.goals, strict=True):
        faults += [(path, what) for what in obstacles(start, goal, puzzle.rules)]
    if not faults and _is_solved_at_the_start(puzzle):
        faults.append(("goal", Message("check.already_met")))
    lost = set(_unknown_settings(data))
    keys = [w for w in puzzle.warnings if _is_of_a_misspelt_key(w) or w.values.get("path") in lost]
    return [*keys, *_placed(faults, source)]


def _unknown_settings(data: dict[str, Any]) -> Iterator[str]:
    """The paths of what looks like a part of a goal, a rule, a challenge or a further world."""
    parts: list[tuple[str, Any, tuple[str, ...]]] = [("rules.", data.get("rules"), RULE_KEYS)]
    parts += [("challenge.", data.get("challenge"), CHALLENGE_KEYS)]
    parts += [(at + "goal.", world.get("goal"), GOAL_KEYS) for at, world in numbered_worlds(data)]
    for prefix, part, known in parts:
        for key, value in part.items() if isinstance(part, dict) else ():
            if key not in known and not isinstance(value, str):
                yield prefix + key
    for key in data.keys() - KEYS:
        items = data[key] if isinstance(data[key], list) else [data[key]]
        if any(isinstance(each, dict) and "input" in each for each in items):
            yield key


def _is_of_a_misspelt_key(warning: Message) -> bool:
    what = warning.values.get("what")
    return isinstance(what, Message) and what.code == "puzzle.key_near"


def _goal_faults(data: Any, puzzle: Puzzle, is_broken: bool) -> Iterator[tuple[str, Message]]:
    if not puzzle.starts:
        return
    for number, (prefix, pair) in enumerate(numbered_worlds(data)):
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


def _rule_doubts(puzzle: Puzzle) -> Iterator[tuple[str, Message]]:
    if puzzle.rules.stop_on_flag and not any(FLAG in each.layout.tiles for each in puzzle.starts):
        yield "rules.stop_on_flag", Message("check.no_flag_to_stop_on")
    challenge = puzzle.challenge or {"use": (), "avoid": ()}
    for used, needed in _SKILL_NEEDS.items():
        if used in challenge["use"] and needed in challenge["avoid"]:
            yield "challenge", Message("check.skill_needs", used=used, needed=needed)


def as_on_a_board(data: dict[str, Any], source: str = "") -> dict[str, Any]:
    """Without what pupils must not see, and what no board shows but would spend memory on."""
    return {
        key: value for key, value in for_pupils(data, source).items() if key not in TEACHING_KEYS
    }


def worlds_without_goal(puzzle: Puzzle) -> list[int]:
    """Where any program that ends passes. The first world is 0."""
    goals = enumerate(puzzle.goals)
    return [number for number, goal in goals if goal is None and not puzzle.rules.trail]


def sheet_problems(theme: object, puzzle_file: str | Path) -> list[Message]:
    """Why a board cannot draw with the author's own sprite sheet. Its own reader decides."""
    if not isinstance(theme, str) or not theme or theme.lower() in THEMES:
        return []
    try:
        with (Path(puzzle_file).parent / theme.replace("\\", "/")).open("rb") as file:
            BmpFile(file)
    except InputError as error:
        return [Message("check.bad_sheet", file=puzzle_file, name=theme, why=error.message)]
    except (OSError, ValueError):
        return [Message("check.no_sheet", file=puzzle_file, name=theme)]
    return []


def _is_solved_at_the_start(puzzle: Puzzle) -> bool:
    endings = [Ending(puzzle, number, start) for number, start in enumerate(puzzle.starts)]
    return all(end.passed for end in endings) and any(end.status == SOLVED for end in endings)


def _placed(notes: list[tuple[str, Message]], source: str) -> list[Message]:
    code = "puzzle.in_file" if source else "puzzle.at"
    return [Message(code, file=source, path=path, what=what) for path, what in notes]


def changed_walls(start: Layout, goal: dict[str, Any]) -> Iterator[tuple[str, Message]]:
    """The path and message for each kind of wall that differs. The goal must be well formed."""
    check = Checker("", [])
    drawn = read_grid(check, goal.get("world"), "")
    if drawn:
        pairs = enumerate(zip(start.tiles, drawn.layout.tiles, strict=True))
        corners = [corner for corner, (old, new) in pairs if (old in SOLID) != (new in SOLID)]
        if corners:
            yield "goal.world", about_corners("check.changed_tiles", start, corners)
    if goal.get("walls") is not None:
        walled = Layout(start.width, start.tiles)
        read_walls(check, goal["walls"], "", walled)
        corners = [at for at in range(len(start.tiles)) if _way_differs(start, walled, at)]
        if corners:
            yield "goal.walls", about_corners("check.changed_walls", start, corners)


def _way_differs(first: Layout, second: Layout, corner: int) -> bool:
    # A thin wall on the world's edge blocks nothing new, so only open ways are compared.
    return any(first.is_open(corner, way) != second.is_open(corner, way) for way in (EAST, NORTH))


def _size_warnings(data: Any, puzzle: Puzzle) -> Iterator[Message]:
    needed = heap_bytes(data, puzzle)
    if needed > SPARE_BYTES:
        yield Message("check.too_large", needed=-(-needed // 1024), spare=SPARE_BYTES // 1024)


def heap_bytes(data: Any, puzzle: Puzzle) -> int:
    """The peak while loading, when the parsed JSON and the worlds built from it both exist."""
    shown = [
        start for start, hidden in zip(puzzle.starts, puzzle.hidden, strict=True) if not hidden
    ]
    corners = sum(len(start.layout.tiles) for start in shown)
    return _parsed_bytes(as_on_a_board(data)) + corners * CORNER_BYTES + len(shown) * WORLD_BYTES


def _parsed_bytes(data: Any) -> int:
    total, waiting = 0, [data]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            total += _object_bytes(len(value.encode(errors="replace")) + 1)
        elif isinstance(value, list):
            # A list doubles its room as it grows.
            total += _object_bytes(WORD_BYTES << max(len(value) - 1, 3).bit_length())
            waiting += value
        elif isinstance(value, dict):
            total += _object_bytes(2 * WORD_BYTES * len(value))
            waiting += [*value, *value.values()]
    return total


def _object_bytes(contents: int) -> int:
    return BLOCK_BYTES + -(-contents // BLOCK_BYTES) * BLOCK_BYTES
