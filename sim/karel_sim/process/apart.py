"""The parent's side: hears what a task sends, and ends it when a limit is passed."""

import json
import math
import os
import re
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import takewhile
from typing import Any, Self

from karel_sim.files import MEGABYTE
from karel_sim.process import inside, starting
from karel_sim.process.inside import Confinement, Task
from karel_sim.relay import (
    CRASHED,
    DONE,
    EXITED,
    FLOODED,
    OUT_OF_MEMORY,
    OUT_OF_TIME,
    STALLED,
    Ended,
)

_TICK = 0.02
# Most tasks have done what they were allowed by then, and measuring them would slow them.
_SECONDS_UNMEASURED = 0.1
_SECONDS_TO_START = 120
_SECONDS_FOR_STACK = 2
_MOST_BYTES = 64 * MEGABYTE
_MOST_FRAMES = 400
_FRAME = re.compile(rb'  File "(.*)", line (\d{1,9}) in ')
# Beneath that file's call, a fork still has those of its parent.
_FORKED_IN = starting.__file__.encode("ascii", "backslashreplace").decode()


class Apart:
    """Runs task(request, link) in a child process, which is gone once this is closed."""

    def __init__(self, task: Task, request: Any, confinement: Confinement) -> None:
        self._confinement = confinement
        self._has_children = confinement.trusted
        self._unread = bytearray()
        self._values: deque[Any] = deque()
        self._stack: list[tuple[str, int]] = []
        self._ending: Ended | None = None
        self._is_ready = False
        self._status: int | None = None
        self._looked = time.monotonic()
        self.allow(math.inf, math.inf)
        self._child = starting.Child(task, request, confinement)
        self.pid = self._child.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._status is None:
            self._status = self._child.end(self._has_children)

    def allow(self, processor_seconds: float, wall_seconds: float) -> None:
        """The task's limits from now on. Only waiting in `receive` counts as wall time."""
        self._allowed = processor_seconds, wall_seconds
        self._seconds_before: float | None = None
        self._unmeasured_until = time.monotonic() + _SECONDS_UNMEASURED
        self._waited = 0.0
        self._bytes = 0

    def send(self, value: Any) -> None:
        """For the task's `link.receive()`. If it has died, `receive` will say so."""
        self._child.send(value)

    def receive(self, on_tick: Callable[[], None] = lambda: None) -> Any:
        """The next value that the task sends. Raises Ended. `on_tick` is called often meanwhile."""
        while not self._values and not self._ending:
            before = time.monotonic()
            if self._read(_TICK) == b"":
                self._ending = self._ending or Ended(EXITED)
            # A computer that was asleep has not been waiting.
            self._waited += min(time.monotonic() - before, 1)
            if not self._ending and time.monotonic() - self._looked >= _TICK:
                self._looked = time.monotonic()
                on_tick()
                if fate := self._limit_passed():
                    self._take_last_words(fate)
                    self._ending = self._ending or Ended(fate)
        if self._values:
            return self._values.popleft()
        assert self._ending
        said_nothing = self._ending.fate == EXITED and self._ending.reply is None
        self.close()
        if said_nothing and (status := self._status):
            # Windows has no signals. A crash there leaves a status, such as 0xc0000005.
            why = f"signal {-status}" if status < 0 else f"status {status:#x}"
            self._ending = Ended(CRASHED, why)
        self._ending.stack = [*takewhile(lambda call: call[0] != _FORKED_IN, self._stack)]
        raise self._ending

    def _limit_passed(self) -> str | None:
        if not self._is_ready:
            return STALLED if self._waited > _SECONDS_TO_START else None
        if time.monotonic() < self._unmeasured_until:
            return None
        usage = self._child.usage()
        if not usage:
            return EXITED
        if usage.is_stopped:
            return STALLED
        if self._seconds_before is None:
            self._seconds_before = usage.processor_seconds
        limits = self._confinement
        if not limits.trusted and usage.memory_bytes > limits.memory * MEGABYTE:
            return OUT_OF_MEMORY
        if usage.processor_seconds - self._seconds_before > self._allowed[0]:
            return OUT_OF_TIME
        return STALLED if self._waited > self._allowed[1] else None

    def _take_last_words(self, fate: str) -> None:
        can_be_asked = fate != EXITED and self._is_ready and not self._confinement.trusted
        if sys.platform != "win32" and can_be_asked:
            os.kill(self._child.pid, signal.SIGUSR1)
        # A task that is eating memory gets only a moment, and one that has ended needs none.
        patience = _SECONDS_FOR_STACK if fate in (OUT_OF_TIME, STALLED) else 5 * _TICK
        deadline = time.monotonic() + patience
        while not self._ending and time.monotonic() < deadline:
            chunk = self._read(5 * _TICK if self._stack else _TICK)
            if chunk == b"" or (chunk is None and self._stack):
                return

    def _read(self, seconds: float) -> bytes | None:
        chunk = self._child.read(seconds)
        if chunk:
            self._bytes += len(chunk)
            self._unread += chunk
            if self._bytes > _MOST_BYTES and not self._confinement.trusted:
                self._ending = Ended(FLOODED)
            elif b"\n" in chunk:
                *lines, self._unread = self._unread.split(b"\n")
                for line in filter(None, lines):
                    self._take_line(line)
        return chunk

    def _take_line(self, line: bytearray) -> None:
        """Besides our JSON, the channel carries faulthandler's text, and whatever a task adds."""
        if frame := _FRAME.match(line):
            if len(self._stack) < _MOST_FRAMES:
                self._stack.append((frame[1].decode("ascii", "replace"), int(frame[2])))
            return
        try:
            event, value = json.loads(line)
        except (ValueError, TypeError, RecursionError):
            return
        if self._ending:
            return
        if event == inside.SENT:
            self._values.append(value)
            self._stack = []
        elif event in (DONE, EXITED, OUT_OF_MEMORY, CRASHED):
            self._ending = Ended(event, value)
        elif event == inside.HAS_CHILDREN:
            self._has_children = True
        elif event == inside.READY and not self._is_ready:
            self._is_ready, self._waited = True, 0
            self._unmeasured_until = time.monotonic() + _SECONDS_UNMEASURED
