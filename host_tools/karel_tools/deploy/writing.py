"""Writes one file so that, whatever happens, it is whole: the old one or the new."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

DRAFT_ENDING = ".karel-draft"


def write_verified(path: Path, content: bytes) -> None:
    """Through a temporary name, flushed to the device and read back."""
    draft = path.with_name(f".{path.name}{DRAFT_ENDING}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "linux":  # Read back from the device, not from memory.
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if draft.read_bytes() != content:
            raise OSError(errno.EIO, os.strerror(errno.EIO), str(path))
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    flush_folder(path.parent)


def flush_folder(folder: Path) -> None:
    """Makes a rename last. Windows cannot open a folder, and writes a removable drive at once."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
