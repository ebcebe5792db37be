"""The folder for reports: which goes where, and how a whole set replaces the last one.

A ledger there lists each file that the grader wrote, with its checksum, so one that a teacher has
since edited counts as the teacher's. Reports wait in a folder of drafts until all are made.
"""

import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path, PurePosixPath

from karel.engine.errors import InputError
from karel.messages import Message, say
from karel_sim.files import write_atomically
from karel_tools.files.archives import distinct, safe_name
from karel_tools.files.ledger import Ledger, remove_file
from karel_tools.files.replacing import is_read_only, require_folder
from karel_tools.grading import exports
from karel_tools.grading.class_report import class_report
from karel_tools.grading.feedback import feedback_page
from karel_tools.grading.gradebook import Gradebook, plain_gradebook
from karel_tools.grading.grades import ClassGrades, Grade, Student, title_of
from karel_tools.grading.intake import Intake
from karel_tools.homework.assignments import Assignment

_LEDGER = ".karel-grade"
_DRAFTS = ".karel-drafts-"
_PARTIAL = "partial/"
_PAGE = "report.html"


def report_finder(output: Path | None) -> Callable[[str], bool]:
    """Tells a folder of reports, from this grading or an earlier one, from a student's."""

    @cache
    def written_in(root: str) -> set[str]:
        with suppress(OSError):
            return {name.partition("/")[0] for name in _read_ledger(Path(root)) if "/" in name}
        return set()

    def holds_reports(folder: str) -> bool:
        parent, name = os.path.split(folder)
        if output and name == output.name and Path(folder).resolve() == output.resolve():
            return True
        is_ours = os.path.exists(os.path.join(folder, _LEDGER)) or name in written_in(parent)
        return is_ours and not any(name.endswith(".py") for name in os.listdir(folder))

    return holds_reports


def _read_ledger(root: Path) -> Ledger:
    try:
        return Ledger.from_lines((root / _LEDGER).read_text("utf-8", "replace"))
    except (FileNotFoundError, NotADirectoryError):
        return Ledger()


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
        self._folder.discard_drafts()

    def add_debugger(self, student: Student, grade: Grade, page: str) -> None:
        name = self._file_names[student.name]
        if self._is_assignment:
            name += "/" + safe_name(grade.exercise.stem)
        grade.debugger = self._folder.draft(f"debug/{name}.html", page)

    def add_student(self, student: Student, debuggers: dict[str, str]) -> None:
        """`debuggers` has, by puzzle, a page of the debugger that holds no hidden world."""
        page = feedback_page(self._title, student, debuggers)
        student.feedback = self._folder.draft(
            f"feedback/{self._page_names[student.name]}.html", page
        )
        if student.handed_in:
            folder = "" if self._is_autograder else f"gradescope/{self._file_names[student.name]}/"
            results = exports.gradescope_json(student, self._is_assignment)
            self._folder.draft(folder + "results.json", results)

    def finish(self, graded: ClassGrades, gradebook: Gradebook | None) -> Path:
        """Puts the reports in place, and gives the path of the class's page."""
        folder = self._folder
        with _uninterrupted():
            folder.draft("grades.csv", exports.grades_csv(graded))
            folder.draft("junit.xml", exports.junit_xml(graded))
            page = folder.draft(_PAGE, class_report(self._title, graded))
            if graded.not_graded:
                return folder.publish_partial() / page
            book = gradebook.text(graded.students) if gradebook else plain_gradebook(graded)
            folder.draft("gradebook.csv", book)
            return folder.publish() / page


class _Folder:
    """Names are relative paths with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.problems: list[Message] = []
        self._root = root
        self._lines: dict[str, str] = {}
        self._numbers = count()
        self._draft_of: dict[str, Path] = {}
        # Refused now, and not after all the grading.
        for folder in (root, *(root / name for name in ("debug", "feedback", "gradescope"))):
            if os.path.lexists(folder) and not folder.is_dir():
                raise InputError(Message("grade.not_ours", path=str(folder)))
        require_folder(root)
        if (root / _LEDGER).is_symlink() or (root / _LEDGER).is_dir():
            raise InputError(Message("grade.not_ours", path=str(root / _LEDGER)))
        self._earlier = _read_ledger(root)
        root.mkdir(parents=True, exist_ok=True)
        (root / _LEDGER).touch()
        # Not mkdtemp: on Windows, what is made in its folder stays its owner's alone once moved.
        self._drafts = root / (_DRAFTS + os.urandom(6).hex())
        self._drafts.mkdir()

    def draft(self, wanted: str, text: str) -> str:
        """Gives the name that the file will have: another, if someone else's file has this one."""
        name = self._free_name(wanted)
        if name != wanted:
            self._report("grade.kept", wanted, name)
        data = text.encode("utf-8", "replace")
        self._draft_of[name] = self._drafts / str(next(self._numbers))
        self._draft_of[name].write_bytes(data)
        self._lines[name] = Ledger.line(name, data)
        return name

    def publish(self) -> Path:
        """Also removes what earlier runs wrote and this one did not, such as an old failure."""
        stuck = self._move_drafts()
        for name in self._earlier.stale([*self._lines, *stuck], self._read):
            try:
                remove_file(self._root, name)
            except OSError:
                stuck.append(name)
        earlier = (Ledger.line(name, self._read(name) or b"") for name in stuck)
        write_atomically(self._root / _LEDGER, "".join(sorted([*self._lines.values(), *earlier])))
        return self._root

    def publish_partial(self) -> Path:
        """Beside earlier reports, which may be complete, and never over them."""
        if not any((self._root / name).exists() for name in self._earlier):
            return self.publish()
        drafts, self._draft_of, self._lines = self._draft_of, {}, {}
        self.problems.clear()
        for name, draft in drafts.items():
            self.draft(_PARTIAL + name, draft.read_bytes().decode())
        self._move_drafts()
        return self._root / _PARTIAL

    def discard_drafts(self) -> None:
        shutil.rmtree(self._drafts, ignore_errors=True)

    def _move_drafts(self) -> list[str]:
        """Gives the names that another program holds open. Their drafts go beside them."""
        self._add_to_ledger(*self._lines.values())
        stuck = []
        for name, draft in self._draft_of.items():
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.replace(self._root / name)
            except OSError:
                stuck.append(name)
                beside = self._free_name(name, *stuck)
                del self._lines[name]
                self._lines[beside] = Ledger.line(beside, draft.read_bytes())
                self._add_to_ledger(self._lines[beside])
                with suppress(OSError):
                    draft.replace(self._root / beside)
                self._report("grade.in_use", name, beside)
        return [name for name in stuck if self._earlier.vouches_for(name, self._read(name))]

    def _add_to_ledger(self, *lines: str) -> None:
        """Before the files: however a run ends, the next one knows them."""
        with (self._root / _LEDGER).open("a", encoding="utf-8", newline="\n") as ledger:
            ledger.writelines(lines)

    def _free_name(self, wanted: str, *taken: str) -> str:
        path = PurePosixPath(wanted)
        others = (str(path.with_stem(f"{path.stem}.new{n if n > 1 else ''}")) for n in count(1))
        name = wanted
        while name in taken or not self._is_free(name):
            name = next(others)
        return name

    def _is_free(self, name: str) -> bool:
        is_there = os.path.lexists(self._root / name)
        return not is_there or self._earlier.vouches_for(name, self._read(name))

    def _read(self, name: str) -> bytes | None:
        """None for anything but a plain file inside the folder, which may be changed."""
        file = self._root / name
        with suppress(OSError):
            is_inside = file.resolve().is_relative_to(self._root.resolve())
            if is_inside and file.is_file() and not file.is_symlink() and not is_read_only(file):
                return file.read_bytes()
        return None

    def _report(self, code: str, name: str, beside: str) -> None:
        self.problems.append(Message(code, path=self._root / name, beside=self._root / beside))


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
