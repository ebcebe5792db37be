"""A run in the window, again and again until it is closed. The terminal keeps in step with it."""

import select
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from karel.engine.ending import LIMIT, Failure
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim import Result
from karel_sim.window import NoWindow, Window, WindowClosed, has_screen
from karel_tools.files.watching import Saves
from karel_tools.playing.in_terminal import MOST_ENDLESS_OUTPUT, tell_verdict
from karel_tools.playing.request import Request
from karel_tools.terminal import console


class _StartOver(BaseException):
    """The person asked to run again, or saved the program."""


def try_window(
    request: Request, speed: str | float = "normal", watch: bool = False, insists: bool = False
) -> bool | None:
    """Whether the last run passed, or None where there is no window to be had."""
    if not (insists or has_screen()):
        return None
    request.open_files()
    with ExitStack() as stack:
        was_saved: Callable[[], bool] = bool
        if watch:
            was_saved = stack.enter_context(Saves(request.watched_files)).happened
        try:
            return stack.enter_context(_Showing(request, speed, was_saved)).until_closed()
        except NoWindow as refusal:
            if insists:
                raise
            console.warn(Message("window.printed_instead", **refusal.message.values))
            return None


class _Showing(Window):
    def __init__(self, request: Request, speed: str | float, was_saved: Callable[[], bool]) -> None:
        super().__init__(request.board, f"Karel: {request.path.name}", speed)
        self._request = request
        self._was_saved = was_saved
        self._is_debugged = bool(request.press and request.press.under_debugger)
        # While a program runs in this process, the streams in `sys` are its own.
        self._stdin, self._stdout, self._stderr = sys.stdin, sys.stdout, sys.stderr
        self._result: Result | None = None
        self._is_first = True
        self._is_endless = self._is_line_open = self._was_refused = False
        self._written = self._cut = 0

    def until_closed(self) -> bool:
        console.echo(Message("window.keys"))
        with suppress(WindowClosed):
            while True:
                with suppress(_StartOver):
                    self._play_once()
                    while True:
                        self._mind_window(wait=True)
                console.echo()
        # A run is judged long before it has been shown, so its verdict stands.
        self.catch_up()
        if not self._result and not self._was_refused:
            console.echo(Message("run.stopped"))
        return bool(self._result and self._result.passed)

    def _play_once(self) -> None:
        self._result, self._was_refused, self._is_endless = None, False, False
        self._written = self._cut = 0
        is_first, self._is_first = self._is_first, False
        try:
            self._result = self._request.run(self, is_first)
        except InputError as error:
            if is_first:
                raise
            # A file was saved broken, and the next save may mend it.
            self._was_refused = True
            self.show_refusal(error.message)
            console.warn(error.message)
            return
        self.show_result(self._result)
        self.once_shown(partial(self._tell, self._result))

    def _tell(self, result: Result) -> None:
        if self._is_line_open:
            self._write("\n")
        if self._cut:
            console.echo(Message("run.output_cut", count=self._cut))
        tell_verdict(result, self._request)

    def _mind_window(self, wait: bool = False) -> None:
        self.serve(wait)
        was_saved = self._was_saved()
        if was_saved or self.wants_again:
            self.start_over(unpause=was_saved)
            raise _StartOver

    def waiting(self) -> None:
        self._mind_window()

    def decided(self, failure: Failure | None) -> None:
        self._is_endless |= bool(failure and failure.status == LIMIT)
        super().decided(failure)

    def printed(self, text: str) -> None:
        if self._is_debugged:  # At a breakpoint, all that came before must be there to read.
            self._write(text)
        else:
            self.once_shown(partial(self._write_unless_flood, text))

    def complained(self, text: str) -> None:
        console.write(text, self._stderr)

    def read_line(self) -> str:
        """The question comes once Karel has got as far as the program has."""
        if not self._is_debugged:
            self.once_shown(bool)
            while self.is_behind() or self._is_nothing_typed():
                self._mind_window(wait=True)
        self._is_line_open = False
        try:
            return self._stdin.readline()
        except (AttributeError, OSError, ValueError):  # There is no standard input at all.
            return ""

    def _is_nothing_typed(self) -> bool:
        """Only a real terminal can be asked, and not on Windows."""
        keyboard = sys.__stdin__
        if sys.platform == "win32" or not keyboard or self._stdin is not keyboard:
            return False
        return keyboard.isatty() and not select.select([keyboard], [], [], 0)[0]

    def _write_unless_flood(self, text: str) -> None:
        room = max(0, MOST_ENDLESS_OUTPUT - self._written) if self._is_endless else len(text)
        self._cut += len(text[room:])
        self._write(text[:room])

    def _write(self, text: str) -> None:
        if text:
            self._written += len(text)
            self._is_line_open = not text.endswith("\n")
            console.write(text, self._stdout)
