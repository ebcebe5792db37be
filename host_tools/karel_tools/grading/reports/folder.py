"""Which report goes where in the folder that the teacher names."""

from pathlib import Path

from karel_tools.grading.grades import ClassGrades
from karel_tools.grading.intake.names import distinct, safe_name
from karel_tools.grading.output_folder import OutputFolder
from karel_tools.grading.reports.gradescope import gradescope_text
from karel_tools.grading.reports.junit import junit_text
from karel_tools.grading.reports.spreadsheet import csv_text
from karel_tools.grading.reports.web_page import report_page

PAGE = "report.html"
_CLASS_REPORTS = {"grades.csv": csv_text, "junit.xml": junit_text, PAGE: report_page}
_GRADESCOPE = "gradescope/{}/results.json"
_DEBUGGER = "debug/{}.html"


class Reports:
    def __init__(self, root: Path, names: list[str]) -> None:
        file_names = distinct(map(safe_name, names), ignore_case=True)
        self._file_names = dict(zip(names, file_names, strict=True))
        planned = [path.format(name) for path in (_GRADESCOPE, _DEBUGGER) for name in file_names]
        self._folder = OutputFolder(root, [*_CLASS_REPORTS, *planned])

    def keep_debugger_page(self, name: str, page: str) -> str:
        """Gives the page's path, as seen from the report."""
        path = _DEBUGGER.format(self._file_names[name])
        self._folder.write(path, page)
        return path

    def write(self, graded: ClassGrades) -> None:
        for path, render in _CLASS_REPORTS.items():
            self._folder.write(path, render(graded))
        for grade in graded.grades:
            path = _GRADESCOPE.format(self._file_names[grade.name])
            self._folder.write(path, gradescope_text(grade))
        if not graded.not_graded:
            self._folder.remove_stale()
