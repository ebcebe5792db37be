"""Records a puzzle's goals from where a solution ends."""

from collections.abc import Collection
from copy import deepcopy
from pathlib import Path
from typing import Any

from karel.engine.layout import BEEPER, OPEN
from karel_sim import run_program
from karel_sim.formats import PuzzleFile
from karel_sim.judge import WorldResult
from karel_sim.result import Result

Data = dict[str, Any]

PARTS = ("beepers", "colors", "position", "direction")

_RECORDED = ("karel", "world", "beeper_counts", "colors", "flag")


def pairs(data: Data) -> list[Data]:
    """Each world's {"input", "goal"}, as part of the data itself."""
    more = data.get("more_worlds")
    return (
        [data, *(pair for pair in more if isinstance(pair, dict))]
        if isinstance(more, list)
        else [data]
    )


def play_solution(data: Data, source: str, solution: Path, **limits: Any) -> Result:
    """Of the old goals, which may no longer fit their worlds, only the flag must be met."""
    bare = deepcopy(data)
    for pair in pairs(bare):
        old = pair.pop("goal", None)
        if isinstance(old, dict) and old.get("flag") is True:
            pair["goal"] = {"flag": True}
    puzzle = PuzzleFile(bare, source)
    return run_program(solution, puzzle, for_board=False, folder=Path.cwd(), **limits)


def moved_by_hand(end: WorldResult) -> bool:
    """Where such a solution ends says nothing of where Karel's commands can lead."""
    return bool(end.world and end.world.changed_by_hand)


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
