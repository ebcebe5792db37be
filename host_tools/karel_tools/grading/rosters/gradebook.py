"""gradebook.csv: the roster with the marks filled in, or with no roster a row for each student."""

import html
from collections.abc import Iterator

from karel.messages import Message
from karel_tools.grading.grades import MISSING, Gradebook, Student, Withheld, rounded
from karel_tools.grading.names import MOODLE, exact
from karel_tools.grading.rosters.columns import Column, Columns, decimal_point
from karel_tools.grading.rosters.roster import Roster
from karel_tools.grading.rosters.table import Row, as_text, csv_bytes, number_in
from karel_tools.homework.assignments import Assignment

# A teacher has excused this student, or the assignment is not theirs.
_NOT_TO_BE_MARKED = ("ex", "n/a", "excused")
# Moodle's answer to "Grade can be changed".
_NO = "no non nein nee não nej nei nie ne ei нет ні hayır いいえ 否 아니오 아니요"


def plain_gradebook(assignment: Assignment, students: list[Student]) -> Gradebook:
    stems = [as_text(each.stem) for each in assignment.exercises]
    has_comments = any(each.comments for each in students)
    heads = ["name", "student_id", *stems, "points", "out_of", *["comment"] * has_comments]
    rows: list[list[object]] = [[*heads]]
    for student in students:
        parts = ["" if grade.open_doubt else rounded(grade.points) for grade in student.grades]
        total = "" if student.doubts else rounded(student.points)
        names = as_text(student.name), as_text(student.id)
        comment = [as_text(student.comments)] * has_comments
        rows.append([*names, *parts, total, rounded(student.out_of), *comment])
    return Gradebook(csv_bytes(rows), withheld=list(_doubtful(students)))


def filled_gradebook(
    roster: Roster,
    assignment: Assignment,
    students: list[Student],
    heading: str | None = None,
    replace_marks: bool = False,
) -> Gradebook:
    """A cell gets a mark only if that is certain, and stays as it was in every other case."""
    filling = _Filling(roster, Columns(roster, assignment, heading), assignment, replace_marks)
    filling.withheld += _doubtful(students)
    for student in students:
        if student.row is not None:
            filling.enter(student, student.row)
    return filling.gradebook()


def _doubtful(students: list[Student]) -> Iterator[Withheld]:
    for student in students:
        for why in dict.fromkeys(str(doubt.why) for doubt in student.doubts):
            yield Withheld(student.name, why)


class _Filling:
    def __init__(
        self, roster: Roster, columns: Columns, assignment: Assignment, replace_marks: bool
    ) -> None:
        self.withheld: list[Withheld] = []
        self._roster = roster
        self._columns = columns
        self._exercises = assignment.exercises
        self._replace_marks = replace_marks
        self._point = decimal_point(roster)
        self._notes = list(columns.notes)
        self._scales = {column: self._scale(column) for column in columns.marks}
        self._capped: list[str] = []

    def enter(self, student: Student, at: int) -> None:
        row, locks = self._columns.rows[at], self._columns.locks
        is_locked = locks is not None and exact(row[locks]) in _NO.split()
        for column in self._columns.marks:
            if (points := self._points(student, column)) is None:
                continue
            mark, cell = rounded(points * self._scales[column]), row[column.at].strip()
            # Moodle skips a mark above the maximum, without a word.
            if self._roster.platform == MOODLE and column.most and mark > column.most:
                mark = rounded(column.most)
                self._capped.append(student.name)
            if number_in(cell) == mark:
                continue
            if is_locked:
                self._keep(student, Message("roster.locked", mark=mark))
            elif exact(cell) in _NOT_TO_BE_MARKED:
                self._keep(student, Message("roster.excused", cell=cell, mark=mark))
            elif cell.strip("-") and not self._replace_marks:
                name = self._columns.heads[column.at]
                self._keep(student, Message("roster.entered", cell=cell, mark=mark, name=name))
            else:
                row[column.at] = str(mark).replace(".", self._point)
        if student.comments and not is_locked:
            self._comment(student, row)

    def gradebook(self) -> Gradebook:
        roster, columns = self._roster, self._columns
        heads = [columns.heads[column.at] for column in columns.marks]
        if self._capped:
            self._notes.append(Message("roster.capped", names="; ".join(self._capped)))
        if roster.platform:
            # These find a student by number, and would take any other changed cell for an edit.
            for member in roster.members:
                for at in roster.name_columns:
                    columns.rows[member.row][at] = as_text(columns.rows[member.row][at])
            # None reads past a title above the headings, and Canvas reads no tabs.
            rows = [row for row in columns.rows[roster.header :] if "".join(row).strip()]
            kept = columns.written_out()
            rows = [[row[at] for at in kept] for row in rows]
            delimiter = roster.delimiter if roster.delimiter in ",;" else ","
            # Canvas wants this heading letter for letter, and may count a byte-order mark as one.
            data = csv_bytes(rows, delimiter, marked=rows[0][0] != "LastName")
        else:
            rows = [[c if _is_plain(c) else as_text(c) for c in row] for row in columns.rows]
            data = csv_bytes([columns.heads] * (roster.header is None) + rows, roster.delimiter)
        return Gradebook(data, heads, self.withheld, self._notes)

    def _points(self, student: Student, column: Column) -> float | None:
        if len(column.puzzles) == len(student.grades):
            return student.points if student.has_mark else None
        grade = student.grades[column.puzzles[0]]
        # On a platform it is an assignment of its own, which may not be due yet.
        is_apart = self._columns.is_platforms
        if is_apart and student.given.points is not None:
            self._keep(student, Message("adjust.no_total_column"))
            return None
        is_absent = grade.status == MISSING and (is_apart or not student.has_mark)
        if grade.given.points is None and (grade.open_doubt or is_absent):
            return None
        return grade.points

    def _scale(self, column: Column) -> float:
        """Full marks fill the column, and stars come on top, unless it has room for a puzzle's own.

        Nine chapters and their five stars come to 100 only by chance.
        """
        exercises = [self._exercises[number] for number in column.puzzles]
        full = sum(each.points for each in exercises)
        with_stars = sum(each.out_of for each in exercises)
        if not (column.most and full) or rounded(column.most) in map(rounded, (full, with_stars)):
            return 1
        name, most = self._columns.heads[column.at], rounded(column.most)
        self._notes.append(Message("roster.scaled", name=name, out_of=rounded(full), most=most))
        return column.most / full

    def _keep(self, student: Student, why: Message) -> None:
        if (entry := Withheld(student.name, str(why))) not in self.withheld[-1:]:
            self.withheld.append(entry)

    def _comment(self, student: Student, row: Row) -> None:
        """It goes after one that is there. Canvas and Brightspace import no comments."""
        columns, text = self._columns, student.comments
        if columns.comments is None:
            if self._roster.platform:
                return
            columns.comments = columns.add("comment")
        text = as_text(html.escape(text, quote=False) if self._roster.platform == MOODLE else text)
        if text not in row[columns.comments]:
            row[columns.comments] = f"{row[columns.comments]} {text}".strip()


def _is_plain(cell: str) -> bool:
    """Whether guarding it would only spoil it: a dash, a negative number, or no formula at all."""
    is_number = number_in(cell.lstrip("+-") or "0") is not None
    return is_number or as_text(cell) == " ".join(cell.split())
