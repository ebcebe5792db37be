"""`karel next`"""

from pathlib import Path

import click

from karel_tools.cli import options
from karel_tools.course.pupil_files import start_next
from karel_tools.terminal import console


@click.command("next")
@click.argument("folder", metavar="[DIR]", required=False, default=".", type=options.PATH)
def command(folder: Path) -> None:
    """Begin the first chapter that you have not solved.

    It writes the starter into DIR, with the functions of yours that the chapter needs. No file is
    ever replaced.
    """
    for message in start_next(folder):
        console.echo(message)
