"""What a run needs in a browser's worker: a pulse for the page, and care for the stack."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from types import TracebackType

from karel_sim.core import Audience

# Tells the page within how many seconds the next word is due, the line that the program is at or 0,
# and any news.
Pulse = Callable[[float, int, str], object]

SECONDS_FOR_OUR_WORK = 120
_SECONDS_BETWEEN_PULSES = 0.5
_LONG_TRACEBACK = 100
_MOST_TRACEBACKS_HELD = 8

# A program's own `time` is moved on by its sleeps.
_now = time.perf_counter


class Heart(Audience):
    """Pulses while the program runs. Our own work between runs may take longer."""

    def __init__(self, pulse: Pulse, patience: float) -> None:
        self._pulse, self._patience = pulse, patience
        self._due = 0.0

    def clock(self) -> float:
        """The core reads it at its ticks. One long call into C has none, so the pulse stops."""
        now = _now()
        if now >= self._due:
            self._due = now + _SECONDS_BETWEEN_PULSES
            frames = traceback.walk_stack(None)
            lines = (
                line for frame, line in frames if frame.f_code.co_filename.endswith("/code.py")
            )
            self._pulse(self._patience, next(lines, 0), "")
        return now

    def rest(self) -> None:
        self._due = 0.0
        self._pulse(SECONDS_FOR_OUR_WORK, 0, "")

    def world_ended(self) -> None:
        self.rest()

    def studied(self, name: str, finding: object) -> None:
        self.rest()


@contextmanager
def freeing_tracebacks_gently() -> Iterator[None]:
    """Python frees a traceback by recursion in C. After a program's endless recursion that would
    overflow the browser's stack and end Pyodide, so long ones are held, and undone link by link.
    """
    held: dict[int, BaseException] = {}

    def links(error: BaseException) -> Iterator[TracebackType]:
        link = error.__traceback__
        while link:
            yield link
            link = link.tb_next

    def undo(error: BaseException) -> None:
        chain = list(links(error))
        while chain:
            chain.pop().tb_next = None

    def on_handled(code: object, offset: int, error: BaseException) -> None:
        if id(error) not in held and any(islice(links(error), _LONG_TRACEBACK, None)):
            held[id(error)] = error
            if len(held) > _MOST_TRACEBACKS_HELD:
                undo(held.pop(next(iter(held))))

    monitoring = vars(sys)["monitoring"]  # Pyodide's Python is newer than a laptop's need be.
    tool, event = monitoring.DEBUGGER_ID, monitoring.events.EXCEPTION_HANDLED
    monitoring.use_tool_id(tool, "karel")
    monitoring.register_callback(tool, event, on_handled)
    monitoring.set_events(tool, event)
    try:
        yield
    finally:
        monitoring.free_tool_id(tool)
        for error in held.values():
            undo(error)
