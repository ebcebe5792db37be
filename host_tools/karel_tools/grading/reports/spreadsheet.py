"""One row a student, as CSV that Excel opens correctly."""

import csv
import io
import re

from karel.messages import say
from karel_tools.grading.grades import ClassGrades, Grade, one_line

# Excel takes a file without this mark to be in the computer's own code page.
_BYTE_ORDER_MARK = "\ufeff"
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_FORMULA_START = re.compile(r"(^|;)(?= *[=+\-@＝＋－＠])")
_COLUMNS = ("name", "student", "student_id", "late", "status", "passed", "total", "reason")


def csv_text(graded: ClassGrades) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    worlds = [f"world_{number + 1}" for number in range(len(graded.puzzle.starts))]
    writer.writerow([*_COLUMNS, *worlds, "file", "notes"])
    writer.writerows(map(_row, graded.grades))
    return _BYTE_ORDER_MARK + text.getvalue()


def _row(grade: Grade) -> list[str]:
    late = say("grade.late") if grade.late else ""
    cells = [grade.name, grade.student, grade.student_id, late, grade.status, grade.passed]
    cells += [len(grade.worlds), grade.reason, *(world.status for world in grade.worlds)]
    cells += [grade.file, " ".join(grade.notes)]
    return [_FORMULA_START.sub(r"\1'", one_line(cell)) for cell in cells]
