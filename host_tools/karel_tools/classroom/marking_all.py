"""Marks every submission of a class in the sandbox, several at a time."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

from karel.engine.errors import InputError
from karel_sim.sandbox import run_sealed
from karel_tools.grading.grades import Student
from karel_tools.grading.intake.submission import Submission
from karel_tools.grading.marking import Outcome, Run
from karel_tools.grading.pipeline import Grading, answered

# On Windows, Ctrl-C cannot break a wait that has no time limit.
_SECONDS_BETWEEN_LOOKS = 0.2


class Terms(NamedTuple):
    """The limits that each run is held to."""

    max_actions: int
    timeout: float
    memory: int


class _CalledOff(Exception):
    pass


def mark_all(
    grading: Grading, terms: Terms, jobs: int, on_student: Callable[[Student], None]
) -> list[Student]:
    """In order. After Ctrl-C, those that were done. `on_student` is called by one at a time."""
    stop, one_at_a_time = threading.Event(), threading.Lock()

    def watch() -> None:
        if stop.is_set():
            raise _CalledOff

    def sealed(run: Run) -> Outcome:
        watch()
        try:
            return run_sealed(**run._asdict(), **terms._asdict(), watch=watch)
        except InputError as error:
            return error.message

    def mark(submission: Submission) -> Student:
        student = answered(grading.mark(submission), sealed)
        with one_at_a_time:
            on_student(student)
        return student

    futures: list[Future[Student]] = []
    executor = ThreadPoolExecutor(jobs)
    try:
        with suppress(KeyboardInterrupt):
            futures.extend(executor.submit(mark, each) for each in grading.submissions)
            for future in futures:
                while not future.done():
                    wait([future], _SECONDS_BETWEEN_LOOKS)
                future.result()
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)
    return [each.result() for each in futures if not (each.cancelled() or each.exception())]
