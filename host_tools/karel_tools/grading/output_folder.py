"""The folder for reports, in which only files that the grader wrote are replaced or removed.

A ledger there lists each such file with its checksum, so one that a teacher has since edited
counts as the teacher's.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import write_atomically

LEDGER = ".karel-grade"


def holds_reports(folder: str) -> bool:
    """Whether an earlier grading wrote to this folder, and no program lies in it."""
    if not (os.path.exists(os.path.join(folder, LEDGER)) or _is_in_ledger(Path(folder))):
        return False
    return not any(name.endswith(".py") for name in os.listdir(folder))


def _is_in_ledger(folder: Path) -> bool:
    try:
        lines = _read_ledger(folder.parent)
    except OSError:
        return False
    return any(_path_in(line).startswith(folder.name + "/") for line in lines)


class OutputFolder:
    """Paths are relative, with forward slashes."""

    def __init__(self, root: Path, planned: Iterable[str]) -> None:
        """Refuses at once, before any grading, if a planned file would replace someone else's."""
        self.root = root
        self._ledger = root / LEDGER
        self._earlier: set[str] = set()
        self._written: list[str] = []
        with suppress(FileNotFoundError, NotADirectoryError):
            self._earlier = _read_ledger(root)
        for path in planned:
            self._check_is_free(path)
        root.mkdir(parents=True, exist_ok=True)
        self._ledger.touch()

    def write(self, path: str, text: str) -> None:
        self._check_is_free(path)
        data = text.encode("utf-8", "replace")
        line = _ledger_line(path, data)
        # The ledger comes first: however a run ends, the next one knows its files.
        with self._ledger.open("a", encoding="utf-8") as ledger:
            ledger.write(line + "\n")
        self._written.append(line)
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.root / path, data)

    def remove_stale(self) -> None:
        """Remove what earlier runs wrote and this one did not, such as a mended program's page."""
        current = set(map(_path_in, self._written))
        # Where letter case is ignored, a renamed student's new file is also the old one.
        folded = set(map(str.casefold, current))
        for path in set(map(_path_in, self._earlier)) - current:
            if path.casefold() not in folded and self._is_ours(path):
                (self.root / path).unlink()
                with suppress(OSError):
                    for folder in Path(path).parents[:-1]:
                        (self.root / folder).rmdir()
        write_atomically(self._ledger, "".join(line + "\n" for line in sorted(self._written)))

    def _check_is_free(self, path: str) -> None:
        file = self.root / path
        if os.path.lexists(file) and not self._is_ours(path):
            raise InputError(Message("grade.not_ours", path=str(file)))
        parent = next((folder for folder in file.parents if folder.exists()), None)
        if parent and not parent.is_dir():
            raise InputError(Message("grade.not_ours", path=str(parent)))

    def _is_ours(self, path: str) -> bool:
        file = self.root / path
        if not file.is_file() or file.is_symlink():
            return False
        inside = file.resolve().is_relative_to(self.root.resolve())
        return inside and _ledger_line(path, file.read_bytes()) in self._earlier


def _read_ledger(folder: Path) -> set[str]:
    return set((folder / LEDGER).read_text("utf-8", "replace").split("\n")) - {""}


def _ledger_line(path: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()} {path}"


def _path_in(line: str) -> str:
    return line.partition(" ")[2]
