"""`karel grade`"""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.process import DEFAULT_MEMORY
from karel_tools.cli import options
from karel_tools.terminal import console

if TYPE_CHECKING:
    from karel_tools.homework.assignments import Assignment

_INTERRUPTED = 130
_NOT_ALL_WRITTEN = 2


@click.command("grade")
@click.argument("submissions", type=options.PATH)
@click.option("--puzzle", metavar="P", help="The one puzzle that the class was set.")
@click.option("--assignment", metavar="DIR", help="A folder of puzzles, or the word: course")
@click.option(
    "--roster",
    type=options.PATH,
    metavar="F.csv",
    help="A list of names, Canvas's gradebook export or Moodle's grading worksheet.",
)
@click.option("--column", metavar="TITLE", help="The roster's column for the marks.")
@click.option("--one-student", is_flag=True, help="All of SUBMISSIONS is one student's work.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as one JSON object.")
@click.option("-o", "--output", type=options.PATH, metavar="DIR", help="Write the reports here.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="How many to run at once.")
@click.option("--program", metavar="NAME.py", help="Which of a student's files to run.")
@click.option(
    "--memory",
    type=click.IntRange(min=64),
    default=DEFAULT_MEMORY,
    show_default=True,
    metavar="MB",
    help="The memory that each program may use.",
)
@options.max_actions
@options.timeout
def command(
    submissions: Path,
    puzzle: str | None,
    assignment: str | None,
    roster: Path | None,
    column: str | None,
    one_student: bool,
    as_json: bool,
    output: Path | None,
    jobs: int | None,
    program: str | None,
    memory: int,
    max_actions: int,
    timeout: float,
) -> None:
    """Grade a whole class.

    SUBMISSIONS is a folder of .py files, a folder with a folder or a zip for each student, or what
    Canvas, Moodle, Blackboard or Gradescope exports. This guards against mistakes and mischief. It
    is not a security sandbox.
    """
    from karel_tools.grading.choosing import PuzzleIndex
    from karel_tools.grading.classroom import Classroom
    from karel_tools.grading.gradebook import Gradebook
    from karel_tools.grading.intake import open_intake
    from karel_tools.grading.marking import Terms
    from karel_tools.grading.report_folder import Reports, report_finder
    from karel_tools.grading.roster import Roster
    from karel_tools.grading.terminal import progress_bar, show_grades
    from karel_tools.grading.workers import default_jobs

    is_assignment = assignment is not None
    if program and is_assignment:
        raise InputError(Message("grade.program_with_assignment"))
    if column and not roster:
        raise InputError(Message("grade.column_without_roster"))
    homework = _what_was_set(puzzle, assignment)
    for exercise in homework.exercises:
        exercise.pupils_copy()  # Feedback goes to pupils.
    class_list = Roster(roster) if roster else None
    gradebook = Gradebook(class_list, homework, column) if class_list else None
    with ExitStack() as stack:
        intake = stack.enter_context(
            open_intake(
                submissions,
                PuzzleIndex.of(homework),
                is_assignment=is_assignment,
                one_student=one_student,
                skip=report_finder(output),
            )
        )
        roll_call = reports = None
        if class_list:
            intake.submissions, roll_call = class_list.call(intake.submissions)
            intake.warnings += roll_call.warnings()
        if output:
            reports = stack.enter_context(closing(Reports(output, homework, is_assignment, intake)))
            intake.warnings += gradebook.notes if gradebook else ()
        terms = Terms(max_actions, timeout, memory)
        classroom = Classroom(homework, is_assignment, terms, program, reports)
        with progress_bar(len(intake.submissions)) as advance:
            graded = classroom.grade(intake.submissions, jobs or default_jobs(), advance)
        graded.warnings[:0], graded.roll_call = intake.warnings, roll_call
        # Before any printing: a pipe that closes early must not cost the reports.
        page = reports.finish(graded, gradebook) if reports else None
    if as_json:
        console.echo_json(graded.to_json())
    else:
        show_grades(graded)
    problems = reports.problems if reports else []
    for warning in (*graded.warnings, *problems):
        console.warn(Message("check.warning", what=warning))
    if page:
        (console.warn if as_json else console.echo)(Message("grade.saved", file=page))
    sys.exit(_INTERRUPTED if graded.not_graded else _NOT_ALL_WRITTEN if problems else 0)


def _what_was_set(puzzle: str | None, assignment: str | None) -> "Assignment":
    from karel_sim.formats import open_puzzle
    from karel_tools.homework.assignments import Assignment, Exercise, open_assignment

    if assignment is not None and puzzle is None:
        return open_assignment(assignment)
    if puzzle is None or assignment is not None:
        raise InputError(Message("grade.which_puzzles"))
    file = open_puzzle(puzzle)
    # A worker's programs run in other folders.
    path = Path(file.source or puzzle).absolute()
    file = file._replace(source=file.source and str(path))
    return Assignment(path.stem, path.parent, [Exercise(path, file, file.build())], [])
