"""The whole screen: a status line, a page, and the control bar beside it."""

import displayio
from adafruit_displayio_layout.layouts.page_layout import PageLayout

from karel.controls import Controls
from karel.engine.session import session
from karel.screen.drawing import CHROME, LETTER_HEIGHT, box, empty
from karel.screen.status import Status
from karel.screen.view import WorldView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.engine.ending import Ending
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.messages import Message
    from karel.screen.sheet import Sheet

    Area = tuple[int, int, int, int]


class Screen:
    """`area` is the page's x, y, width and height. Text and icons are `zoom` times their size."""

    def __init__(self, display: "Any", interactive: bool) -> None:
        self.display = display
        self.interactive = interactive
        width, height = display.width, display.height
        self.zoom = zoom = 2 if width >= 480 and height >= 320 else 1
        top = (2 * LETTER_HEIGHT + (4 if height >= 160 else 0)) * zoom
        self.page = self.part = 0
        self.sheet: Sheet | None = None
        self.view: Any = None
        self.controls = Controls(self, top)
        self.bar = self.controls.bar
        self.area = (0, top, width - (self.bar.width if self.bar else 0), height - top)
        self.backdrop = box(CHROME, 0, top, width, max(1, height - top))
        self.status = Status(width // zoom, top // zoom, zoom)
        self.pages = PageLayout(0, 0)
        for _ in range(3):
            self.pages.add_content(displayio.Group())
        self.root = displayio.Group()
        for layer in (self.backdrop, self.pages, self.status.group):
            self.root.append(layer)
        if self.bar:
            self.root.append(self.bar.group)

    def show_world(self, puzzle: "Puzzle", number: int, world: "World") -> None:
        self._take(puzzle, number, world)
        self._lay_out()
        self.controls.wait(session.delay())

    def show_ending_alone(self, ending: "Ending") -> None:
        """For a world that was played elsewhere."""
        self._take(ending.puzzle, ending.number, ending.world)
        self.show_ending(ending)

    def _take(self, puzzle: "Puzzle", number: int, world: "World") -> None:
        self.puzzle, self.number, self.world = puzzle, number, world
        self.notices: list[Message] = []
        self.ending: Ending | None = None
        self.controls.finished = False
        if "." in puzzle.theme:
            from karel.screen.own_sheet import check_sheet

            check_sheet(self)
        self.display.auto_refresh = False
        self.display.root_group = self.root

    def show_notice(self, notice: "Message") -> None:
        self.notices.append(notice)
        self._lay_out()

    def show_action(self, action: int) -> None:
        if self.ending:  # The program checked its goal, and then went on.
            self.ending = None
            self._lay_out()
        self.view.update()
        self.status.update(self.world)
        self.display.refresh()
        self.controls.wait(session.delay())

    def show_ending(self, ending: "Ending") -> None:
        self.ending, self.world = ending, ending.world
        self._lay_out()
        if ending.passed and session.host.inside_run and self.number < len(self.puzzle.starts) - 1:
            self.controls.wait(5 * session.delay())

    def serve(self) -> None:
        self.controls.serve()

    def show_page(self, page: int, part: int = 0) -> None:
        """Show the world (0), the goal (1) or the task (2), from that screenful on."""
        if self.page:
            empty(self.pages.showing_page_content)
        self.page, self.part = page, part
        self.pages.show_page(page_index=page)
        self.status.show(self)
        self.backdrop.pixel_shader[0] = self.view.sheet.backdrop
        if page == 1:
            from karel.screen import goal_page

            goal_page.fill(self, self.pages.showing_page_content)
        elif page == 2:
            from karel.screen import task_page

            task_page.fill(self, self.pages.showing_page_content)
        elif self.ending:
            from karel.screen import verdict

            verdict.show(self, self.ending)
        self.controls.redraw()

    def _lay_out(self) -> None:
        page = self.pages.get_page(page_index=0)["content"][0]
        empty(page)
        self.view = None  # The old one goes first, so that the heap never holds both.
        area = self.area
        if self.ending or self.notices:
            from karel.screen.caption import add_reasons

            area = add_reasons(self, page)
        self.view = WorldView(self, self.world, area)
        page.append(self.view.group)
        self.show_page(0)
