"""Arguments and options that several commands share."""

from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.board import BOARD_IDS
from karel_sim.run import DEFAULT_MAX_ACTIONS, DEFAULT_TIMEOUT

# Our own readers say what is wrong with a file, in the user's language.
PATH = click.Path(path_type=Path, readable=False)

_LONGEST_TIMEOUT = 86_400


def a_number(context: click.Context, option: click.Parameter, value: float) -> float:
    if value != value:  # "nan" passes every range.
        raise click.BadParameter("nan is not a number of seconds.")
    return value


puzzle = click.option("--puzzle", metavar="P", help="Use this puzzle, whatever the program names.")
board = click.option(
    "--board",
    metavar="ID",
    default="pyportal",
    help=f"The board to simulate: {', '.join(BOARD_IDS)}.",
)
max_actions = click.option(
    "--max-actions",
    type=click.IntRange(min=1),
    metavar="N",
    default=DEFAULT_MAX_ACTIONS,
    show_default=True,
    help="Stop a world after this many actions.",
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=_LONGEST_TIMEOUT, min_open=True),
    metavar="S",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    callback=a_number,
    help="Stop a world after this many seconds of the program's own processor time.",
)


def require_ending(option: str, path: Path | None, *endings: str) -> None:
    """A slip such as `--screenshot code.py` must not cost anyone their program."""
    if path and path.suffix.lower() not in endings:
        raise InputError(Message("run.picture_name", option=option, ending=endings[0], file=path))
