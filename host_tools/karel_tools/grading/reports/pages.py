"""The teacher's report, and the page that goes back to a student."""

from collections.abc import Iterable
from typing import Any

from karel_tools.grading.grades import MISSING, ClassGrades, Marks, Student
from karel_tools.homework.assignments import Exercise
from karel_tools.pages import render
from karel_tools.web import goal_json, theme_json, world_json


def class_report(title: str, graded: ClassGrades) -> str:
    """The grid, the causes, answers that are alike, then each answer's world beside the goal."""
    every_grade = [grade for student in graded.students for grade in student.grades]
    causes = graded.by_cause()
    return render(
        "grading/reports/class_report.html",
        title=title,
        graded=graded,
        causes=causes,
        cause_numbers={
            (student.name, grade.exercise.stem): number
            for number, (_, group) in enumerate(causes)
            for student, grade in group
        },
        printed=_printed_columns(graded),
        data=_scenery((grade.exercise, grade.marks) for grade in every_grade),
    )


def feedback_pages(title: str, students: list[Student], debuggers: bool = True) -> str:
    """Each student's begins a new sheet of paper. Of the hidden worlds it has only a count."""
    every_grade = (grade for student in students for grade in student.grades)
    shown = ((grade.exercise, grade.open_marks) for grade in every_grade)
    return render(
        "grading/reports/feedback.html",
        title=title,
        students=students,
        debuggers=debuggers,
        data=_scenery((exercise, marks) for exercise, marks in shown if marks.reasons),
    )


def _printed_columns(graded: ClassGrades) -> int:
    """On paper, the grid stops at the last puzzle that anybody has handed in."""
    count = len(graded.assignment.exercises)
    while count > 1 and all(grade.status == MISSING for _, grade in graded.answers(count - 1)):
        count -= 1
    return count


def _scenery(pictured: Iterable[tuple[Exercise, Marks]]) -> dict[str, Any]:
    """The worlds that a page's pictures show, and no others."""
    themes: dict[str, Any] = {}
    worlds: dict[str, Any] = {}
    for exercise, marks in pictured:
        puzzle, key = exercise.puzzle, f"{exercise.stem}/{marks.shown}"
        if not marks.scene or key in worlds:
            continue
        if puzzle.theme not in themes:
            themes[puzzle.theme] = theme_json(puzzle.theme, puzzle.source, exercise.sheet)
        goal = puzzle.goals[marks.shown]
        worlds[key] = {
            "theme": puzzle.theme,
            "start": world_json(puzzle.starts[marks.shown]),
            "goal": goal and {"scene": world_json(goal.scene), "stated": goal_json(goal)},
        }
    return {"themes": themes, "worlds": worlds}
