"""The three pages: the world, the goal and the task. Each may run to several screenfuls."""

import displayio

from karel.engine.puzzle import THEMES
from karel.play.session import session
from karel.screen.drawing import SIZES, best_size, box, reading_zoom, scaled, theme_sheet
from karel.screen.heading import Heading, banner, shade_of, title_of
from karel.screen.lettering import wording
from karel.screen.view import WorldView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.engine.ending import Ending
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.messages import Message
    from karel.screen.drawing import Sheet
    from karel.screen.notes import Note
    from karel.screen.view import Area

WORLD, GOAL, TASK = range(3)
PAGES = 3


class Pages:
    """Draws in `area`, under a heading that is `zoom` times its size. It leaves `corner` free.

    `more` is the screenful that follows the one shown, or None if the page has only one.
    """

    puzzle: "Puzzle"
    number: int
    world: "World"

    def __init__(self, display: "Any", area: "Area", zoom: int, corner: int = 0) -> None:
        self.area, self._zoom = area, zoom
        self._heading_size = ((display.width - corner) // zoom, area[1] // zoom)
        self._large = reading_zoom(display)
        # No screen shows less text than one of 320 by 240, unless it is smaller.
        self._text_zoom = max(1, min(display.width // 320, display.height // 240))
        self.layout = displayio.Group()
        # It is kept while another page is shown.
        self._world_page: displayio.Group | None = None
        self.page = WORLD
        self.more: int | None = None
        self.ending: Ending | None = None
        self.notices: list[Message | str] = []
        # The world's page while a program runs. Without a view, that page must be built anew.
        self.view: WorldView | None = None
        self.heading: Heading | None = None
        self._sheet: Sheet | None = None
        self._theme = THEMES[0]

    def begin(self, puzzle: "Puzzle", number: int, world: "World") -> "Message | None":
        """Gives the reason why the author's own sheet cannot be used, if there is one."""
        self.puzzle, self.number, self.world = puzzle, number, world
        self.ending = self.view = problem = None
        if puzzle.theme not in THEMES:
            from karel.screen.bmp import sheet_problem

            problem = sheet_problem(puzzle)
        self._theme = THEMES[0] if problem else puzzle.theme
        return problem

    def turn_to(self, page: int, part: int = 0) -> None:
        """If the stack runs out on the way to the goal or the task, nothing has changed."""
        if page == WORLD and self.view and not self.ending:
            self.view.update()
            content, more = self._world_page, None
        else:
            is_first = not len(self.layout)
            if page == WORLD:  # The old one goes first, so that the heap never holds both.
                self.drop_world()
            if not is_first:
                session.host.make_room()
            content = displayio.Group()
            more = (self._world, self._goal, self._task)[page](content, part)
        if page == WORLD:
            self._world_page = content
        self._show(content)
        self.page, self.more = page, more

    def drop_world(self) -> None:
        """It is built anew when it is next shown."""
        self.view = self.heading = self._world_page = None
        self._show(None)

    def _show(self, content: "displayio.Group | None") -> None:
        if len(self.layout):
            self.layout.pop()
        if content is not None:
            self.layout.append(content)

    def _world(self, page: displayio.Group, part: int) -> "int | None":
        ending, (width, height) = self.ending, self._heading_size
        said = [(wording(notice), True) for notice in self.notices]
        if not ending:
            self.heading = Heading(width, height, self.puzzle, self.number)
            self.heading.update(self.world)
            view = self._scene(page, self.world, said, len(said), 0)[0]
            page.append(scaled(self.heading.group, self._zoom))
            self.view = view
            return None
        from karel.screen import notes

        reasons, first = notes.ending_notes(ending)
        self.view, more = self._scene(page, self.world, reasons + said, first, part, ending)
        page.append(scaled(banner(width, height, ending), self._zoom))
        return more

    def _goal(self, page: displayio.Group, part: int) -> "int | None":
        from karel.screen import notes

        goal = self.puzzle.goals[self.number]
        scene = goal.scene if goal else self.puzzle.starts[self.number]
        said = [(wording(note), False) for note in notes.goal_notes(self.puzzle, self.number)]
        more = self._scene(page, scene, said, len(said), part)[1]
        self._add_heading(page, "goal")
        return more

    def _task(self, page: displayio.Group, part: int) -> "int | None":
        from karel.screen import notes

        said = [(wording(notice), True) for notice in self.notices]
        if self._add_heading(page, "task").cuts_title:
            said.append((title_of(self.puzzle), True))
        area, report = _shrunk(self.area, self._large), None if part else session.host.report
        parts, margin = notes.task_screenfuls(self.puzzle, said, area, report)
        page.append(scaled(notes.draw_text(parts, part, area, margin), self._large))
        return (part + 1) % len(parts) if len(parts) > 1 else None

    def _add_heading(self, page: displayio.Group, name: str) -> Heading:
        width, height = self._heading_size
        heading = Heading(width, height, self.puzzle, self.number, name)
        page.append(scaled(heading.group, self._zoom))
        return heading

    def _scene(
        self,
        page: displayio.Group,
        world: "World",
        said: "list[Note]",
        first: int,
        part: int,
        ending: "Ending | None" = None,
    ) -> "tuple[WorldView | None, int | None]":
        """A world with its caption, and the screenful that follows.

        After the caption's screenfuls come those of the world alone, unless it was seen whole.
        """
        zoom, texts = self._text_zoom, 1
        area: Area | None = self.area
        if said:
            from karel.screen import notes

            _, _, wide, high = world.layout.bounds()
            caption = notes.Caption(said, first, _shrunk(self.area, zoom), wide, high, bool(ending))
            texts = len(caption.parts)
            if part < texts:
                text = notes.draw_text(caption.parts, part, caption.area, caption.margin)
                page.append(scaled(text, zoom))
                area = caption.rest and _grown(caption.rest, zoom)
        if not area:
            return None, part + 1
        view = WorldView(world, area, zoom, self._sheet_for)
        if part >= texts:
            more: int | None = part + 1 if view.show_part(part - texts) else 0
        elif part + 1 < texts or view.scrolls:
            more = part + 1
        else:
            more = 0 if part else None
        if ending and not ending.passed:
            from karel.screen.notes import wrong_corners

            if part < texts and view.scrolls:
                for corner in wrong_corners(ending):
                    view.center(corner)
                    break
            view.mark(wrong_corners(ending))
        view.redraw()
        if ending:
            page.insert(0, box(shade_of(ending), *area))
        page.append(view.group)
        return view, more

    def _sheet_for(self, room: int) -> "Sheet":
        if self._theme in THEMES:
            size = best_size(room, SIZES)
            if not self._sheet or (self._sheet.name, self._sheet.size) != (self._theme, size):
                self._sheet = None  # So that its memory can hold the new one.
                try:
                    self._sheet = theme_sheet(self._theme, size)
                except MemoryError:  # Coarser art, enlarged, needs a quarter of the room.
                    self._sheet = theme_sheet(self._theme, best_size(room, SIZES[:3]))
        else:
            from karel.screen.own_sheet import own_sheet

            self._sheet = own_sheet(self.puzzle, room, self._sheet)
        return self._sheet


def _shrunk(area: "Area", zoom: int) -> "Area":
    return area[0] // zoom, area[1] // zoom, area[2] // zoom, area[3] // zoom


def _grown(area: "Area", zoom: int) -> "Area":
    return area[0] * zoom, area[1] * zoom, area[2] * zoom, area[3] * zoom
