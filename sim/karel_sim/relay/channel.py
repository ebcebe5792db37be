"""The place where a program runs, as it is seen from outside, and the ways in which it ends."""

from collections.abc import Callable
from typing import Any, Protocol

from karel_sim.files import MEGABYTE

# The bytes that a program may write to files, where that is limited.
MOST_WRITTEN = 20 * MEGABYTE

DONE = "done"
EXITED = "exited"
CRASHED = "crashed"
TRAPPED = "trapped"
OUT_OF_DISK = "disk"
OUT_OF_MEMORY = "memory"
OUT_OF_STACK = "stack"
OUT_OF_TIME = "time"
STALLED = "stalled"
FLOODED = "flooded"


class Ended(Exception):
    """The task is over. `reply` is what it returned, or why it crashed.

    `stack` has the file and line of each call that was under way, innermost first. In those
    names, each character outside ASCII is a backslash escape.
    """

    def __init__(self, fate: str, reply: Any = None) -> None:
        super().__init__(fate)
        self.fate = fate
        self.reply = reply
        self.stack: list[tuple[str, int]] = []


class Channel(Protocol):
    def allow(self, processor_seconds: float, wall_seconds: float) -> None:
        """The task's limits from now on."""

    def receive(self, on_tick: Callable[[], None]) -> Any:
        """The next value that the task sends. Raises Ended. `on_tick` is called often meanwhile."""
