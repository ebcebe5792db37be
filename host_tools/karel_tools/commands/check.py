"""`karel check`"""

import sys
from pathlib import Path

import click

from karel.messages import Message
from karel_tools import console, options


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
def command(files: tuple[Path, ...]) -> None:
    """Check puzzles, and whether programs will run on a board.

    A folder stands for the puzzles and programs in it.
    """
    from karel_tools.checking.files import check_files

    checked = problems = warnings = 0
    unreadable = False
    for report in check_files(files):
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
