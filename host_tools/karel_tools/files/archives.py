"""The files in folders and zips: listed alike, read on demand, and unpacked within fixed limits."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pathvalidate import FileNameSanitizer

from karel.engine.errors import InputError
from karel.messages import Message

MAX_MEGABYTES = 20
MAX_FILES = 1000
MAX_ZIP_DEPTH = 3
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

# Notepad and mail programs add .txt, and hidden extensions lead to .py.py.
_PYTHON = re.compile(r"(?:\.pyw?)+(?:\.txt)?$|(?:(?<=^code)|(?<=^main))\.txt$", re.IGNORECASE)
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "node_modules"}
# What `karel collect` keeps of a program that it replaces.
_BACKUP = re.compile(r"\.py(\.\d+)?\.bak$")
_LARGEST_CLASS = 500 << 20
_MAX_NAME_BYTES = 150
_FILE_NAMES = FileNameSanitizer(platform="universal")
# Python's zipfile sets no bound on what one block of bzip2 or LZMA expands to.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NAME_IS_UTF8 = 0x800
# What Macs, and Japanese, Chinese and Western Windows write a zip's names in, without saying so.
_NAME_ENCODINGS = ("utf-8", "cp932", "gb18030", "cp850")

Parts = tuple[str, ...]


def is_python(name: str) -> bool:
    return bool(_PYTHON.search(name))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_clutter(name: str) -> bool:
    """Whether a system or a tool left it there, and no student meant to hand it in."""
    if name.startswith(("._", ".#")) or name.lower() in _CLUTTER or _BACKUP.search(name):
        return True
    # Moodle writes a dot for a student who has no first name.
    return name.startswith(".") and not (is_python(name) or "_assignsubmission_" in name)


def stem(name: str) -> str:
    return (_PYTHON.sub("", name) if is_python(name) else name.rpartition(".")[0]) or name


def safe_name(name: str) -> str:
    """A name that Windows, macOS and Linux all take as one plain file's."""
    end = name.encode()[-_MAX_NAME_BYTES:].decode(errors="ignore")
    return _FILE_NAMES.sanitize(end, "_").rstrip(". ") or "_"


def distinct(names: Iterable[str], ignore_case: bool = False) -> list[str]:
    """The names in order, with a number after each that would repeat an earlier one."""
    names = list(names)
    fold = str.casefold if ignore_case else str
    reserved, numbers, result = set(map(fold, names)), dict[str, int](), []
    for name in names:
        if (key := fold(name)) in numbers:
            while fold(f"{name} ({numbers[key]})") in reserved:
                numbers[key] += 1
            name = f"{name} ({numbers[key]})"
            reserved.add(fold(name))
        numbers.setdefault(key, 2)
        result.append(name)
    return result


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, or without `read` a folder. `read` raises InputError."""

    parts: Parts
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


def file_entry(path: Path) -> Entry:
    return Entry((_tidy(path.name),), path.stat().st_size, partial(_read_file, str(path)))


def bytes_entries(files: Mapping[str, bytes]) -> list[Entry]:
    """From files by their paths, with forward slashes."""
    paths = {tuple(filter(None, _tidy(path).split("/"))): data for path, data in files.items()}
    return [
        Entry(parts, len(data), partial(bytes, data))
        for parts, data in paths.items()
        if parts and not any(map(is_clutter, parts))
    ]


def folder_entries(
    folder: str, skip: Callable[[str], bool], parents: Parts = ()
) -> Iterator[Entry]:
    """Links to folders are followed only at the top, where they are the teacher's."""
    with os.scandir(folder) as listing:
        items = [item for item in listing if not is_clutter(item.name)]
    for item in items:
        parts = (*parents, _tidy(item.name))
        try:
            if item.is_file():
                yield Entry(parts, item.stat().st_size, partial(_read_file, item.path))
            elif not item.is_dir(follow_symlinks=not parents):
                refusal = Message("intake.not_a_file", file=parts[-1])
                yield Entry(parts, 0, partial(_refuse, refusal))
            elif not skip(item.path):
                yield Entry(parts)
                yield from folder_entries(item.path, skip, parts)
        except OSError as error:
            refusal = Message("intake.unreadable", file="/".join(parts), why=error.strerror)
            yield Entry((*parts, parts[-1]), 0, partial(_refuse, refusal))


def zip_entries(archive: zipfile.ZipFile, warn: Callable[[Message], None]) -> list[Entry]:
    """Of two entries with one name, the later counts, as it does when a zip is unpacked."""
    entries: dict[Parts, Entry] = {}
    for info, written in zip(archive.infolist(), _member_names(archive), strict=True):
        name = _tidy(written).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or (parts and re.match("/|[A-Za-z]:/", name)):
            warn(Message("intake.outside_zip", file=name))
        elif parts and not any(map(is_clutter, parts)):
            read = None if name.endswith("/") else partial(_read_member, archive, info, parts[-1])
            if read and parts in entries:
                warn(Message("intake.twice_in_zip", file=name))
            entries[parts] = Entry(parts, info.file_size, read)
    return list(entries.values())


def members_of(entry: Entry, warn: Callable[[Message], None]) -> list[Entry]:
    """Of a zip that may hold a whole class. One that cannot be read has none."""
    if entry.read and entry.size <= _LARGEST_CLASS:
        with suppress(InputError, *ZIP_FAULTS):
            return zip_entries(zipfile.ZipFile(io.BytesIO(entry.read())), warn)
    return []


class Unpacked:
    """One submission. `files` holds what could be read, and `problems` says why the rest is not."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.files: dict[Parts, bytes] = {}
        self.problems: list[Message] = []
        self._bytes_left = MAX_MEGABYTES << 20
        self._files_left = MAX_FILES
        self._too_big: list[str] = []
        self._take_all(entries, MAX_ZIP_DEPTH)
        if self._too_big:
            limits = {"megabytes": MAX_MEGABYTES, "files": MAX_FILES}
            self.problems.append(Message("intake.too_big", file=listed(self._too_big), **limits))

    def _take_all(self, entries: Iterable[Entry], depth: int) -> None:
        # Programs first, so that a video beside one cannot crowd it out.
        for entry in sorted(entries, key=_urgency):
            try:
                self._take(entry, depth)
            except InputError as error:
                self.problems.append(error.message)

    def _take(self, entry: Entry, depth: int) -> None:
        if entry.read is None:
            return
        if entry.size > self._bytes_left or not self._files_left:
            self._too_big.append(entry.path)
            return
        self._bytes_left -= entry.size
        self._files_left -= 1
        data = entry.read()
        if not is_zip(entry.name):
            self.files[entry.parts] = data
        elif depth:
            self._take_zip(entry, data, depth - 1)
        else:
            raise InputError(Message("intake.too_deep", file=entry.name, depth=MAX_ZIP_DEPTH))

    def _take_zip(self, entry: Entry, data: bytes, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS as error:
            raise InputError(Message("intake.bad_zip", file=entry.name)) from error
        with archive:
            members = zip_entries(archive, self.problems.append)
            self._take_all([file.moved(*entry.parts, *file.parts) for file in members], depth)


def unzipped(name: str, data: bytes) -> tuple[dict[str, bytes], list[Message]]:
    """The files of somebody's zip, by their paths in it, and why any were left out."""
    entry = Entry((name if is_zip(name) else f"{name}.zip",), 0, lambda: data)
    unpacked = Unpacked([entry])
    files = {"/".join(parts[1:]): content for parts, content in unpacked.files.items()}
    return files, unpacked.problems


def listed(names: list[str], most: int = 10) -> str:
    """With semicolons if the names have commas, as Canvas's "Last, First" do."""
    more = [f"... (+{len(names) - most})"] if names[most:] else []
    return ("; " if any("," in name for name in names[:most]) else ", ").join(names[:most] + more)


def _urgency(entry: Entry) -> tuple[bool, bool, int, int, Parts]:
    name = entry.name
    return not is_python(name), not is_zip(name), len(entry.parts), entry.size, entry.parts


def _member_names(archive: zipfile.ZipFile) -> list[str]:
    names = [info.filename for info in archive.infolist()]
    # zipfile has read these as code page 437, which gives every byte back.
    unmarked = {
        number: info.orig_filename.encode("cp437")
        for number, info in enumerate(archive.infolist())
        if not (info.flag_bits & _NAME_IS_UTF8 or info.orig_filename.isascii())
    }
    if unmarked:
        import chardet

        sample = b"\n".join(unmarked.values())
        found = chardet.detect(sample, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")
        for number, raw in unmarked.items():
            names[number] = raw.decode(found["encoding"] or "cp850", "replace")
    return names


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\0\ud800-\udfff]", "\ufffd", name))


def _read_file(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        name = _tidy(os.path.basename(path))
        raise InputError(Message("intake.unreadable", file=name, why=error.strerror)) from error


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> bytes:
    if info.compress_type in _BOUNDED_METHODS:
        try:
            with archive.open(info) as file:
                # Asking for the stated size stops a zip that lies about it.
                return file.read(info.file_size + 1)
        except ZIP_FAULTS:
            pass
    return _refuse(Message("intake.bad_zip", file=name))


def _refuse(why: Message) -> bytes:
    raise InputError(why)
