"""`karel edit`"""

from contextlib import suppress
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.board import require_board
from karel_sim.files import missing, read_text
from karel_tools.cli import options
from karel_tools.editor.edited_file import EditedFile
from karel_tools.editor.local_jobs import LocalJobs
from karel_tools.editor.local_server import EditorServer
from karel_tools.terminal import console
from karel_tools.terminal.browser import open_in_browser


@click.command("edit")
@click.argument("puzzle", type=options.PATH)
@click.option(
    "--solution",
    type=options.PATH,
    metavar="PROGRAM",
    help="The model answer's file. By default solutions/NAME.py, beside the puzzle.",
)
@options.board
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(puzzle: Path, solution: Path | None, board: str, port: int, no_browser: bool) -> None:
    """Draw a puzzle in the browser.

    PUZZLE is a .json file, new or existing. A .w, .kwld or maze file is saved as a .json beside it.
    The page is served to this computer alone. Unsaved work is back when you next edit the file.
    """
    require_board(board)
    path, converted = _files_to_edit(puzzle)
    if solution:
        read_text(solution)
    if converted:
        code = "editor.converted_before" if path.exists() else "editor.converting"
        console.echo(Message(code, file=converted, json=path))
    jobs = LocalJobs(EditedFile(path, solution, converted))
    jobs.open()
    with EditorServer(jobs, board, port) as server:
        console.echo(Message("editor.serving", file=path, address=server.address))
        if not no_browser:
            open_in_browser(server.address)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _files_to_edit(path: Path) -> tuple[Path, Path | None]:
    """The one to save, and the one in another format that it is made from."""
    if path.is_dir():
        raise InputError(Message("file.folder", file=path))
    if path.suffix.lower() == ".py":
        raise InputError(Message("file.program_for_puzzle", file=path))
    if not path.absolute().parent.is_dir():
        raise InputError(Message("editor.no_folder", folder=path.parent))
    if path.suffix.lower() == ".json":
        return path, None
    if path.suffix and not path.exists():
        raise InputError(missing(path))
    return path.with_suffix(".json"), path if path.suffix else None
