"""Starts a task's process, reads from it and ends it. It is a fork on Linux, or a new Python."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, BinaryIO

import psutil

from karel.messages import language
from karel_sim.process.family import Family, Usage
from karel_sim.process.inside import Confinement, Link, Task, begin_spawned, work

_CHUNK = 1 << 16
# Its path ends with this process's folders, so a pupil's code.py can hide nothing of Python's.
_FIRST_LINE = (
    "import sys; sys.path += sys.argv[1:]; "
    f"from {begin_spawned.__module__} import {begin_spawned.__name__} as begin; begin()"
)

# A process, with the ends that it is read from and written to.
_Started = tuple[psutil.Process, BinaryIO, BinaryIO]


class Child:
    """A task's process, as its parent sees it."""

    def __init__(self, task: Task, request: Any, confinement: Confinement) -> None:
        # Our own tasks open windows, which needs a clean start.
        forks = _can_fork() and not confinement.trusted
        # What a fork shares with this process is not the task's doing.
        self._inherited_bytes = psutil.Process().memory_info().rss if forks else 0
        started = _fork(task, request, confinement) if forks else _spawn()
        self._process, self._incoming, self._outgoing = started
        self.pid = self._process.pid
        self._family = Family(self._process)
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._has_ended = False
        # Windows cannot wait on a pipe with a time limit.
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        if not forks:
            self.send([task.__module__, task.__name__, request, confinement, language()])

    def read(self, seconds: float) -> bytes | None:
        """What it sends next: None if nothing comes in time, and empty once nothing can."""
        try:
            return self._chunks.get(timeout=seconds)
        except queue.Empty:
            return None

    def send(self, value: Any) -> None:
        """If it has died, `read` will say so."""
        rest = memoryview(json.dumps(value).encode() + b"\n")
        with suppress(OSError):
            while rest:
                rest = rest[self._outgoing.write(rest) :]

    def usage(self) -> Usage | None:
        """None once it has ended."""
        usage = self._family.usage()
        return usage and usage._replace(memory_bytes=usage.memory_bytes - self._inherited_bytes)

    def end(self, has_children: bool) -> int:
        """End it and all that it started, and give its exit status."""
        self._has_ended = True
        if has_children or sys.platform == "win32":
            self._family.end_descendants()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        with suppress(psutil.Error):
            self._process.kill()
        status = self._process.wait()
        self._outgoing.close()
        while not self._chunks.empty():
            self._chunks.get()
        self._listener.join(1)
        return int(status or 0)

    def _listen(self) -> None:
        with self._incoming as channel, suppress(OSError):
            while not self._has_ended and (chunk := channel.read(_CHUNK)):
                self._chunks.put(chunk)
        self._chunks.put(b"")


def _can_fork() -> bool:
    # macOS can fork, but its system libraries crash in the copy.
    if sys.platform != "linux" or os.environ.get("KAREL_NO_FORK"):
        return False
    # A fork copies one thread, and with it any lock that another was holding.
    return psutil.Process().num_threads() == 1


def _fork(task: Task, request: Any, confinement: Confinement) -> _Started:
    """Starts in a millisecond, with everything already imported."""
    assert sys.platform == "linux"
    (up, childs_up), (childs_down, down) = os.pipe(), os.pipe()
    pid = os.fork()
    for end in (childs_up, childs_down) if pid else (up, down):
        os.close(end)
    if not pid:
        os.setsid()  # Out of reach of the terminal's Ctrl-C.
        work(task, request, confinement, Link(childs_down, childs_up))
    return psutil.Process(pid), open(up, "rb", 0), open(down, "wb", 0)


def _spawn() -> _Started:
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        # Under an editor with no console, a child would otherwise open one.
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    process = psutil.Popen(
        [sys.executable, "-P", "-c", _FIRST_LINE, *filter(os.path.isabs, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        env={**os.environ, "PYTHONHASHSEED": "0"},
        **apart,
    )
    return process, process.stdout, process.stdin
