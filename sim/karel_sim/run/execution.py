"""Executes a program once, in whichever style it is written, and sees that its main() runs."""

import builtins
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import karel
from karel.engine.errors import UsageError
from karel.messages import Message
from karel.play.session import session
from karel_sim.run import ordered_sets
from karel_sim.run.importer import Importer
from karel_sim.run.job import Job, Machine
from karel_sim.run.limits import Meter
from karel_sim.source import OwnCode, Program, marks

_OUR_FOLDERS = (os.path.dirname(karel.__file__), os.path.dirname(os.path.dirname(__file__)))


class MainNotRun(UsageError):
    """The program defines main() and never calls it."""


class _IdleLoop(BaseException):
    """The program has reached the loop that would keep a board's screen on."""


class Execution:
    """`names` become the program's builtins, and begin as `program_builtins()`."""

    def __init__(self, job: Job, own: OwnCode, names: dict[str, Any], meter: Meter) -> None:
        self._job = job
        self._own = own
        self._names = names
        self._meter = meter
        self._main_ran = False
        self._globals: dict[str, Any] = {}
        names[marks.MAIN_RAN] = self._note_main

    @property
    def stanford_imported(self) -> bool:
        return self._importer.stanford_imported

    @contextmanager
    def imports(self, machine: Machine) -> Iterator[None]:
        """While it lasts, the program has its own modules and the board's."""
        with machine.hardware(self._job.board_id) as hardware:
            self._importer = Importer(
                self._own, self._names, self._meter, hardware, machine.hardware_modules
            )
            try:
                yield
            finally:
                self._importer.forget()

    def run(self) -> bool:
        """Gives whether a file ran to its end, and so may have left main() uncalled."""
        if not isinstance(self._job.program, Program):
            self._call(self._job.program)
            return False
        path = self._own.script.file
        self._globals = vars(self._importer.new_module("__main__", path))
        with self._meter.paused():
            code = self._own.code(path)
        try:
            exec(code, self._globals)
        except _IdleLoop:
            pass
        except SystemExit:
            return not session.started
        return True

    def see_that_main_ran(self, goal_checked: bool) -> None:
        """For a file in which Karel did nothing. Stanford's own runner would call its main()."""
        if self._main_ran:
            return
        main = self._globals.get("main")
        if callable(main) and self.stanford_imported:
            karel.run(main)
        elif callable(main):
            hint = "teach.call_main" if session.started else "error.run_hint"
            raise MainNotRun(Message("teach.main_not_run"), Message(hint))
        elif not goal_checked:
            raise UsageError(Message("error.no_main"), Message("error.no_main_hint"))

    def raised(self, error: BaseException) -> bool:
        """Whether a `raise` of the program's made it, and not a person's Ctrl-C."""
        call = error.__traceback__
        while call and call.tb_next:
            call = call.tb_next
        program = call and self._own.programs.get(call.tb_frame.f_code.co_filename)
        if not call or not program:
            return False
        return "raise" in "".join(program.source.split("\n")[call.tb_lineno - 1 : call.tb_lineno])

    def _call(self, function: Callable[[], object]) -> None:
        home = self._own.script.file
        libraries = (*_OUR_FOLDERS, sys.prefix, sys.base_prefix, "<frozen")
        if self._job.puzzle:
            session.use("")
        with self._meter.ticking_lines(lambda file: file != home and file.startswith(libraries)):
            function()

    def _note_main(self) -> None:
        self._main_ran = True


def program_builtins() -> dict[str, Any]:
    return vars(builtins) | {
        marks.END: _end,
        marks.ASYNC_MAIN: _refuse_async_main,
        marks.IN_ORDER: ordered_sets.in_order,
        "set": ordered_sets.set,
        "frozenset": ordered_sets.frozenset,
        "exit": _exit,
        "quit": _exit,
    }


def _end() -> None:
    raise _IdleLoop


def _refuse_async_main() -> None:
    raise UsageError(Message("runner.async_main"), Message("runner.async_main_hint"))


def _exit(code: object = None) -> None:
    """Python's own `exit` closes standard input, which later worlds may need."""
    raise SystemExit(code)
