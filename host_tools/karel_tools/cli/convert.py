"""`karel convert`"""

from pathlib import Path

import click

from karel_tools.cli import options
from karel_tools.homework.converting import convert
from karel_tools.terminal import console


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=options.PATH)
@click.option("--wall", type=click.IntRange(0, 1), help="Which digit is the wall in a 0/1 maze.")
def command(source: str, target: Path, wall: int | None) -> None:
    """Convert between .json, Stanford's .w, .kwld and maze text.

    OUT ends in .json, .w, .kwld or .txt. Whatever its format cannot hold is named, and a file
    of yours that is already there is kept as a .bak.
    """
    for note in convert(source, target, wall):
        console.echo(note)
