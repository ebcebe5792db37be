"""`karel bundle`"""

from pathlib import Path

import click

from karel_tools.cli.deploy import language_option, puzzles_option, source_option
from karel_tools.cli.options import PATH
from karel_tools.deploy.deploying import DeployRequest, bundle


@click.command("bundle")
@click.argument("program", required=False, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, metavar="F.zip", help="The zip to write.")
@puzzles_option
@source_option
@language_option
def command(
    program: Path | None, output: Path, puzzles: tuple[str, ...], source: bool, lang: str | None
) -> None:
    """Make a zip to drag onto a board.

    It holds what `karel deploy` would copy, for people who can install nothing. PROGRAM
    becomes code.py. Without one, the board starts in its menu.
    """
    bundle(DeployRequest(program, language=lang, source=source, puzzles=puzzles), output)
