"""`karel handout`"""

from pathlib import Path

import click

from karel.messages import Message
from karel_tools.cli import options
from karel_tools.terminal import console


@click.command("handout")
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="DIR|F.zip", help="Where to write."
)
@click.option("--ci", is_flag=True, help="Add a test, and a GitHub workflow that runs it.")
def command(name: str, output: Path, ci: bool) -> None:
    """Write what pupils get: starters and puzzles.

    ASSIGNMENT is a folder of puzzle files, or the word `course`. Hidden worlds and model answers
    stay with you.
    """
    from karel_tools.homework.assignments import open_assignment
    from karel_tools.homework.handout import handout_files, write_handout

    assignment = open_assignment(name)
    files, warnings = handout_files(assignment, ci)
    notes = write_handout(files, output, assignment)
    console.echo(Message("handout.written", count=len(assignment.exercises), file=output))
    if hidden := sum(sum(each.puzzle.hidden) for each in assignment.exercises):
        console.echo(Message("handout.left_hidden", count=hidden))
    for note in (*notes, *(Message("check.warning", what=each) for each in warnings)):
        console.echo(note, fg="yellow")
