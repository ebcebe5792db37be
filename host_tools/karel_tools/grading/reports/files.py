"""Which report goes in which file."""

from collections.abc import Callable

from karel_tools.files.archives import distinct, safe_name
from karel_tools.grading.grades import ClassGrades, Student
from karel_tools.grading.pipeline import Grading
from karel_tools.grading.reports import exports
from karel_tools.grading.reports.pages import class_report, feedback_pages

REPORT = "report.html"
CLASS_FILES = (REPORT, "grades.csv", "junit.xml", "gradebook.csv")

# It takes a file's name and content, and gives the name that the file will have.
Keeper = Callable[[str, bytes], str]


class Reports:
    """Hands each file to `keep` once it is made, so that a large class is never held whole."""

    def __init__(self, grading: Grading, keep: Keeper) -> None:
        self._grading = grading
        self._keep = keep
        self._one_puzzle = grading.options.one_puzzle
        students = [each.student for each in grading.submissions]
        files = [each.name for each in grading.submissions] if self._one_puzzle else students
        self._file_names, self._page_names = (
            dict(zip(students, distinct(map(safe_name, names), ignore_case=True), strict=True))
            for names in (files, students)
        )

    def feedback_file(self, student: str) -> str:
        return f"feedback/{self._page_names[student]}.html"

    def results_file(self, student: str) -> str:
        """Gradescope's. Only a student with work gets one."""
        folder = "" if self._grading.is_one_students else f"gradescope/{self._file_names[student]}/"
        return folder + "results.json"

    def places_of(self, student: str) -> tuple[str, ...]:
        """How the name of each file about that student begins."""
        name = self._file_names[student]
        debuggers = f"debug/{name}.html", f"debug/{name}/"
        return self.feedback_file(student), f"gradescope/{name}/", *debuggers

    def add_student(self, student: Student) -> None:
        name = self._file_names[student.name]
        page = feedback_pages(self._grading.assignment.title, [student])
        student.feedback_file = self._keep(self.feedback_file(student.name), page.encode())
        for grade in student.grades:
            if grade.debugger:
                path = name if self._one_puzzle else f"{name}/{safe_name(grade.exercise.stem)}"
                grade.debugger_file = self._keep(f"debug/{path}.html", grade.debugger.encode())
        if student.handed_in:
            self._keep(self.results_file(student.name), exports.gradescope_json(student))

    def add_class(self, graded: ClassGrades) -> str:
        """Gives the name of the teacher's page. Unfinished grading has no gradebook."""
        self._keep("grades.csv", exports.grades_csv(graded))
        self._keep("junit.xml", exports.junit_xml(graded, self._one_puzzle))
        if not graded.not_graded:
            self._keep("gradebook.csv", graded.gradebook.data)
        return self._keep(REPORT, class_report(self._grading.assignment.title, graded).encode())
