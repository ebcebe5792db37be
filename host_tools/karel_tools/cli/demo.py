"""`karel demo`"""

import sys

import click

from karel.messages import Message
from karel_sim.data import CHAPTERS
from karel_tools.cli import options
from karel_tools.playing.in_terminal import play_as_film
from karel_tools.playing.in_window import try_window
from karel_tools.playing.request import Request
from karel_tools.terminal import console


@click.command("demo")
@options.board
@click.option("--headless", is_flag=True, help="Play it in the terminal.")
def command(board: str, headless: bool) -> None:
    """Watch Karel solve chapter 1."""
    puzzle = str(CHAPTERS / "karel_ch01.json")
    request = Request(CHAPTERS / "solutions" / "karel_ch01.py", puzzle, board, is_demo=True)
    if headless or not sys.stdout.isatty() or try_window(request) is None:
        play_as_film(request)
    console.echo(Message("run.demo_next"), bold=True)
