"""The progress bar, the table and the causes, for a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click
from rich import progress
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console

from karel.engine.ending import ERROR, FINISHED, LIMIT, SOLVED, UNSOLVED
from karel.messages import say
from karel_sim.plain_text import one_line
from karel_tools.files.archives import listed
from karel_tools.grading.grades import (
    MISSING,
    NOT_RUN,
    Answered,
    ClassGrades,
    Student,
    status_word,
)
from karel_tools.terminal import console

_COLORS = {
    SOLVED: "green",
    FINISHED: "green",
    UNSOLVED: "yellow",
    ERROR: "red",
    LIMIT: "magenta",
    NOT_RUN: "cyan",
    MISSING: "cyan",
}
_GAP = "  "
_NARROWEST_REASON = 28
_NAMES_SHOWN = 6


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call for each result. The bar is drawn on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    columns = (
        progress.TextColumn(say("grade.grading")),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


def show_grades(graded: ClassGrades, one_puzzle: bool) -> None:
    # Text for a file or a pipe is left whole, a line for each student.
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    if one_puzzle:
        _show_table(graded.answers(0), width)
    else:
        _show_grid(graded, width)
    if others := [f"{each.name}/{file}" for each in graded.students for file in each.other_files]:
        for line in _dim([say("grade.other_files", files=listed(others))], width):
            click.echo(line)
    if causes := graded.by_cause():
        console.echo()
        console.echo(say("grade.causes"), bold=True)
    for cause, group in causes:
        console.echo(_GAP + one_line(graded.cause_sentence(cause, group)))
        names = listed([one_line(student.name) for student, _ in group], _NAMES_SHOWN)
        for line in _wrapped(names, width - 4):
            click.secho(_GAP * 2 + line, dim=True)
    alike = (
        f"{'; '.join(student.name for student, _ in each.answers)}: "
        + graded.about(each.answers[0][1].exercise, each.why)
        for each in graded.alike
    )
    _show_list("alike.heading", [*alike])
    _show_list("grade.withheld", [f"{name}: {why}" for name, why in graded.gradebook.withheld])
    console.echo()
    console.echo(graded.summary(), bold=True)
    if graded.gradebook.where:
        console.echo(graded.gradebook.where)


def _show_list(heading: str, lines: list[str]) -> None:
    if lines:
        console.echo()
        console.echo(say(heading), bold=True)
    for line in lines:
        console.echo(_GAP + one_line(line))


def _show_table(answers: list[Answered], width: int) -> None:
    """Laid out here because rich's tables take seconds over thousands of rows."""
    heads = [say("grade.column_" + name) for name in ("student", "worlds", "result")]
    rows = [(_name(student), grade.tally, status_word(grade.status)) for student, grade in answers]
    widths = _widths(heads, *rows)
    margin = sum(widths) + len(_GAP) * len(widths)
    beside = width - margin >= _NARROWEST_REASON
    indent = margin if beside else 4
    reason_head = [say("grade.column_reason")] * beside
    console.echo(_GAP.join([*map(set_cell_size, heads, widths), *reason_head]), bold=True)
    for (student, grade), row in zip(answers, rows, strict=True):
        lines = _wrapped(grade.reason, width - indent) + _dim(student.all_notes, width - indent)
        name, worlds, result = map(set_cell_size, row, widths)
        first = [lines.pop(0)] if beside and lines else []
        result = click.style(result if first else row[2], fg=_COLORS[grade.status])
        click.echo(_GAP.join([name, worlds, result, *first]))
        for line in lines:
            click.echo(" " * indent + line)
    if any(grade.met_challenge for _, grade in answers):
        click.secho(say("grade.key_challenge"), dim=True)


def _show_grid(graded: ClassGrades, width: int) -> None:
    """Students by puzzles, in as many blocks as the terminal's width asks for."""
    labels = [one_line(each.label) for each in graded.assignment.exercises]
    heads = [say("grade.column_student"), say("grade.column_points"), *labels]
    rows = [
        [_name(student), _points(student), *(grade.tally for grade in student.grades)]
        for student in graded.students
    ]
    widths = _widths(heads, *rows)
    blocks: list[list[int]] = []
    for column in range(2, len(heads)):
        if not blocks or sum(widths[at] + len(_GAP) for at in (*blocks[-1], column)) > width:
            blocks.append([0, 1])
        blocks[-1].append(column)
    for block in blocks:
        head = _GAP.join(set_cell_size(heads[at], widths[at]) for at in block)
        console.echo(head.rstrip(), bold=True)
        for student, row in zip(graded.students, rows, strict=True):
            colors = [None, None, *(_COLORS[grade.status] for grade in student.grades)]
            # The last is not padded, so that no line ends in spaces.
            texts = [*(set_cell_size(row[at], widths[at]) for at in block[:-1]), row[block[-1]]]
            cells = (click.style(text, colors[at]) for text, at in zip(texts, block, strict=True))
            click.echo(_GAP.join(cells))
        console.echo()
    click.secho(graded.key(), dim=True)
    for student in graded.students:
        notes = (f"{student.name}: {note}" for note in student.all_notes)
        for line in _dim(notes, width):
            click.echo(line)


def _name(student: Student) -> str:
    return one_line(student.name) + (f" ({say('grade.late')})" if student.late else "")


def _points(student: Student) -> str:
    return student.score + " ✎" * student.is_adjusted


def _widths(*rows: Sequence[str]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def _dim(notes: Iterable[str], width: int) -> list[str]:
    return [
        click.style(line, dim=True) for note in notes for line in _wrapped(one_line(note), width)
    ]


def _wrapped(text: str, width: int) -> list[str]:
    width = max(width, 10)
    if cell_len(text) <= width:
        return [text] if text else []
    return textwrap.wrap(text, width) if cell_len(text) == len(text) else chop_cells(text, width)
