"""A caller's handle on the window: it tells a run as it happens, and the window plays it."""

import os
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from karel.engine.ending import LIMIT, Failure
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.formats import PuzzleFile
from karel_sim.process import Apart, Confinement, Ended, Link
from karel_sim.run import Audience, failure_json

if TYPE_CHECKING:
    from karel_sim.result import Result

# The board's own four, in the order of its Speed control.
SPEEDS = ("slow", "normal", "fast", "turbo")

_GLANCE_SECONDS = 0.05


class NoWindow(InputError):
    """This computer would not open one."""


class WindowClosed(BaseException):
    """By the person who was watching."""


def has_screen() -> bool:
    if os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen"):
        return False
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def play_here(request: Any, link: Link) -> None:
    """In the window's process, which alone loads pygame."""
    from karel_sim.window.player import play

    play(request, link)


class Window(Audience):
    """Raises NoWindow. A run is soon over, and the window plays it afterwards at its own pace.

    `speed` is one of SPEEDS, or a multiple of the normal speed. Without `has_controls`, as at the
    prompt, they are dimmed.
    """

    is_live = True

    def __init__(
        self, board_id: str, title: str, speed: str | float = "normal", has_controls: bool = True
    ) -> None:
        self.wants_again = self.is_closed = self._has_failed = False
        self._has_controls = has_controls
        self._is_shown = True
        self._number = self._marks = 0
        self._due: dict[int, Callable[[], object]] = {}
        self._news: queue.SimpleQueue[list[Any]] = queue.SimpleQueue()
        gear, multiple = (speed, 1.0) if isinstance(speed, str) else ("normal", speed)
        request = [board_id, title, SPEEDS.index(gear), multiple, has_controls]
        self._child = Apart(play_here, request, Confinement(trusted=True))
        try:
            refusal = self._child.receive()
        except Ended as ended:
            refusal = str(ended.reply or ended.fate)
        except BaseException:
            self._child.close()
            raise
        if refusal:
            self._child.close()
            raise NoWindow(Message("window.cannot_open", reason=refusal))
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.is_closed = True
        self._listener.join()
        self._child.close()

    def start_over(self, unpause: bool = False) -> None:
        """Drop all that has not been shown yet."""
        self._due.clear()
        self.wants_again = self._has_failed = False
        self._send("start_over", unpause)

    def world_began(self, number: int) -> None:
        self._number = number
        # As on a board, the first world that fails is the last one shown.
        self._is_shown = not self._has_failed

    def puzzle_loaded(self, file: PuzzleFile, name: str | None) -> None:
        self._send("world", file, self._number)

    def acted(self, entries: list[int]) -> None:
        if self._is_shown:
            self._send("acted", entries)

    def paced(self, seconds: float) -> None:
        self._send("paced", seconds)

    def slept(self, seconds: float) -> None:
        self._send("slept", seconds)

    def decided(self, failure: Failure | None) -> None:
        if failure and failure.status == LIMIT:
            self._send("hurry")
        self._send("ending", failure and failure_json(failure))
        self._has_failed |= bool(failure) and self._has_controls

    def show_result(self, result: "Result") -> None:
        """The ending that stays, with all that judging has added to its message."""
        final = result.final
        failure = final.failure and failure_json(final.failure)
        if final.ending:
            self._send("result", result.puzzle_file, final.number, final.trace, failure)
        else:
            self._send("refusal", failure)

    def show_refusal(self, why: Message) -> None:
        self._send("refusal", failure_json(Failure("InputError", why)))

    def once_shown(self, action: Callable[[], object]) -> None:
        """`serve` calls it when the window has played all that came before."""
        self._marks += 1
        self._due[self._marks] = action
        self._send("mark", self._marks)

    def is_behind(self) -> bool:
        return bool(self._due)

    def serve(self, wait: bool = False) -> None:
        """Acts on the window's news. Raises WindowClosed."""
        with suppress(queue.Empty):
            while True:
                kind, *values = self._news.get(wait, _GLANCE_SECONDS)
                wait = False
                if kind == "again":
                    self.wants_again = True
                elif action := self._due.pop(values[0], None):
                    action()
        if self.is_closed:
            raise WindowClosed

    def catch_up(self) -> None:
        """Does now whatever `once_shown` was keeping."""
        while self._due:
            self._due.pop(next(iter(self._due)))()

    def _send(self, *event: Any) -> None:
        if not self.is_closed:
            self._child.send(event)

    def _listen(self) -> None:
        def mind_closing() -> None:
            if self.is_closed:
                raise WindowClosed

        with suppress(Ended, WindowClosed):
            while True:
                self._news.put(self._child.receive(mind_closing))
        self.is_closed = True
