"""What is to be run, what it runs on, and who follows it."""

import inspect
import linecache
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from karel.engine.ending import Failure
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode, read_text
from karel_sim.formats import PuzzleFile
from karel_sim.run.limits import Limits
from karel_sim.source import Program


class Job(NamedTuple):
    """`puzzle` overrides the one that the program names. `world` picks one, counted from 0.

    `steps` records each step for the debugger. `seed` seeds `random`. `for_board` adds the
    warnings about what a board would do differently, with `stack_bytes` for its calls.
    `ends_at_limit` plays no more worlds once one has reached a limit. `hint` has the coach search
    for a change that mends the program.

    Someone else's program has no place on this computer: `files` holds all that lies beside it,
    by relative path.
    """

    program: Program | Callable[[], object]
    puzzle: PuzzleFile | None = None
    limits: Limits = Limits()
    board_id: str = "pyportal"
    world: int | None = None
    steps: bool = False
    seed: int | None = None
    for_board: bool = True
    stack_bytes: int | None = None
    ends_at_limit: bool = False
    hint: bool = False
    files: Mapping[str, bytes] | None = None

    def script(self) -> Program:
        """For a function, the file that it was written in, for the line numbers of its errors."""
        if isinstance(self.program, Program):
            return self.program
        inner = inspect.unwrap(getattr(self.program, "func", self.program))
        file = getattr(getattr(inner, "__code__", None), "co_filename", "<function>")
        return Program(file, "".join(linecache.getlines(file)))

    def module_source(self, name: str) -> str:
        """The text of a file beside the program, or "" if it has no such module."""
        if not name.endswith(".py"):
            return ""
        try:
            if self.files is not None:
                return decode(self.files.get(name, b""), name)
            return read_text(self.script().path.parent / name)
        except (InputError, ValueError):
            return ""


# Makes a module importable while the context lasts, if it is one of a board's.
Hardware = Callable[[str], object]


def _no_hardware(board_id: str) -> AbstractContextManager[Hardware]:
    return nullcontext(lambda name: None)


class Machine(NamedTuple):
    """`clock` gives the seconds that count against the time limit.

    `wall_clock` ends a program that waits without working. It is None where a person may hold
    the program still, as at a breakpoint. Modules in `hardware_modules` come from `hardware`.
    """

    clock: Callable[[], float] = time.perf_counter
    wall_clock: Callable[[], float] | None = time.perf_counter
    hardware: Callable[[str], AbstractContextManager[Hardware]] = _no_hardware
    hardware_modules: tuple[str, ...] = ()


class Audience:
    """Follows a run as it happens. This one hears nothing, and has no keyboard."""

    # Whether each action is told at once, and not in batches.
    is_live = False

    def world_began(self, number: int) -> None:
        """The program starts afresh for this world."""

    def puzzle_loaded(self, file: PuzzleFile, name: str | None) -> None:
        """The world is as it starts. `name` is what the program asked for, if it named one."""

    def acted(self, entries: list[int]) -> None:
        """More entries of the trace."""

    def paced(self, seconds: float) -> None:
        """The program has set the delay between actions. Told only to a live audience."""

    def slept(self, seconds: float) -> None:
        """Told only to a live audience."""

    def printed(self, text: str) -> None:
        pass

    def complained(self, text: str) -> None:
        """The program has written to its standard error."""

    def read_line(self) -> str:
        """A line for the program to read, with its newline, or "" if there is none."""
        return ""

    def warned(self, message: Message) -> None:
        pass

    def decided(self, failure: Failure | None) -> None:
        """The trace is closed, and nothing that follows can change this world's verdict."""

    def world_ended(self) -> None:
        pass

    def studied(self, name: str, finding: object) -> None:
        """What a study of the program found, as JSON data."""

    def waiting(self) -> None:
        """Called often while the program runs in another process. It may raise to end the run."""
