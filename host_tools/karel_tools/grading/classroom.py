"""Grades every submission of a class, several at a time, and keeps them in order."""

import queue
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.checking import worlds_without_goal
from karel_tools.grading.assignment import Assignment
from karel_tools.grading.grades import NOT_RUN, PASSING, Cause, ClassGrades, Grade, WorldGrade
from karel_tools.grading.intake.roster import Roster, Submission
from karel_tools.grading.intake.staging import Staged
from karel_tools.grading.processors import share_out
from karel_tools.grading.worker_loop import DEBUG, MARK
from karel_tools.grading.workers import Stopped, Worker

# Takes a submission's name and its debugger page, and gives the link to the page.
KeepPage = Callable[[str, str], str]


class Classroom:
    def __init__(self, roster: Roster, assignment: Assignment, keep_page: KeepPage | None) -> None:
        self._roster = roster
        self._assignment = assignment
        self._keep_page = keep_page
        self._puzzle = assignment.puzzle.build()
        self._waiting = iter(roster.submissions)
        self._lock = threading.Lock()
        self._grades: dict[str, Grade] = {}
        self._stop = threading.Event()
        # Each thread's last word: what went wrong, or None.
        self._endings: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()

    def grade(self, jobs: int, on_grade: Callable[[], None] = lambda: None) -> ClassGrades:
        """After Ctrl-C this gives the results so far."""
        count = min(jobs, len(self._roster.submissions))
        threads = [
            threading.Thread(target=self._work, args=[processor, on_grade])
            for processor in share_out(count)
        ]
        try:
            with suppress(KeyboardInterrupt):
                for thread in threads:
                    thread.start()
                self._wait_for(count)
        finally:
            self._stop.set()
            for thread in threads:
                while thread.is_alive():
                    with suppress(KeyboardInterrupt):
                        thread.join()
        return self._results()

    def _wait_for(self, threads: int) -> None:
        while threads:
            # On Windows, Ctrl-C cannot break a wait that has no time limit.
            with suppress(queue.Empty):
                if error := self._endings.get(timeout=0.2):
                    raise error
                threads -= 1

    def _results(self) -> ClassGrades:
        names = [submission.name for submission in self._roster.submissions]
        grades = [self._grades[name] for name in names if name in self._grades]
        not_graded = [name for name in names if name not in self._grades]
        warnings = [*self._puzzle.warnings, *self._roster.warnings]
        if free := [str(number + 1) for number in worlds_without_goal(self._puzzle)]:
            warnings.append(Message("grade.no_goal", worlds=", ".join(free)))
        if not_graded:
            warnings.append(Message("grade.interrupted", done=len(grades), total=len(names)))
        return ClassGrades(self._puzzle, grades, warnings, not_graded)

    def _work(self, processor: int | None, on_grade: Callable[[], None]) -> None:
        try:
            worker = Worker(self._assignment.to_json(), self._stop, processor)
            with suppress(Stopped), closing(worker):
                while submission := self._next():
                    self._grade(submission, worker)
                    on_grade()
        except Exception as error:
            self._endings.put(error)
        else:
            self._endings.put(None)

    def _next(self) -> Submission | None:
        with self._lock:
            return None if self._stop.is_set() else next(self._waiting, None)

    def _grade(self, submission: Submission, worker: Worker) -> None:
        grade = Grade(submission.name, submission.student, submission.student_id, submission.late)
        grade.notes = tuple(map(str, submission.notes))
        try:
            staged = Staged(submission, self._puzzle.source, self._assignment.program_name)
            grade.file = staged.file
            grade.notes += tuple(map(str, staged.notes))
            staged.check_is_text()
        except InputError as error:
            self._grades[grade.name] = self._not_run(grade, str(error.message))
            return
        marking = _ask(worker, MARK, staged) or {"not_run": str(Message("grade.worker_died"))}
        if "not_run" in marking:
            self._grades[grade.name] = self._not_run(grade, marking["not_run"])
            return
        self._grades[grade.name] = _marked(grade, marking)
        keep_page = self._keep_page if grade.status not in PASSING else None
        if keep_page and (page := _ask(worker, DEBUG, staged)):
            grade.debugger = keep_page(grade.name, page)

    def _not_run(self, grade: Grade, reason: str) -> Grade:
        grade.worlds = (WorldGrade(NOT_RUN, (reason,)),) * len(self._puzzle.starts)
        grade.cause = Cause(NOT_RUN)
        return grade


def _marked(grade: Grade, marking: dict[str, Any]) -> Grade:
    grade.worlds = tuple(WorldGrade(status, (*reasons,)) for status, reasons in marking["worlds"])
    grade.shown, grade.scene = marking["shown"], marking["scene"]
    grade.notes += tuple(marking["notes"])
    grade.cause = Cause(*marking["cause"]) if marking["cause"] else None
    return grade


def _ask(worker: Worker, task: str, staged: Staged) -> Any:
    with _scratch_folder() as folder:
        return worker.ask(task, str(staged.write(folder)))


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """One level down, so that ".." is scratch as well."""
    scratch = tempfile.TemporaryDirectory(prefix="karel-grade-", ignore_cleanup_errors=True)
    try:
        folder = Path(scratch.name, "program")
        folder.mkdir()
        yield folder
    finally:
        with suppress(RecursionError):  # Folders in folders without end.
            scratch.cleanup()
