"""Finds the boards' drives among this computer's volumes."""

import ctypes
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil
from pathvalidate import sanitize_filename

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.drive_files import BOOT_OUT, BootInfo, MountedFiles
from karel_tools.deploy.fitness import BOOTLOADER_FILE

_LABEL = re.compile(r"CIRCUITPY[ _]?\d*", re.IGNORECASE)
_FAT = re.compile("fat|msdos", re.IGNORECASE)
_BOOT_OUT_BYTES = 4096
_LONGEST_LABEL = 261


class Drive(NamedTuple):
    root: Path
    boot: BootInfo
    mounted_read_only: bool = False

    def __str__(self) -> str:
        if not self.boot.version:
            return str(self.root)
        return f"{self.root} ({self.boot.board}, CircuitPython {self.boot.version})"

    @property
    def is_bootloader(self) -> bool:
        return not self.boot.version and os.path.isfile(self.root / BOOTLOADER_FILE)

    @property
    def folder_name(self) -> str:
        """For this board's files on the laptop. It starts with a name that the owner gave it."""
        label = os.path.basename(os.path.abspath(self.root)) or _volume_label(self.root)
        parts = ("" if _LABEL.fullmatch(label) else label, self.boot.board_id, self.boot.uid)
        return str(sanitize_filename("_".join(filter(None, parts)).lstrip("."))) or "drive"

    def files(self) -> MountedFiles:
        if not self.root.is_dir():
            raise InputError(Message("deploy.no_such_drive", drive=self.root))
        return MountedFiles(self.root)


def choose_drives(folders: Sequence[Path], every: bool) -> list[Drive]:
    """The folders given, and every board if asked. With neither, the one that is plugged in."""
    # "E:" alone means the current folder on that drive, not its root.
    drives = [_read_drive(each / os.sep if each.drive == str(each) else each) for each in folders]
    if every or not folders:
        drives += _find_drives()
    # One board can be named twice, or mounted in two places.
    drives = list({_identity(drive.root): drive for drive in drives}.values())
    if not drives:
        raise InputError(Message("deploy.no_board"))
    if folders or every:
        return drives
    boards = [drive for drive in drives if not drive.is_bootloader] or drives[:1]
    if len(boards) > 1:
        listed = "\n".join(f"  {drive}" for drive in boards)
        raise InputError(Message("deploy.many_boards", drives=listed, example=boards[0].root))
    return boards


def _find_drives() -> list[Drive]:
    """Volumes named CIRCUITPY, and FAT volumes with a board's banner or a bootloader's.

    The banner finds a renamed drive, and any drive on Windows, where the path has no name.
    """
    drives = []
    for partition in psutil.disk_partitions(all=True):
        root = Path(partition.mountpoint)
        options = partition.opts.split(",")
        is_named = bool(_LABEL.fullmatch(root.name)) and os.path.isdir(root)
        # Nothing else is opened, since a network share that is down would hang.
        if is_named or (_FAT.search(partition.fstype) and "remote" not in options):
            drive = _read_drive(root, "ro" in options or "readonly" in options)
            if is_named or drive.boot.version or drive.is_bootloader:
                drives.append(drive)
    return sorted(drives)


def _read_drive(root: Path, mounted_read_only: bool = False) -> Drive:
    try:
        with (root / BOOT_OUT).open("rb") as file:
            start = file.read(_BOOT_OUT_BYTES)
    except OSError:
        start = b""
    return Drive(root, BootInfo.parse(start), mounted_read_only)


def _volume_label(root: Path) -> str:
    """Windows gives a drive a letter, and keeps its name out of the path."""
    label = ctypes.create_unicode_buffer(_LONGEST_LABEL)
    if sys.platform == "win32":
        ask = ctypes.windll.kernel32.GetVolumeInformationW
        ask(os.path.abspath(root), label, len(label), None, None, None, None, 0)
    return label.value


def _identity(root: Path) -> object:
    try:
        status = root.stat()
    except OSError:
        return root
    return (status.st_dev, status.st_ino) if status.st_ino else root.resolve()
