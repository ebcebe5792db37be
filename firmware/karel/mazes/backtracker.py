"""Recursive backtracking, on a stack of its own: a board's holds only a few dozen calls."""

from karel.engine.layout import OPEN
from karel.mazes.dice import Dice
from karel.mazes.plot import Plot


def step_choices(steps: "tuple[int, ...]") -> "list[tuple[int, ...]]":
    """For each mask of four direction bits, the steps that it allows."""
    return [tuple(steps[way] for way in range(4) if mask >> way & 1) for mask in range(16)]


def carve(plot: Plot, seed: int) -> None:
    roll = Dice(seed).roll
    tiles, fresh = plot.tiles, plot.cell_map()
    choices = step_choices(plot.steps)
    down = 2 * plot.columns
    at = plot.cell(roll(plot.width), roll(plot.height))
    fresh[at] = 0
    forks: list[int] = []  # Only a cell that had another way left is worth coming back to.
    while True:
        mask = fresh[at + 2] + 2 * fresh[at - down] + 4 * fresh[at - 2] + 8 * fresh[at + down]
        if not mask:
            if not forks:
                return
            at = forks.pop()
            continue
        steps = choices[mask]
        if len(steps) == 1:
            step = steps[0]
        else:
            step = steps[roll(len(steps))]
            forks.append(at)
        tiles[at + step] = OPEN
        at += 2 * step
        fresh[at] = 0
