"""The folder for reports: which goes where, and how a whole set replaces the last one.

A ledger there lists each file that the grader wrote, with its checksum, so one that a teacher has
since edited counts as the teacher's. Reports wait in a folder of drafts until all are made.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from karel.messages import Message, say
from karel_tools.files.archives import distinct, safe_name
from karel_tools.files.output_folder import OutputFolder, read_ledger
from karel_tools.files.places import require_folder
from karel_tools.grading import exports
from karel_tools.grading.class_report import class_report
from karel_tools.grading.feedback import feedback_page
from karel_tools.grading.gradebook import Gradebook, plain_gradebook
from karel_tools.grading.grades import ClassGrades, Grade, Student, title_of
from karel_tools.grading.intake import Intake
from karel_tools.homework.assignments import Assignment

_LEDGER = ".karel-grade"
_PARTIAL = "partial/"
_PAGE = "report.html"


def report_finder(output: Path | None) -> Callable[[str], bool]:
    """Tells a folder of reports, from this grading or an earlier one, from a student's."""

    @cache
    def written_in(root: str) -> set[str]:
        with suppress(OSError):
            return {
                name.partition("/")[0] for name in read_ledger(Path(root, _LEDGER)) if "/" in name
            }
        return set()

    def holds_reports(folder: str) -> bool:
        parent, name = os.path.split(folder)
        if output and name == output.name and Path(folder).resolve() == output.resolve():
            return True
        is_ours = os.path.exists(os.path.join(folder, _LEDGER)) or name in written_in(parent)
        return is_ours and not any(name.endswith(".py") for name in os.listdir(folder))

    return holds_reports


class Reports:
    """Every report of one grading. `problems` name the files that could not be replaced."""

    def __init__(
        self, root: Path, assignment: Assignment, is_assignment: bool, intake: Intake
    ) -> None:
        self._folder = _Folder(root)
        self.problems = self._folder.problems
        self._title = assignment.name if is_assignment else title_of(assignment.exercises[0])
        if not assignment.folder:
            self._title = say("grade.the_course")
        self._is_assignment = is_assignment
        self._is_autograder = intake.is_autograder
        students = [each.student for each in intake.submissions]
        files = students if is_assignment else [each.name for each in intake.submissions]
        self._file_names, self._page_names = (
            dict(zip(students, distinct(map(safe_name, names), ignore_case=True), strict=True))
            for names in (files, students)
        )

    def close(self) -> None:
        self._folder.__exit__()

    def add_debugger(self, student: Student, grade: Grade, page: str) -> None:
        name = self._file_names[student.name]
        if self._is_assignment:
            name += "/" + safe_name(grade.exercise.stem)
        grade.debugger = self._folder.add(f"debug/{name}.html", page)

    def add_student(self, student: Student, debuggers: dict[str, str]) -> None:
        """`debuggers` has, by puzzle, a page of the debugger that holds no hidden world."""
        page = feedback_page(self._title, student, debuggers)
        student.feedback = self._folder.add(f"feedback/{self._page_names[student.name]}.html", page)
        if student.handed_in:
            folder = "" if self._is_autograder else f"gradescope/{self._file_names[student.name]}/"
            results = exports.gradescope_json(student, self._is_assignment)
            self._folder.add(folder + "results.json", results)

    def finish(self, graded: ClassGrades, gradebook: Gradebook | None) -> Path:
        """Puts the reports in place, and gives the path of the class's page."""
        folder = self._folder
        with _uninterrupted():
            folder.add("grades.csv", exports.grades_csv(graded))
            folder.add("junit.xml", exports.junit_xml(graded))
            page = folder.add(_PAGE, class_report(self._title, graded))
            if graded.not_graded:
                return folder.publish_partial() / page
            book = gradebook.text(graded.students) if gradebook else plain_gradebook(graded)
            folder.add("gradebook.csv", book)
            return folder.publish() / page


class _Folder(OutputFolder):
    def __init__(self, root: Path) -> None:
        # Refused now, and not after all the grading.
        for name in ("", "debug", "feedback", "gradescope"):
            require_folder(root / name)
        super().__init__(root, _LEDGER, carried=True)
        self.problems: list[Message] = []

    def add(self, name: str, text: str) -> str:
        """Gives the name that the file will have: another, if someone else's file has this one."""
        self.draft({name: text.encode("utf-8", "replace")}, flush=False)
        return self.free_name(name)

    def publish(self) -> Path:
        self.problems += self.add_beside()
        self.remove_stale()
        return self.root

    def publish_partial(self) -> Path:
        """Beside earlier reports, which may be complete, and never over them."""
        if not any((self.root / name).exists() for name in self.ledger):
            return self.publish()
        self.problems += self.add_beside(_PARTIAL)
        return self.root / _PARTIAL


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C at this stage would leave half of the new reports among half of the old."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
