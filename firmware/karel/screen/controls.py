"""The controls of a run: what each does, and the wait between actions that serves them.

A press is served on top of the program's own calls, where a board's stack may be nearly full.
A page that does not fit there is put off until the program has returned far enough.
"""

import time

from karel.messages import Message
from karel.play.host import Leave, Stopped
from karel.play.session import session
from karel.screen import AGAIN, MUTE, PAGE, PAUSE, SPEED, STEP
from karel.screen.drawing import GOLD, WHITE
from karel.screen.pages import PAGES, WORLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from karel.engine.ending import Failure
    from karel.screen.bar import Bar
    from karel.screen.pages import Pages

    class Input(Protocol):
        def read(self, bar: "Bar") -> "int | None":
            """The control that was pressed, or a larger number if the highlight has moved."""

        def close(self) -> None: ...


_POLL = 0.02
_SPEEDS = ("slow", "normal", "fast", "turbo")
_DELAY_FACTORS = (4, 1, 0.25, 0)
_DIMMED = 0x4C5878


class Controls:
    """A board with no bar and no input still keeps the pace.

    They are `asleep` while nothing is there to serve them, as at the prompt, and then look it.
    `repeats` is how a run that keeps repeating itself would end, were it stopped.
    """

    def __init__(self, display: "Any", pages: "Pages", bar: "Bar | None") -> None:
        self._display, self._pages, self._bar = display, pages, bar
        self.input: Input | None = None
        self.paused = self.finished = self.asleep = self.is_muted = self.has_game = False
        self.repeats: Failure | None = None
        self.speed = 1
        # The page and the screenful that were asked for, until they are shown.
        self.wanted: tuple[int, int] | None = None
        self._is_stale = self._has_turned = False

    def wait(self, seconds: float) -> None:
        """Serve the controls for that long at normal speed, and while the run is held."""
        waited, is_deaf = 0.0, self.asleep
        if self.wanted or self._is_stale:
            self.catch_up()
        while True:
            if self.input and self._bar and not is_deaf:
                try:
                    control = self.input.read(self._bar)
                except RuntimeError:  # No stack to read it. A held run would be held for good.
                    control, is_deaf = None, True
                if control is not None:
                    is_step = self._press(control)
                    self.catch_up()
                    if is_step:
                        return
            nap = _POLL
            if is_deaf or not (self.paused or self.finished or self._pages.page):
                nap = min(nap, seconds * _DELAY_FACTORS[self.speed] - waited)
                if nap < 0.0001:
                    return
            time.sleep(nap)
            waited += nap

    def is_hurried(self) -> bool:
        return not (session.delay() and _DELAY_FACTORS[self.speed])

    def turn_to(self, page: int, part: int = 0) -> None:
        self._pages.turn_to(page, part)
        self.wanted, self._has_turned = None, True

    def redraw(self) -> None:
        self._is_stale = True
        if self._bar:
            names = self._names()
            if self._bar.highlight >= 0 and names[SPEED] == "menu" != self._bar.names[SPEED]:
                self._bar.highlight = PAUSE if self.has_game else SPEED  # One press leads on.
            for control in range(len(self._bar.names)):
                name = names[control]
                is_lit = name in ("more", "stop", "game") or (control == PAGE and self.wanted)
                self._bar.show(control, name, _DIMMED if self.asleep else GOLD if is_lit else WHITE)
            self._bar.show_highlight()
        if self._has_turned:
            # A board draws each changed layer's area in turn, several screens in all. This is one.
            root, self._display.root_group = self._display.root_group, None
            self._display.root_group = root
        self._display.refresh()
        self._is_stale = self._has_turned = False

    def _names(self) -> "tuple[str, ...]":
        pages = self._pages
        first = "play" if self.paused else "pause"
        second = "more" if pages.more is not None else "" if pages.page else "step"
        third = _SPEEDS[self.speed]
        if self.finished:  # Nothing is left to pause, which makes room for both step and more.
            first = "game" if self.has_game else "" if second == "step" or pages.page else "step"
            third = "menu" if session.host.stands_alone else third
        elif self.repeats and second == "step" and not self.paused:
            second = "stop"
        turn = ("world", "goal", "task")[(pages.page + 1) % PAGES]
        return first, second, third, "again", turn, "mute" if self.is_muted else "sound"

    def _press(self, control: int) -> bool:
        """True if the program is to take one step."""
        pages = self._pages
        self._is_stale = True
        name = self._names()[control] if control in (PAUSE, STEP, SPEED) else ""
        if name in ("menu", "game"):
            raise Leave(name)
        if name == "stop":
            raise Stopped(self.repeats)
        if name == "more":
            self.wanted = (pages.page, pages.more or 0)
        elif name == "step":
            self.paused = True
            if not self.finished:
                return True
            session.host.run_again()
        elif name in ("play", "pause"):
            self.paused = not self.paused
            if pages.page and not self.paused:
                self.wanted = (WORLD, 0)
        elif control == SPEED:
            self.speed = (self.speed + 1) % len(_SPEEDS)
        elif control == AGAIN:
            # With no way to unpause after the end, a fresh run must not start held.
            self.paused = self.paused and not self.finished
            session.host.run_again()
        elif control == MUTE:
            self.is_muted = session.host.is_muted(switch=True)
        elif control == PAGE:
            self.wanted = (((self.wanted[0] if self.wanted else pages.page) + 1) % PAGES, 0)
        return False

    def catch_up(self) -> None:
        try:
            if self.wanted:
                try:
                    self.turn_to(self.wanted[0], self.wanted[1])
                except MemoryError:
                    self._pages.drop_world()
                    self.turn_to(self.wanted[0], self.wanted[1])
        except RuntimeError:
            if self.finished:  # There will never be more room than now.
                self.wanted = None
                session.host.report(Message("screen.page_memory"))
        except MemoryError:
            self.wanted = None
            self._pages.drop_world()
            self.turn_to(WORLD)
            session.host.report(Message("screen.page_memory"))
        self.redraw()
