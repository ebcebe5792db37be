"""`karel grade`"""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import read_bytes
from karel_sim.run import DEFAULT_MEMORY
from karel_sim.sandbox import prepare_sandbox
from karel_tools.classroom.grade_table import progress_bar, show_grades
from karel_tools.classroom.marking_all import Terms, mark_all
from karel_tools.classroom.report_folder import ReportFolder, report_finder
from karel_tools.cli import options
from karel_tools.grading.adjustments import read_adjustments
from karel_tools.grading.grades import Student
from karel_tools.grading.intake.sources import from_path
from karel_tools.grading.pipeline import Grading, Options
from karel_tools.grading.reports import class_json
from karel_tools.grading.rosters.table import MOST_BYTES
from karel_tools.homework.assignments import Assignment, open_assignment, open_one_puzzle
from karel_tools.terminal import console

_INTERRUPTED = 130
_NOT_ALL_WRITTEN = 2


@click.command("grade")
@click.argument("submissions", type=options.PATH)
@click.option("--puzzle", metavar="P", help="The one puzzle that the class was set.")
@click.option(
    "--assignment", metavar="DIR", help="A folder of puzzles, chapters such as 8-10, or: course"
)
@click.option(
    "--roster",
    type=options.PATH,
    metavar="F",
    help="A list of names or a platform's gradebook, as .csv or .xlsx.",
)
@click.option("--column", metavar="TITLE", help="The roster's column for the marks.")
@click.option("--replace-marks", is_flag=True, help="Overwrite the marks that the roster has.")
@click.option(
    "--adjust",
    type=options.PATH,
    metavar="F.csv",
    help="Your own marks and comments: student, puzzle, points, comment.",
)
@click.option("--folder", metavar="TITLE", help="This assignment's, in a download of several.")
@click.option("--one-student", is_flag=True, help="All of SUBMISSIONS is one student's work.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as one JSON object.")
@click.option("-o", "--output", type=options.PATH, metavar="DIR", help="Write the reports here.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="How many to run at once.")
@click.option("--program", metavar="NAME.py", help="Which of a student's files to run.")
@click.option(
    "--memory",
    type=click.IntRange(64, 3000),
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
    replace_marks: bool,
    adjust: Path | None,
    folder: str | None,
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

    SUBMISSIONS is a folder of .py files, a folder with a folder or a zip for each student, or a
    platform's download. Each program runs in a sandbox.
    """
    one_puzzle = assignment is None
    if program and not one_puzzle:
        raise InputError(Message("grade.program_with_assignment"))
    if column and not roster:
        raise InputError(Message("grade.column_without_roster"))
    homework = _what_was_set(puzzle, assignment)
    chosen = Options(one_puzzle, program, column, folder, replace_marks, debuggers=bool(output))
    with ExitStack() as stack:
        handed_in = stack.enter_context(from_path(submissions, one_student, report_finder(output)))
        grading = Grading(homework, handed_in, _table(roster) if roster else None, chosen)
        if adjust:
            grading.adjust(read_adjustments(*_table(adjust)))
        reports = stack.enter_context(ReportFolder(output, grading)) if output else None
        prepare_sandbox(console.warn)
        with progress_bar(len(grading.submissions)) as advance:

            def on_student(student: Student) -> None:
                if reports:
                    reports.add_student(student)
                advance()

            terms = Terms(max_actions, timeout, memory)
            students = mark_all(grading, terms, jobs or os.cpu_count() or 1, on_student)
        graded = grading.finish(students)
        # Before any printing: a pipe that closes early must not cost the reports.
        page = reports.finish(graded) if reports else None
    if as_json:
        console.echo_json(class_json(graded, one_puzzle))
    else:
        show_grades(graded, one_puzzle)
    problems = reports.problems if reports else []
    for warning in (*graded.warnings, *problems, *(reports.notes if reports else ())):
        console.warn(Message("check.warning", what=warning))
    if page:
        (console.warn if as_json else console.echo)(Message("grade.saved", file=page))
    sys.exit(_INTERRUPTED if graded.not_graded else _NOT_ALL_WRITTEN if problems else 0)


def _what_was_set(puzzle: str | None, assignment: str | None) -> Assignment:
    if assignment is not None and puzzle is None:
        return open_assignment(assignment)
    if puzzle is None or assignment is not None:
        raise InputError(Message("grade.which_puzzles"))
    return open_one_puzzle(puzzle)


def _table(path: Path) -> tuple[str, bytes]:
    return str(path), read_bytes(path, MOST_BYTES)
