"""What one world of a run may use, and the meter that holds it to that."""

import sys
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from types import FrameType
from typing import Any, NamedTuple

from karel.engine.ending import Failure
from karel.messages import Message
from karel_sim.diagnosis import explain_limit
from karel_sim.source import OwnCode, Place, marks

DEFAULT_MAX_ACTIONS = 100_000
DEFAULT_TIMEOUT = 5.0
# In megabytes.
DEFAULT_MEMORY = 512
# Deep enough to walk any maze that a student would solve by recursion.
MOST_CALLS = 5_000
# Those that lead to the program's main(), and those inside one of Karel's commands.
_CALLS_OF_OURS = 20

# Which limit was reached, as the `type` of the error.
ACTIONS = "ActionLimit"
TIME = "TimeLimit"
OUTPUT = "OutputLimit"

_MOST_TICKS_UNSEEN = 1_000
_SECONDS_BETWEEN_LOOKS = 0.002
# For the program's own __str__ and the like, which explaining an error may call.
_TICKS_AFTER_THE_END = 100_000
_CALLS_FOR_OUR_WORK = 500


class Limits(NamedTuple):
    """`timeout` is in seconds of the program's own processor time, `max_output` in characters."""

    max_actions: int = DEFAULT_MAX_ACTIONS
    timeout: float = DEFAULT_TIMEOUT
    max_output: int = 1_000_000

    @property
    def wall_seconds(self) -> float:
        """Generous, so that a busy computer never changes a verdict."""
        return 10 + 4 * self.timeout


class Stop(BaseException):
    """Unwinds the program. Catching it is no use, since every tick raises it again."""


class Meter:
    """Answers the ticks in a program's code, which finds its `names` among its builtins.

    `on_look` gets the share of the time that is used up, and may raise Stop.
    """

    def __init__(
        self,
        limits: Limits,
        clocks: tuple[Callable[[], float], Callable[[], float] | None],
        names: dict[str, Any],
        on_look: Callable[[float], None],
    ) -> None:
        self.is_stopped = False
        self._limits = limits
        self._clock, self._wall_clock = clocks[0], clocks[1] or float
        self._names = names
        self._on_look = on_look
        self._now = time.perf_counter
        self._start, self._wall_start = self._clock(), self._wall_clock()
        self._looked = self._now()
        self._ticks = 1
        self._pauses = 0
        names.update({marks.NEXT: next, marks.LOOK: self.look})
        self._refuel(self._ticks)

    def look(self) -> None:
        if self.is_stopped:
            raise Stop
        # The program may be at the very end of its stack, which our work must not overflow.
        depth = sys.getrecursionlimit()
        sys.setrecursionlimit(depth + _CALLS_FOR_OUR_WORK)
        try:
            looked, self._looked = self._looked, self._now()
            is_brisk = self._looked - looked < _SECONDS_BETWEEN_LOOKS
            self._ticks = min(self._ticks * 2, _MOST_TICKS_UNSEEN) if is_brisk else self._ticks // 4
            self._ticks += 1
            self._refuel(self._ticks)
            worked, waited = self._clock() - self._start, self._wall_clock() - self._wall_start
            self._on_look(max(worked / self._limits.timeout, waited / self._limits.wall_seconds))
        finally:
            sys.setrecursionlimit(depth)

    def stop(self) -> None:
        """From now on every tick raises Stop."""
        self.is_stopped = True
        self._refuel(0)

    def finish(self) -> None:
        self.is_stopped = True
        self._refuel(_TICKS_AFTER_THE_END)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For our own work, and for waiting on a person: neither its time nor its stack counts."""
        depth = sys.getrecursionlimit()
        sys.setrecursionlimit(depth + _CALLS_FOR_OUR_WORK)
        clock, wall = self._clock(), self._wall_clock()
        self._pauses += 1
        try:
            yield
        finally:
            self._pauses -= 1
            if not self._pauses:
                self._start += self._clock() - clock
                self._wall_start += self._wall_clock() - wall
            sys.setrecursionlimit(depth)

    @contextmanager
    def ticking_lines(self, is_ours: Callable[[str], bool]) -> Iterator[None]:
        """For code that is compiled already: each line ticks, but in the files that are ours."""
        is_on = True

        def on_call(frame: FrameType, event: str, value: object) -> Any:
            return None if is_ours(frame.f_code.co_filename) else line_tracer(frame)

        def on_line(frame: FrameType, event: str, value: object) -> None:
            if event == "line" and next(self._names[marks.FUEL], True):
                self.look()

        def line_tracer(frame: FrameType) -> Any:
            tracer = partial(on_line)
            # Python drops a tracer that raises, and a program that caught Stop would run free.
            weakref.finalize(tracer, trace_again, frame).atexit = False
            return tracer

        def trace_again(frame: FrameType) -> None:
            if is_on and sys.gettrace() is None:
                frame.f_trace = line_tracer(frame)
                sys.settrace(on_call)

        before = sys.gettrace()
        sys.settrace(on_call)
        try:
            yield
        finally:
            is_on = False
            sys.settrace(before)

    def _refuel(self, ticks: int) -> None:
        self._names[marks.FUEL] = repeat(False, ticks)


@contextmanager
def room_for_calls() -> Iterator[None]:
    """The program gets the same depth, however deep its caller is."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(_depth() + _CALLS_OF_OURS + MOST_CALLS)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def _depth() -> int:
    """Python counts some calls that have no frame, and tells its count only in this refusal."""
    try:
        sys.setrecursionlimit(1)
    except RecursionError as refusal:
        return max(int(word) for word in str(refusal).replace(":", "").split() if word.isdigit())
    raise AssertionError


def limit_failure(
    limit: str,
    limits: Limits,
    own: OwnCode,
    places: list[Place],
    entered_late: Iterable[tuple[str, int]] = (),
) -> Failure:
    """`places` are the lines under way, innermost first."""
    if limit == ACTIONS:
        shown = _in_thousands(limits.max_actions)
        what = Message("teach.limit_actions", count=limits.max_actions, shown=shown)
    elif limit == TIME:
        what = Message("teach.limit_time", count=limits.timeout, shown=f"{limits.timeout:g}")
    else:
        what = Message("teach.limit_output")
    return explain_limit(limit, what, places, set(entered_late), own)


def _in_thousands(number: int) -> Message | int:
    """Each language has its own separator."""
    high, low = divmod(number, 1000)
    return Message("teach.thousands", high=_in_thousands(high), low=f"{low:03}") if high else low
