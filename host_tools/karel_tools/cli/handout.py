"""`karel handout`"""

from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.cli import options
from karel_tools.files.archives import is_zip
from karel_tools.files.replacing import save_output
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import open_assignment
from karel_tools.homework.handout import handout_files, handout_warnings
from karel_tools.homework.repository import repository_files
from karel_tools.homework.sharing import share
from karel_tools.terminal import console


@click.command("handout")
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="DIR|F.zip", help="Where to write."
)
@click.option("--ci", is_flag=True, help="Add a test, and a GitHub workflow that runs it.")
def command(name: str, output: Path, ci: bool) -> None:
    """Write what pupils get: starters and puzzles.

    ASSIGNMENT is a folder of puzzle files or its zip, chapters such as 8-10 or 1,2,5a, or the word
    `course`. Hidden worlds and model answers stay with you.
    """
    assignment = open_assignment(name)
    files = repository_files(assignment) if ci else handout_files(assignment)
    if output.is_file() and Path(name).is_file() and output.samefile(name):
        raise InputError(Message("handout.same_zip", file=output))
    if is_zip(output.name):
        notes = save_output(output, zipped(files))
    elif output.is_file():
        raise InputError(Message("handout.not_a_folder", file=output))
    else:
        notes = share(output, "handout", files, [each.path for each in assignment.exercises])
    console.echo(Message("handout.written", count=len(assignment.exercises), file=output))
    if hidden := sum(sum(each.puzzle.hidden) for each in assignment.exercises):
        console.echo(Message("handout.left_hidden", count=hidden))
    notes += [Message("check.warning", what=each) for each in handout_warnings(assignment)]
    for note in notes:
        console.echo(note, fg="yellow")
