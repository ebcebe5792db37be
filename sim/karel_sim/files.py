"""Reads text as people really save it, and writes files whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message, language
from karel.messages.spelling import likely

MEGABYTE = 1024 * 1024
MAX_BYTES = 4 * MEGABYTE
DRAFT_ENDING = ".karel-draft"

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Windows' "ANSI". A few characters of Shift JIS are valid in the Western code page too.
_CODE_PAGES = ("cp1252", "cp932")
_CODE_PAGES_BY_LANGUAGE = {"ja": ("cp932",)}
_DOS_END = "\x1a"


def read_text(path: Path, max_bytes: int = MAX_BYTES, encoding: str | None = None) -> str:
    """Name the `encoding` of a file that Karel ships or wrote: detection is slow to start."""
    return decode(read_bytes(path, max_bytes), str(path), encoding)


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    if path.is_dir():
        raise InputError(Message("file.folder", file=path))
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(missing(path)) from None
    except OSError as error:
        raise InputError(Message("file.unreadable", file=path, reason=error.strerror)) from None
    if len(data) > max_bytes:
        raise InputError(Message("file.too_large", file=path, most=max_bytes // MEGABYTE))
    return data


def missing(path: Path) -> Message:
    """Says that there is no such file, and names the nearest one beside it."""
    try:
        names = [name for name in os.listdir(path.parent) if not name.startswith(".")]
    except OSError:
        names = []
    with_ending = sorted(name for name in names if name.startswith(path.name + "."))
    guess = min(with_ending, key=len) if with_ending else likely(path.name, names)
    if guess:
        return Message("file.missing_near", file=path, nearest=path.parent / guess)
    return Message("file.missing", file=path)


def encoding_of(data: bytes, code_pages: tuple[str, ...]) -> str | None:
    """One of Unicode's, or of the `code_pages`. None if it is not text."""
    import chardet  # Large: a browser fetches it only when a file is opened.

    return chardet.detect(
        data.removesuffix(_DOS_END.encode()),
        include_encodings=_UNICODE + code_pages,
        no_match_encoding=code_pages[0],
        max_bytes=max(len(data), 1),
        compat_names=False,
    )["encoding"]


def decode(data: bytes, file: str, encoding: str | None = None) -> str:
    """The text, with no byte-order mark and with every kind of line end as a newline."""
    encoding = encoding or encoding_of(data, _CODE_PAGES_BY_LANGUAGE.get(language(), _CODE_PAGES))
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise InputError(Message("file.not_text", file=file))
    return text.lstrip("\ufeff").removesuffix(_DOS_END).replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, data: bytes | str, *, read_back: bool = False) -> None:
    """Leaves the old file or the new one, whatever interrupts it. Text is written as UTF-8.

    `read_back` compares what the device holds before the old file is let go.
    """
    content = data.encode("utf-8") if isinstance(data, str) else data
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file() and not target.is_dir():
            target.write_bytes(content)  # A device or a pipe must not be replaced.
            return
        with draft_of(target, content, read_back) as draft:
            if target.is_file():
                with suppress(OSError):  # FAT has no modes.
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
    except OSError as error:
        raise InputError(Message("file.unwritable", file=path, reason=error.strerror)) from error


@contextmanager
def draft_of(target: Path, content: bytes, read_back: bool = False) -> Iterator[Path]:
    """A hidden file beside the target, whole on the device. It is gone afterwards."""
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}{DRAFT_ENDING}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if read_back and sys.platform == "linux":  # From the device, not from memory.
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if read_back and draft.read_bytes() != content:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
