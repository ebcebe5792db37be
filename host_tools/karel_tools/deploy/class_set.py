"""One job on several boards. A failure costs only that board, and a table says how each went."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.cells import cell_len

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.mounts import Drive
from karel_tools.terminal.console import echo, warn


class ClassSet:
    def __init__(self, drives: list[Drive]) -> None:
        self.drives = drives
        self.results: dict[Drive, Message] = {}
        self.failures: dict[Drive, Message] = {}

    @contextmanager
    def working_on(self, drive: Drive) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.failures[drive] = error.message
        except OSError as error:
            reason = error.strerror or error
            file = error.filename or drive.root
            self.failures[drive] = Message("cli.file_failed", file=file, reason=reason)

    def show_table(self) -> None:
        """Raises InputError afterwards if any board failed."""
        headings = ("deploy.drive", "deploy.board", "deploy.id", "deploy.result")
        rows = [[str(Message(code)) for code in headings], *map(self._row, self.drives)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        heading, *lines = (
            "  ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True))
            for row in rows
        )
        echo(heading.rstrip(), bold=True)
        for drive, line in zip(self.drives, lines, strict=True):
            echo(line.rstrip(), fg="red" if drive in self.failures else "green")
        for drive in filter(self.failures.__contains__, self.drives):
            warn(about(drive, self.failures[drive]))
        if self.failures:
            counts = {"count": len(self.failures), "total": len(self.drives)}
            raise InputError(Message("deploy.some_failed", **counts))

    def _row(self, drive: Drive) -> list[str]:
        board = f"{drive.boot.board_id or drive.boot.board} {drive.boot.version}".strip()
        result = Message("deploy.row_failed") if drive in self.failures else self.results[drive]
        return [str(drive.root), board or "-", drive.boot.uid or "-", str(result)]


def about(drive: Drive, what: Message) -> Message:
    return what if str(drive.root) in str(what) else Message("deploy.on", at=drive.root, what=what)
