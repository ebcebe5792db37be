"""`karel board`"""

from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.board import BOARD_IDS, require_board
from karel_tools.cli import options

_LONGEST_SECONDS = 3600


@click.command("board")
@click.argument("drive", required=False, type=options.PATH)
@click.option(
    "--board",
    metavar="ID",
    help=f"The board to simulate, if not the drive's own or a pyportal: {', '.join(BOARD_IDS)}.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, max=_LONGEST_SECONDS, min_open=True),
    metavar="N",
    callback=options.a_number,
    help="Open no window: run for this much of the board's time.",
)
@click.option("--screenshot", type=options.PATH, metavar="F.png", help="Save the last screen.")
def command(
    drive: Path | None, board: str | None, seconds: float | None, screenshot: Path | None
) -> None:
    """Switch on a virtual board, and use it as you would a real one.

    DRIVE is a folder that `karel deploy --drive` has filled, or a program to put on a fresh
    drive. Without one, a fresh drive starts in the menu. Each save restarts the board, and the
    terminal is its serial console.
    """
    from karel_tools.playing.on_board import switch_on  # It loads Blinka.

    options.require_ending("--screenshot", screenshot, ".png")
    if screenshot and seconds is None:
        raise InputError(Message("window.screenshot_needs_seconds"))
    if board is not None:
        require_board(board)
    switch_on(drive, board, seconds, screenshot)
