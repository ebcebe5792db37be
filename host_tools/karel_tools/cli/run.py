"""`karel run`"""

import math
import sys
from pathlib import Path

import click

from karel_sim.window import SPEEDS
from karel_tools.cli import options
from karel_tools.playing.in_terminal import Outputs, play_in_terminal, play_on_each_save
from karel_tools.playing.in_window import try_window
from karel_tools.playing.request import ButtonPress, Request


def _a_speed(context: click.Context, option: click.Parameter, value: str | None) -> str | float:
    if value is None:
        return "normal"
    if value.lower() in SPEEDS:
        return value.lower()
    try:
        multiple = float(value.replace(",", "."))
    except ValueError:
        multiple = 0
    if not 0 < multiple < math.inf:
        raise click.BadParameter(f"{value!r} is not {', '.join(SPEEDS)} or a number above 0.")
    return multiple


@click.command("run")
@click.argument("program", type=options.PATH)
@options.puzzle
@options.board
@click.option("--world", type=click.IntRange(min=1), metavar="N", help="Play only this world.")
@click.option("--headless/--window", default=None, help="Print the result, or open a window.")
@click.option(
    "--speed",
    metavar="S",
    callback=_a_speed,
    help="The window's speed: slow, normal, fast, turbo, or a multiple of normal.",
)
@click.option("--narrate", is_flag=True, help="Tell each step in words.")
@click.option("--hint", is_flag=True, help="Add a hint about this very program.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--screenshot", type=options.PATH, metavar="F.png", help="Save the last screen.")
@click.option("--gif", type=options.PATH, metavar="F.gif", help="Save the run as a film.")
@click.option("--watch", is_flag=True, help="Run again each time the program is saved.")
@options.max_actions
@options.timeout
@click.pass_obj
def command(
    press: ButtonPress | None,
    program: Path,
    puzzle: str | None,
    board: str,
    world: int | None,
    headless: bool | None,
    speed: str | float,
    narrate: bool,
    hint: bool,
    as_json: bool,
    screenshot: Path | None,
    gif: Path | None,
    watch: bool,
    max_actions: int,
    timeout: float,
) -> None:
    """Run a program and say whether it solves its puzzle.

    It opens a window where there is a screen and a terminal, and otherwise prints the world.
    """
    options.require_ending("--screenshot", screenshot, ".png")
    options.require_ending("--gif", gif, ".gif")
    request = Request(
        program, puzzle, board, max_actions, timeout, world, narrate, press, hint=hint
    )
    outputs = Outputs(as_json, screenshot, gif)
    insists = headless is False
    # An editor's Run button gives no terminal, and a person is watching all the same.
    is_watched = (press or sys.stdout.isatty()) and not (headless or narrate or hint)
    passed = None
    if (insists or is_watched) and not any(outputs):
        passed = try_window(request, speed, watch, insists)
    if passed is None and watch:
        request.open_files()
        play_on_each_save(request, outputs)
    if passed is None:
        passed = play_in_terminal(request, outputs)
    sys.exit(0 if passed else 1)
