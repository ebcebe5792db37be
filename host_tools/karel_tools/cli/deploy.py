"""`karel deploy`"""

from pathlib import Path

import click

from karel.messages import languages
from karel_tools.cli.options import PATH
from karel_tools.deploy.deploying import DeployRequest, deploy, deploy_on_each_save
from karel_tools.terminal.language import use_language


def _choose(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value:
        use_language(value)
    return value


# Other commands only speak the language. Deploy and bundle also hand it to the board.
language_option = click.option(
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    callback=_choose,
    is_eager=True,
    help="Language of messages, here and on the board (KAREL_LANG in settings.toml).",
)
source_option = click.option(
    "--source", is_flag=True, help="Copy the library as .py files, which start more slowly."
)
puzzles_option = click.option(
    "--puzzles",
    multiple=True,
    metavar="PATH",
    help="A puzzle of yours, or a folder of them, for the board's menu. Repeat it for several.",
)
drives_option = click.option(
    "--drive",
    "drives",
    type=PATH,
    multiple=True,
    metavar="DIR",
    help="A board's drive, or a folder standing in. Repeat it for several.",
)


@click.command("deploy")
@click.argument("program", required=False, type=PATH)
@drives_option
@click.option("--all", "every", is_flag=True, help="Every board that is plugged in.")
@click.option("--watch", is_flag=True, help="Copy again each time the program is saved.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--menu", is_flag=True, help="Start in the menu, in place of the board's program.")
@puzzles_option
@source_option
@language_option
def command(
    program: Path | None,
    drives: tuple[Path, ...],
    every: bool,
    watch: bool,
    dry_run: bool,
    menu: bool,
    puzzles: tuple[str, ...],
    source: bool,
    lang: str | None,
) -> None:
    """Put Karel and a program on a board, or on a class set.

    PROGRAM becomes code.py on the CIRCUITPY drive. Without one, the board keeps the program
    it has, or else starts in its menu. A program or other file of yours that would be replaced
    is first backed up on this computer.
    """
    request = DeployRequest(program, drives, every, lang, source, dry_run, puzzles, menu)
    if watch:
        deploy_on_each_save(request)
    else:
        deploy(request)
