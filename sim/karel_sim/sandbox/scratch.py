"""The one folder that a sealed program may write in. It begins with the program's own files."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from karel_sim.relay import MOST_WRITTEN

# What a file takes on a disk, however empty it is.
_BLOCK = 16 * 1024


class Scratch:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="karel-"))
        self._room = MOST_WRITTEN
        for name, content in files.items():
            # Windows reads the most into a name: drives, and either kind of slash.
            if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
                continue
            path = self.folder / name
            self._room += len(content) + _BLOCK * len(Path(name).parts)
            # A name that this system cannot hold is a file that the program does not find.
            with suppress(OSError, ValueError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

    def is_overfull(self) -> bool:
        room, folders = self._room, [str(self.folder)]
        while folders and room >= 0:
            # The program is still at work there.
            with suppress(OSError), os.scandir(folders.pop()) as entries:
                for entry in entries:
                    room -= _BLOCK + entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        return room < 0

    def remove(self) -> None:
        with suppress(RecursionError):
            shutil.rmtree(self.folder, ignore_errors=True)
