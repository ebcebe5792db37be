"""The files in a folder or a zip, listed alike and read only on demand."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "node_modules"}
# Python's zipfile sets no bound on what one block of bzip2 or LZMA expands to.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NAME_IS_UTF8 = 0x800
_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]{2}")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, or without `read` a folder. `read` raises InputError."""

    parts: tuple[str, ...]
    size: int = 0
    read: Callable[[], bytes] | None = None

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def moved(self, *parts: str) -> "Entry":
        return Entry(parts, self.size, self.read)


def is_clutter(name: str) -> bool:
    """Whether a system or a tool left it there, and no student meant to hand it in."""
    return name.startswith(".") or name.lower() in _CLUTTER


def file_entry(path: Path) -> Entry:
    return Entry((_tidy(path.name),), path.stat().st_size, partial(_read_file, str(path)))


def folder_entries(
    folder: str, skip: Callable[[str], bool], parents: tuple[str, ...] = ()
) -> Iterator[Entry]:
    """Links to folders are followed only at the top, where they are the teacher's."""
    with os.scandir(folder) as listing:
        items = [item for item in listing if not is_clutter(item.name)]
    for item in items:
        parts = (*parents, _tidy(item.name))
        try:
            if item.is_file():
                yield Entry(parts, item.stat().st_size, partial(_read_file, item.path))
            elif item.is_dir(follow_symlinks=not parents):
                if not skip(item.path):
                    yield Entry(parts)
                    yield from folder_entries(item.path, skip, parts)
            else:
                yield Entry(parts, 0, partial(_refuse, "grade.not_a_file", item.name))
        except OSError:
            continue  # A locked folder is listed, empty, and gets its result that way.


def zip_entries(archive: zipfile.ZipFile, warn: Callable[[Message], None]) -> list[Entry]:
    """Of two entries with one name, the later counts, as it does when a zip is unpacked."""
    entries = {}
    for info in archive.infolist():
        name = _tidy(_member_name(info)).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or (parts and re.match("/|[A-Za-z]:/", name)):
            warn(Message("grade.outside_zip", file=name))
        elif parts and not any(map(is_clutter, parts)):
            read = None if name.endswith("/") else partial(_read_member, archive, info, parts[-1])
            entries[parts] = Entry(parts, info.file_size, read)
    return list(entries.values())


def _member_name(info: zipfile.ZipInfo) -> str:
    """Macs write UTF-8 and Japanese Windows writes Shift JIS, both without saying so."""
    if info.flag_bits & _NAME_IS_UTF8:
        return info.filename
    try:
        raw = info.orig_filename.encode("cp437")
        return raw.decode("utf-8")
    except UnicodeEncodeError:
        return info.filename
    except UnicodeDecodeError:
        name = raw.decode("cp932", "replace")
        return name if _JAPANESE.search(name) and "\ufffd" not in name else info.filename


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "\ufffd", name))


def _read_file(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        name = _tidy(os.path.basename(path))
        raise InputError(Message("grade.unreadable", file=name, why=error.strerror)) from error


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> bytes:
    if info.compress_type in _BOUNDED_METHODS:
        try:
            with archive.open(info) as file:
                # Asking for the stated size stops a zip that lies about it.
                return file.read(info.file_size + 1)
        except ZIP_FAULTS:
            pass
    return _refuse("grade.bad_zip", name)


def _refuse(code: str, name: str) -> bytes:
    raise InputError(Message(code, file=_tidy(name)))
