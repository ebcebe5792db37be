"""The files that a grading gives: pages for the teacher and the students, and exports."""

from karel_tools.grading.reports.as_json import class_json
from karel_tools.grading.reports.files import CLASS_FILES, REPORT, Reports
from karel_tools.grading.reports.pages import class_report, feedback_pages

__all__ = ["CLASS_FILES", "REPORT", "Reports", "class_json", "class_report", "feedback_pages"]
