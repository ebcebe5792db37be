"""Reads one submission's files, and those of the zips among them, within fixed limits."""

import io
import zipfile
from collections.abc import Iterable

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.grading.intake import names
from karel_tools.grading.intake.entries import ZIP_FAULTS, Entry, zip_entries

MAX_MEGABYTES = 20
MAX_FILES = 1000
MAX_ZIP_DEPTH = 3

Files = dict[tuple[str, ...], bytes]


class Unpacked:
    """`files` holds what could be read, and `problems` says why the rest could not."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.files: Files = {}
        self.problems: list[Message] = []
        self._bytes_left = MAX_MEGABYTES << 20
        self._files_left = MAX_FILES
        self._full = False
        self._take_all(entries, MAX_ZIP_DEPTH)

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
            if not self._full:
                limits = {"megabytes": MAX_MEGABYTES, "files": MAX_FILES}
                self.problems.append(Message("grade.too_big", file=entry.path, **limits))
            self._full = True
            return
        self._bytes_left -= entry.size
        self._files_left -= 1
        data = entry.read()
        if not names.is_zip(entry.name):
            self.files[entry.parts] = data
        elif depth:
            self._take_zip(entry, data, depth - 1)
        else:
            raise InputError(Message("grade.too_deep", file=entry.name, depth=MAX_ZIP_DEPTH))

    def _take_zip(self, entry: Entry, data: bytes, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS as error:
            raise InputError(Message("grade.bad_zip", file=entry.name)) from error
        with archive:
            members = zip_entries(archive, self.problems.append)
            self._take_all([file.moved(*entry.parts, *file.parts) for file in members], depth)


def _urgency(entry: Entry) -> tuple[bool, bool, int, int, tuple[str, ...]]:
    is_python, is_zip = names.is_python(entry.name), names.is_zip(entry.name)
    return not is_python, not is_zip, len(entry.parts), entry.size, entry.parts
