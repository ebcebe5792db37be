"""`karel web`"""

from contextlib import suppress
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import sheet_problems
from karel_tools.cli import options
from karel_tools.course import find_chapter
from karel_tools.files.replacing import save_output
from karel_tools.homework.assignments import (
    COURSE,
    Assignment,
    names_an_assignment,
    open_assignment,
    open_exercise,
)
from karel_tools.homework.sharing import share
from karel_tools.terminal import console
from karel_tools.terminal.browser import open_in_browser
from karel_tools.web.packages import Packages
from karel_tools.web.server import SiteServer
from karel_tools.web.site import Site

# Always the same one, because a browser keeps saved work by address.
PORT = 8430


@click.command("web")
@click.argument("puzzles", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="DIR|F.html",
    help="Write a static site, or one page, and do not serve.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(puzzles: tuple[str, ...], output: Path | None, port: int, no_browser: bool) -> None:
    """Write and run programs in a browser.

    PUZZLES are puzzle files, folders of them, chapters such as 8-10, or the word "course", which
    is the default. Hidden worlds are left out. The first use installs Pyodide and CodeMirror
    with npm.
    """
    is_page = bool(output and output.suffix.lower() in (".html", ".htm"))
    if output and not is_page and (output.is_file() or output.suffix.lower() == ".zip"):
        raise InputError(Message("web.not_a_folder", file=output))
    found = [_open(name) for name in puzzles or (COURSE,)]
    site = Site(found, Packages.install(console.echo))
    if output:
        if is_page:
            notes = save_output(output, site.one_page())
        else:
            sources = [Path(each.file.source) for unit in found for each in unit.exercises]
            notes = share(output, "site", site.files(), sources)
        for note in notes:
            console.echo(note)
        console.echo(Message("web.wrote_page" if is_page else "web.wrote_site", file=output))
        return
    with SiteServer(site.files(), port) as server:
        console.echo(Message("web.serving", address=server.address))
        if not no_browser:
            open_in_browser(server.address)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _open(name: str) -> Assignment:
    if names_an_assignment(name):
        found = open_assignment(name)
    else:
        only = open_exercise(name if Path(name).is_file() else find_chapter(name))
        found = Assignment(only.stem, None, [only], [], COURSE if only.chapter else "")
    for note in found.notes:
        console.warn(note)
    for exercise in found.exercises:
        for problem in sheet_problems(exercise.puzzle.theme, Path(exercise.file.source)):
            console.warn(problem)
    return found
