"""Carries a plan out, in an order that leaves a drive safe to unplug at any moment."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.manifest import MANIFEST
from karel_tools.deploy.plan import Plan
from karel_tools.deploy.program_files import SCRIPT
from karel_tools.deploy.writing import DRAFT_ENDING, flush_folder, write_verified

_WRITE_PROTECTED = 19  # Windows' own number for it.


def apply_plan(root: Path, plan: Plan, on_written: Callable[[int], object]) -> None:
    """`on_written` hears each file's size. The backups must have been made already."""

    def write(names: list[str]) -> None:
        for name in names:
            with _changing(root, name):
                write_verified(root / name, plan.writes[name])
            on_written(len(plan.writes[name]))

    last = [name for name in (MANIFEST, SCRIPT) if name in plan.writes]
    write([name for name in plan.writes if name not in last])
    # An older Karel keeps working until ours is complete.
    for name, new_name in plan.hiding.items():
        with _changing(root, name):
            (root / name).rename(root / new_name)
        flush_folder((root / name).parent)
    # The manifest lists a stale file until it is gone, so that a second try still removes it.
    for name in plan.stale:
        with _changing(root, name):
            _remove(root, name)
    write(last)


def sweep_drafts(root: Path, names: list[str]) -> None:
    """Removes what a pulled cable left half written, beside those files."""
    for folder in {(root / name).parent for name in names}:
        with suppress(OSError):
            for draft in folder.glob(f".*{DRAFT_ENDING}"):
                draft.unlink()


def _remove(root: Path, name: str) -> None:
    (root / name).unlink()
    # An empty folder would hide a module of the same name.
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()


@contextmanager
def _changing(root: Path, name: str) -> Iterator[None]:
    try:
        # Otherwise the folders would be made again, on the laptop, once the cable is pulled.
        root.stat()
        yield
    except OSError as error:
        if error.errno == errno.EROFS or getattr(error, "winerror", None) == _WRITE_PROTECTED:
            raise InputError(Message("deploy.read_only", drive=root)) from None
        code = "deploy.filled_up" if error.errno == errno.ENOSPC else "deploy.write_failed"
        raise InputError(Message(code, file=root / name, reason=error.strerror or error)) from None
