"""gradebook.csv: the roster with the marks filled in, or with no roster a row for each student."""

import re
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.files.archives import listed
from karel_tools.grading.exports import as_text, csv_text
from karel_tools.grading.grades import MISSING, ClassGrades, Student, rounded, title_of, worth
from karel_tools.grading.matching import letters_of
from karel_tools.grading.platforms import CANVAS, MOODLE
from karel_tools.grading.roster import Roster, is_points_row, maximum_column, number_in
from karel_tools.homework.assignments import Assignment

_CANVAS_ASSIGNMENT = re.compile(r"(.*?) ?[(（]\d+[)）]", re.DOTALL)
_DECIMAL = re.compile(r"\d+([.,])\d{1,2}")
# A teacher has excused this student, or the assignment is not theirs.
_NOT_TO_BE_MARKED = ("EX", "N/A")


class _Column(NamedTuple):
    """`puzzles` are the numbers of those that it adds up, and `scale` fits them to its maximum."""

    at: int
    puzzles: range
    scale: float = 1


def plain_gradebook(graded: ClassGrades) -> str:
    stems = [as_text(each.stem) for each in graded.assignment.exercises]
    rows: list[list[object]] = [["name", "student_id", *stems, "points", "out_of"]]
    for student in graded.students:
        points = [*(grade.points for grade in student.grades), student.points, graded.out_of]
        rows.append([as_text(student.name), as_text(student.id), *map(rounded, points)])
    return csv_text(rows)


class Gradebook:
    """Settles where the marks will go, before any grading. `notes` tell the teacher."""

    def __init__(self, roster: Roster, assignment: Assignment, heading: str | None) -> None:
        self.notes: list[Message] = []
        self._roster = roster
        self._assignment = assignment
        self._all = range(len(assignment.exercises))
        self._rows = [list(row) for row in roster.rows]
        self._heads = [] if roster.header is None else self._rows[roster.header]
        self._new_top: list[list[str]] = []
        if roster.platform == CANVAS:
            self._columns = self._canvas_columns(heading)
        elif roster.platform == MOODLE:
            self._columns = [self._moodle_column()]
            self.notes += [Message("roster.column_unused")] * bool(heading)
        else:
            self._columns = self._list_columns(heading)

    def text(self, students: list[Student]) -> str:
        """Whoever handed in nothing, or was not matched beyond doubt, keeps the cell as it was."""
        roster, point = self._roster, self._decimal_point()
        for student in students:
            if student.handed_in and student.name in roster.row_of:
                row = self._rows[roster.row_of[student.name]]
                for at, puzzles, scale in self._columns:
                    grades = [student.grades[number] for number in puzzles]
                    # On Canvas it is an assignment of its own, and may have its mark already.
                    is_apart = roster.platform and puzzles != self._all
                    if is_apart and grades[0].status == MISSING:
                        continue
                    if row[at].strip().upper() not in _NOT_TO_BE_MARKED:
                        points = sum(grade.points for grade in grades)
                        row[at] = str(rounded(points * scale)).replace(".", point)
        if not roster.platform:
            rows = [[cell if _is_plain(cell) else as_text(cell) for cell in r] for r in self._rows]
            return csv_text(self._new_top + rows, roster.delimiter)
        # Both find a student by number, and would take any other changed cell for an edit.
        for member in roster.members:
            for at in roster.name_columns:
                self._rows[member.row][at] = as_text(self._rows[member.row][at])
        # Neither reads past a title above the headings, and Canvas reads no tabs.
        rows = [row for row in self._rows[roster.header :] if "".join(row).strip()]
        delimiter = roster.delimiter if roster.delimiter in ",;" else ","
        # Canvas wants this one heading letter for letter, and may count a byte-order mark as one.
        return csv_text(rows, delimiter, marked=rows[0][0] != "LastName")

    def _canvas_columns(self, heading: str | None) -> list[_Column]:
        possible = next(filter(is_points_row, self._rows), None)
        titles = {
            at: titled[1]
            for at, head in enumerate(self._heads)
            if (titled := _CANVAS_ASSIGNMENT.fullmatch(head.strip()))
            and (not possible or number_in(possible[at] or "0") is not None)
        }

        def called(*names: str) -> list[int]:
            wanted = set(map(letters_of, names))
            return [
                at
                for at, title in titles.items()
                if wanted & {letters_of(title), letters_of(self._heads[at])}
            ]

        def column(at: int, puzzles: range) -> _Column:
            return self._scaled(at, puzzles, number_in(possible[at]) if possible else None)

        choices = listed([self._heads[at] for at in titles], 30) or "-"
        found = called(heading or self._assignment.name)
        if heading and len(found) != 1:
            file = self._roster.path
            raise InputError(Message("roster.no_column", file=file, name=heading, columns=choices))
        if len(found) == 1:
            return [column(found[0], self._all)]
        each = [called(one.stem, title_of(one)) for one in self._assignment.exercises]
        if all(len(found) == 1 for found in each) and len(set(map(min, each))) == len(each):
            return [column(at, range(number, number + 1)) for number, [at] in enumerate(each)]
        if len(titles) == 1 and self._is_blank(at := min(titles)):
            self.notes.append(Message("roster.only_column", name=self._heads[at]))
            return [column(at, self._all)]
        # Canvas asks, on import, which assignment a new column is.
        at = self._add_column(self._assignment.name)
        if possible:
            possible[at] = str(rounded(self._worth(self._all))).replace(".", self._decimal_point())
        self.notes.append(Message("roster.new_column", name=self._assignment.name, columns=choices))
        return [_Column(at, self._all)]

    def _moodle_column(self) -> _Column:
        rows = [self._rows[member.row] for member in self._roster.members]
        columns = list(zip(*rows, strict=True))
        at = maximum_column(self._heads, columns)
        if at is None:
            raise InputError(Message("roster.no_maximum", file=self._roster.path))
        heads = list(map(letters_of, self._heads))
        marks = heads.index("grade") if "grade" in heads else at - 1
        return self._scaled(marks, self._all, next(filter(None, map(number_in, columns[at])), None))

    def _list_columns(self, heading: str | None) -> list[_Column]:
        """A column that is there already is used only if the teacher names it."""
        heads = list(map(letters_of, self._heads))
        if heading and letters_of(heading) in heads:
            return [_Column(heads.index(letters_of(heading)), self._all)]
        if not self._heads:
            self._heads = [""] * len(self._rows[0])
            self._heads[self._roster.name_columns[0]] = "name"
            self._new_top = [self._heads]
        exercises = self._assignment.exercises if self._all[1:] else []
        columns = [
            _Column(self._add_column(each.stem), range(number, number + 1))
            for number, each in enumerate(exercises)
        ]
        return [*columns, _Column(self._add_column(heading or "points"), self._all)]

    def _add_column(self, heading: str) -> int:
        for row in self._new_top + self._rows:
            row.append("")
        self._heads[-1] = as_text(heading)
        return len(self._heads) - 1

    def _scaled(self, at: int, puzzles: range, maximum: float | None) -> _Column:
        out_of, name = rounded(self._worth(puzzles)), self._heads[at]
        if not (maximum and out_of) or rounded(maximum) == out_of:
            return _Column(at, puzzles)
        self.notes.append(Message("roster.scaled", name=name, out_of=out_of, most=rounded(maximum)))
        return _Column(at, puzzles, maximum / self._worth(puzzles))

    def _worth(self, puzzles: range) -> float:
        return sum(worth(self._assignment.exercises[number]) for number in puzzles)

    def _is_blank(self, at: int) -> bool:
        cells = (self._rows[member.row][at].strip().upper() for member in self._roster.members)
        return all(cell in ("", *_NOT_TO_BE_MARKED) for cell in cells)

    def _decimal_point(self) -> str:
        """The file's own. Moodle reads a point in every language, and a comma only in some."""
        cells = (cell.strip() for row in self._roster.rows for cell in row)
        if seen := {found[1] for cell in cells if (found := _DECIMAL.fullmatch(cell))}:
            return max(seen) if self._roster.delimiter == "," else min(seen)
        return "," if self._roster.delimiter == ";" and self._roster.platform != MOODLE else "."


def _is_plain(cell: str) -> bool:
    """Whether guarding it would only spoil it: a dash, a negative number, or no formula at all."""
    is_number = number_in(cell.lstrip("+-") or "0") is not None
    return is_number or as_text(cell) == " ".join(cell.split())
