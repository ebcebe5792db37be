"""`karel debug`"""

import sys
from pathlib import Path

import click

from karel.messages import Message
from karel_sim import run_program
from karel_sim.formats import for_pupils, read_puzzle_file
from karel_tools.cli import options
from karel_tools.files.places import require_writable
from karel_tools.files.replacing import save_output
from karel_tools.pages.debugger import debugger_page
from karel_tools.terminal import console
from karel_tools.terminal.browser import open_in_browser


@click.command("debug")
@click.argument("program", type=options.PATH)
@options.puzzle
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="F.html",
    help="Save the page here, and do not open it.",
)
@click.option("--with-hidden", is_flag=True, help="Put the puzzle's hidden worlds in the page too.")
@options.max_actions
@options.timeout
def command(
    program: Path,
    puzzle: str | None,
    output: Path | None,
    with_hidden: bool,
    max_actions: int,
    timeout: float,
) -> None:
    """Step through a run, forwards and back, in the browser.

    The page is one HTML file, which works offline and can be mailed. Without -o it is
    PROGRAM's name with .debug.html, beside the program.
    """
    options.require_ending("-o", output, ".html", ".htm")
    page = output or program.parent / f"{program.stem}.debug.html"
    require_writable(page, through_link=False)
    result = run_program(
        program, puzzle, max_actions=max_actions, timeout=timeout, steps=True, for_board=False
    )
    if not with_hidden and result.puzzle and (source := result.puzzle.source):
        for_pupils(read_puzzle_file(Path(source)), source)  # Refuses a world that is nearly hidden.
    for note in save_output(page, debugger_page(result, with_hidden=with_hidden)):
        console.echo(note)
    console.echo(result.shown.headline(), bold=True)
    console.echo(Message("debug.saved", file=page))
    if not with_hidden and result.puzzle and (hidden := sum(result.puzzle.hidden)):
        console.echo(Message("debug.left_hidden", count=hidden))
    if not output:
        open_in_browser(page.resolve().as_uri())
    sys.exit(0 if result.passed else 1)
