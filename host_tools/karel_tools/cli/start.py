"""`karel start`"""

from pathlib import Path

import click

from karel_tools.cli import options
from karel_tools.course import find_chapter
from karel_tools.course.pupil_files import start_puzzle
from karel_tools.terminal import console


@click.command("start")
@click.argument("chapter")
@click.argument("folder", metavar="[DIR]", required=False, default=".", type=options.PATH)
def command(chapter: str, folder: Path) -> None:
    """Write a starter program for any chapter or puzzle.

    CHAPTER is a number from `karel list`, a chapter's name, or a puzzle file. The starter is
    code.py, or has a name of its own if code.py is for another puzzle or `karel next` has been
    used there. No file is ever replaced.
    """
    for message in start_puzzle(find_chapter(chapter), folder, chapter):
        console.echo(message)
