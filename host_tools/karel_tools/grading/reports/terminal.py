"""The progress bar, the table and the causes, for a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.cells import cell_len, chop_cells, set_cell_size

from karel.engine.ending import ERROR, FINISHED, LIMIT, SOLVED, UNSOLVED
from karel.messages import say
from karel_tools import console
from karel_tools.grading.grades import NOT_RUN, ClassGrades, Grade, one_line, status_word

_COLORS = {
    SOLVED: "green",
    FINISHED: "green",
    UNSOLVED: "yellow",
    ERROR: "red",
    LIMIT: "magenta",
    NOT_RUN: "cyan",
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
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn(say("grade.grading")),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)


def show_grades(graded: ClassGrades) -> None:
    # Text for a file or a pipe is left whole, a line for each student.
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    _show_table(graded.grades, width)
    if causes := graded.by_cause():
        console.echo()
        console.echo(say("grade.causes"), bold=True)
    for cause, group in causes:
        console.echo(_GAP + one_line(cause.sentence(len(group))))
        names = ", ".join(one_line(grade.student) for grade in group[:_NAMES_SHOWN])
        for line in _wrapped(names + (", ..." if group[_NAMES_SHOWN:] else ""), width - 4):
            click.secho(_GAP * 2 + line, dim=True)
    console.echo()
    console.echo(graded.summary(), bold=True)


def _show_table(grades: list[Grade], width: int) -> None:
    """Laid out here because rich's tables take seconds over thousands of rows."""
    heads = [say("grade.column_" + name) for name in ("student", "worlds", "result")]
    rows = [_cells(grade) for grade in grades]
    widths = [max(map(cell_len, column)) for column in zip(heads, *rows, strict=True)]
    margin = sum(widths) + len(_GAP) * len(widths)
    beside = width - margin >= _NARROWEST_REASON
    indent = margin if beside else 4
    reason_head = [say("grade.column_reason")] * beside
    console.echo(_GAP.join([*map(set_cell_size, heads, widths), *reason_head]), bold=True)
    for grade, row in zip(grades, rows, strict=True):
        lines = _wrapped(grade.reason, width - indent)
        for note in grade.notes:
            wrapped = _wrapped(one_line(note), width - indent)
            lines += (click.style(line, dim=True) for line in wrapped)
        student, worlds, result = map(set_cell_size, row, widths)
        first = [lines.pop(0)] if beside and lines else []
        result = click.style(result if first else row[2], fg=_COLORS[grade.status])
        click.echo(_GAP.join([student, worlds, result, *first]))
        for line in lines:
            click.echo(" " * indent + line)


def _cells(grade: Grade) -> tuple[str, str, str]:
    student = one_line(grade.student) + (f" ({say('grade.late')})" if grade.late else "")
    return student, f"{grade.passed}/{len(grade.worlds)}", status_word(grade.status)


def _wrapped(text: str, width: int) -> list[str]:
    width = max(width, 10)
    if cell_len(text) <= width:
        return [text] if text else []
    return textwrap.wrap(text, width) if cell_len(text) == len(text) else chop_cells(text, width)
