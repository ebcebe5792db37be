"""`karel collect`"""

from pathlib import Path

import click

from karel_tools.cli.deploy import drives_option
from karel_tools.cli.options import PATH
from karel_tools.deploy.collecting import collect


@click.command("collect")
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="Where they go.")
@drives_option
def command(output: Path, drives: tuple[Path, ...]) -> None:
    """Copy pupils' programs off the boards, for `karel grade`.

    Each board that is plugged in gets a folder, named by its ID. The boards are not changed.
    """
    collect(output, drives)
