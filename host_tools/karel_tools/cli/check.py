"""`karel check`"""

import json
import sys
from pathlib import Path

import click

from karel.messages import Message
from karel_sim.check import puzzle_schema
from karel_tools.cli import options
from karel_tools.homework.checking import check_files
from karel_tools.terminal import console


def _print_schema(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(json.dumps(puzzle_schema(), indent=1))
        context.exit()


@click.command("check")
@click.option(
    "--schema",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_schema,
    help="Print the JSON Schema of a puzzle, for a text editor.",
)
@click.option(
    "--circuitpython",
    type=click.Choice(["9", "10"]),
    help="The board's version. Without it, what fails only on 9 is a warning.",
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
def command(files: tuple[Path, ...], circuitpython: str | None) -> None:
    """Check puzzles, and whether programs will run on a board.

    A folder stands for the puzzles and programs in it.
    """
    checked = problems = warnings = 0
    unreadable = False
    for report in check_files(files, int(circuitpython) if circuitpython else None):
        if report.unreadable:
            console.warn(report.unreadable)
            unreadable = True
            continue
        for problem in report.problems:
            console.echo(problem, fg="red")
        for warning in report.warnings:
            console.echo(Message("check.warning", what=warning), fg="yellow")
        if not report.problems and not report.warnings:
            console.echo(Message("check.fine", file=report.path), fg="green")
        checked += 1
        problems += len(report.problems)
        warnings += len(report.warnings)
    if checked > 1:
        console.echo(Message("check.summary", files=checked, problems=problems, warnings=warnings))
    sys.exit(2 if unreadable else 1 if problems else 0)
