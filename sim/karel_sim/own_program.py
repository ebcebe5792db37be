"""Runs a program that its user trusts, with the keyboard and the files of this computer."""

import time
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from karel_sim.board import require_board
from karel_sim.core import play
from karel_sim.formats import PuzzleFile, open_puzzle
from karel_sim.laptop import Terminal, laptop
from karel_sim.process import DEFAULT_MEMORY, Confinement, perform_apart
from karel_sim.result import Result
from karel_sim.run import Audience, Job, Limits
from karel_sim.source import Program, load_program

if TYPE_CHECKING:
    from PIL.Image import Image

GivenPuzzle = str | int | PathLike[str] | dict[str, Any] | PuzzleFile


def run_program(
    program: str | PathLike[str] | Program | Callable[[], object],
    puzzle: GivenPuzzle | None = None,
    board: str = "pyportal",
    *,
    max_actions: int | None = None,
    timeout: float | None = None,
    world: int | None = None,
    steps: bool = False,
    hint: bool = False,
    seed: int | None = None,
    for_board: bool = True,
    stack_bytes: int | None = None,
    folder: str | PathLike[str] | None = None,
    memory: int | None = None,
    apart: bool = True,
    under_debugger: bool = False,
    audience: Audience | None = None,
) -> Result:
    """Run a program's file, or a function that uses Karel's commands, on each world of a puzzle.

    `puzzle` overrides the one that the program names. A file that is missing or broken, or an
    unknown board, raises `karel.engine.errors.InputError`.

    `world` picks one, counted from 1. `steps` records each step for the debugger, `hint` asks the
    coach, and `seed` seeds `random`. `for_board` adds warnings about what a board would do
    differently, one with `stack_bytes` for its calls.

    A file runs in a process of its own with `memory` megabytes, unless `apart` is false. With a
    `folder` it works there and has no keyboard. `audience` follows the run as it happens.
    `under_debugger` runs it here, once and with no time limit, so that breakpoints stop it.
    """
    require_board(board)
    if not (callable(program) or isinstance(program, Program)):
        program = load_program(Path(program))
    if puzzle is not None:
        puzzle = given_puzzle(puzzle, program.path.parent if isinstance(program, Program) else None)
    chosen: dict[str, Any] = {"max_actions": max_actions, "timeout": timeout}
    limits = Limits(**{name: value for name, value in chosen.items() if value is not None})
    number = None if world is None else world - 1
    job = Job(
        program, puzzle, limits, board, number, steps, seed, for_board, stack_bytes, hint=hint
    )
    audience = audience or (Audience() if folder else Terminal())
    if apart and not under_debugger and isinstance(program, Program):
        confinement = Confinement(memory or DEFAULT_MEMORY, str(folder) if folder else None)
        result = play(job, partial(perform_apart, confinement=confinement), audience)
    else:
        result = play(job, laptop(time.thread_time, under_debugger), audience)
    result.camera = photograph
    return result


def given_puzzle(puzzle: GivenPuzzle, beside: Path | None = None) -> PuzzleFile:
    if isinstance(puzzle, dict):
        return PuzzleFile(puzzle, "")
    if isinstance(puzzle, PuzzleFile):
        return puzzle
    return open_puzzle(puzzle if isinstance(puzzle, int) else Path(puzzle), beside)


def photograph(result: Result) -> "Image":
    from karel_sim.pictures import screenshot  # Blinka and Pillow are slow to load.

    return screenshot(result.final, result.board_id)
