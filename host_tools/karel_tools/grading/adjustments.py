"""The teacher's own marks and comments, and the file that holds them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.files.archives import listed
from karel_tools.grading.grades import Given, Student, rounded, title_of
from karel_tools.grading.intake.puzzle_index import PuzzleIndex
from karel_tools.grading.intake.submission import Submission
from karel_tools.grading.names import letters_of, spelling
from karel_tools.grading.rosters.matching import Member, RowFinder
from karel_tools.grading.rosters.table import as_text, csv_bytes, number_in, read_table
from karel_tools.homework.assignments import Assignment, Exercise

_HEADINGS = ("student", "puzzle", "points", "comment")
# Room for extra credit, but not for a slipped digit.
_MOST_TIMES_FULL_MARKS = 2


class Adjustment(NamedTuple):
    """With no `puzzle` it is about the whole assignment. `place` is where it was read."""

    student: str
    puzzle: str = ""
    points: float | None = None
    comment: str = ""
    place: Message | None = None


def read_adjustments(file: str, data: bytes) -> list[Adjustment]:
    """Raises InputError."""
    rows = read_table(file, data).rows
    heads = ([*map(letters_of, row)] for row in rows)
    found = next(((at, row) for at, row in enumerate(heads) if {*_HEADINGS} <= {*row}), None)
    if not found:
        raise InputError(Message("adjust.headings", file=file, headings=",".join(_HEADINGS)))
    top, header = found
    width = 1 + max(at for at, head in enumerate(header) if head)
    adjustments = []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = (row[header.index(name)].strip() for name in _HEADINGS)
        student, puzzle, points, comment = map(_unguarded, cells)
        place = Message("adjust.place", file=file, row=number)
        if any(cell.strip() for cell in row[width:]):
            raise InputError(Message("adjust.extra_cells", place=place))
        if points and number_in(points) is None:
            raise InputError(Message("adjust.not_points", place=place, points=points))
        if points or comment:
            adjustments.append(Adjustment(student, puzzle, number_in(points), comment, place))
    return adjustments


def adjustments_csv(adjustments: Iterable[Adjustment]) -> bytes:
    """What `read_adjustments` reads."""
    rows = [
        [
            as_text(student),
            as_text(puzzle),
            "" if points is None else rounded(points),
            as_text(text),
        ]
        for student, puzzle, points, text, _ in adjustments
    ]
    return csv_bytes([_HEADINGS, *rows])


class Adjustments:
    """Each fitted to its student and puzzle. Raises InputError for one that fits none for sure."""

    def __init__(
        self,
        adjustments: Iterable[Adjustment],
        assignment: Assignment,
        submissions: list[Submission],
        members: list[Member],
    ) -> None:
        self._given: dict[tuple[str, str], Given] = {}
        self._assignment = assignment
        if not (adjustments := list(adjustments)):
            return
        on_roster = {member.student: member for member in members}
        everyone = [
            replace(on_roster.get(each.student) or Member(0, each.student), student=each.student)
            for each in submissions
        ]
        names, finder = {each.student for each in submissions}, RowFinder(everyone, "")
        for each in adjustments:
            place = each.place or each.student
            found = [each.student] if each.student in names else finder.named(each.student)
            if len(found) != 1:
                code = "adjust.namesakes" if found else "adjust.nobody"
                raise InputError(Message(code, place=place, name=each.student, names=listed(found)))
            self._add(found[0], self._exercise_for(each.puzzle, place), each, place)

    def apply(self, student: Student) -> None:
        student.given = self._given.get((student.name, ""), Given())
        for grade in student.grades:
            grade.given = self._given.get((student.name, grade.exercise.stem), Given())

    def _exercise_for(self, name: str, place: object) -> Exercise | None:
        exercises = self._assignment.exercises
        if not name:
            return None if exercises[1:] else exercises[0]
        stem = PuzzleIndex(each.stem for each in exercises).named(name)
        found = [each for each in exercises if each.stem == stem] or [
            each
            for each in exercises
            if spelling(name) in map(spelling, (each.stem, title_of(each)))
        ]
        if len(found) != 1:
            labels = listed([each.label for each in exercises], 30)
            raise InputError(Message("adjust.no_puzzle", place=place, name=name, puzzles=labels))
        return found[0]

    def _add(self, student: str, exercise: Exercise | None, new: Adjustment, place: object) -> None:
        exercises = [exercise] if exercise else self._assignment.exercises
        full = sum(each.points + each.star_points for each in exercises)
        if new.points is not None and not 0 <= new.points <= _MOST_TIMES_FULL_MARKS * full:
            values = {"points": f"{new.points:g}", "most": rounded(full)}
            raise InputError(Message("adjust.too_many", place=place, **values))
        key = student, exercise.stem if exercise else ""
        old = self._given.get(key, Given())
        if None not in (old.points, new.points) and old.points != new.points:
            raise InputError(Message("adjust.twice", place=place, name=student))
        points = old.points if new.points is None else new.points
        self._given[key] = Given(points, f"{old.comment}\n{new.comment}".strip())


def _unguarded(cell: str) -> str:
    """Without the apostrophe that `as_text` puts before a formula."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
