"""Measures and ends a process with all that it started, also what left its process group."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_SECONDS_BETWEEN_SEARCHES = 0.25
_MOST_SEARCHES = 100


class Usage(NamedTuple):
    processor_seconds: float
    memory_bytes: int
    is_stopped: bool


class Family:
    """A process and its descendants. On Windows even the task is one: python.exe is a launcher."""

    def __init__(self, head: psutil.Process) -> None:
        self._head = head
        self._descendants: set[psutil.Process] = set()
        self._searched = time.monotonic() - _SECONDS_BETWEEN_SEARCHES / 2

    def usage(self) -> Usage | None:
        """None once the first process has ended."""
        try:
            status = self._head.status()
        except psutil.Error:
            return None
        if status == psutil.STATUS_ZOMBIE or not self._head.is_running():
            return None
        if time.monotonic() - self._searched > _SECONDS_BETWEEN_SEARCHES:
            self._search()
        seconds, memory = 0.0, 0
        for process in (self._head, *self._descendants):
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                sizes = process.memory_info()
                memory += getattr(sizes, "private", sizes.rss)
        return Usage(seconds, memory, status == psutil.STATUS_STOPPED)

    def end_descendants(self) -> None:
        ended: set[psutil.Process] = set()
        # One of them may start another between the search and its end.
        for _ in range(_MOST_SEARCHES):
            self._search()
            if self._descendants == ended:
                return
            for process in self._descendants - ended:
                with suppress(psutil.Error):
                    process.kill()
            ended |= self._descendants

    def _search(self) -> None:
        self._searched = time.monotonic()
        with suppress(psutil.Error):
            self._descendants.update(self._head.children(recursive=True))


def adopt_orphans() -> None:
    """On Linux, become the parent of every descendant whose own parent ends."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_orphans() -> None:
    """End every child of this process. Only for a process that starts nothing but tasks."""
    if sys.platform == "linux":
        with suppress(ChildProcessError):
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    Family(psutil.Process()).end_descendants()
