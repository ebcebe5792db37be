"""The one rule for a file in the way: what Karel did not make is kept, and the user is told where.

Karel knows its own output by a fingerprint in the user's cache folder. Losing that folder costs
a spare copy, never a file.
"""

import filecmp
import hashlib
import os
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.cache import cache_folder
from karel_sim.files import write_atomically


def save_output(
    path: Path, content: str | bytes | None, *, keep_old: bool = False
) -> list[Message]:
    """Writes a command's output, or with None removes it. The messages say what was kept.

    Karel's own unchanged output is replaced, unless `keep_old`. Any other file moves to NAME.bak,
    and so does a link, whose target is never touched. A read-only file or a folder is refused
    with an InputError.
    """
    # A page may name a file whose name is not Unicode.
    new = content.encode(errors="replace") if isinstance(content, str) else content
    if new is not None and _is_a_stream(path):
        path.write_bytes(new)
        return []
    require_writable(path, through_link=False)
    is_link = path.is_symlink()
    old = _fingerprint(path) if path.is_file() and not is_link else None
    fresh = None if new is None else hashlib.sha256(new).hexdigest()
    if old and old == fresh:
        return []  # Not remembered either: it may be the user's, and equal by chance.
    is_precious = old and path.stat().st_size and (keep_old or old != _remembered(path))
    copy = _spare_name(path) if is_link or is_precious else None
    if copy:
        _move(path, copy)
    try:
        if new is None:
            path.unlink(missing_ok=True)
        else:
            write_atomically(path, new)
    except BaseException:
        if copy and not os.path.lexists(path):
            copy.replace(path)
        raise
    if fresh:
        _remember(path, fresh)
    code = "replacing.kept_link" if is_link else "replacing.kept"
    return [Message(code, file=path, copy=copy)] if copy else []


def save_outputs(folder: Path, files: dict[str, bytes], *, keep_old: bool = False) -> list[Message]:
    """Makes the folders too. If any file is refused, none is written."""
    paths = {folder / name: content for name, content in files.items()}
    for path in paths:
        require_folder(path.parent)
        require_writable(path, through_link=False)
    notes = []
    for path, content in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        notes += save_output(path, content, keep_old=keep_old)
    return notes


def save_edit(path: Path, content: str | bytes, *, keep_old: bool) -> list[Message]:
    """Changes a file that the user asked to have changed, so a link is followed."""
    require_writable(path)
    new = content.encode() if isinstance(content, str) else content
    notes = []
    if keep_old and path.is_file() and (old := path.read_bytes()) != new:
        copy = _spare_name(path)
        write_atomically(copy, old)
        notes.append(Message("replacing.kept", file=path, copy=copy))
    write_atomically(path, new)
    return notes


def is_own_output(path: Path) -> bool:
    """Did Karel write this file, exactly as it is now?"""
    known = _remembered(path)
    return bool(known) and path.is_file() and known == _fingerprint(path)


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


def _is_a_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout is one even while it is a link to a file."""
    is_special = path.exists() and not path.is_file() and not path.is_dir()
    return is_special or (path.is_symlink() and str(path.parent) in ("/dev", "/dev/fd"))


def _spare_name(path: Path) -> Path:
    """The first that is free, or that already holds the same bytes."""

    def will_do(spare: Path) -> bool:
        if not os.path.lexists(spare):
            return True
        are_files = all(each.is_file() and not each.is_symlink() for each in (path, spare))
        return are_files and filecmp.cmp(path, spare, shallow=False)

    names = (f"{path.name}{f'.{number}' if number > 1 else ''}.bak" for number in count(1))
    return next(filter(will_do, map(path.with_name, names)))


def _move(path: Path, copy: Path) -> None:
    try:
        path.replace(copy)
    except OSError as error:
        raise InputError(Message("file.unwritable", file=path, reason=error.strerror)) from None


def _fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _note_for(path: Path) -> Path:
    """One small file for each output, so that two commands at once need no lock."""
    place = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return cache_folder() / "outputs-1" / hashlib.sha256(place).hexdigest()[:32]


def _remembered(path: Path) -> str | None:
    with suppress(OSError, UnicodeError):
        return _note_for(path).read_text("ascii")
    return None


def _remember(path: Path, fingerprint: str) -> None:
    note = _note_for(path)
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(fingerprint, "ascii")
