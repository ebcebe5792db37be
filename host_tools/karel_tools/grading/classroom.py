"""Grades every submission of a class, several at a time, and keeps them in order."""

import queue
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from karel.engine.ending import LIMIT
from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_sim.check import worlds_without_goal
from karel_tools.grading.choosing import Answer, PuzzleIndex, Work
from karel_tools.grading.grades import (
    MISSING,
    NOT_RUN,
    PASSING,
    ClassGrades,
    Grade,
    Marks,
    Student,
    WorldGrade,
    shortened,
    status_word,
)
from karel_tools.grading.intake import Submission
from karel_tools.grading.marking import Question, Terms
from karel_tools.grading.report_folder import Reports
from karel_tools.grading.workers import Stopped, Worker, share_out
from karel_tools.homework.assignments import Assignment, Exercise

_LONGEST_CODE = 20_000
_MOST_FILES_SHOWN = 5


class Classroom:
    """`program_name` picks one of a student's several files, for a class set one puzzle."""

    def __init__(
        self,
        assignment: Assignment,
        is_assignment: bool,
        terms: Terms,
        program_name: str | None = None,
        reports: Reports | None = None,
    ) -> None:
        self._assignment = assignment
        self._is_assignment = is_assignment
        self._terms = terms
        self._program_name = program_name
        self._reports = reports
        self._index = PuzzleIndex.of(assignment)
        self._no_answer = say("grade.no_answer")
        self._waiting: queue.SimpleQueue[Submission] = queue.SimpleQueue()
        self._students: dict[str, Student] = {}
        self._stop = threading.Event()
        # Each thread's last word: what went wrong, or None.
        self._endings: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()

    def grade(
        self, submissions: list[Submission], jobs: int, on_student: Callable[[], None]
    ) -> ClassGrades:
        """After Ctrl-C this gives the results so far."""
        for submission in submissions:
            self._waiting.put(submission)
        puzzles = {each.stem: each.file for each in self._assignment.exercises}
        briefing = [self._terms, puzzles]
        processors = share_out(min(jobs, len(submissions)))
        workers = [Worker(briefing, self._stop, processor) for processor in processors]
        threads = [threading.Thread(target=self._work, args=[each, on_student]) for each in workers]
        try:
            with suppress(KeyboardInterrupt):
                for thread in threads:
                    thread.start()
                self._wait_for(len(threads))
        finally:
            self._stop.set()
            for thread in threads:
                while thread.is_alive():
                    with suppress(KeyboardInterrupt):
                        thread.join()
        return self._results(submissions)

    def _wait_for(self, threads: int) -> None:
        while threads:
            # On Windows, Ctrl-C cannot break a wait that has no time limit.
            with suppress(queue.Empty):
                if error := self._endings.get(timeout=0.2):
                    raise error
                threads -= 1

    def _results(self, submissions: list[Submission]) -> ClassGrades:
        students = [
            self._students[each.name] for each in submissions if each.name in self._students
        ]
        left = [each for each in submissions if each.name not in self._students]
        not_graded = [each.student if self._is_assignment else each.name for each in left]
        warnings = list(self._assignment.notes)
        for exercise in self._assignment.exercises:
            warnings += exercise.puzzle.warnings
            if free := [str(number + 1) for number in worlds_without_goal(exercise.puzzle)]:
                warning = Message("grade.no_goal", worlds=", ".join(free))
                named = Message("grade.in_puzzle", puzzle=exercise.stem, what=warning)
                warnings.append(named if self._is_assignment else warning)
        if not_graded:
            warnings.append(
                Message("grade.interrupted", done=len(students), total=len(submissions))
            )
        return ClassGrades(self._assignment, self._is_assignment, students, warnings, not_graded)

    def _work(self, worker: Worker, on_student: Callable[[], None]) -> None:
        try:
            with suppress(Stopped, queue.Empty), closing(worker):
                while not self._stop.is_set():
                    submission = self._waiting.get_nowait()
                    self._students[submission.name] = self._grade_student(submission, worker)
                    on_student()
        except Exception as error:
            self._endings.put(error)
        else:
            self._endings.put(None)

    def _grade_student(self, submission: Submission, worker: Worker) -> Student:
        who, handed_in = submission.person, submission.files is not None
        student = Student(submission.student, submission.name, who.id, submission.late, handed_in)
        work = Work(submission.files or (), self._index)
        answers: dict[str, Answer] = {}
        absent = (MISSING, self._no_answer)
        if self._is_assignment:
            answers = work.answers()
        elif handed_in:
            try:
                answers[self._index.stems[0]] = work.only_answer(self._program_name)
            except InputError as error:
                absent = (NOT_RUN, str(error.message))
        student.notes = tuple(map(shortened, (*submission.notes, *work.notes)))
        student.other_files = tuple(work.other_files())
        open_pages: dict[str, str] = {}
        for exercise in self._assignment.exercises:
            if answer := answers.get(exercise.stem):
                marker = _Marking(exercise, work, answer, worker, bool(self._reports))
                grade = marker.grade(self._index, self._is_assignment)
                if self._reports and marker.page:
                    self._reports.add_debugger(student, grade, marker.page)
                if marker.open_page:
                    open_pages[exercise.stem] = marker.open_page
            else:
                grade = Grade.without_a_run(exercise, *absent)
            student.grades.append(grade)
        if self._reports:
            self._reports.add_student(student, open_pages)
        return student


class _Marking:
    """Of one answer. With reports, a failure has the debugger's `page`, and `open_page` too if
    the student may see it.
    """

    def __init__(
        self, exercise: Exercise, work: Work, answer: Answer, worker: Worker, for_reports: bool
    ) -> None:
        self.page = self.open_page = ""
        self._exercise = exercise
        self._work = work
        self._answer = answer
        self._worker = worker
        self._for_reports = for_reports

    def grade(self, index: PuzzleIndex, is_assignment: bool) -> Grade:
        program = self._answer.program
        reply: dict[str, Any] = {"not_run": str(program.fault)} if program.fault else self._ask()
        if "not_run" in reply:
            grade = Grade.without_a_run(self._exercise, NOT_RUN, reply["not_run"])
        else:
            marks = Marks.from_json(reply["marks"])
            if self._for_reports and marks.status not in PASSING:
                self.page = self._ask(page_for=marks).get("page", "")
            grade = Grade(self._exercise, marks, self._open_marks(marks))
        notes = list(self._answer.notes)
        if grade.status in PASSING and not self._finds_its_puzzle(index, reply["named"]):
            name = reply["named"] or program.asks_for
            code = "grade.supplied_other" if name else "grade.supplied"
            notes.append(Message(code, file=program.path, name=name))
        elif is_assignment and program.asks_for and not index.named(program.asks_for):
            values = {"file": program.path, "name": program.asks_for}
            notes.append(Message("grade.names_other", puzzle=self._exercise.stem, **values))
        grade.file, grade.file_notes = program.path, tuple(map(shortened, notes))
        if self._for_reports:
            told = (*map(_for_student, notes), *grade.open_marks.notes)
            grade.open_marks = grade.open_marks._replace(notes=told)
            files = [program, *self._answer.modules][:_MOST_FILES_SHOWN]
            grade.code = tuple((each.path, _beginning(each.text)) for each in files if each.text)
        return grade

    def _finds_its_puzzle(self, index: PuzzleIndex, named: str | None) -> bool:
        """A program that names none takes the world that its own file is called after."""
        program = self._answer.program
        return index.named(named or program.asks_for or program.original) == self._exercise.stem

    def _open_marks(self, marks: Marks) -> Marks:
        """A program can carry what it saw in a hidden world into its words about an open one, so
        those come from a second run, which has no hidden world.
        """
        hidden = self._exercise.puzzle.hidden
        if not any(hidden):
            self.open_page = self.page
            return marks
        statuses = [
            each.status for each, hide in zip(marks.worlds, hidden, strict=True) if not hide
        ]
        worlds = [
            WorldGrade(each, (status_word(each),) * (each not in PASSING)) for each in statuses
        ]
        shown = next((at for at, status in enumerate(statuses) if status not in PASSING), 0)
        plain = Marks(tuple(worlds), shown)
        if plain.status in PASSING or not self._for_reports:
            return plain
        reply = self._ask(with_hidden=False, page_for=plain)
        again = Marks.from_json(reply["marks"]) if "marks" in reply else plain
        if plain.status == again.status == LIMIT:
            worlds[shown] = again.worlds[0]
            again = again._replace(worlds=tuple(worlds), shown=shown)
        if [world.status for world in again.worlds] != statuses:
            return plain
        self.open_page = reply.get("page", "")
        return again

    def _ask(self, with_hidden: bool = True, page_for: Marks | None = None) -> dict[str, Any]:
        # A program that never ends would use up its time in every world again.
        world = page_for.shown + 1 if page_for and page_for.status == LIMIT else None
        text, stem = self._answer.program.text, self._exercise.stem
        with _scratch_folder() as folder:
            path = str(self._work.write(self._answer, folder))
            reply = self._worker.ask(Question(stem, path, text, with_hidden, bool(page_for), world))
        return reply or {"not_run": say("grade.worker_died")}


def _for_student(note: Message) -> str:
    """Without the advice on options that is meant for a teacher."""
    is_choice = note.code == "intake.chosen"
    return shortened(Message("intake.chosen_for_puzzle", **note.values) if is_choice else note)


def _beginning(text: str) -> str:
    return text if len(text) <= _LONGEST_CODE else text[:_LONGEST_CODE] + "\n…"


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
