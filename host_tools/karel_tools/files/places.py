"""Whether a file or a folder can be written at a path."""

import os
import stat
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message


def require_writable(path: Path, *, through_link: bool = True) -> None:
    if path.is_dir():
        raise InputError(Message("replacing.folder", file=path))
    if path.is_file() and (through_link or not path.is_symlink()) and is_read_only(path):
        raise InputError(Message("replacing.read_only", file=path))


def is_read_only(file: Path) -> bool:
    """Replacing a file takes only its folder's permission, so its own is looked at here."""
    # An administrator may write to anything, and still meant the mark.
    return not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK))


def require_folder(path: Path) -> None:
    """It is a folder, or nothing stands in the way of making it."""
    nearest = next(filter(os.path.lexists, (path, *path.parents)), None)
    if nearest and not nearest.is_dir():
        raise InputError(Message("replacing.not_a_folder", file=nearest))
