"""Finds the CIRCUITPY drive, and reads what the board says about itself."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message

_LABEL = re.compile(r"CIRCUITPY[ _]?\d*", re.IGNORECASE)
_FAT = re.compile("fat|msdos", re.IGNORECASE)
_BANNER = re.compile(r"Adafruit CircuitPython (\d+\.\S+) on [^;\n]*;(.*)")
_BOARD_ID = re.compile(r"Board ID:[ \t]*([\w.-]+)", re.ASCII)
_BOOT_OUT_BYTES = 4096


class Drive(NamedTuple):
    """The texts are empty for a plain folder, which has no boot_out.txt."""

    root: Path
    version: str = ""
    board: str = ""
    board_id: str = ""
    mounted_read_only: bool = False

    def __str__(self) -> str:
        if not self.version:
            return str(self.root)
        return f"{self.root} ({self.board}, CircuitPython {self.version})"


def choose_drive(folder: Path | None) -> Drive:
    """The folder given, or else the one board that is plugged in."""
    if folder is not None:
        if not folder.is_dir():
            raise InputError(Message("deploy.no_such_drive", drive=folder))
        # "E:" alone means the current folder on that drive, not its root.
        return read_drive(folder / os.sep if folder.drive == str(folder) else folder)
    drives = find_drives()
    if not drives:
        raise InputError(Message("deploy.no_board"))
    if len(drives) > 1:
        listed = "\n".join(f"  {drive}" for drive in drives)
        raise InputError(Message("deploy.many_boards", drives=listed, example=drives[0].root))
    return drives[0]


def find_drives() -> list[Drive]:
    """Volumes named CIRCUITPY, and FAT volumes with a board's banner.

    The banner finds a renamed drive, and any drive on Windows, where the path has no name.
    """
    import psutil

    drives = {}
    for partition in psutil.disk_partitions(all=True):
        root = Path(partition.mountpoint)
        options = partition.opts.split(",")
        is_named = bool(_LABEL.fullmatch(root.name)) and os.path.isdir(root)
        # Nothing else is opened, since a network share that is down would hang.
        if is_named or (_FAT.search(partition.fstype) and "remote" not in options):
            drive = read_drive(root, "ro" in options or "readonly" in options)
            if is_named or drive.version:
                drives[_identity(root)] = drive
    return sorted(drives.values())


def read_drive(root: Path, mounted_read_only: bool = False) -> Drive:
    try:
        with (root / "boot_out.txt").open("rb") as file:
            start = file.read(_BOOT_OUT_BYTES)
    except OSError:
        start = b""
    # Without its zero bytes, ASCII saved as UTF-16 reads the same.
    text = start.replace(b"\0", b"").decode("utf-8", "replace")
    banner, board_id = _BANNER.search(text), _BOARD_ID.search(text)
    version, board = (banner[1], banner[2].split(" with ")[0].strip()) if banner else ("", "")
    return Drive(root, version, board, board_id[1] if board_id else "", mounted_read_only)


def _identity(root: Path) -> object:
    """One board can be mounted in two places."""
    try:
        status = root.stat()
    except OSError:
        return root
    return (status.st_dev, status.st_ino) if status.st_ino else root
