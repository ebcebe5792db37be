"""The folder for reports, and how a new set joins the last one.

A ledger there lists each file that the grader wrote, with its checksum, so one that a teacher has
since edited counts as the teacher's. Reports wait in a folder of drafts until all are made.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

from karel.messages import Message
from karel_sim.files import write_atomically
from karel_tools.files.output_folder import OutputFolder, read_ledger
from karel_tools.files.places import require_folder
from karel_tools.grading.grades import ClassGrades, Student
from karel_tools.grading.pipeline import Grading
from karel_tools.grading.reports import CLASS_FILES, REPORT, Reports

_LEDGER = ".karel-grade"
_PARTIAL = "partial/"
_STUDENTS_FOLDERS = ("debug/", "feedback/", "gradescope/")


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


class ReportFolder(OutputFolder):
    """`problems` name the files that could not be replaced, and `notes` what else was kept."""

    def __init__(self, root: Path, grading: Grading) -> None:
        # Refused now, and not after all the grading.
        for name in ("", *_STUDENTS_FOLDERS):
            require_folder(root / name)
        super().__init__(root, _LEDGER, carried=True)
        self.problems: list[Message] = []
        self.notes: list[Message] = []
        self._reports = Reports(grading, self._keep)
        self._regraded: set[str] = set()
        if grading.is_one_students:
            # Gradescope's own advice is to begin with a placeholder, which says 0.
            self.adopt("results.json")

    def add_student(self, student: Student) -> None:
        """Whoever has no work this time keeps the page of an earlier grading."""
        page = self._reports.feedback_file(student.name)
        had_work = self._reports.results_file(student.name) in self.ledger
        if student.handed_in or not (had_work and page in self.ledger):
            self._reports.add_student(student)
        else:
            student.feedback_file = page
        if student.handed_in:
            self._regraded.update(self._reports.places_of(student.name))
        for grade in student.grades:
            grade.debugger = ""  # It is large, and on the disk now.

    def finish(self, graded: ClassGrades) -> Path:
        """Puts the reports in place, and gives the path of the class's page."""
        with _uninterrupted():
            page = self._reports.add_class(graded)
            # Earlier reports may be complete.
            if graded.not_graded and any((self.root / name).exists() for name in self.ledger):
                self.problems += self.add_beside(_PARTIAL)
                return self.root / _PARTIAL / page
            if any(name.startswith("gradescope/") for name in filter(self._is_others, self.ledger)):
                self._keep_earlier_class()
            self.problems += self.add_beside()
            self.remove_stale(keep=self._is_others)
            return self.root / page

    def _keep(self, name: str, content: bytes) -> str:
        self.draft({name: content}, flush=False)
        return self.free_name(name)

    def _is_others(self, name: str) -> bool:
        """Whether a file is about a student who has no work in this grading."""
        places = {name, name.rpartition("/")[0] + "/"}
        return name.startswith(_STUDENTS_FOLDERS) and self._regraded.isdisjoint(places)

    def _keep_earlier_class(self) -> None:
        """Its report and gradebook have marks that the new ones lack."""
        own = {name: content for name in CLASS_FILES if (content := self.own(name))}
        for number in count(1):
            stem = ".earlier" + str(number) * (number > 1)
            paths = {name: self.root / name.replace(".", stem + ".") for name in CLASS_FILES}
            if not any(map(os.path.lexists, paths.values())):
                break
        for name, content in own.items():
            write_atomically(paths[name], content)
        if REPORT in own:
            self.notes.append(Message("grade.earlier_kept", file=paths[REPORT]))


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
