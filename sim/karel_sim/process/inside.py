"""The child's side: each value, either way, is a line of JSON."""

import faulthandler
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from karel.messages import set_language
from karel_sim.files import MEGABYTE
from karel_sim.process.family import adopt_orphans
from karel_sim.relay import CRASHED, DONE, EXITED, MOST_WRITTEN, OUT_OF_MEMORY
from karel_sim.run import DEFAULT_MEMORY

if sys.platform == "win32":
    import msvcrt
else:
    import resource


# What a child says, besides how its task ended.
READY = "ready"
SENT = "sent"
HAS_CHILDREN = "children"

_STARTS_A_PROCESS = frozenset(
    ("subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.spawn", "os.posix_spawn")
)
_LONGEST_WAIT = 1e6
_exit = os._exit


class Confinement(NamedTuple):
    """`memory` is in megabytes. With a `folder` the task works there, and writes only small files.

    A task that is `trusted` is our own code. It has no limits, and keeps the standard error.
    """

    memory: int = DEFAULT_MEMORY
    folder: str | None = None
    trusted: bool = False


class Link:
    """A task's line to its parent. Every value is JSON data."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming = open(incoming, "rb")  # noqa: SIM115
        self._outgoing = outgoing
        self._process = os.getpid()

    def send(self, value: Any) -> None:
        self.say(SENT, value)

    def receive(self) -> Any:
        """Waits for the parent's next value. Without a parent, the process ends."""
        line = self._incoming.readline()
        if not line:
            _exit(0)
        return json.loads(line)

    def expect_to_work_for(self, seconds: float) -> None:
        """For what the parent cannot do: end the task if the parent is gone, and, on Windows,
        ask where it is stuck.
        """
        seconds = min(seconds, _LONGEST_WAIT)
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(max(seconds - 0.2, 0.1), file=self._outgoing)
        else:
            _lower(resource.RLIMIT_CPU, int(time.process_time() + seconds) + 5)

    def say(self, event: str, value: Any = None) -> None:
        if os.getpid() != self._process:  # The task forked, and this is the copy.
            _exit(0)
        data = memoryview(f"\n{json.dumps([event, value])}\n".encode())
        try:
            while data:
                data = data[os.write(self._outgoing, data) :]
        except OSError:
            _exit(0)

    def report_where_it_ends(self) -> None:
        def exit_with_stack(status: int) -> NoReturn:
            if os.getpid() == self._process:
                faulthandler.dump_traceback(self._outgoing, all_threads=False)
            self.end(EXITED, "os._exit")

        os._exit = exit_with_stack
        faulthandler.enable(self._outgoing)
        if sys.platform != "win32":
            faulthandler.unregister(signal.SIGUSR1)
            faulthandler.register(signal.SIGUSR1, self._outgoing)

    def report_children(self) -> None:
        """Looking for a task's descendants is slow, so the parent does it only if there are any."""
        is_told = False

        def on_audit(event: str, arguments: object) -> None:
            nonlocal is_told
            if event in _STARTS_A_PROCESS and not is_told:
                is_told = True
                adopt_orphans()
                self.say(HAS_CHILDREN)

        sys.addaudithook(on_audit)

    def end(self, event: str, value: Any = None) -> NoReturn:
        try:
            self.say(event, value)
            # The parent ends this process, and finds what it started more easily while it lives.
            self._incoming.read()
        finally:
            _exit(0)


# A function at the top of a module, called as task(request, link).
Task = Callable[[Any, Link], Any]


def work(task: Task, request: Any, confinement: Confinement, link: Link) -> NoReturn:
    """Never returns: after a fork, the callers above this are the parent's."""
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1) if confinement.trusted else (0, 1, 2):
            os.dup2(nowhere, stream)
        if confinement.folder:
            os.chdir(confinement.folder)
        if not confinement.trusted:
            _limit_resources(confinement)
            link.report_where_it_ends()
            link.report_children()
        link.say(READY)
        link.end(DONE, task(request, link))
    except MemoryError:
        link.end(OUT_OF_MEMORY)
    except BaseException as error:
        link.end(CRASHED, f"{type(error).__name__}: {error}")
    finally:
        _exit(0)


def begin_spawned() -> NoReturn:
    """Where a new Python begins. Its standard streams are the link."""
    ends = os.dup(0), os.dup(1)
    if sys.platform == "win32":
        for end in ends:
            msvcrt.setmode(end, os.O_BINARY)
    link = Link(*ends)
    module, name, request, confinement, language = link.receive()
    set_language(language)
    work(getattr(import_module(module), name), request, Confinement(*confinement), link)


def _limit_resources(confinement: Confinement) -> None:
    """Limits that stop a task at once. The parent watches too, since not every system has them."""
    if sys.platform != "win32":
        _lower(resource.RLIMIT_CORE, 0)
        if confinement.folder:
            _lower(resource.RLIMIT_FSIZE, MOST_WRITTEN)
    if sys.platform == "linux":
        # RLIMIT_AS would also count the 64 MB that each thread reserves and never uses.
        with suppress(OSError), open("/proc/self/statm", "rb", buffering=0) as sizes:
            in_use = int(sizes.read().split()[5]) * resource.getpagesize()
            _lower(resource.RLIMIT_DATA, in_use + confinement.memory * MEGABYTE)


def _lower(kind: int, limit: int) -> None:
    if sys.platform != "win32":
        with suppress(ValueError, OSError, OverflowError):  # The system's own limit is lower.
            resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))
