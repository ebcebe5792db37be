"""Runs a program sealed, in a fresh instance."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from karel.engine.errors import InputError
from karel_sim.board import require_board
from karel_sim.formats import PuzzleFile
from karel_sim.own_program import photograph
from karel_sim.relay import SealedRun
from karel_sim.result import Result
from karel_sim.run import DEFAULT_MAX_ACTIONS, DEFAULT_MEMORY, DEFAULT_TIMEOUT, Job, Limits
from karel_sim.sandbox.building import prepare_sandbox
from karel_sim.sandbox.instance import Instance
from karel_sim.sandbox.own_files import imported_modules
from karel_sim.source import Program


def run_sealed(
    program: Program,
    puzzle: PuzzleFile | None,
    files: Mapping[str, bytes],
    board: str = "pyportal",
    *,
    max_actions: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    world: int | None = None,
    steps: bool = False,
    hint: bool = False,
    seed: int | None = None,
    stack_bytes: int | None = None,
    watch: Callable[[], None] = lambda: None,
) -> Result:
    """As `run_program`. `files` are all that the program finds beside it, by relative path.

    Several threads may call it at once. What a hidden world's result says may tell of that world.
    `watch` is called many times a second, and may raise an exception to call the run off.
    """
    require_board(board)
    limits = Limits(max_actions or DEFAULT_MAX_ACTIONS, timeout or DEFAULT_TIMEOUT)
    number = None if world is None else world - 1
    job = Job(program, puzzle, limits, board, number, steps, seed, stack_bytes=stack_bytes)
    run = SealedRun(job._replace(files=files, hint=hint))
    beside = {**files, program.path.name: program.source.encode()}
    for request in run.requests():
        with Instance(request, beside, memory or DEFAULT_MEMORY, watch) as instance:
            run.follow(instance)
    result = run.result()
    result.camera = photograph
    return result


def run_unasked(program: Program, puzzle: PuzzleFile | None, **options: Any) -> Result | None:
    """For a command whose job is not to run a program. None where there can be no sandbox."""
    try:
        prepare_sandbox(lambda line: print(line, file=sys.stderr))
    except InputError:
        return None
    return run_sealed(program, puzzle, imported_modules(program), **options)
