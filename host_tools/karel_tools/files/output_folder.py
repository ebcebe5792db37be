"""The one rule for a file in the way: what Karel did not make, as it is now, is never lost.

A ledger tells Karel's files from the user's. It lies in the user's cache folder unless the folder
carries its own. Losing it costs a spare copy, never a file.
"""

import filecmp
import hashlib
import os
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Self

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.cache import cache_folder
from karel_sim.files import write_atomically
from karel_tools.files.ledger import Ledger, remove_file
from karel_tools.files.places import is_read_only, require_folder, require_writable

DRAFTS = ".karel-drafts-"


class OutputFolder:
    """In a `with`, draft every file, and then `replace`, `add_beside` or `add_new` them together.

    Names are relative paths with forward slashes. Each `job` has a ledger of its own. If that is
    `carried`, it is the file of the job's name in the folder, and moves with the folder.
    """

    def __init__(self, root: Path, job: str = "output", *, carried: bool = False) -> None:
        require_folder(root)
        self.root = root
        self._record = root / job if carried else _cached_ledger(root, job)
        if self._record.is_symlink() or os.path.isdir(self._record):
            raise InputError(Message("replacing.not_ours", file=self._record))
        self.ledger = read_ledger(self._record)
        # Not mkdtemp: on Windows, what is made in its folder stays its owner's alone once moved.
        self._waiting = root / (DRAFTS + os.urandom(6).hex())
        self._drafts: dict[str, Path] = {}
        self._written: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._waiting, ignore_errors=True)

    def draft(self, files: Mapping[str, bytes], *, flush: bool = True) -> None:
        """Without `flush`, for many files that can be made again, the disk is not waited for."""
        for name, content in files.items():
            draft = self._drafts.setdefault(name, self._waiting / str(len(self._drafts)))
            with _writing(self.root / name):
                self._waiting.mkdir(parents=True, exist_ok=True)
                with draft.open("wb") as file:
                    file.write(content)
                    if flush:
                        file.flush()
                        os.fsync(file.fileno())

    def replace(self, *, keep_old: bool = False) -> list[Message]:
        """A file or link of the user's moves to NAME.bak, and with `keep_old` Karel's own too.

        Raises InputError, before it replaces any, if one is read-only or a folder.
        """
        for name in self._drafts:
            require_writable(self.root / name, through_link=False)
        self._written.update(self._drafts)
        # An equal file is not claimed: it may be the user's, and equal by chance.
        changed = self._changed()
        self._claim(changed)
        notes = []
        for name, draft in changed.items():
            path = self.root / name
            copy = self._set_aside(name, keep_old)
            try:
                _move(draft, path)
            except BaseException:
                if copy and not os.path.lexists(path):
                    copy.replace(path)
                raise
            notes += _kept(path, copy)
        return notes

    def add_beside(self, under: str = "") -> list[Message]:
        """A file of the user's stays, as does one held open. The new one is then NAME.new.EXT.

        `under` goes in front of every name.
        """
        wanted = {self.free_name(under + name): name for name in self._drafts}
        self._claim({free: self._drafts[name] for free, name in wanted.items()})
        notes = []
        for free, name in wanted.items():
            draft, path, why = self._drafts[name], self.root / (under + name), "replacing.beside"
            self._written.add(free)
            try:
                _move(draft, self.root / free)
            except InputError:
                free, why = self.free_name(under + name, free), "replacing.in_use"
                self._claim({free: draft})
                self._written.add(free)
                _move(draft, self.root / free)
            if self.root / free != path:
                notes.append(Message(why, file=path, beside=self.root / free))
        return notes

    def add_new(self) -> Path | None:
        """For files that are the user's from the start. Gives the first that is in the way."""
        missing = {self.root / name: draft for name, draft in self._changed().items()}
        if taken := next(filter(os.path.lexists, missing), None):
            return taken
        for path, draft in missing.items():
            try:
                os.link(draft, path)  # Unlike a rename, it never replaces.
            except OSError:  # The name was taken meanwhile, or the disk has no links, as with FAT.
                if os.path.lexists(path):
                    return path
                _move(draft, path)
        return None

    def remove(self, name: str) -> list[Message]:
        """As `replace`, with nothing."""
        path = self.root / name
        require_writable(path, through_link=False)
        copy = self._set_aside(name, keep_old=False)
        path.unlink(missing_ok=True)
        return _kept(path, copy)

    def remove_stale(self, keep: Callable[[str], bool] = lambda _: False) -> None:
        """Removes what this job wrote on earlier runs only, and nobody has edited."""
        for name in self.ledger.stale([*self._written, *filter(keep, self.ledger)], self._read):
            with suppress(OSError):
                remove_file(self.root, name)
        self.ledger = Ledger.of((name, own) for name in self.ledger if (own := self.own(name)))
        self._claim({})

    def own(self, name: str) -> bytes | None:
        """The file's content, if this job wrote it exactly as it is now."""
        content = self._read(name) if name in self.ledger else None
        return content if self.ledger.vouches_for(name, content) else None

    def adopt(self, name: str) -> None:
        """Takes a file that is known to be a placeholder for this job's own."""
        if (content := self._read(name)) is not None:
            self.ledger.add(name, content)

    def free_name(self, wanted: str, *taken: str) -> str:
        """What `add_beside` will call the file, for a link to it."""
        path = PurePosixPath(wanted)
        others = (str(path.with_stem(f"{path.stem}.new{n if n > 1 else ''}")) for n in count(1))
        name = wanted
        while name in taken or (os.path.lexists(self.root / name) and self.own(name) is None):
            name = next(others)
        return name

    def _read(self, name: str) -> bytes | None:
        """None for anything but a plain file inside the folder, which may be changed."""
        file = self.root / name
        with suppress(OSError):
            is_plain = file.is_file() and not file.is_symlink() and not is_read_only(file)
            if is_plain and file.resolve().is_relative_to(self.root.resolve()):
                return file.read_bytes()
        return None

    def _changed(self) -> dict[str, Path]:
        for name in self._drafts:
            require_folder((self.root / name).parent)
        return {n: draft for n, draft in self._drafts.items() if not _same(draft, self.root / n)}

    def _set_aside(self, name: str, keep_old: bool) -> Path | None:
        path = self.root / name
        is_empty = not path.is_symlink() and not (path.exists() and path.stat().st_size)
        if is_empty or (self.own(name) and not keep_old):
            return None
        copy = spare_name(path)
        with _writing(path):
            path.replace(copy)
        return copy

    def _claim(self, drafts: Mapping[str, Path]) -> None:
        """Before the files are in place: however a run ends, the next one knows them."""
        for name, draft in drafts.items():
            self.ledger.add(name, draft.read_bytes(), replacing=self.own(name))
        with suppress(OSError, InputError, UnicodeError):
            self._record.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._record, self.ledger.lines().encode(errors="surrogateescape"))


def read_ledger(file: Path) -> Ledger:
    with suppress(OSError):
        return Ledger.from_lines(file.read_bytes().decode(errors="surrogateescape"))
    return Ledger()


def _cached_ledger(root: Path, job: str) -> Path:
    place = os.fsencode(os.path.normcase(os.path.realpath(root)))
    return cache_folder() / "ledgers" / f"{hashlib.sha256(place).hexdigest()[:32]}-{job}"


def spare_name(path: Path) -> Path:
    """The first that is free, or that already holds the same bytes."""
    names = (f"{path.name}{f'.{number}' if number > 1 else ''}.bak" for number in count(1))
    spares = map(path.with_name, names)
    return next(each for each in spares if not os.path.lexists(each) or _same(path, each))


def _same(one: Path, other: Path) -> bool:
    are_files = all(each.is_file() and not each.is_symlink() for each in (one, other))
    return are_files and filecmp.cmp(one, other, shallow=False)


def _kept(path: Path, copy: Path | None) -> list[Message]:
    code = "replacing.kept_link" if copy and copy.is_symlink() else "replacing.kept"
    return [Message(code, file=path, copy=copy)] if copy else []


def _move(draft: Path, path: Path) -> None:
    with suppress(OSError):  # There may be no old file, and FAT has no modes.
        draft.chmod(stat.S_IMODE(path.stat().st_mode))
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(Message("file.unwritable", file=path, reason=error.strerror)) from None
