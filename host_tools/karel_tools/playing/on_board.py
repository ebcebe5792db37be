"""`karel board`: a drive on the virtual board, with the terminal as its serial console."""

import hashlib
import queue
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message, language
from karel_sim.board import BOARD_IDS, UNKNOWN_BOARD
from karel_sim.cache import cache_folder
from karel_sim.live import LiveBoard
from karel_sim.pictures import png_bytes
from karel_sim.window import has_screen, open_live_window
from karel_tools.deploy.drive_files import MountedFiles
from karel_tools.deploy.virtual_drive import fill_drive, require_bootable
from karel_tools.files.replacing import save_output
from karel_tools.files.watching import Saves
from karel_tools.terminal import console

_USUAL_BOARD = "pyportal"


def switch_on(
    path: Path | None, board_id: str | None, seconds: float | None, screenshot: Path | None
) -> None:
    """`path` is a drive, or a program to put on a fresh one. With `seconds` there is no window."""
    if seconds is None and not has_screen():
        raise InputError(Message("window.board_needs_screen"))
    with ExitStack() as stack:
        if path and path.is_dir():
            board = stack.enter_context(_own_drive(path, board_id))
            session = _Session(board, None, [])
        else:
            if path and not path.exists():
                raise InputError(Message("window.no_such_drive", drive=path))
            folder = Path(tempfile.mkdtemp(prefix="karel-drive-"))
            board = LiveBoard(folder, board_id or _USUAL_BOARD)
            origins = stack.enter_context(_fresh_drive(board, path))
            session = _Session(board, path, origins)
        if seconds is None:
            session.in_window()
        else:
            session.for_seconds(seconds)
        if screenshot:
            for note in save_output(screenshot, png_bytes(board.picture())):
                console.echo(note)


@contextmanager
def _own_drive(folder: Path, board_id: str | None) -> Iterator[LiveBoard]:
    """What the board remembers is kept on this computer, so the drive is never written to."""
    drive = MountedFiles(folder)
    require_bootable(drive)
    named = drive.boot.board_id or _USUAL_BOARD
    with LiveBoard(folder, board_id or (named if named in BOARD_IDS else UNKNOWN_BOARD)) as board:
        identity = hashlib.sha256(bytes(board.drive) + drive.boot.uid.encode()).hexdigest()
        memory = cache_folder() / "boards" / f"{identity[:16]}.nvm"
        with suppress(OSError):
            board.nvm = (memory.read_bytes() + board.nvm)[: len(board.nvm)]
        remembered = board.nvm
        try:
            yield board
        finally:
            if board.nvm != remembered:
                memory.parent.mkdir(parents=True, exist_ok=True)
                memory.write_bytes(board.nvm)


@contextmanager
def _fresh_drive(board: LiveBoard, program: Path | None) -> Iterator[list[Path]]:
    """It goes afterwards, unless someone has saved work on it."""
    try:
        with board:
            yield fill_drive(board.drive, board.board_id, program, language())
    finally:
        drive = MountedFiles(board.drive)
        names = (file.relative_to(board.drive).as_posix() for file in _files_on(board.drive))
        ours = ("boot_out.txt", "settings.toml")
        if all(name in ours or drive.is_untouched(name) for name in names):
            shutil.rmtree(board.drive, ignore_errors=True)
        else:
            console.warn(Message("window.drive_kept", drive=board.drive))


def _files_on(drive: Path) -> list[Path]:
    """Those that a person might save: not Karel's own, and not what an editor hides there."""
    files = [*drive.glob("*"), *drive.glob("*/*")]
    shown = (file for file in files if "." not in (file.name[0], file.parent.name[0]))
    return [file for file in shown if file.is_file() and file.name != "karel_manifest.json"]


class _Session:
    """`origins` are the files that `program` was deployed from, if there is one."""

    def __init__(self, board: LiveBoard, program: Path | None, origins: list[Path]) -> None:
        self._board, self._program, self._origins = board, program, origins
        self._typed: queue.SimpleQueue[str] = queue.SimpleQueue()

    def for_seconds(self, seconds: float) -> None:
        while (left := seconds - self._board.seconds) > 0:
            self._board.wait(min(left, 1))
            self._print()

    def in_window(self) -> None:
        board = self._board
        window = open_live_window(board, f"Karel: {board.board_id}")
        console.echo(Message("window.board_drive", drive=self._program or board.drive))
        console.echo(Message("window.board_keys" if board.buttons else "window.board_touch"))
        threading.Thread(target=self._read_keyboard, daemon=True).start()
        with Saves(lambda: self._origins or _files_on(board.drive)) as saves:
            window.until_closed(lambda: self._each_frame(saves))

    def _each_frame(self, saves: Saves) -> None:
        self._print()
        while not self._typed.empty():
            self._board.type(self._typed.get())
        if saves.happened():
            try:
                if self._program:
                    board = self._board
                    self._origins = fill_drive(board.drive, board.board_id, self._program)
                self._board.restart()
            except InputError as error:  # The next save may mend it.
                console.warn(error.message)

    def _print(self) -> None:
        printed, self._board.console = self._board.console, ""
        if printed:
            console.write(printed, sys.stdout)

    def _read_keyboard(self) -> None:
        # Unbuffered, since Python cannot end while a thread holds the lock of a buffer.
        with (
            suppress(AttributeError, OSError, ValueError),  # There is no standard input at all.
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard,
        ):
            for line in keyboard:
                self._typed.put(line.decode(sys.stdin.encoding, "replace").rstrip("\r\n") + "\n")
