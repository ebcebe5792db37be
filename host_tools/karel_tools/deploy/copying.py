"""Carries a plan out on a mounted drive: checks that it fits, backs up, and takes the steps."""

import errno
import itertools
import math
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from platformdirs import user_data_path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import DRAFT_ENDING, write_atomically
from karel_tools.deploy.drive_files import DriveFiles, Files
from karel_tools.deploy.mounts import Drive
from karel_tools.deploy.plan import Plan, Step
from karel_tools.files.ledger import remove_file

_KILOBYTE = 1024
_TWIN_BYTES = 4096
_WRITE_PROTECTED = 19  # Windows' own number for it.
_OWNER_ONLY = 0o700  # A settings.toml holds a Wi-Fi password.


def check_room(drive: Drive, files: DriveFiles, plan: Plan) -> None:
    """Refuses a drive that the steps would fail on, before anything is written."""
    if not plan.steps:
        return
    if drive.mounted_read_only or not _is_writable(drive.root):
        raise InputError(Message("deploy.read_only", drive=drive.root))
    needed, free = _bytes_needed(drive.root, files, plan.writes), shutil.disk_usage(drive.root).free
    if needed > free:
        sizes = {"needed": math.ceil(needed / _KILOBYTE), "free": free // _KILOBYTE}
        raise InputError(Message("deploy.full", drive=drive.root, **sizes))


def _is_writable(root: Path) -> bool:
    # Windows marks ordinary folders read-only, and means nothing by it.
    return os.access(root, os.W_OK) and (
        sys.platform == "win32" or bool(root.stat().st_mode & 0o222)
    )


def _bytes_needed(root: Path, files: DriveFiles, writes: Files) -> int:
    """The most that is in use at once. A file and its replacement stand side by side briefly."""
    cluster = _cluster_bytes(root)
    folders = {folder for name in writes for folder in PurePosixPath(name).parents}
    used = peak = sum(not (root / folder).is_dir() for folder in folders)
    for name, content in writes.items():
        # One more, for the folder's list of names to grow.
        used += math.ceil(len(content) / cluster)
        peak = max(peak, used + 1)
        for replaced in (name, _twin(PurePosixPath(name)).as_posix()):
            used -= math.ceil(len(files.read(replaced) or b"") / cluster)
    # A new file's twin, and its folder's, last until it is written.
    return peak * cluster + (2 * _TWIN_BYTES if sys.platform == "darwin" else 0)


def _twin(path: PurePosixPath) -> PurePosixPath:
    """Where macOS keeps its notes on a file, on a FAT drive. They would fill most of a board's."""
    return path.with_name(f"._{path.name}")


def _remove_twins(root: Path, name: str) -> None:
    """Of the file, and of the folders that lead to it."""
    path = PurePosixPath(name)
    for each in (path, *path.parents[:-1]):
        (root / _twin(each)).unlink(missing_ok=True)


def _cluster_bytes(root: Path) -> int:
    """Each file takes a whole number of these. The boards' drives mostly use one kilobyte."""
    if sys.platform == "win32":
        return _KILOBYTE
    return os.statvfs(root).f_frsize or _KILOBYTE


def backups_folder() -> Path:
    if chosen := os.environ.get("KAREL_BACKUPS"):
        return Path(chosen).expanduser().absolute()
    return user_data_path("karel", appauthor=False) / "backups"


def back_up(files: Files, drive: Drive) -> Path:
    """Copies the files, under their paths on the drive, into a new folder that it returns."""
    home = backups_folder()
    try:
        folder = _new_folder(home, f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{drive.folder_name}")
        for name, content in files.items():
            _write(folder / name, content)
            _flush_folder((folder / name).parent)
    except OSError as error:
        reason = error.strerror or error
        raise InputError(Message("deploy.backup_failed", folder=home, reason=reason)) from None
    return folder


def _new_folder(home: Path, name: str) -> Path:
    home.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(2)
    folder = home / name
    while True:
        try:
            folder.mkdir(_OWNER_ONLY)
        except FileExistsError:
            folder = home / f"{name}_{next(numbers)}"
        else:
            return folder


def take_steps(root: Path, steps: list[Step], on_step: Callable[[Step], object]) -> None:
    """The backups must have been made already. `on_step` hears of each once it is done."""
    for folder in {(root / step.name).parent for step in steps}:
        with suppress(OSError):  # What a pulled cable left half written.
            for draft in folder.glob(f".*{DRAFT_ENDING}"):
                draft.unlink()
    for step in steps:
        try:
            # Otherwise the folders would be made again, on the laptop, once the cable is pulled.
            root.stat()
            _take(root, step)
        except OSError as error:
            raise InputError(_why_it_failed(error, root, step)) from None
        on_step(step)


def _take(root: Path, step: Step) -> None:
    path = root / step.name
    if step.kind == "write":
        _write(path, step.content)
        _remove_twins(root, step.name)
    elif step.kind == "rename":
        path.rename(root / step.new_name)
    else:
        # A twin would keep the folder alive, and a folder hides a module of the same name.
        _remove_twins(root, step.name)
        remove_file(root, step.name)
    _flush_folder(path.parent)


def _why_it_failed(error: OSError, root: Path, step: Step) -> Message:
    if error.errno == errno.EROFS or getattr(error, "winerror", None) == _WRITE_PROTECTED:
        return Message("deploy.read_only", drive=root)
    code = "deploy.filled_up" if error.errno == errno.ENOSPC else "deploy.write_failed"
    return Message(code, file=root / step.name, reason=error.strerror or error)


def _write(path: Path, content: bytes) -> None:
    """Raises the system's own error, since its kind decides the advice."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_atomically(path, content, read_back=True)
    except InputError as error:
        raise error.__cause__ or error from None


def _flush_folder(folder: Path) -> None:
    """Makes a rename last. Windows cannot open a folder, and writes a removable drive at once."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
