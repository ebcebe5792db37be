"""Refuses a drive that a deploy would fail on, before anything is written."""

import math
import os
import shutil
import sys
from pathlib import Path, PurePosixPath

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.drives import Drive
from karel_tools.deploy.plan import Plan
from karel_tools.deploy.snapshot import Snapshot

OLDEST_VERSION = 9
_KILOBYTE = 1024


def check_board(drive: Drive) -> None:
    if drive.version and int(drive.version.partition(".")[0]) < OLDEST_VERSION:
        raise InputError(Message("deploy.too_old", version=drive.version, oldest=OLDEST_VERSION))
    names = {name.lower(): name for name in os.listdir(drive.root)}
    for name, code in (("code.txt", "deploy.code_txt"), ("code.py.txt", "deploy.code_py_txt")):
        if name in names:
            raise InputError(Message(code, file=drive.root / names[name]))


def check_room(drive: Drive, snapshot: Snapshot, plan: Plan) -> None:
    if plan.changes_nothing():
        return
    if drive.mounted_read_only or not _is_writable(drive.root):
        raise InputError(Message("deploy.read_only", drive=drive.root))
    needed, free = _bytes_needed(drive.root, snapshot, plan), shutil.disk_usage(drive.root).free
    if needed > free:
        sizes = {"needed": math.ceil(needed / _KILOBYTE), "free": free // _KILOBYTE}
        raise InputError(Message("deploy.full", drive=drive.root, **sizes))


def _is_writable(root: Path) -> bool:
    # Windows marks ordinary folders read-only, and means nothing by it.
    return os.access(root, os.W_OK) and (
        sys.platform == "win32" or bool(root.stat().st_mode & 0o222)
    )


def _bytes_needed(root: Path, snapshot: Snapshot, plan: Plan) -> int:
    """The most that is in use at once. A file and its replacement stand side by side briefly."""
    cluster = _cluster_bytes(root)
    folders = {folder for name in plan.writes for folder in PurePosixPath(name).parents}
    used = peak = sum(not (root / folder).is_dir() for folder in folders)
    for name, content in plan.writes.items():
        # One more, for the folder's list of names to grow.
        used += math.ceil(len(content) / cluster)
        peak = max(peak, used + 1)
        used -= math.ceil(len(snapshot.read(name) or b"") / cluster)
    return peak * cluster


def _cluster_bytes(root: Path) -> int:
    """Each file takes a whole number of these. The boards' drives mostly use one kilobyte."""
    if sys.platform == "win32":
        return _KILOBYTE
    return os.statvfs(root).f_frsize or _KILOBYTE
