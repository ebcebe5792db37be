"""The whole screen: a page, and the control bar beside it. It is the session's Watcher."""

import time

import displayio

from karel.engine.actions import BEEPS
from karel.engine.puzzle import in_language
from karel.messages import language
from karel.play.session import session
from karel.screen import CONTROLS
from karel.screen.bar import Bar
from karel.screen.controls import Controls
from karel.screen.drawing import frame_of
from karel.screen.pages import PAGES, WORLD, Pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from karel.engine.ending import Ending, Failure
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.messages import Message
    from karel.screen.controls import Input

# How a board's bar is worked.
NO_BAR, BY_TOUCH, BY_HIGHLIGHT = range(3)
_SECONDS_A_SLIDE = 6


class Screen:
    """One that is not `interactive` draws and never waits.

    `connect` opens the input, once the first picture is up. What it lacks is said on every page.
    """

    def __init__(
        self,
        display: "Any",
        interactive: bool,
        style: int,
        connect: "Callable[[Any, list[Message]], Input | None] | None",
        has_mute: bool = False,
    ) -> None:
        self._display, self.interactive = display, interactive
        self._connect = connect if interactive else None
        self._lacks: list[Message] = []
        width, height = display.width, display.height
        zoom, top = frame_of(display)
        self.bar = bar = Bar(display, CONTROLS, style == BY_HIGHLIGHT, has_mute) if style else None
        area = (0, top, width - (bar.width if bar else 0), height - top)
        self.pages = Pages(display, area, zoom, bar.corner if bar else 0)
        self.controls = Controls(display, self.pages, self.bar)
        self._root = displayio.Group()
        self._root.append(self.pages.layout)
        if self.bar:
            self._root.append(self.bar.group)

    def show_world(self, puzzle: "Puzzle", number: int, world: "World") -> None:
        self._begin(puzzle, number, world)
        task = in_language(puzzle.task, language())
        if task and self.interactive and not number and self.controls.asleep:
            session.host.report(task)  # Its own page is out of reach.
        self._show_anew()
        # Loaded once the picture is up, and not by a press.
        import karel.screen.notes  # noqa: F401

        self._open_input()
        if self.interactive:
            self.controls.wait(session.delay())

    def _open_input(self) -> None:
        controls, connect, self._connect = self.controls, self._connect, None
        if connect and self.bar:
            controls.input = connect(self._display, self._lacks)
            controls.is_muted = bool(self.bar.corner) and session.host.is_muted()
            if not controls.input:
                self.bar.group.hidden, self.pages.view = True, None
                self.pages.notices += self._lacks
                self._show_anew()
            controls.redraw()

    def show_notice(self, notice: "Message") -> None:
        self.pages.notices.append(notice)
        self.pages.view = None
        self.show_action(0)

    def offer_stop(self, failure: "Failure") -> None:
        self.controls.repeats = failure
        self.show_notice(failure.headline())

    def drop_picture(self) -> None:
        self.pages.drop_world()

    def look_up(self) -> None:
        if self.interactive:
            self.controls.wait(0)

    def show_action(self, action: int) -> None:
        """This runs on top of the program's calls, and must never be what stops them."""
        try:
            pages = self.pages
            if pages.ending or not pages.view or pages.view.is_outgrown():
                self._carry_on()
            elif pages.heading:
                pages.view.update()
                pages.heading.update(pages.world)
                self._display.refresh()
            if self.interactive:
                if action in BEEPS and not (self.controls.is_muted or self.controls.is_hurried()):
                    session.host.sound(BEEPS[action])
                self.controls.wait(session.delay())
        except (RuntimeError, MemoryError):  # The next action that has room draws this one too.
            pass

    def show_ending(self, ending: "Ending") -> None:
        host, controls = session.host, self.controls
        is_last = not ending.passed or ending.number == len(ending.puzzle.starts) - 1
        # Outside `run` the program goes on after its ending, perhaps to an endless loop.
        controls.asleep = self.interactive and not host.inside_run
        controls.finished = is_last or not host.inside_run
        controls.has_game = host.inside_run and ending.passed and bool(ending.world.keys)
        controls.has_game &= host.stands_alone
        if controls.repeats:  # The ending says it, or else it was not so.
            self.pages.notices.pop()
        controls.repeats = None
        self.pages.ending, self.pages.world = ending, ending.world
        self._show_anew()
        if self.interactive and controls.finished:
            host.announce(ending)
        elif self.interactive:
            controls.wait(5 * session.delay())

    def show_ending_alone(self, ending: "Ending") -> None:
        """For a world that was played elsewhere."""
        self._begin(ending.puzzle, ending.number, ending.world)
        self.pages.ending, self.controls.finished = ending, True
        self._show_anew()
        self._open_input()

    def close(self) -> None:
        if self.controls.input:
            self.controls.input.close()

    def serve(self) -> None:
        """Go on for good: when a program ends, CircuitPython takes the screen back."""
        self.controls.finished, self.controls.asleep = True, False
        self.controls.redraw()
        while self.interactive and not self.controls.input:
            self._next_slide()
        if self.interactive:
            self.controls.wait(0)

    def _next_slide(self) -> None:
        """With no controls, the ending, the goal and the task take turns."""
        time.sleep(_SECONDS_A_SLIDE)
        pages = self.pages
        self.controls.wanted = (
            (pages.page, pages.more) if pages.more else ((pages.page + 1) % PAGES, 0)
        )
        self.controls.catch_up()

    def _begin(self, puzzle: "Puzzle", number: int, world: "World") -> None:
        self.pages.notices, self.controls.repeats = list(self._lacks), None
        problem = self.pages.begin(puzzle, number, world)
        if problem:
            self.pages.notices.append(problem)
            if self.interactive and not number:
                session.host.report(problem)
        self._wake()
        self._display.auto_refresh = False
        self._display.root_group = self._root

    def _wake(self) -> None:
        host = session.host
        self.controls.finished = False
        self.controls.asleep = self.interactive and not host.inside_run and host.at_prompt()

    def _carry_on(self) -> None:
        """After a notice, a pile too large for its tile, or an ending that was not the end."""
        self.pages.ending = self.pages.view = None
        self._wake()
        self._show_anew()

    def _show_anew(self) -> None:
        self.controls.wanted = (WORLD, 0)
        try:
            try:
                self.controls.turn_to(WORLD)
            except MemoryError:  # Enough may be free, but in pieces.
                session.host.unload("")
                self.controls.turn_to(WORLD)
            self.controls.redraw()
        except RuntimeError:
            # A program that loads or checks a world itself may do so from deep in its calls.
            if session.host.inside_run or not self.interactive:
                raise
