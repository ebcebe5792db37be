"""From a job to its result, with no thread, process, click or Pillow. A browser calls `play`."""

import os
from collections.abc import Callable
from contextlib import suppress

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.challenge import challenge_study
from karel_sim.check import board_warnings, sheet_problems, stack_study
from karel_sim.coach import hint_study
from karel_sim.explain import steps_study
from karel_sim.judge import Verdict
from karel_sim.result import Result
from karel_sim.run import Audience, Job, Machine, Recording, Rerun, Stop, run_worlds
from karel_sim.source import Program

__all__ = ["Audience", "Job", "Machine", "perform", "play"]

# Fills a recording: here, or in another process.
Performer = Callable[[Recording], None]


def play(job: Job, where: Machine | Performer, audience: Audience | None = None) -> Result:
    """Run a program, and judge what it did. Raises InputError for a job that cannot be done."""
    if job.seed is None and isinstance(job.program, Program):
        job = job._replace(seed=int.from_bytes(os.urandom(4)))
    # The program never has this copy, so it cannot change the rules that it is judged by.
    puzzle = job.puzzle.build() if job.puzzle else None
    recording = Recording(job, audience)
    require_world(recording)
    if isinstance(where, Machine):
        perform(recording, where)
    else:
        where(recording)
    require_world(recording)
    result = Result(recording, puzzle or (recording.puzzle.build() if recording.puzzle else None))
    result.notes += _board_notes(recording)
    return result


def perform(recording: Recording, machine: Machine) -> None:
    """The verdict comes from one plain run. Whatever needs probes runs the program again."""
    run_worlds(recording, machine)
    # A person at a breakpoint would meet it again in each study.
    if not isinstance(recording.job.program, Program) or not machine.wall_clock:
        return
    studies = _studies(recording)
    if studies:
        puzzle = recording.puzzle.build_to_play() if recording.puzzle else None
        rerun = Rerun(recording, machine, puzzle)
        for name, study in studies.items():
            # Probes can meet code too odd or too deep for them. That costs only their finding.
            with suppress(RecursionError, MemoryError, Stop):
                recording.studied(name, study(rerun))


def _studies(recording: Recording) -> dict[str, Callable[[Rerun], object]]:
    job = recording.job
    studies: dict[str, Callable[[Rerun], object]] = {}
    if _needs_challenge_checked(recording):
        studies["challenge"] = challenge_study
    if job.for_board and recording.worlds[0].trace is not None:
        studies["stack"] = stack_study
    if job.hint:
        studies["hint"] = hint_study
    if job.steps:
        studies["steps"] = steps_study
    return studies


def _needs_challenge_checked(recording: Recording) -> bool:
    if not (recording.puzzle and recording.puzzle.data.get("challenge")):
        return False
    puzzle = recording.puzzle.build_to_play()
    return bool(puzzle.challenge) and Verdict(recording, puzzle).passed


def require_world(recording: Recording) -> None:
    if recording.job.world is not None and recording.puzzle:
        total = 1 + len(recording.puzzle.data.get("more_worlds") or ())
        if not 0 <= recording.job.world < total:
            raise InputError(Message("run.no_world", number=recording.job.world + 1, count=total))


def _board_notes(recording: Recording) -> list[Message]:
    program, played = recording.job.program, recording.puzzle
    # Until it starts at all, what a board would make of it is only noise.
    if not (recording.job.for_board and played and recording.worlds[0].trace is not None):
        return []
    notes = board_warnings(program) if isinstance(program, Program) else []
    return notes + sheet_problems(played.data.get("theme"), played.source)
