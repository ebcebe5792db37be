"""Runs a program sealed, in a fresh instance."""

from collections.abc import Mapping

from karel_sim.board import require_board
from karel_sim.formats import PuzzleFile
from karel_sim.own_program import photograph
from karel_sim.relay import SealedRun
from karel_sim.result import Result
from karel_sim.run import DEFAULT_MAX_ACTIONS, DEFAULT_MEMORY, DEFAULT_TIMEOUT, Job, Limits
from karel_sim.sandbox.instance import Instance
from karel_sim.source import Program


def run_sealed(
    program: Program,
    puzzle: PuzzleFile,
    files: Mapping[str, bytes],
    board: str = "pyportal",
    *,
    max_actions: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    world: int | None = None,
    steps: bool = False,
    seed: int | None = None,
) -> Result:
    """As `run_program`. `files` are all that the program finds beside it, by relative path.

    Several threads may call it at once. What a hidden world's result says may tell of that world.
    """
    require_board(board)
    limits = Limits(max_actions or DEFAULT_MAX_ACTIONS, timeout or DEFAULT_TIMEOUT)
    number = None if world is None else world - 1
    run = SealedRun(Job(program, puzzle, limits, board, number, steps, seed, files=files))
    beside = {**files, program.path.name: program.source.encode()}
    for request in run.requests():
        with Instance(request, beside, memory or DEFAULT_MEMORY) as instance:
            run.follow(instance)
    result = run.result()
    result.camera = photograph
    return result
