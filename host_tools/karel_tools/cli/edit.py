"""`karel edit`"""

from contextlib import suppress
from pathlib import Path

import click

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.cli import options
from karel_tools.terminal import console


@click.command("edit")
@click.argument("puzzle", type=options.PATH)
@click.option("--solution", type=options.PATH, metavar="PROGRAM", help='What "Record goal" runs.')
@options.board
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(puzzle: Path, solution: Path | None, board: str, port: int, no_browser: bool) -> None:
    """Draw a puzzle in the browser.

    PUZZLE is a .json file, new or existing. The page is served to this computer alone.
    Unsaved work is back the next time that you edit the same file.
    """
    from karel_sim.board import require_board
    from karel_sim.files import read_text
    from karel_tools.editor.edited_file import EditedFile
    from karel_tools.editor.local_server import EditorServer
    from karel_tools.editor.routes import Routes
    from karel_tools.terminal.browser import open_in_browser

    require_board(board)
    path = _file_to_edit(puzzle)
    file = EditedFile(path)
    if solution:
        read_text(solution)
    routes = Routes(file, solution)
    routes.open({})
    with EditorServer(routes, board, port) as server:
        console.echo(Message("editor.serving", file=path, address=server.address))
        if not no_browser:
            open_in_browser(server.address)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _file_to_edit(path: Path) -> Path:
    if path.is_dir():
        raise InputError(Message("file.folder", file=path))
    if not path.suffix:
        path = path.with_suffix(".json")
    if path.suffix.lower() == ".py":
        raise InputError(Message("file.program_for_puzzle", file=path))
    if path.suffix.lower() != ".json":
        raise InputError(Message("editor.json_only", file=path, json=path.with_suffix(".json")))
    if not path.absolute().parent.is_dir():
        raise InputError(Message("editor.no_folder", folder=path.parent))
    return path
